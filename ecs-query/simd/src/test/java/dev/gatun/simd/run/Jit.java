package dev.gatun.simd.run;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.management.JMException;
import javax.management.ObjectName;

/** Gets code compiled by counting calls, in a JVM whose compilations block the caller. */
public final class Jit {
  private static final LoopMeter METER = new LoopMeter();
  private static final int CALLS_PER_ROUND = 2048;

  /** C2 is due after 15,000 calls at most, so this leaves room to compile a stage anew. */
  private static final int MAX_ROUNDS = 64;

  private Jit() {}

  /** Checks that a method is compiled by the time that the call which made it hot returns. */
  public static void assertBlocking() {
    HotSpotDiagnosticMXBean options =
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    assertThat(options.getVMOption("BackgroundCompilation").getValue())
        .as("BackgroundCompilation, which -Xbatch turns off")
        .isEqualTo("false");
  }

  /**
   * Runs the stages until the JVM lists C2's code for all of them.
   *
   * @return how many stages still allocate, because C2 left a vector an object
   */
  public static int compile(LaneLoop loop) throws JMException {
    assertBlocking();
    Set<Integer> all = IntStream.range(0, loop.plan().stages().size()).boxed().collect(toSet());
    Set<Integer> cold = new HashSet<>(all);
    METER.reset(loop.plan().temps());
    for (int round = 0; round < MAX_ROUNDS && !cold.isEmpty(); round++) {
      cold.forEach(stage -> allocates(loop, stage, CALLS_PER_ROUND));

      cold.removeAll(compiledStages(loop));
    }
    assertThat(cold).as("the stages that C2 skips").isEmpty();
    return (int) all.stream().filter(stage -> allocates(loop, stage, 1)).count();
  }

  private static boolean allocates(LaneLoop loop, int stage, int calls) {
    return METER.allocates(loop.program(), stage, 2 * loop.lanes(), calls);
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
