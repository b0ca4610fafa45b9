package dev.gatun.simd.run;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.management.JMException;
import javax.management.ObjectName;

/** Gets a loop's stages compiled by C2, without the head start and races of a warm-up. */
public final class Jit {
  private static final SyntheticRows ROWS = new SyntheticRows();
  private static final int CALLS_PER_ROUND = 2048;
  private static final int PAUSE_MILLIS = 10;
  private static final long PATIENCE_NANOS = TimeUnit.MINUTES.toNanos(2);

  private Jit() {}

  /**
   * Waits until the JVM lists C2's code for every stage.
   *
   * @return how many stages still allocate, because C2 left a vector an object
   */
  public static int compile(LaneLoop loop) throws JMException, InterruptedException {
    Set<Integer> all = IntStream.range(0, loop.plan().stages().size()).boxed().collect(toSet());
    Set<Integer> cold = new HashSet<>(all);
    ROWS.reset(loop.plan().temps());
    long start = System.nanoTime();
    while (!cold.isEmpty()) {
      assertThat(System.nanoTime() - start).as("C2 skips %s", cold).isLessThan(PATIENCE_NANOS);
      cold.forEach(stage -> allocates(loop, stage, CALLS_PER_ROUND));
      Thread.sleep(PAUSE_MILLIS);
      cold.removeAll(compiledStages(loop));
    }
    return (int) all.stream().filter(stage -> allocates(loop, stage, 1)).count();
  }

  private static boolean allocates(LaneLoop loop, int stage, int calls) {
    return ROWS.allocates(loop.program(), stage, 2 * loop.lanes(), calls);
  }

  /** Each line has the compilation's number, its tier, zero if it is in use, and the method. */
  public static String codeList() throws JMException {
    return (String)
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "compilerCodelist",
                null,
                null);
  }

  private static Set<Integer> compiledStages(LaneLoop loop) throws JMException {
    String owner = Pattern.quote(loop.program().getClass().getName());
    return Pattern.compile(" 4 0 " + owner + "\\.stage(\\d+)\\(")
        .matcher(codeList())
        .results()
        .map(match -> Integer.parseInt(match.group(1)))
        .collect(toSet());
  }
}
