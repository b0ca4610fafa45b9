package dev.gatun.experiment;

import dev.gatun.component.ComponentType;
import dev.gatun.experiment.error.ExperimentError;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Rows;
import dev.gatun.world.World;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Adds up one number field over the entities that have its component. */
final class FieldTotal {
  private static final Set<FieldType> NO_AMOUNTS =
      EnumSet.of(FieldType.BOOLEAN, FieldType.ENTITY, FieldType.ENUM, FieldType.STRING);

  private final ComponentType<?> type;
  private final String field;
  private final QuerySpec spec;

  FieldTotal(Class<?> component, String field) {
    this.type = ComponentType.of(component);
    this.field = field;
    this.spec = QuerySpec.builder().read(component).build();
    List<String> numbers =
        type.layout().fields().stream()
            .filter(each -> each.length() == 1 && !NO_AMOUNTS.contains(each.type()))
            .map(Field::name)
            .toList();
    if (!numbers.contains(field)) {
      throw ExperimentError.BAD_COLUMN.exception(
          "%s has no number field \"%s\". %s"
              .formatted(type.shortName(), field, Names.hint(field, numbers)));
    }
  }

  Supplier<@Nullable Object> sumIn(World world) {
    Query<?> query = world.query(spec);
    return () -> sum(world, query);
  }

  Supplier<@Nullable Object> meanIn(World world) {
    Query<?> query = world.query(spec);
    return () -> query.count() == 0 ? null : sum(world, query) / query.count();
  }

  private double sum(World world, Query<?> query) {
    double sum = 0;
    try (Rows<?> rows = query.rows()) {
      while (rows.next()) {
        sum += world.getStruct(rows.entity(), type).getDouble(field);
      }
    }
    return sum;
  }
}
