package dev.gatun.spark;

import dev.gatun.error.GatunException;
import dev.gatun.experiment.Run;
import dev.gatun.experiment.Runner;
import dev.gatun.experiment.Simulator;
import dev.gatun.experiment.Sweep;
import dev.gatun.experiment.table.Column;
import dev.gatun.experiment.table.Table;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * Runs sweeps on Spark 4, with the rows that they have on one machine, to the bit. The session is a
 * classic one, whose executors run Java 25 and have the jars of Gatun and of the model.
 *
 * <p>A run that throws is a row that says so, and fails no task. The runs of a lost executor are
 * performed again elsewhere.
 */
public final class SparkSweeps {
  /** Executors may still be joining, so a small cluster is not believed. */
  private static final int LEAST_TASKS = 64;

  private static final int TASKS_PER_CORE = 4;
  private static final int MOST_RUNS_PER_TASK = 500;

  private SparkSweeps() {}

  /**
   * Returns the rows of named values, in the order of runs and steps. As with any dataset, each
   * action performs the runs again, unless it is cached.
   *
   * @throws GatunException if the model cannot be sent to executors
   */
  public static Dataset<Row> dataset(SparkSession spark, Sweep<?> sweep) {
    return dataset(spark, sweep, Table.VALUES);
  }

  /**
   * Returns the rows of a query that the model records.
   *
   * @throws GatunException if it records none of this name, or cannot be sent to executors
   */
  public static Dataset<Row> dataset(SparkSession spark, Sweep<?> sweep, String query) {
    Simulator simulator = Tasks.portable(sweep.simulator());
    Table table = simulator.table(query);
    JavaSparkContext context = contextOf(spark);
    List<Run> runs = new ArrayList<>(sweep.runs());
    int tasks =
        Math.max(
            Math.max(LEAST_TASKS, TASKS_PER_CORE * context.defaultParallelism()),
            runs.size() / MOST_RUNS_PER_TASK);
    StructType schema = new StructType();
    for (Column column : table.columns()) {
      schema = schema.add(column.name(), typeOf(column));
    }
    return spark.createDataFrame(
        context
            .parallelize(runs, Math.min(tasks, runs.size()))
            .mapPartitions(new Tasks.ToRows(simulator, table)),
        schema);
  }

  /**
   * Returns a runner with which a {@link dev.gatun.experiment.SweepJob} performs its runs on Spark,
   * and still writes its files on the driver, resumes, and draws its chart.
   */
  public static Runner runner(SparkSession spark) {
    return new SparkRunner(contextOf(spark));
  }

  private static JavaSparkContext contextOf(SparkSession spark) {
    return JavaSparkContext.fromSparkContext(spark.sparkContext());
  }

  private static DataType typeOf(Column column) {
    return switch (column.type()) {
      case BOOLEAN -> DataTypes.BooleanType;
      case INT -> DataTypes.IntegerType;
      case LONG -> DataTypes.LongType;
      case FLOAT -> DataTypes.FloatType;
      case DOUBLE -> DataTypes.DoubleType;
      case TEXT -> DataTypes.StringType;
    };
  }
}
