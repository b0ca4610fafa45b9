package dev.gatun.experiment;

import dev.gatun.experiment.error.ExperimentError;
import dev.gatun.experiment.table.Column;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A component of a record that fits one column: a parameter, or a field of a resource. */
record Scalar(Column column, Class<?> javaType, Method accessor) {
  private static final Map<Class<?>, Column.Type> TYPES =
      Map.of(
          boolean.class, Column.Type.BOOLEAN,
          int.class, Column.Type.INT,
          long.class, Column.Type.LONG,
          float.class, Column.Type.FLOAT,
          double.class, Column.Type.DOUBLE,
          String.class, Column.Type.TEXT);

  static List<Scalar> allOf(Class<? extends Record> record) {
    return Arrays.stream(record.getRecordComponents()).map(Scalar::of).toList();
  }

  private static Scalar of(RecordComponent component) {
    Class<?> type = component.getType();
    Class<?> owner = component.getDeclaringRecord();
    Column.Type held = type.isEnum() ? Column.Type.TEXT : TYPES.get(type);
    if (held == null) {
      throw ExperimentError.BAD_COLUMN.exception(
          "%s.%s is a %s, which no column holds. Use int, long, float, double, boolean, String or an enum."
              .formatted(owner.getSimpleName(), component.getName(), type.getSimpleName()));
    }
    Method accessor = component.getAccessor();
    if (!accessor.trySetAccessible()) {
      throw ExperimentError.BAD_COLUMN.exception(
          "%s cannot be read. Open its package to dev.gatun.experiment."
              .formatted(owner.getName()));
    }
    return new Scalar(new Column(component.getName(), held), type, accessor);
  }

  /** Calls a record's canonical constructor, and passes on what that throws. */
  static <R extends Record> R construct(Class<R> record, List<Object> cells)
      throws InvocationTargetException {
    Class<?>[] types =
        Arrays.stream(record.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    Object[] values = cells.toArray();
    for (int i = 0; i < values.length; i++) {
      for (Enum<?> constant : constantsOf(types[i])) {
        values[i] = constant.name().equals(cells.get(i)) ? constant : values[i];
      }
    }
    try {
      Constructor<R> canonical = record.getDeclaredConstructor(types);
      canonical.setAccessible(true);
      return canonical.newInstance(values);
    } catch (NoSuchMethodException | InstantiationException | IllegalAccessException e) {
      throw new LinkageError(record + " has no canonical constructor", e);
    }
  }

  private static Enum<?>[] constantsOf(Class<?> type) {
    return type.isEnum() ? (Enum<?>[]) type.getEnumConstants() : new Enum<?>[0];
  }

  String name() {
    return column.name();
  }

  /** Returns the names of an enum's constants, or none for another type. */
  List<String> constants() {
    return Arrays.stream(constantsOf(javaType)).map(Enum::name).toList();
  }

  /** Returns the value as its column holds it. */
  @Nullable Object cellOf(Record record) {
    try {
      Object value = accessor.invoke(record);
      return value instanceof Enum<?> constant ? constant.name() : value;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot read " + accessor + ": " + e.getCause(), e);
    }
  }
}
