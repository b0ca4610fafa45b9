package dev.gatun.simd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.simd.fake.FakeSystem;
import dev.gatun.simd.plan.Target;
import dev.gatun.simd.run.Jit;
import dev.gatun.simd.run.Jvm;
import dev.gatun.simd.run.LaneLoop;
import java.lang.invoke.MethodHandles.Lookup;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles random methods, and compares their emitted loops with calling them. */
class DifferentialTest {
  private static final long SEED = Long.getLong("differential.seed", 2026);
  private static final int METHODS = Integer.getInteger("differential.methods", 60);

  private static final List<String> SOURCES = new ArrayList<>();
  private static URLClassLoader loader;
  private static Lookup lookup;

  @BeforeAll
  static void compile(@TempDir Path folder) throws Exception {
    RandomMethods generator = new RandomMethods(SEED);
    methods().forEach(i -> SOURCES.add(generator.method("m" + i, hasSideEffects(i), i % 2 == 1)));
    Path file = folder.resolve("Generated.java");
    Files.writeString(file, RandomMethods.wrap("Generated", SOURCES));
    String classPath = System.getProperty("java.class.path");
    int status =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(
                System.out, System.err, "-proc:none", "-nowarn", "-cp", classPath, file.toString());
    assertThat(status).isZero();
    loader =
        new URLClassLoader(
            new URL[] {folder.toUri().toURL()}, DifferentialTest.class.getClassLoader());
    lookup = (Lookup) loader.loadClass("Generated").getMethod("lookup").invoke(null);
  }

  @AfterAll
  static void close() throws Exception {
    loader.close();
  }

  static IntStream methods() {
    return IntStream.range(0, METHODS);
  }

  @ParameterizedTest
  @MethodSource("methods")
  void allPathsAgreeAtEveryWidthAndTailLength(int index) {
    FakeSystem system = system(index);
    for (Target target : Paths.TARGETS) {
      String description = target + ", generator seed " + SEED + "\n" + SOURCES.get(index);
      Kernel kernel = Paths.kernel(system, target);
      LaneLoop lanes = Paths.lanes(kernel, description);
      int width = lanes.plan().lanes();
      for (int tail = 0; tail < width; tail++) {
        int from = tail % 3;
        int declined = Paths.compare(system, lanes, tail, from, from + 32 + tail, description);
        if (!hasSideEffects(index)) {
          assertThat(declined).as(description).isZero();
        }
      }
    }
    Paths.compareScalar(system, index, 600, "generator seed " + SEED + "\n" + SOURCES.get(index));
  }

  /** Until it is compiled, the Vector API runs as Java code and not as vector instructions. */
  @Test
  @Timeout(value = 30, unit = TimeUnit.MINUTES)
  void compiledLanesAgreeToo() throws Exception {
    int stages = 0;
    int allocating = 0;
    for (int index = 0; index < METHODS; index++) {
      String description = "generator seed " + SEED + "\n" + SOURCES.get(index);
      FakeSystem system = system(index);
      Kernel kernel = Paths.kernel(system, Jvm.target().orElseThrow());
      LaneLoop lanes = Paths.lanes(kernel, description);
      stages += lanes.plan().stages().size();
      allocating += Jit.compile(lanes);
      // A row that throws ends its run, so there are several.
      for (int seed = 0; seed < 4; seed++) {
        Paths.compare(system, lanes, seed, seed, 600, description);
      }
    }
    // The other widths pollute the Vector API's profiles, so C2 misses an instruction now and then.
    assertThat(allocating).isLessThanOrEqualTo(stages / 20);
  }

  private static boolean hasSideEffects(int index) {
    return index % 3 == 2;
  }

  private static FakeSystem system(int index) {
    return new FakeSystem(lookup, lookup.lookupClass(), "m" + index);
  }
}
