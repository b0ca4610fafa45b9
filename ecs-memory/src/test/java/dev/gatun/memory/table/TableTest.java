package dev.gatun.memory.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.memory.Entities;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.SlabAllocator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TableTest {
  private static final Layout XYZ =
      Layout.builder()
          .add("x", FieldType.FLOAT)
          .add("y", FieldType.FLOAT)
          .add("z", FieldType.FLOAT)
          .build();

  private final Budget budget = new Budget(Long.MAX_VALUE);
  @AutoClose private final SlabAllocator slabs = new SlabAllocator(budget, null);
  private final ChunkPool pool = new ChunkPool(slabs);
  @AutoClose private final EntityIndex index = new EntityIndex(budget, pool);
  private final Table table =
      new Table(
          pool,
          List.of(new ColumnGroup(0, XYZ, true, false), new ColumnGroup(8, XYZ, false, false)));

  @Test
  void chunksStartSmallAndGrowToThousandsOfAlignedRows() {
    IntStream.range(0, 30_000).forEach(i -> append());
    assertThat(table.chunk(0).memory().byteSize()).isEqualTo(2048);
    assertThat(table.chunk(table.chunkCount() - 1).capacity()).isGreaterThan(8000);
    for (int i = 0; i < table.chunkCount(); i++) {
      for (int column = 0; column < table.columnCount(); column++) {
        assertThat(table.chunk(i).column(column, true).address() % 64).isZero();
      }
    }
    assertThat(table.stride(table.firstColumn(table.placeOf(0)))).isEqualTo(4);
    assertThat(table.stride(table.firstColumn(table.placeOf(8)))).isEqualTo(12);
    assertThat(table.placeOf(16)).isEqualTo(-1);
  }

  @Property(seed = "2", tries = 100)
  void columnsFitTheirBlockWithoutOverlap(@ForAll long seed) {
    Random random = new Random(seed);
    int[] strides = random.ints(1 + random.nextInt(40), 1, 2 << random.nextInt(14)).toArray();
    long held = 0;
    ChunkShape shape = ChunkShape.first(strides);
    for (int chunk = 0; chunk < 150; chunk++) {
      assertThat(shape.capacity).isBetween(1, ChunkShape.MAX_ROWS);
      for (int column = 0; column < strides.length; column++) {
        long limit = column + 1 < strides.length ? shape.offsets[column + 1] : shape.blockBytes;
        assertThat(shape.offsets[column] + (long) strides[column] * shape.capacity)
            .isLessThanOrEqualTo(limit);
      }
      held += shape.blockBytes;
      shape = shape.next(strides, held);
    }
  }

  @Test
  void aChunkTakesAnothersStampsAgainOnceTheyHaveRisen() {
    LongStream.range(0, 101).forEach(_ -> append());
    TableChunk head = table.chunk(0);
    for (long stamp : new long[] {7, 9}) {
      table.chunk(1).markWritten(1, stamp);
      head.inheritStamps(table.chunk(1));
      assertThat(head.changedStamp(1)).isEqualTo(stamp);
    }
    head.restoreStamps(1, 3, 0);
    head.inheritStamps(table.chunk(1));

    assertThat(head.changedStamp(1)).isEqualTo(9);
    assertThat(head.changedStamp(0)).isZero();
  }

  @Test
  void aSlotIsRetiredWhenItsGenerationsAreUsedUp() {
    long entity = append();
    long stale = entity;
    TableChunk chunk = table.chunk(0);
    while (Entities.index(entity) == 0) {
      stale = entity;
      index.destroy(entity);
      index.reserve(1);
      entity = index.create(chunk, 0);
    }
    assertThat(Entities.generation(stale)).isEqualTo(Entities.LAST_GENERATION);
    assertThat(stale).isLessThan(1L << 52);
    assertThat(entity).isEqualTo(Entities.of(1, 1));
    assertThat(index.locate(stale)).isEqualTo(EntityIndex.NOWHERE);
  }

  @Test
  void onlyTheExactIdIsAlive() {
    long entity = append();
    assertThat(index.locate(entity)).isNotEqualTo(EntityIndex.NOWHERE);
    assertThat(IntStream.range(0, 64))
        .allMatch(bit -> index.locate(entity ^ (1L << bit)) == EntityIndex.NOWHERE);
  }

  private long append() {
    index.reserve(1);
    table.reserve(1);
    TableChunk chunk = table.tail();
    int row = table.append(chunk, 1);
    long entity = index.create(chunk, row);
    chunk.setEntity(row, entity);
    return entity;
  }
}
