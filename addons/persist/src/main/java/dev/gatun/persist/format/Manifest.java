package dev.gatun.persist.format;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.schedule.SavedSchedule;
import dev.gatun.internal.state.Origin;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.memory.Limits;
import dev.gatun.memory.Storage;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.table.ColumnGroup;
import dev.gatun.persist.io.BlockInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** All of a save that comes before its columns. Types in it are the schema's stand-ins. */
public final class Manifest implements AutoCloseable {
  /**
   * The state that lists each component with one that it requires and that the program has removed
   * from some entity. A load adds any other requirement that is missing, as that must be a new one.
   */
  public static final String REMOVED_REQUIREMENTS = "removed requirements";

  private static final int LEAST_TYPE_BYTES = 37;

  private final List<SavedType> types = new ArrayList<>();
  private final List<Section> tables = new ArrayList<>();
  private final List<Section> sets = new ArrayList<>();
  private final Map<String, StateBuffer> states = new LinkedHashMap<>();
  private long clock;
  private long seed;
  private int deadSlots;

  /** A table, or the one type of a sparse set, with its number of entities. */
  public record Section(List<ComponentType<?>> types, int count) {}

  public void read(BlockInput in) throws IOException {
    Set<String> names = new HashSet<>();
    for (int i = in.getCount("types", LEAST_TYPE_BYTES); i > 0; i--) {
      types.add(SavedType.read(in));
      in.check(names.add(types.getLast().standIn().name()), "two types have one name");
    }
    clock = in.getLong();
    seed = in.getLong();
    in.check(clock > 0 && clock < 1L << 62, "its clock is impossible");
    deadSlots = in.getCount("dead entities", Long.BYTES);
    long bytes =
        (long) deadSlots * Long.BYTES
            + readSections(in, tables, true)
            + readSections(in, sets, false);
    in.check(bytes <= in.remaining(), "it counts more entities than it holds");
    in.check(
        entities() + deadSlots <= Limits.ENTITIES, "it counts more entities than a world may have");
    Budget budget = new Budget(Long.MAX_VALUE);
    for (int i = in.getCount("states", 4L * Integer.BYTES); i > 0; i--) {
      StateBuffer state = new StateBuffer(in.getText(), budget, true, Origin.MEMORY);
      in.check(states.putIfAbsent(state.name(), state) == null, "two states have one name");
      StateFormat.read(in, state, types);
    }
    StateBuffer schedule = states.get("schedule");
    if (in.version() == 1 && schedule != null && !states.containsKey("steps")) {
      // Only the schedule counted the fixed steps then.
      StateBuffer steps = new StateBuffer("steps", budget, true, Origin.MEMORY);
      states.put(steps.name(), steps);
      steps.putLong(SavedSchedule.fixedStepsIn(schedule));
    }
  }

  public List<SavedType> types() {
    return types;
  }

  public List<Section> tables() {
    return tables;
  }

  public List<Section> sets() {
    return sets;
  }

  public Map<String, StateBuffer> states() {
    return states;
  }

  public long clock() {
    return clock;
  }

  public long seed() {
    return seed;
  }

  public int deadSlots() {
    return deadSlots;
  }

  public long entities() {
    return tables.stream().mapToLong(Section::count).sum();
  }

  @Override
  public void close() {
    states.values().forEach(StateBuffer::close);
  }

  /** Returns the least bytes that the columns take. */
  private long readSections(BlockInput in, List<Section> into, boolean inTables)
      throws IOException {
    Set<Set<ComponentType<?>>> seen = new HashSet<>();
    long bytes = 0;
    for (int i = in.getCount("tables", 2L * Integer.BYTES); i > 0; i--) {
      Set<ComponentType<?>> members = new LinkedHashSet<>();
      long rowBytes = Long.BYTES;
      for (int t = in.getCount("components", Integer.BYTES); t > 0; t--) {
        ComponentType<?> type = StateFormat.typeAt(in, types, in.getInt());
        in.check(
            members.add(type) && !type.isEvent() && type.storage().isInTables() == inTables,
            "a table's components are impossible");
        ColumnGroup group =
            new ColumnGroup(0, type.layout(), type.storage() == Storage.SPLIT, type.isTracked());
        rowBytes += IntStream.range(0, group.columnCount()).mapToLong(group::stride).sum();
      }
      in.check(seen.add(members) && (inTables || members.size() == 1), "it lists a table twice");
      in.check(rowBytes <= Limits.ROW_BYTES + Long.BYTES, "an entity is larger than any may be");
      into.add(new Section(List.copyOf(members), in.getCount("entities", rowBytes)));
      bytes += into.getLast().count() * rowBytes;
      in.check(bytes <= in.remaining(), "it counts more entities than it holds");
    }
    return bytes;
  }
}
