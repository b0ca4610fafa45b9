package dev.gatun.experiment;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.experiment.error.ExperimentError;
import dev.gatun.experiment.table.Column;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Storage;
import dev.gatun.query.QuerySpec;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A recorded query: its columns, such as {@code Animal_energy}, and an entity's cells. */
final class EntityRows {
  private final String name;
  private final QuerySpec spec;
  private final List<ComponentType<?>> types;
  private final List<Column> columns = new ArrayList<>();

  EntityRows(String name, QuerySpec spec) {
    this.name = name;
    this.spec = spec;
    this.types = spec.types(QuerySpec.Kind.READ, QuerySpec.Kind.OPTIONAL_READ);
    if (!spec.types(QuerySpec.Kind.WRITE, QuerySpec.Kind.OPTIONAL_WRITE).isEmpty()) {
      throw ExperimentError.BAD_COLUMN.exception(
          "The recorded query \"%s\" writes, which change filters would see. Let it only read."
              .formatted(name));
    }
    columns.add(new Column("entity", Column.Type.LONG));
    types.forEach(this::addColumns);
  }

  private void addColumns(ComponentType<?> type) {
    if (type.storage() == Storage.HEAP) {
      throw ExperimentError.BAD_COLUMN.exception(
          "The recorded query \"%s\" reads the heap component %s, which has no columns. Use \"with\" for it."
              .formatted(name, type.shortName()));
    }
    if (type.layout().fields().isEmpty()) {
      columns.add(new Column(plain(type.shortName()), Column.Type.BOOLEAN));
    }
    for (Field field : type.layout().fields()) {
      for (int i = 0; i < widthOf(field); i++) {
        String element = widthOf(field) == 1 ? "" : "_" + i;
        columns.add(
            new Column(plain(type.shortName() + "_" + field.name() + element), typeOf(field)));
      }
    }
  }

  String name() {
    return name;
  }

  QuerySpec spec() {
    return spec;
  }

  List<Column> columns() {
    return List.copyOf(columns);
  }

  /** Adds a cell for each column. Those of an optional component that is absent are null. */
  void addCells(World world, long entity, List<@Nullable Object> row) {
    row.add(entity);
    for (ComponentType<?> type : types) {
      boolean present = world.has(entity, type);
      if (type.layout().fields().isEmpty()) {
        row.add(present);
        continue;
      }
      Struct struct = present ? world.getStruct(entity, type) : null;
      for (Field field : type.layout().fields()) {
        Object value = struct == null ? null : struct.get(field.name());
        for (int i = 0; i < widthOf(field); i++) {
          Object cell = value instanceof List<?> elements ? elements.get(i) : value;
          row.add(
              field.type() == FieldType.UNSIGNED_LONG && cell instanceof Long bits
                  ? Long.toUnsignedString(bits)
                  : cell);
        }
      }
    }
  }

  private static Column.Type typeOf(Field field) {
    return switch (field.type()) {
      case BOOLEAN -> Column.Type.BOOLEAN;
      case FLOAT -> Column.Type.FLOAT;
      case DOUBLE -> Column.Type.DOUBLE;
      case STRING, ENUM, UNSIGNED_LONG -> Column.Type.TEXT;
      default -> Column.Type.LONG;
    };
  }

  private static int widthOf(Field field) {
    return field.type() == FieldType.STRING ? 1 : field.length();
  }

  /** A dot or a bracket in a column's name would need quoting in SQL. */
  private static String plain(String name) {
    return name.replaceAll("[^\\p{L}\\p{N}_]+", "_");
  }
}
