package dev.gatun.persist.format;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.state.Origin;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.Guard;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.Storage;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.table.DeadSlots;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.persist.io.AtomicFile;
import dev.gatun.persist.io.BlockOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a save straight from a world's columns, in the order that {@link Outline} reads. */
public final class WorldWriter {
  private final WorldCore core;
  private final List<EntityTable> tables;
  private final List<StoredType> sets;
  private final List<StateBuffer> states = new ArrayList<>();
  private final Map<String, Integer> places = new HashMap<>();

  private WorldWriter(WorldCore core) {
    this.core = core;
    this.tables = core.store().tables().inUse();
    this.sets =
        core.store().types().sparse().stream()
            .filter(type -> requireNonNull(type.sparse()).size() > 0)
            .sorted(Comparator.comparing(type -> type.type().name()))
            .toList();
  }

  public static void save(WorldCore core, @Nullable SavedState schedule, Path file) {
    Guard guard = core.store().guard();
    core.beginCapture();
    long seen = guard.beginRead();
    WorldWriter writer = new WorldWriter(core);
    Budget budget = new Budget(Long.MAX_VALUE);
    try (DeadSlots dead = new DeadSlots(budget)) {
      dead.capture(core.store().index(), 0);
      for (SavedState state :
          Stream.concat(core.store().states().stream(), Stream.ofNullable(schedule)).toList()) {
        writer.states.add(new StateBuffer(state.name(), budget, true, Origin.MEMORY));
        state.save(writer.states.getLast());
      }
      writer.states.add(new StateBuffer(RemovedRequirements.NAME, budget, true, Origin.MEMORY));
      RemovedRequirements.write(core.store(), writer.states.getLast());
      writer.states.removeIf(StateBuffer::isEmpty);
      AtomicFile.write(
          file,
          channel -> {
            try (BlockOutput out = new BlockOutput(channel)) {
              writer.writeOutline(out, dead.size());
              writer.writeColumns(out, dead);
              // Before the file takes the place of a good one.
              guard.endRead(seen);
              out.finish();
            }
          });
    } catch (RuntimeException e) {
      guard.endRead(seen);
      throw e;
    } finally {
      writer.states.forEach(StateBuffer::close);
    }
  }

  private void writeOutline(BlockOutput out, int deadSlots) throws IOException {
    Map<String, ComponentType<?>> schema = new TreeMap<>();
    Consumer<ComponentType<?>> add = type -> schema.put(type.name(), type);
    tables.forEach(table -> table.types().forEach(type -> add.accept(type.type())));
    sets.forEach(type -> add.accept(type.type()));
    states.forEach(state -> States.collectTypes(state, add));
    out.putInt(schema.size());
    for (ComponentType<?> type : schema.values()) {
      places.put(type.name(), places.size());
      SavedType.write(out, type);
    }
    out.putLong(core.store().stamp());
    out.putLong(core.seed());
    out.putInt(deadSlots);
    out.putInt(tables.size());
    for (EntityTable table : tables) {
      writeRows(out, table.types(), table.size());
    }
    out.putInt(sets.size());
    for (StoredType type : sets) {
      writeRows(out, List.of(type), requireNonNull(type.sparse()).size());
    }
    out.putInt(states.size());
    for (StateBuffer state : states) {
      States.write(out, state, places);
    }
  }

  private void writeRows(BlockOutput out, List<StoredType> types, int count) throws IOException {
    out.putInt(types.size());
    for (StoredType type : types) {
      out.putInt(requireNonNull(places.get(type.type().name())));
    }
    out.putInt(count);
  }

  private void writeColumns(BlockOutput out, DeadSlots dead) throws IOException {
    for (int i = 0; i < dead.size(); i++) {
      out.putLong(dead.entity(i));
    }
    for (EntityTable table : tables) {
      for (int column = 0; column < table.columnCount(); column++) {
        for (int i = 0; i < table.chunkCount(); i++) {
          TableChunk chunk = table.chunk(i);
          out.put(
              chunk.memory(), chunk.offsets()[column], (long) table.stride(column) * chunk.size());
        }
      }
      out.putInt(table.chunkCount());
      for (int i = 0; i < table.chunkCount(); i++) {
        out.putInt(table.chunk(i).size());
        for (int group = 0; group < table.groupCount(); group++) {
          out.putLong(table.chunk(i).changedStamp(group));
          out.putLong(table.chunk(i).addedStamp(group));
        }
      }
    }
    for (StoredType type : sets) {
      writeSet(out, type.type(), requireNonNull(type.sparse()));
    }
  }

  private void writeSet(BlockOutput out, ComponentType<?> type, SparseSet set) throws IOException {
    int[] rows = set.rowsBySlot();
    for (int column = 0; column < set.offsets().length; column++) {
      for (int row : rows) {
        out.put(set.memory(), set.offset(row, column), set.stride(column));
      }
    }
    out.putLong(set.changedStamp());
    out.putLong(set.addedStamp());
    for (int i = 0; type.storage() == Storage.HEAP && i < rows.length; i++) {
      Object value = requireNonNull(set.objects()[rows[i]]);
      Trees.write(out, core.objects().toTree(value, type.valueClass()).root());
    }
  }
}
