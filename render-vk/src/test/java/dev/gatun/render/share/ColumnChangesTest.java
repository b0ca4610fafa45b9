package dev.gatun.render.share;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ComponentType;
import dev.gatun.query.Chunk;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.WorldTransform;
import dev.gatun.world.World;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

class ColumnChangesTest {
  @Test
  void aMirrorKeptFromTheChangesAlwaysEqualsTheColumns() {
    try (World world = World.create()) {
      List<ComponentType<?>> types =
          List.of(ComponentType.of(Position.class), ComponentType.of(WorldTransform.class));
      Query<Row> query =
          world.query(
              QuerySpec.builder().read(Position.class).optionalRead(WorldTransform.class).build());
      var changes = new ColumnChanges();
      Map<Integer, MemorySegment> mirrors = new HashMap<>();
      ColumnChanges.Visitor copy =
          (slab, offset, bytes) -> {
            MemorySegment mirror =
                mirrors.computeIfAbsent(
                    slab.id(),
                    _ -> MemorySegment.ofArray(new byte[(int) slab.memory().byteSize()]));
            MemorySegment.copy(slab.memory(), offset, mirror, offset, bytes);
          };
      var random = new SplittableRandom(3);
      List<Long> alive = new ArrayList<>();
      for (int round = 0; round < 300; round++) {
        for (int step = random.nextInt(round % 10 == 0 ? 200 : 3); step >= 0; step--) {
          var at = new Position(random.nextFloat(), random.nextFloat(), random.nextFloat());
          int any = random.nextInt(Math.max(1, alive.size()));
          switch (alive.isEmpty() ? 0 : random.nextInt(6)) {
            case 0, 1 -> alive.add(world.spawn(at));
            case 2 -> world.despawn(alive.remove(any));
            case 3 -> world.set(alive.get(any), at);
            case 4 ->
                world.add(
                    alive.get(any),
                    new WorldTransform(at.x(), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, at.z()));
            default -> world.remove(alive.get(any), WorldTransform.class);
          }
        }
        collect(changes, query, types, copy);
        collect(
            changes,
            query,
            types,
            (_, offset, _) -> Assertions.fail("nothing changed at " + offset));
        query.forEachChunk(
            chunk -> types.forEach(type -> compare(chunk, type, mirrors.get(chunk.slab().id()))));
      }
    }
  }

  private static void collect(
      ColumnChanges changes,
      Query<?> query,
      List<ComponentType<?>> types,
      ColumnChanges.Visitor visitor) {
    query.forEachChunk(chunk ->
        types.stream()
            .filter(chunk::has)
            .forEach(type ->
                changes.collect(
                    chunk,
                    type,
                    IntStream.range(0, type.layout().fields().size()).toArray(),
                    visitor)));
    changes.endRound();
  }

  private static void compare(Chunk chunk, ComponentType<?> type, MemorySegment mirror) {
    for (int field = 0; chunk.has(type) && field < type.layout().fields().size(); field++) {
      long start = chunk.slabOffset(type, field);
      long bytes = (chunk.size() - 1L) * chunk.stride(type, field) + Float.BYTES;
      assertThat(mirror.asSlice(start, bytes).mismatch(chunk.slab().memory().asSlice(start, bytes)))
          .isEqualTo(-1);
    }
  }
}
