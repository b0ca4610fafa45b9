package dev.gatun.simd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.simd.fake.Cell;
import dev.gatun.simd.fake.FakeSystem;
import dev.gatun.simd.fake.Journal;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What lanes cannot run says why, and still gives the right result. */
class FallbackTest {
  static final class Store {
    private float sum;
    final float[] table = new float[256];
    final Vector3f scratch = new Vector3f();
    final Map<Integer, Float> map = new HashMap<>();
  }

  static void sine(Cell c) {
    if (c.on()) {
      c.x((float) Math.sin(c.x()));
    }
  }

  static void hypotenuse(Cell c) {
    c.u(Math.hypot(c.x(), c.u()));
  }

  static void makesAList(Cell c) {
    c.i(new ArrayList<Integer>().size());
  }

  static void choosesAnObject(Cell c, Store store) {
    c.x((c.on() ? store.scratch : new Vector3f()).length());
  }

  static void writesAResource(Cell c, Store store) {
    store.sum += c.i();
    c.x(store.sum);
  }

  static void clones(Cell c, Store store) {
    c.x(store.table.clone()[0]);
  }

  static void callsALibrary(Cell c, Store store) {
    c.x(store.scratch.set(c.x()).length());
  }

  static void callsTheJdk(Cell c) {
    c.on(Math.random() < 2);
  }

  static void boxes(Cell c, Store store) {
    c.on(store.map.containsKey(c.i()));
  }

  static void readsTheCursor(Cell c) {
    c.i(c.row());
  }

  static void reducesInALoop(Cell c, Store store, Journal.Total total) {
    for (float value : store.table) {
      total.note(value + c.x());
    }
  }

  static void lambda(Cell c) {
    DoubleUnaryOperator twice = x -> x * 2;
    c.u(twice.applyAsDouble(c.u()));
  }

  static void recursion(Cell c) {
    c.i(depth(c.i() & 63));
  }

  private static int depth(int n) {
    return n == 0 ? 0 : 1 + depth(n - 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sine            | calls Math.sin and not SimdMath.sin
          hypotenuse      | calls Math.hypot
          makesAList      | calls new ArrayList
          choosesAnObject | calls Vector3f.length of an object that a branch or a loop chooses
          writesAResource | writes the field Store.sum
          clones          | calls float[].clone
          callsALibrary   | calls Vector3f.set, which writes the field Vector3f.x
          boxes           | boxes a number
          callsTheJdk     | calls Math.random
          readsTheCursor  | calls Cell.row, which handles text or other data that lanes cannot hold
          reducesInALoop  | calls Total.note inside a loop
          lambda          | creates a lambda
          recursion       | nests calls more than 32 deep
          """)
  void theReasonNamesTheCauseTheLineAndARemedy(String name, String reason) {
    FakeSystem system = system(name);
    Kernel kernel = new Kernel(system.source(), system.reference());
    assertThat(kernel.obstacle().orElseThrow())
        .startsWith(reason)
        .containsPattern("\\(FallbackTest.java:\\d+.*\\); to use lanes, \\w");
    Runner runner = kernel.forced();
    assertThat(runner.isVectorized()).isFalse();
    assertThat(runner.explain().contains("EntityRandom")).isEqualTo(reason.endsWith("random"));
    assertThat(runner.explain()).startsWith("scalar, because it " + reason);
    assertThat(runner.explain().contains("not copied")).isEqualTo(name.equals("lambda"));
    Paths.compare(system, runner, 1, 2, 70, name);
  }

  @Test
  void withoutTheVectorModuleTheMethodIsStillChecked() {
    FakeSystem system = new FakeSystem(MethodHandles.lookup(), LaneSystems.class, "move");
    Kernel kernel = new Kernel(system.source(), system.reference(), Optional::empty, null);
    assertThat(kernel.obstacle()).isEmpty();
    assertThat(kernel.forced().explain()).contains("without --add-modules jdk.incubator.vector");
    Paths.compare(system, kernel.adaptive(), 1, 0, 40, "move");
  }

  private static FakeSystem system(String name) {
    return new FakeSystem(MethodHandles.lookup(), FallbackTest.class, name);
  }
}
