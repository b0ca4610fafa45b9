package dev.gatun.internal.query;

import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Ref;
import dev.gatun.error.WorldError;
import dev.gatun.internal.query.RowViews.ViewCache;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.internal.value.Values;
import dev.gatun.internal.value.ViewType;
import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.table.ColumnGroup;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.Table;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.query.Chunk;
import dev.gatun.query.EntityRef;
import dev.gatun.query.Row;
import dev.gatun.spi.Cursor;
import dev.gatun.spi.Loop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One thread's cursors on a query: one for each component that it reads or writes. It makes the
 * arguments of a system or a query's row, and points them at chunks and rows.
 */
public final class RowBinder {
  private final QueryPlan plan;
  private final SelectedChunks selected;
  private final AccessScope scope;
  private final RowPointer pointer;
  private final StoredType[] types;
  private final ComponentCursor[] cursors;
  private final boolean hasSparse;
  private final @Nullable Object[] arguments;
  private final List<OptionalView> optionals = new ArrayList<>();
  private @Nullable Table boundTable;
  private long presence;

  /** Whether the cursors are set for the selected chunks, and not for one table. */
  private boolean prepared;

  /** Whether all rows of a selected chunk match, and no argument depends on which it is. */
  private boolean plain;

  /** An argument that is {@code present} where the cursor is, and empty elsewhere. */
  private record OptionalView(int index, ComponentCursor cursor, Optional<Object> present) {}

  /** The arguments that {@link #bind(int, RowParameter)} does not fill are the caller's to set. */
  public RowBinder(QueryPlan plan, AccessScope scope, int argumentCount) {
    this(plan, scope, argumentCount, false);
  }

  /** Views that are {@code kept} end with the scope's lifetime, released or not. */
  RowBinder(QueryPlan plan, AccessScope scope, int argumentCount, boolean kept) {
    Supplier<RowPointer> pointers =
        () ->
            kept
                ? new RowPointer(scope, scope.lifetime(plan.terms().written.length > 0))
                : new RowPointer(scope);
    this.plan = plan;
    this.scope = scope;
    this.pointer = pointers.get();
    this.types = plan.terms().accessed;
    this.cursors = new ComponentCursor[types.length];
    this.arguments = new Object[argumentCount];
    boolean sparse = false;
    for (int i = 0; i < types.length; i++) {
      boolean writable = Arrays.asList(plan.terms().written).contains(types[i]);
      cursors[i] =
          new ComponentCursor(types[i].sparse() == null ? pointer : pointers.get(), writable);
      sparse |= types[i].sparse() != null;
    }
    this.hasSparse = sparse;
    this.selected = plan.selection().chunks();
    this.plain = selected.areAlike() && !plan.testsRows();
  }

  public @Nullable Object[] arguments() {
    return arguments;
  }

  /** Returns the pointer that the cursors of table components share. */
  public RowPointer pointer() {
    return pointer;
  }

  /** Makes the argument at this index follow the rows. */
  public void bind(int index, RowParameter parameter) {
    ViewType view = parameter.view();
    Object argument;
    if (view != null) {
      argument = newView(view);
    } else if (parameter.type() == Row.class) {
      argument = new BoundRow(this);
    } else if (parameter.type() == Chunk.class) {
      argument = new BoundChunk(this);
    } else {
      argument = (EntityRef) pointer::entity;
    }
    arguments[index] = argument;
    if (view != null && parameter.optional()) {
      optionals.add(
          new OptionalView(index, cursor(view.component(), false), Optional.of(argument)));
      boundTable = null;
      plain = false;
    }
  }

  /** Returns the cursor of a component, or throws if the query lacks that access. */
  public ComponentCursor cursor(ComponentType<?> type, boolean writes) {
    return cursors[indexOf(type, writes)];
  }

  /** Runs a loop over the matching rows in a range of the selected chunk with this index. */
  public void runRows(Loop loop, int index, int from, int to) throws Exception {
    TableChunk chunk = selected.get(index);
    if (plain) {
      prepareForSelected();
      selected.point(pointer, index);
      if (from < to) {
        pointer.moveTo(from);
        loop.run(arguments, pointer, from, to);
      }
      return;
    }
    enter(chunk);
    for (int row = plan.nextMatch(chunk, from, to); row < to; ) {
      int end = hasSparse ? row + 1 : plan.endOfMatches(chunk, row, to);
      moveTo(row);
      loop.run(arguments, pointer, row, end);
      row = plan.nextMatch(chunk, end, to);
    }
  }

  /** Points the views at a row of the selected chunk with this index. */
  public void point(int index, int row) {
    if (plain) {
      prepareForSelected();
      selected.point(pointer, index);
      pointer.setRow(row);
    } else {
      enter(selected.get(index));
      moveTo(row);
    }
  }

  /**
   * Points them at an entity wherever it is now, and counts it as written. Returns false if it is
   * dead or no longer has what the query needs. Change filters do not count.
   */
  public boolean tryPoint(long entity, long stamp) {
    long location = plan.store().index().locate(entity);
    if (location == EntityIndex.NOWHERE) {
      return false;
    }
    TableChunk chunk = plan.store().index().chunk(location);
    int row = EntityIndex.row(location);
    if ((!chunk.table().equals(boundTable) && !plan.terms().admits(EntityTable.of(chunk)))
        || (plan.terms().testsSparse && !plan.terms().admitsSparse(chunk, row))) {
      return false;
    }
    plan.markWritten(chunk, stamp);
    enter(chunk);
    moveTo(row);
    return true;
  }

  /** Comes after a change that may have moved the current row's sparse components. */
  public void findSparseAgain() {
    if (hasSparse) {
      moveSparse(pointer.entity());
    }
  }

  /** Returns a way through small chunks, unless single rows or arguments need attention. */
  public @Nullable SmallChunks smallChunks() {
    return plain ? new SmallChunks(this, selected) : null;
  }

  /** Lets the pointer alone move the cursors among the selected chunks. */
  void prepareForSelected() {
    if (!prepared) {
      selected.prepare(cursors);
      prepared = true;
      boundTable = null;
    }
  }

  /**
   * Points the cursors at a chunk whose columns are handed out, so all its rows count as written.
   */
  public void enterColumns(TableChunk chunk) {
    enter(chunk);
    for (int i = 0; i < types.length; i++) {
      ColumnGroup group = types[i].group();
      if (group.isTracked() && cursors[i].isWritable() && cursors[i].isPresent()) {
        cursors[i].markChanged(group.changedColumn());
        Segments.repeatCell(
            chunk.memory(),
            cursors[i].offset(group.changedColumn(), Long.BYTES),
            Long.BYTES,
            chunk.size());
      }
    }
  }

  /** Points the cursors at a chunk. Those of sparse components wait for {@link #moveTo}. */
  @SuppressWarnings("ReferenceEquality")
  public void enter(TableChunk chunk) {
    pointer.pointAt(chunk, 0);
    if (boundTable != chunk.table()) {
      prepared = false;
      boundTable = chunk.table();
      for (int i = 0; i < types.length; i++) {
        cursors[i].firstColumn(EntityTable.of(chunk).firstColumnOf(types[i]));
      }
      refreshOptionals();
    }
  }

  public void moveTo(int row) {
    pointer.moveTo(row);
    if (hasSparse) {
      moveSparse(pointer.entity());
    }
  }

  /** Makes all of the views throw until the next {@link #enter}. */
  public void release() {
    pointer.release();
    for (int i = 0; hasSparse && i < cursors.length; i++) {
      cursors[i].pointer().release();
    }
  }

  /** Returns whether a move to the next row must also find its sparse components. */
  boolean hasSparse() {
    return hasSparse;
  }

  AccessScope scope() {
    return scope;
  }

  /** Returns a bit for each optional argument that is present. */
  long presence() {
    return presence;
  }

  int optionalCount() {
    return optionals.size();
  }

  StoredType stored(ComponentType<?> type) {
    return types[indexOf(type, false)];
  }

  /** Returns the cursor of a component that the current row must have. */
  ComponentCursor presentCursor(ComponentType<?> type, boolean writes) {
    ComponentCursor cursor = cursor(type, writes);
    if (!cursor.isPresent()) {
      throw WorldError.MISSING_COMPONENT.exception(
          "Entity %s has no %s, which is optional here. Check has() first."
              .formatted(Entities.format(pointer.entity()), type));
    }
    return cursor;
  }

  Object newView(ViewType view) {
    boolean writes = view.kind().isMutable();
    if (!view.isArchetype()) {
      ComponentCursor cursor = cursor(view.component(), writes);
      return view.newView(cursor);
    }
    ArchetypeType<?> archetype = ArchetypeType.of(view.shown());
    Cursor[] parts =
        archetype.components().stream().map(part -> cursor(part, writes)).toArray(Cursor[]::new);
    return archetype.descriptor().newView(writes, pointer, parts);
  }

  private void moveSparse(long entity) {
    for (int i = 0; i < types.length; i++) {
      if (types[i].sparse() != null && !plan.store().tryPoint(cursors[i], entity, types[i])) {
        cursors[i].firstColumn(ComponentCursor.ABSENT);
        cursors[i].pointer().release();
      }
    }
    refreshOptionals();
  }

  private void refreshOptionals() {
    presence = 0;
    for (int i = 0; i < optionals.size(); i++) {
      OptionalView optional = optionals.get(i);
      arguments[optional.index()] =
          optional.cursor().isPresent() ? optional.present() : Optional.empty();
      presence |= optional.cursor().isPresent() ? 1L << i : 0;
    }
  }

  private int indexOf(ComponentType<?> type, boolean writes) {
    for (int i = 0; i < types.length; i++) {
      ComponentType<?> known = types[i].type();
      boolean same =
          known.equals(type)
              || (known.stableId() == type.stableId()
                  && known.layout().equals(type.layout())
                  && known.storage() == type.storage());
      if (same && (!writes || cursors[i].isWritable())) {
        return i;
      }
    }
    throw WorldError.UNDECLARED_ACCESS.exception(
        "The query %s does not %s %s. Add that term."
            .formatted(plan.spec(), writes ? "write" : "read", type));
  }

  /** The current row of a binder, for a query that was built at run time. */
  private static final class BoundRow implements Row {
    private final RowBinder binder;
    private final ViewCache views;

    BoundRow(RowBinder binder) {
      this.binder = binder;
      this.views = new ViewCache(binder);
    }

    @Override
    public long entity() {
      return binder.pointer().entity();
    }

    @Override
    public boolean has(ComponentType<?> component) {
      var _ = binder.pointer().chunk();
      return binder.cursor(component, false).isPresent();
    }

    @Override
    public <T> T get(ComponentType<T> component) {
      return Values.read(component, binder.presentCursor(component, false));
    }

    @Override
    public void set(Object value) {
      ComponentType<?> type = Values.typeOf(value);
      Values.checkIsValue(value);
      ComponentCursor cursor = binder.presentCursor(type, true);
      Values.check(type, value);
      Values.write(type, value, cursor);
      ColumnGroup group = binder.stored(type).group();
      if (group.isTracked()) {
        cursor.markChanged(group.changedColumn());
      }
    }

    @Override
    public <V extends Ref<?>> V view(Class<V> view) {
      return views.get(view);
    }
  }

  /**
   * Moves a binder through a series of small chunks, as a system's loop asks for each. The JIT
   * inlines that, where calling the loop for each chunk would take longer than its rows do.
   */
  public static final class SmallChunks implements IntSupplier {
    private final RowBinder binder;
    private final RowPointer pointer;
    private final SelectedChunks chunks;
    private int next;
    private int end;
    private int limit;

    SmallChunks(RowBinder binder, SelectedChunks chunks) {
      this.binder = binder;
      this.pointer = binder.pointer();
      this.chunks = chunks;
    }

    /** Starts a series in a range of the selected chunks, which ends at one with too many rows. */
    public void start(int from, int to, int tooManyRows) {
      binder.prepareForSelected();
      next = from;
      end = to;
      limit = tooManyRows;
    }

    /** Returns the first chunk that the series has not reached. */
    public int next() {
      return next;
    }

    /** Moves to the next chunk and returns its rows, or returns zero at the end of the series. */
    @Override
    public int getAsInt() {
      int index = next;
      int rows = index < end ? chunks.get(index).size() : 0;
      if (rows == 0 || rows >= limit) {
        return 0;
      }
      chunks.point(pointer, index);
      next = index + 1;
      return rows;
    }
  }
}
