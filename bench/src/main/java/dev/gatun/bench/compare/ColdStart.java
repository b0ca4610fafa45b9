package dev.gatun.bench.compare;

import dev.gatun.bench.compare.compiled.NativeBuild;
import dev.gatun.bench.compare.compiled.NativeTrial;
import dev.gatun.bench.compare.gatun.GatunFrame;
import dev.gatun.bench.compare.heap.ArtemisFrame;
import dev.gatun.bench.compare.heap.DominionFrame;
import dev.gatun.bench.compare.job.Game;
import dev.gatun.bench.compare.job.Job;
import dev.gatun.bench.compare.job.Trial;
import dev.gatun.system.SimdMode;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Plays the {@link Game} in a new process, which times itself from before it builds the world until
 * the last tick. JMH has no part in this: its own start would warm up the JDK's lambdas and method
 * handles, which a program must pay for.
 */
enum ColdStart implements IntFunction<Trial> {
  GATUN,
  GATUN_SCALAR,
  ARTEMIS,
  DOMINION,
  ENTT,
  C;

  /** Starts the line of a run's nanoseconds and report, as in {@code cold.c}. */
  private static final String RESULT = "result ";

  /** Takes a constant's name and the number of entities. It warms up nothing before the clock. */
  public static void main(String[] args) {
    ColdStart contestant = named(args[0]);
    int entities = Integer.parseInt(args[1]);
    long start = System.nanoTime();
    try (Trial trial = contestant.apply(entities)) {
      for (int tick = 0; tick < Game.TICKS; tick++) {
        trial.run();
      }
      long nanos = System.nanoTime() - start;
      StringBuilder line = new StringBuilder(RESULT).append(nanos);
      for (float number : trial.runAndReport()) {
        line.append(' ').append(number);
      }
      System.out.println(line);
    }
  }

  /** Builds the world in this JVM. */
  @Override
  public Trial apply(int entities) {
    return switch (this) {
      case GATUN -> new GatunFrame(entities, SimdMode.AUTO);
      case GATUN_SCALAR -> new GatunFrame(entities, SimdMode.OFF);
      case ARTEMIS -> new ArtemisFrame(entities);
      case DOMINION -> new DominionFrame(entities);
      case ENTT -> new NativeTrial("entt", "frame", entities);
      case C -> new NativeTrial("c", "frame", entities);
    };
  }

  /** Returns the nanoseconds for each entity and tick of one run, whose outcome was right. */
  double time(int entities, NativeBuild build) throws IOException {
    List<String> command =
        new ArrayList<>(
            switch (this) {
              case ENTT -> List.of(build.coldProgram("entt").toString());
              case C -> List.of(build.coldProgram("c").toString());
              case GATUN, GATUN_SCALAR, ARTEMIS, DOMINION -> javaCommand();
            });
    command.add(Integer.toString(entities));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    List<String> output = process.inputReader().lines().toList();
    int status = process.onExit().join().exitValue();
    String[] words =
        output.stream()
            .filter(line -> status == 0 && line.startsWith(RESULT))
            .findFirst()
            .orElseThrow(
                () -> new IOException("status %s%n%s".formatted(status, String.join("\n", output))))
            .split(" ", -1);
    float[] report = new float[words.length - 2];
    for (int i = 0; i < report.length; i++) {
      report[i] = Float.parseFloat(words[i + 2]);
    }
    Job.FRAME.check(entities, report);
    return Double.parseDouble(words[1]) / entities / Game.TICKS;
  }

  /** {@code valueOf} would call {@code values} through a method handle. */
  private static ColdStart named(String name) {
    for (ColdStart contestant : values()) {
      if (contestant.name().equals(name)) {
        return contestant;
      }
    }
    throw new IllegalArgumentException(name);
  }

  private List<String> javaCommand() {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    if (this == ARTEMIS || this == DOMINION) {
      // They have no use for it, and an incubator module costs a JVM its archived module graph.
      command.remove("--add-modules=jdk.incubator.vector");
    }
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), ColdStart.class.getName(), name()));
    return command;
  }
}
