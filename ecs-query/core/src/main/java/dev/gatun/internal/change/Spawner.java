package dev.gatun.internal.change;

import dev.gatun.component.ArchetypeType;
import dev.gatun.error.WorldError;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.ValueWriter;
import dev.gatun.internal.value.CallCache;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.PackedValues;
import dev.gatun.internal.value.RecordWriter;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.table.ColumnGroup;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Creates entities. All that can fail comes first, so that a refused spawn changes nothing. Callers
 * check the guard.
 */
public final class Spawner {
  private final EntityStore store;
  private final Transitions transitions;
  private final Bundle given;
  private final CallCache<Recipe> recipes = new CallCache<>();

  public Spawner(EntityStore store, Editor editor) {
    this.store = store;
    this.transitions = editor.transitions;
    this.given = new Bundle(store.types());
  }

  /** Fills in a run of new rows. */
  @FunctionalInterface
  public interface RowInitializer {
    void initialize(TableChunk chunk, int fromRow, int toRow, int firstIndex);
  }

  /** How the calls that name the same components write their records straight into a free row. */
  public static final class Recipe {
    private final Bundle plan;
    final Transition entry;

    /** For each thing that a call names, or null where nothing is to be written. */
    private final @Nullable RecordWriter[] records;

    final ValueWriter[] defaults;

    /** False if some value is sparse, tracked or no record. */
    private final boolean isDirect;

    /** Where the last spawn went. */
    private @Nullable TableChunk tail;

    private Recipe(EntityStore store, Bundle plan, Object[] call) {
      this.plan = plan;
      this.entry = plan.transition();
      this.records = new RecordWriter[call.length];
      List<ValueWriter> unwritten = new ArrayList<>(List.of(entry.gained));
      this.isDirect =
          unwritten.size() == plan.size()
              && Stream.of(call).allMatch(each -> canWrite(store, each));
      for (int i = 0; isDirect && i < call.length; i++) {
        StoredType type = store.types().ofValue(call[i]);
        StoredType[] parts = type.isArchetypeTag() ? type.parts() : new StoredType[] {type};
        if (call[i] instanceof Record
            && (type.isArchetypeTag() || type.group().columnCount() > 0)) {
          ComponentCursor[] cursors = new ComponentCursor[parts.length];
          Arrays.setAll(cursors, part -> entry.writerOf(parts[part]).cursor);
          unwritten.removeIf(writer -> List.of(parts).contains(writer.type));
          records[i] = new RecordWriter(type.type(), entry.pointer, cursors);
        }
      }
      unwritten.removeIf(writer -> !isDirect || writer.type.group().columnCount() == 0);
      this.defaults = unwritten.toArray(new ValueWriter[0]);
    }

    private static boolean canWrite(EntityStore store, Object component) {
      StoredType type = store.types().ofValue(component);
      ArchetypeType<?> archetype = type.type().archetype();
      boolean plain =
          archetype == null ? !type.group().isTracked() : RecordWriter.canWrite(archetype);
      return component instanceof Class || (component instanceof Record && plain);
    }
  }

  /** Returns the recipe for whatever {@link Bundle#add(Object)} takes. */
  public Recipe recipeOf(Object... components) {
    Recipe known = recipes.get(components);
    return known != null ? known : learn(components);
  }

  /** Spawns from whatever {@link Bundle#add(Object)} takes. */
  public long spawn(Object[] components) {
    Recipe recipe = recipeOf(components);
    TableChunk tail = nextRow(recipe);
    return tail != null && tryWrite(recipe, components)
        ? commit(recipe, tail)
        : spawnChecked(components);
  }

  /** Spawns from one record, which reaches no array, so that the JIT need not allocate it. */
  public long spawn(Recipe recipe, Object record) {
    TableChunk tail = nextRow(recipe);
    return tail != null && tryWrite(recipe.records[0], record)
        ? commit(recipe, tail)
        : spawnChecked(record);
  }

  public long spawn(Bundle bundle) {
    Transition entry = plan(bundle).makeDefaults().transition();
    entry.reserve(bundle, 1);
    return entry.spawn(bundle);
  }

  /** Spawns from the command that starts at an offset. */
  public long spawn(Bundle plan, PackedRow cells, MemorySegment commands, long command) {
    plan.transition().reserve(plan, 1);
    TableChunk tail = plan.transition().target().tail();
    for (PackedRow cell = cells; cell != null; cell = cell.next()) {
      long to = tail.offsets()[cell.column()] + (long) tail.size() * cell.bytes();
      Segments.copyCell(commands, command + cell.offset(), tail.memory(), to, cell.bytes());
    }
    return plan.transition().announce(plan, plan.transition().spawn(tail));
  }

  /** Adds what a bundle's components require, and finds the transition into their table. */
  public Bundle plan(Bundle bundle) {
    return transitions.route(null, bundle.addRequirements());
  }

  /**
   * Spawns some of a batch by column, as if one by one, and returns how many: at least one. They
   * take the last rows of {@link #lastChunk}. Only the first may allocate, so memory runs out where
   * it would have.
   *
   * @param plan with no type on the heap, and with packed values or defaults that are made
   */
  public int spawnBatch(Bundle plan, int most) {
    Transition entry = plan.transition();
    entry.reserve(plan, 1);
    TableChunk tail = entry.target().tail();
    int rows = most > 1 ? Math.min(Math.min(most, tail.room()), store.index().room()) : 1;
    for (int i = 0; rows > 1 && i < plan.size(); i++) {
      SparseSet sparse = plan.type(i).sparse();
      int room = sparse == null ? rows : sparse.room(store.index().slotsFor(rows));
      rows = plan.type(i).isWatched() ? 1 : Math.clamp(room, 1, rows);
    }
    if (rows == 1) {
      var _ = entry.spawn(plan);
    } else {
      entry.writeRows(plan, tail, entry.spawn(tail, rows), rows);
    }
    return rows;
  }

  /** Returns the chunk with the entity that was last spawned by a plan. */
  public static TableChunk lastChunk(Bundle plan) {
    return plan.transition().target().last();
  }

  /** The bundle must be the call's own, as the initializer may call the world. */
  public void spawnMany(int count, Bundle bundle, @Nullable RowInitializer initializer) {
    if (count < 0) {
      throw WorldError.BAD_ARGUMENT.exception(
          "Cannot spawn %s entities. Give zero or more.".formatted(count));
    }
    Transition entry = plan(bundle).transition();
    EntityTable table = entry.target();
    if (count == 0) {
      return;
    }
    store.budget().checkPossible((table.rowBytes() + Long.BYTES) * count, count + " entities");
    for (int i = 0; i < bundle.size(); i++) {
      if (bundle.value(i) == null) {
        // A default that is refused must not use up ids.
        var _ = bundle.type(i).defaultValue();
      }
    }
    int tablesBefore = store.tables().inUse().size();
    int rowsBefore = table.size();
    entry.reserve(bundle, count);
    store.beginIteration();
    try {
      for (int done = 0, rows; done < count; done += rows) {
        TableChunk tail = table.tail();
        rows = Math.min(count - done, tail.room());
        int first = entry.spawn(tail, rows);
        entry.writeRows(bundle, tail, first, rows);
        if (initializer != null) {
          initializer.initialize(tail, first, first + rows, done);
        }
      }
      if (!store.listeners().isEmpty()) {
        table.forEachEntity(rowsBefore, entity -> entry.announce(bundle, entity));
      }
    } catch (RuntimeException | Error e) {
      table.forEachEntity(rowsBefore, entry::end);
      table.truncate(rowsBefore);
      store.tables().truncate(tablesBefore);
      store.endViews();
      throw e;
    } finally {
      store.endIteration();
    }
  }

  /** This way names a bad value, and lets an archetype's accessor change the world. */
  private long spawnChecked(Object... components) {
    return spawn(given.clear().addAll(components));
  }

  private Recipe learn(Object[] components) {
    // It goes by the types alone, since reading a record runs the program's code.
    Bundle bundle = new Bundle(store.types());
    for (Object component : components) {
      bundle.addDefault(store.types().ofValue(component));
    }
    return recipes.put(components, new Recipe(store, plan(bundle), components));
  }

  /**
   * Points a recipe's writers at a free row, and returns its chunk. It returns null where memory
   * must be reserved, since values are checked before that.
   */
  @Nullable TableChunk nextRow(Recipe recipe) {
    TableChunk tail = recipe.tail;
    if (tail == null || !tail.isPartlyFull()) {
      tail = findTail(recipe);
    }
    if (tail == null || store.index().room() == 0) {
      return null;
    }
    store.leases().awaitRows(tail.table());
    recipe.entry.pointer.pointAt(tail, tail.size());
    return tail;
  }

  /** Holds all that is rare, since the JIT inlines a spawn only while its code is short. */
  private static @Nullable TableChunk findTail(Recipe recipe) {
    for (ValueWriter writer : recipe.defaults) {
      var _ = writer.type.defaultValue();
    }
    EntityTable table = recipe.entry.target();
    recipe.tail = recipe.isDirect && table.hasRoom() ? table.tail() : null;
    return recipe.tail;
  }

  /** Writes a call's records where the recipe points, and returns false if one is refused. */
  boolean tryWrite(Recipe recipe, Object[] components) {
    if (components.length == 1) {
      // The JIT would unroll the loop at more cost than one record repays.
      return tryWrite(recipe.records[0], components[0]);
    }
    boolean written = true;
    for (int i = 0; written && i < components.length; i++) {
      written = tryWrite(recipe.records[i], components[i]);
    }
    return written;
  }

  private boolean tryWrite(@Nullable RecordWriter records, Object record) {
    store.guard().beginIteration(); // Keeps the row free meanwhile.
    try {
      if (records != null) {
        records.write(record);
      }
      return true;
    } catch (RuntimeException refused) {
      return false;
    } finally {
      store.guard().endIteration();
    }
  }

  /** Makes an entity of the row that was written. */
  private long commit(Recipe recipe, TableChunk tail) {
    for (ValueWriter writer : recipe.defaults) {
      writer.initialize(writer.type.defaultValue(), tail, tail.size());
    }
    store.endViews();
    return recipe.entry.announce(recipe.plan, recipe.entry.spawn(tail));
  }

  /**
   * The cells of a new row, where one command holds them all. Spawns go alone where kinds of
   * commands alternate, and this halves their time. It is a list, as the JIT would unroll a loop
   * over an array at more cost than one row repays.
   *
   * @param offset where the cell is, from the start of the command
   */
  public record PackedRow(long offset, int column, int bytes, @Nullable PackedRow next) {
    /**
     * Returns null if some type of the plan is sparse or tracked or takes a default, or all are
     * tags.
     */
    public static @Nullable PackedRow of(Bundle plan, long command) {
      PackedRow cells = null;
      for (int i = 0; i < plan.size(); i++) {
        ColumnGroup group = plan.type(i).group();
        if (plan.type(i).sparse() != null || group.isTracked()) {
          return null;
        }
        int first = plan.transition().target().firstColumnOf(plan.type(i));
        for (int column = 0; column < group.valueColumns(); column++) {
          if (!(plan.value(i) instanceof PackedValues packed)) {
            return null;
          }
          long offset = packed.offset() - command + group.structOffset(column);
          cells = new PackedRow(offset, first + column, group.stride(column), cells);
        }
      }
      return cells;
    }
  }
}
