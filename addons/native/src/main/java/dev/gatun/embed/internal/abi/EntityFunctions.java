package dev.gatun.embed.internal.abi;

import dev.gatun.command.Commands;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.raw.Pointers;
import dev.gatun.embed.internal.state.Stage;
import dev.gatun.embed.internal.type.CType;
import dev.gatun.embed.internal.type.TypeInfo;
import dev.gatun.internal.change.Bundle;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Limits;
import java.util.List;
import java.util.stream.LongStream;

/** The section "Entities" of gatun.h, up to names. */
final class EntityFunctions {
  private EntityFunctions() {}

  /** A {@code gatun_value}. */
  private record Value(CType type, long data, long size) {}

  static void spawn(long world, long values, long valueCount, long entity) {
    Stage stage = Stage.of(world);
    Object[] components =
        read(stage, values, valueCount).stream().map(EntityFunctions::single).toArray();
    Commands commands = stage.commands();
    Pointers.setLongUnlessNull(
        entity,
        commands != null ? commands.spawn(components) : stage.binding().world().spawn(components));
  }

  static void spawnMany(long world, long count, long values, long valueCount, long entities) {
    Stage stage = Stage.of(world);
    int total = Pointers.count(1, count, Limits.ENTITIES, "count");
    List<Value> all = read(stage, values, valueCount);
    List<Value> arrays = all.stream().filter(value -> isArray(value, total)).toList();
    arrays.forEach(array -> Pointers.required(array.data(), "data"));
    Commands commands = stage.commands();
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
    try (var _ = stage.store().guard().structuralChange()) {
      spawnByColumn(stage, total, all, arrays, entities);
    }
  }

  private static void spawnByColumn(
      Stage stage, int total, List<Value> all, List<Value> arrays, long entities) {
    Bundle bundle = new Bundle(stage.store().types());
    all.stream()
        .filter(_ -> total > 0)
        .forEach(value -> bundle.add(arrays.contains(value) ? element(value, 0) : single(value)));
    stage
        .binding()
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
                      stage.point(chunk.entity(row), array.type(), false));
                }
                report(entities, first + row - from, chunk.entity(row));
              }
            });
  }

  static void despawn(long world, long entity) {
    Stage stage = Stage.of(world);
    Commands commands = stage.commands();
    if (commands != null) {
      commands.despawn(entity);
    } else if (!stage.binding().world().despawn(entity)) {
      throw stage.store().dead(entity);
    }
  }

  static void isAlive(long world, long entity, long alive) {
    Pointers.required(alive, "alive");
    Stage stage = Stage.of(world);
    stage.read(() -> Pointers.setBoolean(alive, stage.store().isAlive(entity)));
  }

  static void add(long world, long entity, int component, long data, long size) {
    Stage stage = Stage.of(world);
    Object value = stage.type(component).valueOrDefault(data, size);
    Commands commands = stage.commands();
    if (commands != null) {
      commands.add(entity, value);
    } else {
      stage.binding().world().add(entity, value);
    }
  }

  static void set(long world, long entity, int component, long data, long size) {
    Stage stage = Stage.of(world);
    Struct value = stage.type(component).read(data, size);
    Commands commands = stage.commands();
    if (commands != null) {
      commands.set(entity, value);
    } else {
      stage.binding().world().set(entity, value);
    }
  }

  static void get(long world, long entity, int component, long data, long size) {
    Stage stage = Stage.of(world);
    CType type = stage.type(component);
    type.checkBuffer(data, size);
    stage.read(
        () -> Values.readInto(type.type(), stage.point(entity, type, false), Pointers.all(), data));
  }

  static void has(long world, long entity, int component, long has) {
    Stage stage = Stage.of(world);
    Pointers.required(has, "has");
    stage.read(
        () -> Pointers.setBoolean(has, stage.store().has(entity, stage.type(component).stored())));
  }

  static void remove(long world, long entity, int component) {
    Stage stage = Stage.of(world);
    ComponentType<?> type = stage.type(component).component();
    Commands commands = stage.commands();
    if (commands != null) {
      commands.remove(entity, type);
    } else {
      stage.binding().world().remove(entity, type);
    }
  }

  static void pointers(
      long world, long entity, int component, boolean forWriting, long pointers, long columnCount) {
    Stage stage = Stage.of(world);
    CType type = stage.type(component);
    int columns = TypeInfo.columnCount(type.type());
    if (columnCount != columns) {
      throw EmbedError.WRONG_SIZE.exception(
          "%s has %s columns, and the call has room for %s. Use the column_count of gatun_describe_component."
              .formatted(type, columns, Long.toUnsignedString(columnCount)));
    }
    Pointers.count(pointers, columns, columns, "pointers");
    if (forWriting) {
      stage.change(() -> show(stage.point(entity, type, true), type, pointers));
    } else {
      stage.read(() -> show(stage.point(entity, type, false), type, pointers));
    }
  }

  private static void show(ComponentCursor cursor, CType type, long pointers) {
    for (int column = 0; column < TypeInfo.columnCount(type.type()); column++) {
      long offset = cursor.offset(column, type.stored().group().stride(column));
      Pointers.setLong(
          pointers + (long) column * Pointers.BYTES, cursor.memory().address() + offset);
    }
  }

  private static List<Value> read(Stage stage, long array, long count) {
    return LongStream.range(0, Pointers.count(array, count, Limits.COMPONENT_TYPES, "values"))
        .map(i -> array + 24 * i)
        .mapToObj(at ->
            new Value(
                stage.type(Pointers.getInt(at)),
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
