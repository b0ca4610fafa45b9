package dev.gatun.internal.query;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.ComponentError;
import dev.gatun.error.WorldError;
import dev.gatun.internal.type.DescriptorLoader;
import dev.gatun.query.QueryRow;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.spi.RowDescriptor;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a query hands to its caller for each match. Immutable, and the same in every world.
 *
 * @param spec the query's terms
 * @param parameters the views in a row
 * @param factory makes a row from its views
 * @param <R> the row
 */
public record RowType<R>(QuerySpec spec, List<RowParameter> parameters, Factory<R> factory) {
  /** Makes a row from its views. */
  @FunctionalInterface
  public interface Factory<R> {
    R newRow(@Nullable Object[] views);
  }

  /** Returns the rows of a query that was built at run time. */
  public static RowType<Row> of(QuerySpec spec) {
    return new RowType<>(
        spec,
        List.of(new RowParameter(Row.class, null, false)),
        views -> (Row) requireNonNull(views[0]));
  }

  /** Returns the rows of a record marked {@link QueryRow}, or of a single view. */
  public static <R> RowType<R> of(Class<R> type) {
    RowParameter single = RowParameter.of(type);
    if (single != null && single.view() != null && !single.isChunkwise()) {
      List<RowParameter> parameters = List.of(single);
      return new RowType<>(
          RowParameter.specOf(null, parameters),
          parameters,
          views -> requireNonNull(type.cast(views[0])));
    }
    RowDescriptor<?> descriptor = DescriptorLoader.find(type, RowDescriptor.class);
    if (descriptor == null) {
      throw ComponentError.NOT_REGISTERED.exception(
          "%s cannot be a query's row. Pass a view such as PositionRef, or a record marked @QueryRow and compiled with the processor."
              .formatted(type.getName()));
    }
    List<RowParameter> parameters =
        Stream.of(type.getRecordComponents()).map(RowType::parameterOf).toList();
    return new RowType<>(
        RowParameter.specOf(type, parameters),
        parameters,
        views -> type.cast(descriptor.newRow(views)));
  }

  private static RowParameter parameterOf(RecordComponent field) {
    RowParameter parameter = RowParameter.of(field.getGenericType());
    if (parameter == null || parameter.isChunkwise()) {
      throw WorldError.BAD_QUERY.exception(
          "%s.%s is no view of one entity. Use a Ref or Mut, an Optional of one, or EntityRef."
              .formatted(field.getDeclaringRecord().getSimpleName(), field.getName()));
    }
    return parameter;
  }
}
