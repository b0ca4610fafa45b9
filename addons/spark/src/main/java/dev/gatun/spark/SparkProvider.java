package dev.gatun.spark;

import dev.gatun.experiment.Runner;
import dev.gatun.experiment.error.ExperimentError;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Gives a command line a Spark context for the length of one sweep. System properties such as
 * {@code spark.jars} configure it, as {@code spark-submit} sets them.
 */
public final class SparkProvider implements Runner.Provider {
  private static final String STANDALONE = "spark://";
  private static final int CONNECT_MILLIS = 10_000;
  private static final Pattern LOCAL =
      Pattern.compile("local(\\[([1-9][0-9]{0,3}|\\*)(,[0-9]+)?])?");
  private static final Pattern HOST_AND_PORT = Pattern.compile("[^/,]+:[0-9]+(,[^/,]+:[0-9]+)*");
  private static final Pattern CLUSTER =
      Pattern.compile("yarn|k8s://.+|spark://" + HOST_AND_PORT.pattern());
  private static final Pattern LOOPBACK = Pattern.compile("spark://(localhost|127\\.0\\.0\\.1):.*");

  /** For {@link java.util.ServiceLoader}. */
  public SparkProvider() {}

  /** Takes a master such as {@code local[2]}, {@code spark://host:7077} or {@code host:7077}. */
  @Override
  public Runner at(String address) {
    String master = masterOf(address);
    SparkConf settings = settingsFor(master);
    return (simulator, runs, results) -> {
      checkListening(master);
      try (JavaSparkContext context = connect(settings)) {
        new SparkRunner(context).run(simulator, runs, results);
      }
    };
  }

  static String masterOf(String address) {
    String plain = address.replaceAll("\\s", "");
    String lower = plain.toLowerCase(Locale.ROOT).replaceFirst("/$", "");
    if (HOST_AND_PORT.matcher(lower).matches()) {
      return STANDALONE + lower;
    }
    if (!LOCAL.matcher(lower).matches() && !CLUSTER.matcher(lower).matches()) {
      throw ExperimentError.BAD_SETTING.exception(
          "\"%s\" is no Spark master. Give one such as local[2] or spark://host:7077."
              .formatted(address));
    }
    return lower.startsWith("k8s") ? plain : lower;
  }

  /** Spark itself would try a mistyped address for a minute. One of several masters is enough. */
  private static void checkListening(String master) {
    if (!master.startsWith(STANDALONE)) {
      return;
    }
    for (String each : master.substring(STANDALONE.length()).split(",", -1)) {
      int colon = each.lastIndexOf(':');
      try (Socket socket = new Socket()) {
        int port = Integer.parseInt(each.substring(colon + 1));
        socket.connect(new InetSocketAddress(each.substring(0, colon), port), CONNECT_MILLIS);
        return;
      } catch (IOException | IllegalArgumentException _) {
        // The next may answer.
      }
    }
    throw ExperimentError.BAD_SETTING.exception(
        "No master answers at %s. Check the address, and that the master runs.".formatted(master));
  }

  private static SparkConf settingsFor(String master) {
    SparkConf settings =
        new SparkConf().setMaster(master).setIfMissing("spark.app.name", "Gatun sweep");
    boolean local = LOCAL.matcher(master).matches();
    if (local || LOOPBACK.matcher(master).matches()) {
      // All is on this machine, so no port need face the network.
      settings.setIfMissing("spark.driver.host", "127.0.0.1");
      settings.setIfMissing("spark.ui.enabled", "false");
    }
    return settings;
  }

  private static JavaSparkContext connect(SparkConf settings) {
    try {
      return new JavaSparkContext(settings);
    } catch (Exception e) { // Scala throws checked exceptions without declaring them.
      throw SparkRunner.stopped(e);
    }
  }
}
