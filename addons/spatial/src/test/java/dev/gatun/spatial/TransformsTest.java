package dev.gatun.spatial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.ComponentType;
import dev.gatun.memory.Entities;
import dev.gatun.query.QuerySpec;
import dev.gatun.relation.Hierarchy;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.system.Phase;
import dev.gatun.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransformsTest {
  private static final ComponentType<WorldTransform> PLACED =
      ComponentType.of(WorldTransform.class);

  @AutoClose private final World world = World.create();
  private final Hierarchy.Mut hierarchy = world.hierarchy();

  private Schedule schedule(int threads) {
    return Schedule.builder(world)
        .threads(threads)
        .inlineBelow(Duration.ZERO)
        .add(Transforms.systems())
        .build();
  }

  private Matrix4x3f expected(long entity) {
    var local =
        new Matrix4x3f()
            .translate(
                world.find(entity, Position.class).map(Position::toVector).orElse(new Vector3f()))
            .rotate(
                world
                    .find(entity, Rotation.class)
                    .orElse(Rotation.none())
                    .toQuaternion()
                    .normalize());
    world.find(entity, Scale.class).ifPresent(s -> local.scale(s.x(), s.y(), s.z()));
    long parent = hierarchy.parentOf(entity);
    return parent == Entities.NONE ? local : expected(parent).mul(local);
  }

  private static Record anyLocal(SplittableRandom random) {
    float a = random.nextFloat(-1.2f, 1.2f);
    float b = random.nextFloat(-1.2f, 1.2f);
    return switch (random.nextInt(3)) {
      case 0 -> new Position(a, b, 1);
      case 1 -> new Rotation(a, b, 0.5f, a * b);
      default -> new Scale(a, b, 1);
    };
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void agreesWithWalkingUpTheTreeWhateverChanges(int threads) {
    var random = new SplittableRandom(threads);
    List<Long> alive = new ArrayList<>();
    List<Long> captured = List.of();
    try (Schedule schedule = schedule(threads);
        Snapshot snapshot = Snapshot.of(schedule)) {
      for (int tick = 0; tick < 600; tick++) {
        for (int step = random.nextInt(tick % 20 == 0 ? 100 : 3); step > 0; step--) {
          alive.add(world.spawn(anyLocal(random)));
          change(
              alive.get(random.nextInt(alive.size())),
              alive.get(random.nextInt(alive.size())),
              random);
          alive.removeIf(entity -> !world.isAlive(entity));
        }
        int chance = random.nextInt(12);
        if (chance < 3) {
          snapshot.capture(schedule);
          captured = List.copyOf(alive);
        } else if (chance < 5) {
          snapshot.restore(schedule);
          alive.clear();
          alive.addAll(captured);
        }
        schedule.tick(1);
        for (long entity : alive) {
          boolean inTree =
              hierarchy.parentOf(entity) != Entities.NONE || hierarchy.childCount(entity) > 0;
          assertThat(world.has(entity, PLACED)).as("tick %s", tick).isEqualTo(inTree);
          if (inTree) {
            Matrix4x3f actual = world.get(entity, PLACED).toMatrix();
            assertThat(actual.equals(expected(entity), 1e-3f))
                .as("tick %s: %s", tick, actual)
                .isTrue();
          }
        }
      }
    }
  }

  private void change(long entity, long other, SplittableRandom random) {
    switch (random.nextInt(19)) {
      case 0 -> world.despawn(entity);
      case 1 -> hierarchy.removeParent(entity);
      case 2 -> world.remove(entity, anyLocal(random).getClass());
      case 3 -> world.disable(entity);
      case 4 -> world.remove(entity, PLACED);
      case 16 -> world.add(entity, WorldTransform.identity());
      case 17 -> {
        world.remove(entity, PLACED);
        world.add(other, PLACED);
      }
      case 5, 6, 7, 8, 9, 10 -> world.add(entity, anyLocal(random));
      default -> {
        if (entity != other && !hierarchy.isDescendantOf(other, entity)) {
          hierarchy.setParent(entity, other);
        }
      }
    }
  }

  @Test
  void writesOnlyTheChunksOfWhatMoved() {
    long[] roots = new long[20_000];
    Arrays.setAll(roots, i -> world.spawn(new Position(i, 0, 0)));
    long[] leaves =
        Arrays.stream(roots)
            .map(root -> hierarchy.spawnChild(root, new Position(0, 1, 0)))
            .toArray();
    try (Schedule schedule = schedule(2)) {
      schedule.tick(1);
      List<Long> before = versions();
      schedule.tick(1);
      assertThat(versions()).hasSizeGreaterThan(4).isEqualTo(before);

      world.set(roots[0], new Position(-5, 0, 0));
      schedule.tick(1);
      List<Long> after = versions();
      assertThat(IntStream.range(0, after.size()).filter(i -> !after.get(i).equals(before.get(i))))
          .hasSizeBetween(1, 2);
      assertThat(world.get(leaves[0], PLACED).x()).isEqualTo(-5);

      for (int i = 0; i < roots.length; i++) {
        world.set(roots[i], new Position(0, i, 0));
      }
      schedule.tick(1);
      assertThat(IntStream.range(0, roots.length))
          .allMatch(i -> world.get(leaves[i], PLACED).y() == i + 1);
    }
  }

  private List<Long> versions() {
    List<Long> versions = new ArrayList<>();
    world
        .query(QuerySpec.builder().read(WorldTransform.class).build())
        .forEachChunk(chunk -> versions.add(chunk.version(PLACED)));
    return versions;
  }

  @Test
  void aTickThatFailsBeforeTheSweepLosesNoMove() {
    long root = world.spawn(new Position(1, 0, 0));
    long child = hierarchy.spawnChild(root, new Position(1, 0, 0));
    try (Schedule schedule = schedule(1)) {
      schedule.tick(1);
      schedule.tick(1);
      world.set(root, new Position(5, 0, 0));
      schedule.add(
          SystemSpec.exclusive("fail", _ -> world.get(Entities.NONE, PLACED))
              .inPhase(Phase.POST_UPDATE)
              .after("Transforms.compute")
              .before("Transforms.sweep"));
      assertThatThrownBy(() -> schedule.tick(1)).hasMessageContaining("E301");
      schedule.remove("fail");
      schedule.tick(1);
      assertThat(world.get(child, PLACED).x()).isEqualTo(6);
    }
  }

  @Test
  void followsAChainAHundredThousandDeep() {
    long last = world.spawn(new Position(0, 0, 0));
    for (int i = 0; i < 100_000; i++) {
      last = hierarchy.spawnChild(last, new Position(1, 0, 0));
    }
    Transforms.update(world);
    assertThat(world.get(last, PLACED).x()).isEqualTo(100_000);
  }

  @Test
  void facingTurnsMinusZAlongTheDirection() {
    for (Vector3f direction :
        List.of(new Vector3f(1, 2, 3), new Vector3f(0, -1, 0), new Vector3f(0, 0, 1))) {
      Vector3f forward =
          Rotation.facing(direction.x, direction.y, direction.z)
              .toQuaternion()
              .transform(new Vector3f(0, 0, -1));
      assertThat(forward.distance(direction.normalize())).isLessThan(1e-5f);
    }
  }
}
