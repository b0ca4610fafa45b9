package dev.gatun.core;

import static dev.gatun.core.Samples.at;
import static dev.gatun.core.Samples.visit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Disabled;
import dev.gatun.component.Struct;
import dev.gatun.core.Samples.Aim;
import dev.gatun.core.Samples.Burning;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Gravity;
import dev.gatun.core.Samples.Health;
import dev.gatun.core.Samples.Hit;
import dev.gatun.core.Samples.Label;
import dev.gatun.core.Samples.Notes;
import dev.gatun.core.Samples.Position;
import dev.gatun.core.Samples.Velocity;
import dev.gatun.memory.Field;
import dev.gatun.query.QuerySpec;
import dev.gatun.world.World;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class StateHashTest {
  private static final List<Class<?>> TYPES =
      List.of(Position.class, Velocity.class, Health.class, Burning.class, Aim.class, Label.class);

  @Property(seed = "5", tries = 60)
  void oneFlippedBitOfAnyValueChangesTheHash(@ForAll long seed) {
    Random random = new Random(seed);
    try (World world = World.create()) {
      List<Long> entities = new ArrayList<>();
      for (int i = random.nextInt(400); i >= 0; i--) {
        entities.add(world.spawn(TYPES.stream().filter(type -> random.nextBoolean()).toArray()));
      }
      long hash = world.stateHash();
      long entity = entities.get(random.nextInt(entities.size()));
      for (ComponentType<?> type : world.componentsOf(entity)) {
        Struct value = world.getStruct(entity, type);
        for (Field field : type.layout().fields()) {
          for (int bit = 0; bit < 8 * field.byteSize(); bit++) {
            world.set(entity, flip(value, 8 * field.offset() + bit));
            assertThat(world.stateHash())
                .as("%s.%s bit %s", type, field.name(), bit)
                .isNotEqualTo(hash);
            world.set(entity, flip(value, 8 * field.offset() + bit));
          }
        }
      }
      assertThat(world.stateHash()).isEqualTo(hash);
    }
  }

  @Test
  void idsOrderTagsResourcesAndEventsAllCount() {
    List<Consumer<World>> programs =
        List.of(
            world -> {},
            world -> world.despawn(world.spawn()),
            world -> world.spawn(),
            world -> world.spawn(new Frozen()),
            world -> world.spawn(new Disabled()),
            world -> world.spawn(new Notes(List.of("a"))),
            world -> world.spawn(new Notes(List.of("b"))),
            world -> world.setResource(new Gravity(0f)),
            world -> world.setResource(new Gravity(-0f)),
            world -> world.writer(Hit.class).send(new Hit(1, 0)),
            world -> world.writer(Hit.class).send(new Hit(2, 0)),
            world -> world.spawnMany(2, List.of()),
            world -> {
              long first = world.spawn();
              world.spawn();
              world.add(first, new Frozen());
              world.remove(first, Frozen.class);
            });
    assertThat(programs.stream().map(StateHashTest::hashOf)).doesNotHaveDuplicates();
  }

  @Test
  void readingAndTheOrderOfFirstUseDoNotCount() {
    Consumer<World> program =
        world -> world.spawn(at(1), new Health(1), new Burning(1), new Aim(0));
    Consumer<World> reads =
        world ->
            visit(
                world.query(
                    QuerySpec.builder()
                        .changed(Aim.class, Burning.class, Health.class)
                        .removed(Position.class)
                        .build()));
    assertThat(hashOf(reads.andThen(program).andThen(reads))).isEqualTo(hashOf(program));
  }

  private static long hashOf(Consumer<World> program) {
    try (World world = World.create()) {
      program.accept(world);
      return world.stateHash();
    }
  }

  private static Struct flip(Struct value, int bit) {
    byte flipped = (byte) (value.memory().get(ValueLayout.JAVA_BYTE, bit / 8) ^ (1 << (bit % 8)));
    value.memory().set(ValueLayout.JAVA_BYTE, bit / 8, flipped);
    return value;
  }
}
