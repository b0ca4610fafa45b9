package dev.gatun.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.experiment.Sweep;
import dev.gatun.experiment.SweepJob;
import dev.gatun.experiment.SweepResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ClusterTest {
  @TempDir private Path folder;

  @Test
  @Timeout(300)
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "The cluster's jars are symbolic links")
  void aClusterThatLosesAWorkerGivesTheRowsOfOneMachine() throws Exception {
    Sweep<Drift.Rules> sweep =
        Sweep.builder(new Drift(), Drift.DEFAULTS)
            .set("motes=0..5")
            .set("mood=calm,broken")
            .replicates(2)
            .steps(6)
            .build();
    SweepResult local = SweepJob.of(sweep, folder.resolve("local.parquet")).run();
    assertThat(local.failed()).isEqualTo(10);
    Path trap = folder.resolve("trap");

    try (Cluster cluster = new Cluster(folder.resolve("spark"))) {
      cluster.start();
      try (SparkSession spark = connect(cluster, trap)) {
        cluster.await(
            "both executors",
            () -> spark.sparkContext().statusTracker().getExecutorInfos().length == 3);
        Dataset<Row> values = SparkSweeps.dataset(spark, sweep);
        CompletableFuture<List<Row>> rows = CompletableFuture.supplyAsync(values::collectAsList);

        cluster.await(
            "a run to hang",
            () -> rows.isDone() || (Files.exists(trap) && Files.readString(trap).endsWith("\n")));
        assertThat(rows).isNotDone();
        cluster.killWorkerOf(Long.parseLong(Files.readString(trap).strip()));
        assertThat(cluster.livingProcesses()).isEqualTo(2);

        assertSame(values, rows.get(), local.files().getFirst());
        Dataset<Row> motes = SparkSweeps.dataset(spark, sweep, "all");
        assertSame(motes, motes.collectAsList(), local.files().getLast());

        SweepResult remote =
            SweepJob.of(sweep, folder.resolve("remote.parquet"))
                .runner(SparkSweeps.runner(spark))
                .run();
        assertThat(remote.firstFailures()).isEqualTo(local.firstFailures());
        assertThat(remote.files().getFirst()).hasSameBinaryContentAs(local.files().getFirst());
        assertThat(remote.files().getLast()).hasSameBinaryContentAs(local.files().getLast());
      }
    }
  }

  /** Compares lists of boxed cells, which go by bits, where a Row takes -0.0 for 0.0. */
  private static void assertSame(Dataset<Row> dataset, List<Row> rows, Path file) {
    Dataset<Row> expected = dataset.sparkSession().read().parquet(file.toString());
    assertThat(dataset.schema()).isEqualTo(expected.schema());
    assertThat(cellsOf(rows)).hasSizeGreaterThan(100).isEqualTo(cellsOf(expected.collectAsList()));
  }

  private static List<List<Object>> cellsOf(List<Row> rows) {
    return rows.stream()
        .map(row -> IntStream.range(0, row.size()).mapToObj(row::get).toList())
        .toList();
  }

  private SparkSession connect(Cluster cluster, Path trap) {
    String options = "%s \"-D%s=%s\"".formatted(Cluster.QUICK_START, Drift.TRAP, trap);
    return SparkSession.builder()
        .master(cluster.address())
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.ui.enabled", false)
        .config("spark.jars", cluster.ownJars())
        .config("spark.executor.memory", "512m")
        .config("spark.executor.extraJavaOptions", options)
        .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
        .getOrCreate();
  }
}
