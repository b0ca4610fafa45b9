package dev.gatun.internal.command;

import static java.util.Objects.requireNonNull;

import dev.gatun.command.Commands;
import dev.gatun.component.Archetype;
import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.error.WorldError;
import dev.gatun.internal.relation.NameTable;
import dev.gatun.internal.storage.Guard;
import dev.gatun.internal.value.ArchetypeRecords;
import dev.gatun.internal.value.Permit;
import dev.gatun.internal.value.StructCursor;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Storage;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.relation.Relation;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Records commands off-heap, for one thread at a time. It touches nothing of its world but the
 * budget and the list of provisional ids, so that many buffers can record at once. A refused
 * command leaves nothing in it.
 */
public final class CommandBuffer implements Commands, AutoCloseable {
  private final CommandApplier applier;
  private final ProvisionalIds ids;
  private final Permit permit;

  /** For the world's own commands, whose recording is a change to it. */
  private final @Nullable Guard guard;

  private final NativeBuffer bytes;
  private final Spawns spawns;
  private final IdentityHashMap<Object, CommandType> typesByKey = new IdentityHashMap<>();
  private final List<CommandType> types = new ArrayList<>();
  private final List<Object> objects = new ArrayList<>();
  private final StructCursor cursor = new StructCursor();
  private @Nullable Object[] parts = {};
  private long end;

  /** The end of the command that is being recorded. */
  private long draftEnd;

  CommandBuffer(
      CommandApplier applier,
      ProvisionalIds ids,
      Budget budget,
      Permit permit,
      @Nullable Guard guard) {
    this.applier = applier;
    this.ids = ids;
    this.permit = permit;
    this.guard = guard;
    this.bytes = new NativeBuffer(budget, "commands");
    this.spawns = new Spawns(budget, guard == null);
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
    try (var _ = begin(Entities.NONE)) {
      for (Object component : components) {
        addValue(component);
      }
      bytes.reserve(draftEnd);
      long entity = ids.next(spawns, permit.stamp());
      commit(Op.SPAWN, entity);
      return entity;
    }
  }

  @Override
  public void despawn(long entity) {
    recordBare(Op.DESPAWN, entity);
  }

  @Override
  public void add(long entity, Object component) {
    try (var _ = begin(entity)) {
      addValue(component);
      commit(Op.PUT, entity);
    }
  }

  @Override
  public void set(long entity, Object component) {
    try (var _ = begin(entity)) {
      Values.checkIsValue(component);
      CommandType type = typeOfValue(component);
      addItem(type, type.type.archetype() == null ? component : null);
      commit(Op.SET, entity);
    }
  }

  @Override
  public void remove(long entity, ComponentType<?> component) {
    try (var _ = begin(entity)) {
      addItem(typeOf(component), null);
      commit(Op.REMOVE, entity);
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

  /** Returns the position after the command that starts here. */
  long endOf(long command) {
    return command + bytes.getInt(command + Integer.BYTES);
  }

  CommandType type(int number) {
    return types.get(number);
  }

  Object object(int number) {
    return objects.get(number);
  }

  Spawns spawns() {
    return spawns;
  }

  private void recordBare(Op op, long entity) {
    try (var _ = begin(entity)) {
      bytes.reserve(draftEnd);
      commit(op, entity);
    }
  }

  private void recordWith(Op op, long entity, long other, Object object) {
    try (var _ = begin(entity)) {
      checkUsable(other);
      bytes.reserve(draftEnd + Op.OPERAND_BYTES);
      // Runs of commands mostly name one relation, which is then listed once.
      if (objects.isEmpty() || !object.equals(objects.getLast())) {
        objects.add(object);
      }
      addOperand(other, objects.size() - 1);
      commit(op, entity);
    }
  }

  private long recordMaking(Op op, long entity, Object[] components) {
    try (var _ = begin(entity)) {
      for (Object component : components) {
        addValue(component);
      }
      bytes.reserve(draftEnd + Op.OPERAND_BYTES);
      long made = ids.next(spawns, permit.stamp());
      addOperand(made, Op.NO_VALUE);
      commit(op, entity);
      return made;
    }
  }

  private void addOperand(long other, int object) {
    bytes.setLong(draftEnd, other);
    bytes.setInt(draftEnd + Long.BYTES, object);
    draftEnd += Op.OPERAND_BYTES;
  }

  /** Starts a command, whose header the caller has yet to reserve. */
  private Guard.@Nullable Change begin(long entity) {
    permit.checkConfined();
    checkUsable(entity);
    Guard.Change change = guard == null ? null : guard.change();
    draftEnd = end + Op.HEADER_BYTES;
    return change;
  }

  private void commit(Op op, long entity) {
    bytes.setInt(end, op.code());
    bytes.setInt(end + Integer.BYTES, (int) (draftEnd - end));
    bytes.setLong(end + Long.BYTES, entity);
    end = draftEnd;
  }

  private void addValue(Object value) {
    CommandType type = typeOfValue(value);
    ArchetypeType<?> archetype = type.type.archetype();
    boolean isDefault = Values.standsForDefault(value);
    if (archetype == null) {
      addItem(type, isDefault ? null : value);
      return;
    }
    addItem(type, null);
    if (isDefault) {
      bytes.setInt(draftEnd - Integer.BYTES, Op.ARCHETYPE_DEFAULTS);
      return;
    }
    List<ComponentType<?>> components = archetype.components();
    if (parts.length < components.size()) {
      parts = new Object[components.size()];
    }
    ArchetypeRecords.flatten(archetype, value, parts);
    for (int i = 0; i < components.size(); i++) {
      if (parts[i] != null) {
        addItem(typeOf(components.get(i)), parts[i]);
      }
    }
  }

  private void addItem(CommandType type, @Nullable Object value) {
    long struct = draftEnd + Op.ITEM_HEADER_BYTES;
    boolean inline = value != null && type.type.storage() != Storage.HEAP;
    bytes.reserve(struct + (inline ? type.paddedBytes : 0));
    bytes.setInt(draftEnd, type.number);
    bytes.setInt(
        draftEnd + Integer.BYTES,
        value == null ? Op.NO_VALUE : inline ? Op.INLINE : objects.size());
    if (value != null && inline) {
      Values.check(type.type, value);
      cursor.write(type.type, value, bytes.memory(), struct);
      for (int offset : type.entityOffsets) {
        checkUsable(bytes.getLong(struct + offset));
      }
    } else if (value != null) {
      objects.add(value);
    }
    draftEnd = struct + (inline ? type.paddedBytes : 0);
  }

  private CommandType typeOfValue(Object value) {
    if (value instanceof Struct || value instanceof ComponentType) {
      return typeOf(Values.typeOf(value));
    }
    Class<?> key =
        value instanceof Class<?> named
            ? named
            : requireNonNull(value, "A component is null").getClass();
    CommandType known = typesByKey.get(key);
    if (known == null) {
      boolean archetype = key.isAnnotationPresent(Archetype.class);
      known = typeOf(archetype ? ArchetypeType.of(key).tag() : Values.typeOf(value));
      typesByKey.put(key, known);
    }
    return known;
  }

  private CommandType typeOf(ComponentType<?> type) {
    CommandType known = typesByKey.get(type);
    if (known == null) {
      known = new CommandType(types.size(), type);
      types.add(known);
      typesByKey.put(type, known);
    }
    return known;
  }

  /** A system may have read an earlier system's id from a component. */
  private void checkUsable(long entity) {
    if (Entities.isProvisional(entity)
        && !spawns.contains(entity)
        && !(spawns.ofSystem && ids.isFromEarlierSystem(entity, permit.stamp()))) {
      throw WorldError.FOREIGN_PROVISIONAL_ID.exception(
          "Entity %s is from other commands, or from ones that were applied. To keep a provisional id, store it in an @EntityId field of a component, where it becomes the real one."
              .formatted(Entities.format(entity)));
    }
  }
}
