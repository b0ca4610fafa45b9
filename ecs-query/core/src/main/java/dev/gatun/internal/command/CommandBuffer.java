package dev.gatun.internal.command;

import static java.util.Objects.requireNonNull;

import dev.gatun.command.Commands;
import dev.gatun.component.ComponentType;
import dev.gatun.error.WorldError;
import dev.gatun.internal.relation.NameTable;
import dev.gatun.internal.storage.Guard;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.CallCache;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Entities;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.relation.Relation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Records commands off-heap, for one thread at a time. It touches nothing of its world but the
 * budget and the list of provisional ids, so that many buffers can record at once. A refused
 * command leaves nothing in it.
 */
public final class CommandBuffer implements Commands, AutoCloseable {
  private static final int OPS = Op.values().length;
  private static final Object[] NO_COMPONENTS = {};

  private final CommandApplier applier;
  private final ProvisionalIds ids;
  private final AccessScope scope;

  /** For the world's own commands, whose recording is a change to it. */
  private final @Nullable Guard guard;

  private final NativeBuffer bytes;
  private final Spawns spawns;
  private final List<CommandLayout> layouts = new ArrayList<>();
  private final List<Object> objects = new ArrayList<>();

  /** By the ordinal of their op. */
  private final @Nullable CallCache<?>[] shapesByCall = new CallCache<?>[OPS];

  private final @Nullable CommandLayout[] bareLayouts = new CommandLayout[OPS];
  private long end;
  private @Nullable Shortcut shortcut;

  /**
   * Is asked first about each spawn and despawn, and may keep it out of the buffer. It checks the
   * scope itself.
   */
  public interface Shortcut {
    /** Returns the new entity, or none to have the spawn recorded. */
    long spawn(Object[] components);

    /** Returns whether it will see to the despawn itself. */
    boolean despawn(long entity);

    /** Is told when a command has gone to the buffer. */
    void recorded();
  }

  CommandBuffer(
      CommandApplier applier,
      ProvisionalIds ids,
      Budget budget,
      AccessScope scope,
      @Nullable Guard guard) {
    this.applier = applier;
    this.ids = ids;
    this.scope = scope;
    this.guard = guard;
    this.bytes = new NativeBuffer(budget, "commands");
    this.spawns = new Spawns(budget, guard == null);
  }

  public void shortcut(Shortcut first) {
    shortcut = first;
  }

  /** Returns where the next command will start, for applying a part of the buffer. */
  public long position() {
    return end;
  }

  /** Returns whether it has given out provisional ids since the last barrier. */
  public boolean hasSpawns() {
    return !spawns.isEmpty();
  }

  /** Says that no component can hold one of the provisional ids given out so far. */
  public void skipSearchForIds() {
    spawns.markSearched();
  }

  /** Drops all commands. Their provisional ids last to the barrier's end, and the memory stays. */
  public void clear() {
    end = 0;
    objects.clear();
  }

  @Override
  public long spawn(Object... components) {
    long made = shortcut == null ? Entities.NONE : shortcut.spawn(components);
    return made != Entities.NONE ? made : recordSpawn(components);
  }

  @Override
  public void despawn(long entity) {
    if (shortcut == null || !shortcut.despawn(entity)) {
      recordBare(Op.DESPAWN, entity);
    }
  }

  @Override
  public void add(long entity, Object component) {
    recordOne(Op.PUT, entity, component);
  }

  @Override
  public void set(long entity, Object component) {
    Values.checkIsValue(component);
    recordOne(Op.SET, entity, component);
  }

  @Override
  public void remove(long entity, ComponentType<?> component) {
    recordOne(Op.REMOVE, entity, component);
  }

  @Override
  public void remove(long entity, Class<?> component) {
    try (var _ = begin(entity)) {
      CommandLayout layout = shapesOf(Op.REMOVE).getOne(component);
      if (layout == null) {
        var _ = ComponentType.of(component); // Refuses an archetype.
        layout = newLayout(Op.REMOVE, new Object[] {component});
      }
      bytes.reserve(end + layout.bytes);
      commit(layout, entity);
    }
  }

  @Override
  public long spawnChild(long parent, Object... components) {
    return recordMaking(Op.SPAWN_CHILD, parent, components);
  }

  @Override
  public long copy(long entity, Object... overrides) {
    return recordMaking(Op.COPY, entity, overrides);
  }

  @Override
  public long instantiate(long prefab, Object... overrides) {
    return recordMaking(Op.INSTANTIATE, prefab, overrides);
  }

  @Override
  public void link(long source, Relation relation, long target) {
    recordWith(Op.LINK, source, target, requireNonNull(relation, "The relation is null"));
  }

  @Override
  public void unlink(long source, Relation relation, long target) {
    recordWith(Op.UNLINK, source, target, requireNonNull(relation, "The relation is null"));
  }

  @Override
  public void unlinkAll(long source, Relation relation) {
    recordWith(
        Op.UNLINK_ALL, source, Entities.NONE, requireNonNull(relation, "The relation is null"));
  }

  @Override
  public void insertBefore(long child, long sibling) {
    recordWith(Op.INSERT_BEFORE, child, sibling, Relation.CHILD_OF);
  }

  @Override
  public void setName(long entity, String name) {
    NameTable.checkName(name);
    recordWith(Op.SET_NAME, entity, Entities.NONE, name);
  }

  @Override
  public void removeName(long entity) {
    recordBare(Op.REMOVE_NAME, entity);
  }

  @Override
  public void disableTree(long root) {
    recordBare(Op.DISABLE_TREE, root);
  }

  @Override
  public void enableTree(long root) {
    recordBare(Op.ENABLE_TREE, root);
  }

  @Override
  public void makePrefab(long root) {
    recordBare(Op.MAKE_PREFAB, root);
  }

  @Override
  public void close() {
    clear();
    bytes.close();
    spawns.close();
    applier.forget(this);
  }

  /** Frees the memory, unless commands wait. */
  void trim() {
    if (end == 0 && spawns.isEmpty()) {
      bytes.close();
      spawns.close();
    }
  }

  NativeBuffer bytes() {
    return bytes;
  }

  /** Returns the layout of the command that starts here. */
  CommandLayout layoutAt(long command) {
    return layouts.get(bytes.getInt(command));
  }

  Object object(int number) {
    return objects.get(number);
  }

  Spawns spawns() {
    return spawns;
  }

  private long recordSpawn(Object[] components) {
    try (var _ = begin(Entities.NONE)) {
      CommandLayout layout = write(Op.SPAWN, components);
      long entity = ids.next(spawns, scope.stamp());
      commit(layout, entity);
      return entity;
    }
  }

  private void recordBare(Op op, long entity) {
    try (var _ = begin(entity)) {
      commit(reserveBare(op), entity);
    }
  }

  private void recordOne(Op op, long entity, Object component) {
    try (var _ = begin(entity)) {
      CommandLayout layout = shapesOf(op).getOne(component);
      layout = layout != null ? layout : newLayout(op, new Object[] {component});
      reserve(layout);
      layout.write(0, component, objects);
      checkFields(layout);
      commit(layout, entity);
    }
  }

  private void recordWith(Op op, long entity, long other, Object object) {
    try (var _ = begin(entity)) {
      checkUsable(other);
      CommandLayout layout = reserveBare(op);
      // Runs of commands mostly name one relation, which is then listed once.
      if (objects.isEmpty() || !object.equals(objects.getLast())) {
        objects.add(object);
      }
      bytes.setLong(end + layout.operand, other);
      bytes.setInt(end + layout.operand + Long.BYTES, objects.size() - 1);
      commit(layout, entity);
    }
  }

  private long recordMaking(Op op, long entity, Object[] components) {
    try (var _ = begin(entity)) {
      CommandLayout layout = write(op, components);
      long made = ids.next(spawns, scope.stamp());
      bytes.setLong(end + layout.operand, made);
      commit(layout, entity);
      return made;
    }
  }

  private Guard.@Nullable Change begin(long entity) {
    scope.checkConfined();
    checkUsable(entity);
    return guard == null ? null : guard.change();
  }

  /** Writes the payloads of a command after the buffer's end. */
  private CommandLayout write(Op op, Object[] components) {
    CommandLayout layout = shapesOf(op).get(components);
    layout = layout != null ? layout : newLayout(op, components);
    reserve(layout);
    for (int i = 0; i < components.length; i++) {
      layout.write(i, components[i], objects);
    }
    checkFields(layout);
    return layout;
  }

  /** Makes room for a command that has no payloads. */
  @SuppressWarnings("EnumOrdinal")
  private CommandLayout reserveBare(Op op) {
    CommandLayout layout = bareLayouts[op.ordinal()];
    if (layout == null) {
      layout = newLayout(op, NO_COMPONENTS);
      bareLayouts[op.ordinal()] = layout;
    }
    bytes.reserve(end + layout.bytes);
    return layout;
  }

  private void reserve(CommandLayout layout) {
    bytes.reserve(end + layout.bytes);
    layout.begin(bytes.memory(), end);
  }

  private void commit(CommandLayout layout, long entity) {
    bytes.setInt(end, layout.number);
    bytes.setLong(end + CommandLayout.ENTITY, entity);
    end += layout.bytes;
    if (shortcut != null) {
      shortcut.recorded();
    }
  }

  @SuppressWarnings({
    "unchecked",
    "EnumOrdinal"
  }) // All caches hold layouts, and stay in the process.
  private CallCache<CommandLayout> shapesOf(Op op) {
    if (shapesByCall[op.ordinal()] == null) {
      shapesByCall[op.ordinal()] = new CallCache<CommandLayout>();
    }
    return (CallCache<CommandLayout>) requireNonNull(shapesByCall[op.ordinal()]);
  }

  private CommandLayout newLayout(Op op, Object[] components) {
    layouts.add(new CommandLayout(layouts.size(), op, components));
    return shapesOf(op).put(components, layouts.getLast());
  }

  private void checkFields(CommandLayout layout) {
    for (int offset : layout.entityOffsets) {
      checkUsable(bytes.getLong(end + offset));
    }
  }

  /** A system may have read an earlier system's id from a component. */
  private void checkUsable(long entity) {
    if (Entities.isProvisional(entity)
        && !spawns.contains(entity)
        && !(spawns.ofSystem && ids.isFromEarlierSystem(entity, scope.stamp()))) {
      throw WorldError.FOREIGN_PROVISIONAL_ID.exception(
          "Entity %s is from other commands, or from ones that were applied. To keep a provisional id, store it in an @EntityId field of a component, where it becomes the real one."
              .formatted(Entities.format(entity)));
    }
  }
}
