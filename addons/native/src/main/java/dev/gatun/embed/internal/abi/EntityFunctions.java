package dev.gatun.embed.internal.abi;

import dev.gatun.command.Commands;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.raw.CBuffer;
import dev.gatun.embed.internal.raw.Pointers;
import dev.gatun.embed.internal.state.WorldHandle;
import dev.gatun.embed.internal.type.CType;
import dev.gatun.embed.internal.type.ComponentInfo;
import dev.gatun.internal.change.Bundle;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Limits;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/** The section "Entities" of gatun.h. */
final class EntityFunctions {
  private static final ThreadLocal<CBuffer> NAME = ThreadLocal.withInitial(CBuffer::new);

  private EntityFunctions() {}

  /** A {@code gatun_value}. */
  private record Value(CType type, long data, long size) {}

  static void spawn(long world, long values, long valueCount, long entity) {
    WorldHandle handle = WorldHandle.of(world);
    Object[] components =
        read(handle, values, valueCount).stream().map(EntityFunctions::single).toArray();
    Commands commands = handle.commands();
    Pointers.setLongUnlessNull(
        entity, commands != null ? commands.spawn(components) : handle.world().spawn(components));
  }

  static void spawnMany(long world, long count, long values, long valueCount, long entities) {
    WorldHandle handle = WorldHandle.of(world);
    int total = Pointers.count(1, count, Limits.ENTITIES, "count");
    List<Value> all = read(handle, values, valueCount);
    List<Value> arrays = all.stream().filter(value -> isArray(value, total)).toList();
    arrays.forEach(array -> Pointers.required(array.data(), "data"));
    Commands commands = handle.commands();
    if (commands != null) {
      // Commands cannot be taken back, so a bad value must be found before the first is recorded.
      for (Value array : arrays) {
        for (int i = 0; i < total; i++) {
          var _ = element(array, i);
        }
      }
      for (int i = 0; i < total; i++) {
        int index = i;
        long entity =
            commands.spawn(
                all.stream()
                    .map(value -> arrays.contains(value) ? element(value, index) : single(value))
                    .toArray());
        report(entities, i, entity);
      }
      return;
    }
    try (var _ = handle.store().guard().structuralChange()) {
      spawnByColumn(handle, total, all, arrays, entities);
    }
  }

  private static void spawnByColumn(
      WorldHandle handle, int total, List<Value> all, List<Value> arrays, long entities) {
    Bundle bundle = new Bundle(handle.store().types());
    all.stream()
        .filter(_ -> total > 0)
        .forEach(value -> bundle.add(arrays.contains(value) ? element(value, 0) : single(value)));
    handle
        .binding()
        .engine()
        .core()
        .spawner()
        .spawnMany(
            total,
            bundle,
            (chunk, from, to, first) -> {
              for (int row = from; row < to; row++) {
                for (Value array : arrays) {
                  Values.write(
                      array.type().type(),
                      element(array, first + row - from),
                      handle.point(chunk.entity(row), array.type(), false));
                }
                report(entities, first + row - from, chunk.entity(row));
              }
            });
  }

  static void despawn(long world, long entity) {
    WorldHandle handle = WorldHandle.of(world);
    Commands commands = handle.commands();
    if (commands != null) {
      commands.despawn(entity);
    } else if (!handle.world().despawn(entity)) {
      throw handle.store().dead(entity);
    }
  }

  static void isAlive(long world, long entity, long alive) {
    Pointers.required(alive, "alive");
    WorldHandle handle = WorldHandle.of(world);
    handle.read(() -> Pointers.setBoolean(alive, handle.store().isAlive(entity)));
  }

  static void add(long world, long entity, int component, long data, long size) {
    WorldHandle handle = WorldHandle.of(world);
    Object value = handle.type(component).valueOrDefault(data, size);
    Commands commands = handle.commands();
    if (commands != null) {
      commands.add(entity, value);
    } else {
      handle.world().add(entity, value);
    }
  }

  static void set(long world, long entity, int component, long data, long size) {
    WorldHandle handle = WorldHandle.of(world);
    Struct value = handle.type(component).read(data, size);
    Commands commands = handle.commands();
    if (commands != null) {
      commands.set(entity, value);
    } else {
      handle.world().set(entity, value);
    }
  }

  static void get(long world, long entity, int component, long data, long size) {
    WorldHandle handle = WorldHandle.of(world);
    CType type = handle.type(component);
    type.checkBuffer(data, size);
    handle.read(() ->
        Values.readInto(type.type(), handle.point(entity, type, false), Pointers.all(), data));
  }

  static void has(long world, long entity, int component, long has) {
    WorldHandle handle = WorldHandle.of(world);
    Pointers.required(has, "has");
    handle.read(() ->
        Pointers.setBoolean(has, handle.store().has(entity, handle.type(component).stored())));
  }

  static void remove(long world, long entity, int component) {
    WorldHandle handle = WorldHandle.of(world);
    ComponentType<?> type = handle.type(component).component();
    Commands commands = handle.commands();
    if (commands != null) {
      commands.remove(entity, type);
    } else {
      handle.world().remove(entity, type);
    }
  }

  static void pointers(
      long world, long entity, int component, boolean forWriting, long pointers, long columnCount) {
    WorldHandle handle = WorldHandle.of(world);
    CType type = handle.type(component);
    int columns = ComponentInfo.columnCount(type.type());
    if (columnCount != columns) {
      throw EmbedError.WRONG_SIZE.exception(
          "%s has %s columns, and the call has room for %s. Use the column_count of gatun_describe_component."
              .formatted(type, columns, Long.toUnsignedString(columnCount)));
    }
    Pointers.count(pointers, columns, columns, "pointers");
    if (forWriting) {
      handle.change(() -> putPointers(handle.point(entity, type, true), type, pointers));
    } else {
      handle.read(() -> putPointers(handle.point(entity, type, false), type, pointers));
    }
  }

  static void setName(long world, long entity, long name) {
    WorldHandle handle = WorldHandle.of(world);
    Commands commands = handle.commands();
    if (commands != null && name == 0) {
      commands.removeName(entity);
    } else if (commands != null) {
      commands.setName(entity, Pointers.text(name, "name"));
    } else if (name == 0) {
      handle.world().names().remove(entity);
    } else {
      handle.world().names().set(entity, Pointers.text(name, "name"));
    }
  }

  static void nameOf(long world, long entity, long name) {
    answer(
        world,
        entity,
        name,
        "name",
        handle -> handle.names().nameOf(entity).map(NAME.get()::put).orElse(0L));
  }

  static void findEntity(long world, long path, long entity) {
    Pointers.required(entity, "entity");
    WorldHandle handle = WorldHandle.of(world);
    String text = Pointers.text(path, "path");
    handle.read(() -> Pointers.setLong(entity, handle.names().find(text).orElse(Entities.NONE)));
  }

  static void setParent(long world, long child, long parent) {
    WorldHandle handle = WorldHandle.of(world);
    Commands commands = handle.commands();
    if (commands != null && parent == Entities.NONE) {
      commands.removeParent(child);
    } else if (commands != null) {
      commands.setParent(child, parent);
    } else if (parent == Entities.NONE) {
      handle.world().hierarchy().removeParent(child);
    } else {
      handle.world().hierarchy().setParent(child, parent);
    }
  }

  static void parentOf(long world, long child, long parent) {
    answer(world, child, parent, "parent", handle -> handle.hierarchy().parentOf(child));
  }

  static void firstChild(long world, long parent, long child) {
    answer(world, parent, child, "child", handle -> handle.hierarchy().firstChild(parent));
  }

  static void nextSibling(long world, long child, long sibling) {
    answer(world, child, sibling, "sibling", handle -> handle.hierarchy().nextSibling(child));
  }

  /** Stores a fact about an entity, which must be alive, in the parameter of this name. */
  private static void answer(
      long world, long entity, long result, String name, ToLongFunction<WorldHandle> fact) {
    Pointers.required(result, name);
    WorldHandle handle = WorldHandle.of(world);
    handle.read(() -> {
      handle.store().locate(entity);
      Pointers.setLong(result, fact.applyAsLong(handle));
    });
  }

  private static void putPointers(ComponentCursor cursor, CType type, long pointers) {
    for (int column = 0; column < ComponentInfo.columnCount(type.type()); column++) {
      long offset = cursor.offset(column, type.stored().group().stride(column));
      Pointers.setLong(
          pointers + (long) column * Pointers.BYTES, cursor.memory().address() + offset);
    }
  }

  private static List<Value> read(WorldHandle handle, long array, long count) {
    return LongStream.range(0, Pointers.count(array, count, Limits.COMPONENT_TYPES, "values"))
        .map(i -> array + 24 * i)
        .mapToObj(at ->
            new Value(
                handle.type(Pointers.getInt(at)),
                Pointers.getLong(at + 8),
                Pointers.getLong(at + 16)))
        .toList();
  }

  private static boolean isArray(Value value, int count) {
    return count > 1 && value.size() > 0 && value.size() == (long) count * value.type().size();
  }

  private static Object single(Value value) {
    return value.type().valueOrDefault(value.data(), value.size());
  }

  private static Object element(Value array, int index) {
    return array
        .type()
        .read(array.data() + (long) index * array.type().size(), array.type().size());
  }

  private static void report(long entities, int index, long entity) {
    Pointers.setLongUnlessNull(entities == 0 ? 0 : entities + (long) index * Long.BYTES, entity);
  }
}
