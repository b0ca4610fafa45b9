package dev.gatun.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * A standalone master and two workers on loopback, made of the jars on the test's class path. They
 * have Spark alone, so executors get Gatun and the model only by being sent them.
 */
final class Cluster implements AutoCloseable {
  /** Processes that live for seconds gain nothing from the optimizing compiler. */
  static final String QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  private static final String HOST = "127.0.0.1";
  private static final Duration PATIENCE = Duration.ofSeconds(150);

  private final Path home;
  private final List<Process> processes = new ArrayList<>();
  private final List<String> ownJars = new ArrayList<>();
  private final int port;

  Cluster(Path home) throws IOException {
    this.home = home;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
  }

  void start() throws Exception {
    Path jars = Files.createDirectories(home.resolve("jars"));
    Files.createFile(home.resolve("RELEASE"));
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path path = Path.of(entry);
      if (Files.isDirectory(path) && !entry.isEmpty()) {
        String jar = home.resolve(ownJars.size() + ".jar").toString();
        ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
        assertThat(tool.run(System.out, System.err, "cf", jar, "-C", entry, ".")).isZero();
        ownJars.add(jar);
      } else if (String.valueOf(path.getFileName()).startsWith("ecs-")) {
        ownJars.add(entry);
      } else if (entry.endsWith(".jar")) {
        Files.createSymbolicLink(jars.resolve(entry.hashCode() + ".jar"), path);
      }
    }
    launch("master.Master", "--port", port);
    await("the master", () -> Files.readString(log(0)).contains("elected leader"));
    for (int i = 1; i <= 2; i++) {
      Path work = home.resolve("work" + i);
      launch("worker.Worker", "--cores", 1, "--memory", "1g", "--work-dir", work, address());
    }
  }

  String address() {
    return "spark://" + HOST + ":" + port;
  }

  /** Returns the value for {@code spark.jars}. */
  String ownJars() {
    return String.join(",", ownJars);
  }

  /** Kills the worker of an executor, with the executor, as a power cut would. */
  void killWorkerOf(long executor) {
    List<Process> owners =
        processes.stream()
            .filter(worker -> worker.descendants().anyMatch(child -> child.pid() == executor))
            .toList();
    assertThat(owners).hasSize(1);
    kill(owners.getFirst());
  }

  long livingProcesses() {
    return processes.stream().filter(Process::isAlive).count();
  }

  void await(String what, Callable<Boolean> done) throws Exception {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!done.call()) {
      for (int i = 0; i < processes.size(); i++) {
        assertThat(processes.get(i).isAlive() && System.nanoTime() < deadline)
            .as("Waiting for %s. The log:%n%s", what, Files.readString(log(i)))
            .isTrue();
      }
      Thread.sleep(100);
    }
  }

  @Override
  public void close() throws IOException {
    processes.forEach(Cluster::kill);
    FileUtils.deleteDirectory(home.resolve("jars").toFile()); // JUnit would warn of each link.
  }

  private static void kill(Process process) {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  private Path log(int process) {
    return home.resolve(process + ".log");
  }

  private void launch(String main, Object... arguments) throws IOException {
    String javaHome = System.getProperty("java.home");
    List<String> command = new ArrayList<>(List.of(Path.of(javaHome, "bin", "java").toString()));
    command.addAll(List.of(QUICK_START.split(" ", -1)));
    command.addAll(List.of("-Xmx256m", "-Dspark.master.rest.enabled=false"));
    command.addAll(List.of("-Djava.io.tmpdir=" + home, "-cp", home.resolve("jars") + "/*"));
    command.addAll(List.of("org.apache.spark.deploy." + main, "--host", HOST, "--webui-port", "0"));
    Stream.of(arguments).map(String::valueOf).forEach(command::add);
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME",
                javaHome,
                "SPARK_HOME",
                home.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                HOST));
    processes.add(builder.redirectOutput(log(processes.size()).toFile()).start());
  }
}
