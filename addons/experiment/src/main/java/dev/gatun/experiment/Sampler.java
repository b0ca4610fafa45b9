package dev.gatun.experiment;

import dev.gatun.experiment.table.Column;
import dev.gatun.experiment.table.Table;
import dev.gatun.query.Query;
import dev.gatun.query.Rows;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the measures of one world as rows, each of which starts with its step. */
final class Sampler {
  /** Takes a row of the table with this index. The list is used again for the next row. */
  @FunctionalInterface
  interface Sink {
    void accept(int table, List<@Nullable Object> row);
  }

  private final World world;
  private final List<Supplier<@Nullable Object>> values = new ArrayList<>();
  private final List<EntityRows> recorded;
  private final List<Query<?>> queries = new ArrayList<>();
  private final List<@Nullable Object> row = new ArrayList<>();

  Sampler(World world, Measures measures) {
    this.world = world;
    this.recorded = measures.queries();
    measures.values().forEach(value -> values.add(value.reader().apply(world)));
    recorded.forEach(each -> queries.add(world.query(each.spec())));
  }

  /** Returns the table of values, and then each query's, with more columns before and after. */
  static List<Table> tables(Measures measures, List<Column> before, List<Column> after) {
    List<Table> tables = new ArrayList<>();
    List<Column> values = measures.values().stream().map(Measures.Value::column).toList();
    tables.add(table(Table.VALUES, before, values, after));
    measures
        .queries()
        .forEach(each -> tables.add(table(each.name(), before, each.columns(), after)));
    return List.copyOf(tables);
  }

  private static Table table(
      String name, List<Column> before, List<Column> measured, List<Column> after) {
    List<Column> step = List.of(new Column("step", Column.Type.LONG));
    return new Table(name, Stream.of(before, step, measured, after).flatMap(List::stream).toList());
  }

  void sample(long step, Sink sink) {
    start(step);
    sampleValues();
    sink.accept(0, row);
    for (int i = 0; i < queries.size(); i++) {
      try (Rows<?> rows = queries.get(i).rows()) {
        while (rows.next()) {
          start(step);
          recorded.get(i).addCells(world, rows.entity(), row);
          sink.accept(i + 1, row);
        }
      }
    }
  }

  /** Calls each value's function. */
  void sampleValues() {
    values.forEach(value -> row.add(value.get()));
  }

  private void start(long step) {
    row.clear();
    row.add(step);
  }
}
