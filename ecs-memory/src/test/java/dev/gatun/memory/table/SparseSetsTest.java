package dev.gatun.memory.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.GatunException;
import dev.gatun.memory.Entities;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.Budget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Compares many sets with maps, while their pages change size and their budget runs out. */
class SparseSetsTest {
  private static final Layout LONG = Layout.builder().add("value", FieldType.LONG).build();
  private static final int SETS = 14;

  @Property(tries = 40)
  void setsActLikeMaps(@ForAll long seed) {
    Random random = new Random(seed);
    Budget budget = new Budget(random.nextInt(4) == 0 ? 60_000 : Long.MAX_VALUE);
    SparseSets all = new SparseSets(budget, () -> {});
    List<SparseSet> sets = IntStream.range(0, SETS).mapToObj(id -> newSet(all, id)).toList();
    List<Map<Long, Long>> model = new ArrayList<>();
    sets.forEach(_ -> model.add(new HashMap<>()));
    int stride = random.nextBoolean() ? 1 : 1 << random.nextInt(12);
    for (int step = 0, spread = 4; step < 2500; step++) {
      spread += random.nextInt(8) == 0 ? 1 : 0;
      int id = random.nextInt(SETS);
      SparseSet set = sets.get(id);
      Map<Long, Long> values = model.get(id);
      long entity = Entities.of(random.nextInt(spread) * stride, 1);
      int limit = spread * stride;
      int choice = random.nextInt(200);
      try {
        if (choice < 160 && !values.containsKey(entity)) {
          put(set, entity, step, limit);
          values.put(entity, (long) step);
        } else if (choice < 190 && values.remove(entity) != null) {
          set.remove(set.rowOf(entity), entity);
        } else if (choice >= 190 && choice < 196) {
          all.removeAll(entity);
          model.forEach(map -> map.remove(entity));
        } else if (choice == 196) {
          all.inUse().forEach(SparseSet::trim);
        } else if (choice == 197) {
          set.clear();
          values.clear();
        } else if (choice == 198) {
          Map<Long, Long> loaded = model.get(random.nextInt(SETS));
          load(set, loaded, limit);
          model.set(id, new HashMap<>(loaded));
        }
      } catch (GatunException full) {
        assertThat(budget.limit()).isLessThan(Long.MAX_VALUE);
      }
      List<Integer> having = new ArrayList<>();
      all.forEachOf(entity, found -> having.add(found.groupId()));
      having.sort(null);
      assertThat(having)
          .isEqualTo(
              IntStream.range(0, SETS)
                  .filter(i -> model.get(i).containsKey(entity))
                  .boxed()
                  .toList());
    }
    for (int id = 0; id < SETS; id++) {
      assertThat(valuesOf(sets.get(id))).isEqualTo(model.get(id));
    }
    all.inUse().forEach(SparseSet::close);
    assertThat(budget.held()).isZero();
  }

  @Test
  void memoryFollowsTheRowsAndTrimGivesItBack() {
    Budget budget = new Budget(Long.MAX_VALUE);
    SparseSet set = newSet(new SparseSets(budget, () -> {}), 0);
    long last = Entities.of(Integer.MAX_VALUE - 1, 1);
    put(set, last, 7, Integer.MAX_VALUE);
    assertThat(budget.held()).isLessThan(1024);

    int rows = 50_000;
    for (int i = 0; i < rows; i++) {
      put(set, Entities.of(i << 15, 1), i, Integer.MAX_VALUE);
    }
    assertThat(budget.held()).isLessThan(128L * rows);

    for (int i = 0; i < rows; i++) {
      set.remove(set.rowOf(Entities.of(i << 15, 1)), Entities.of(i << 15, 1));
    }
    set.trim();
    assertThat(budget.held()).isLessThan(1024);
    assertThat(valuesOf(set)).isEqualTo(Map.of(last, 7L));
    set.close();
  }

  @Test
  void aChangeMovesNoOtherValueAndNeighbouringSlotsHaveNeighbouringRows() {
    SparseSet set = newSet(new SparseSets(new Budget(Long.MAX_VALUE), () -> {}), 0);
    int count = 10_000;
    IntStream.range(0, count).forEach(i -> put(set, Entities.of(i, 1), i, count));
    int[] rows = set.rowsBySlot();

    for (int i = 0; i < count; i += 3) {
      set.remove(rows[i], Entities.of(i, 1));
    }
    put(set, Entities.of(0, 2), -1, count);

    for (int i = 1; i < count; i++) {
      assertThat(set.find(Entities.of(i, 1))).isEqualTo(i % 3 == 0 ? -1 : rows[i]);
      assertThat(rows[i] - rows[i & -64]).isEqualTo(i % 64);
    }
    assertThat(set.find(Entities.of(0, 2))).isEqualTo(rows[0]);
    assertThat(set.find(Entities.of(0, 1))).isEqualTo(-1);
    set.remove(rows[0], Entities.of(0, 2));
    assertThat(set.find(Entities.NONE)).isEqualTo(-1);
    set.close();
  }

  @Test
  void valuesOfAnyDensityTakeBoundedMemory() {
    for (int apart : new int[] {1, 2, 7, 9, 30, 64, 1000}) {
      Budget budget = new Budget(Long.MAX_VALUE);
      SparseSet set = newSet(new SparseSets(budget, () -> {}), 0);
      for (int i = 0; i < 20_000; i++) {
        put(set, Entities.of(i * apart, 1), i, 20_000 * apart);
        assertThat(budget.held()).as("%s apart", apart).isLessThan(1024 + 300L * set.size());
      }
      set.close();
    }
  }

  private static SparseSet newSet(SparseSets all, int id) {
    return new SparseSet(all, "Set" + id, new ColumnGroup(id, LONG, false, false), false);
  }

  private static void load(SparseSet set, Map<Long, Long> values, int limit) {
    try (SparseSet draft = set.draft()) {
      values.forEach((entity, value) -> put(draft, entity, value, limit));
      set.adopt(draft);
    }
  }

  private static void put(SparseSet set, long entity, long value, int limit) {
    set.reserve(1, limit);
    Segments.setLong(set.memory(), cellOf(set, set.add(entity, 1)), value);
  }

  private static Map<Long, Long> valuesOf(SparseSet set) {
    Map<Long, Long> values = new HashMap<>();
    for (int row = set.nextRow(0); row >= 0; row = set.nextRow(row + 1)) {
      long entity = set.entity(row);
      values.put(entity, Segments.getLong(set.memory(), cellOf(set, set.find(entity))));
    }
    return values;
  }

  private static long cellOf(SparseSet set, int row) {
    return set.offset(row, SparseSet.FIRST_COLUMN);
  }
}
