package dev.gatun.experiment.table;

import dev.gatun.error.GatunException;
import dev.gatun.experiment.error.ExperimentError;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The columns of one file of results.
 *
 * @param name that of the recorded query, or {@link #VALUES}
 * @param columns in the order of a row's cells
 */
public record Table(String name, List<Column> columns) implements Serializable {
  /** The name of the table of named values, which has a row for each sample. */
  public static final String VALUES = "";

  /**
   * Checks the names, in which SQL engines ignore case.
   *
   * @throws GatunException if two columns have one name
   */
  public Table {
    columns = List.copyOf(columns);
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Column column : columns) {
      if (!names.add(column.name())) {
        throw ExperimentError.BAD_COLUMN.exception(
            "Two columns are named \"%s\", among %s. Rename the parameter or the measure."
                .formatted(column.name(), columns.stream().map(Column::name).toList()));
      }
    }
  }

  /** Returns this table's file: {@code runs.csv} itself, or one like {@code runs.animals.csv}. */
  public Path fileBeside(Path values) {
    if (name.equals(VALUES)) {
      return values;
    }
    String file = String.valueOf(values.getFileName());
    int dot = file.contains(".") ? file.lastIndexOf('.') : file.length();
    return values.resolveSibling(file.substring(0, dot) + "." + name + file.substring(dot));
  }
}
