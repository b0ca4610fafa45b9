package dev.gatun.simd.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.simd.plan.Stage;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.management.JMException;
import javax.management.ObjectName;

/** Gets a loop's stages compiled by C2, without the pauses and races of a warm-up. */
public final class Jit {
  private static final Bench BENCH = new Bench();
  private static final int CALLS_PER_ROUND = 2048;
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(15);

  private Jit() {}

  /** Returns once the JVM lists C2's code for every stage, and none of them allocates. */
  public static void compile(LaneLoop loop) throws JMException {
    List<Stage> stages = loop.plan().stages();
    List<Integer> cold = new ArrayList<>(IntStream.range(0, stages.size()).boxed().toList());
    BENCH.reset(loop.plan().slots());
    long start = System.nanoTime();
    while (!cold.isEmpty()) {
      assertThat(System.nanoTime() - start)
          .as(
              "C2 did not compile, or left a vector an object in %s",
              stages.get(cold.getFirst()).nodes().stream()
                  .map(n -> n.op() + " " + n.type())
                  .toList())
          .isLessThan(PATIENCE_NANOS);
      Set<Integer> compiled = compiledStages(loop);
      cold.removeIf(stage ->
          !BENCH.allocates(loop.program(), stage, 2 * loop.lanes(), CALLS_PER_ROUND)
              && compiled.contains(stage));
    }
  }

  /** Each line has the compilation's number, its tier, zero if it is in use, and the method. */
  private static Set<Integer> compiledStages(LaneLoop loop) throws JMException {
    Object methods =
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "compilerCodelist",
                null,
                null);
    String owner = Pattern.quote(loop.program().getClass().getName());
    return Pattern.compile(" 4 0 " + owner + "\\.stage(\\d+)\\(")
        .matcher((String) methods)
        .results()
        .map(match -> Integer.parseInt(match.group(1)))
        .collect(Collectors.toSet());
  }
}
