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

/** Compares many sets with maps, while their maps of rows change form and their budget runs out. */
class SparseSetsTest {
  private static final Layout LONG = Layout.builder().add("value", FieldType.LONG).build();
  private static final int SETS = 14;

  @Property(tries = 40)
  void setsActLikeMaps(@ForAll long seed) {
    Random random = new Random(seed);
    Budget budget = new Budget(random.nextInt(4) == 0 ? 60_000 : Long.MAX_VALUE);
    SparseSets all = new SparseSets(budget);
    List<SparseSet> sets = IntStream.range(0, SETS).mapToObj(id -> newSet(all, id)).toList();
    List<Map<Long, Long>> model = new ArrayList<>();
    sets.forEach(_ -> model.add(new HashMap<>()));
    int stride = 1 << random.nextInt(12);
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
          set.remove(set.rowOf(entity));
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
    SparseSet set = newSet(new SparseSets(budget), 0);
    long last = Entities.of(Integer.MAX_VALUE - 1, 1);
    put(set, last, 7, Integer.MAX_VALUE);
    assertThat(budget.held()).isLessThan(1024);

    int rows = 50_000;
    for (int i = 0; i < rows; i++) {
      put(set, Entities.of(i << 15, 1), i, Integer.MAX_VALUE);
    }
    assertThat(budget.held()).isLessThan(128L * rows);

    while (set.size() > 1) {
      set.remove(1);
    }
    set.trim();
    assertThat(budget.held()).isLessThan(1024);
    assertThat(valuesOf(set)).isEqualTo(Map.of(last, 7L));
    set.close();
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
    for (int row = 0; row < set.size(); row++) {
      long entity = set.entity(row);
      values.put(entity, Segments.getLong(set.memory(), cellOf(set, set.find(entity))));
    }
    return values;
  }

  private static long cellOf(SparseSet set, int row) {
    return set.offsets()[SparseSet.FIRST_COLUMN] + (long) row * Long.BYTES;
  }
}
