package dev.gatun.simd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.simd.fake.Cell;
import dev.gatun.simd.fake.Dice;
import dev.gatun.simd.fake.FakeSystem;
import dev.gatun.simd.fake.Journal;
import dev.gatun.simd.source.RowLoop;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Wherever a view goes, it shows what the method has written, although that is in a buffer. */
class ScalarLoopTest {
  private static final int ROWS = 1300;

  static final class Elsewhere {
    private Elsewhere() {}

    static void grow(Cell c) {
      c.i(c.i() + 1);
    }
  }

  static class Stepper {
    int steps;

    void instance(Cell c) {
      step(c);
      c.j(c.i() + steps);
    }

    private void step(Cell c) {
      c.i(c.i() + steps++);
    }
  }

  private static long mix(long seed, Cell c, int depth) {
    c.tracked(c.tracked() + depth);
    c.m(c.m() * 31 + seed);
    return depth == 0 ? c.m() : mix(c.m(), c, depth - 1);
  }

  static void helpers(Cell c, long entity) {
    Cell same = c;
    c.n(mix(entity, same, c.i() & 3));
  }

  static void viewsOwnMethods(Cell c) {
    c.x(1);
    c.set(c.get(new Vector3f()).mul(2));
  }

  static void toAnotherClass(Cell c) {
    c.i(5);
    Elsewhere.grow(c);
    c.j(c.i());
  }

  static void throughAnArray(Cell c) {
    c.i(5);
    Cell[] cells = {c};
    cells[0].i(cells[0].i() + 1);
    c.j(c.i());
  }

  static void throughAChoice(Cell c) {
    Cell chosen = null;
    for (int round = 0; round < 3; round++) {
      c.i(round);
      if (chosen != null) {
        chosen.j(chosen.i());
      }
      chosen = c.on() ? c : null;
    }
  }

  static void throughAHandler(Cell c) {
    Cell kept = c;
    try {
      c.i(100 / (c.j() & 1));
      kept = null;
    } catch (ArithmeticException e) {
      c.i(7);
    }
    if (kept != null) {
      Elsewhere.grow(kept);
    }
  }

  static void besideAnArrayField(Cell c) {
    c.x(3);
    c.w(c.i() & 1, c.x() + c.row());
  }

  static void withTheCursor(Cell c, Dice dice, Journal journal) {
    c.packed(c.packed() + dice.roll());
    journal.note(c.packed());
  }

  static void enums(Cell c) {
    c.kind(
        switch (c.kind()) {
          case ROCK -> Cell.Kind.FISH;
          case FISH -> c.on() ? Cell.Kind.BIRD : c.kind();
          case BIRD -> Cell.Kind.ROCK;
        });
    c.x(c.kind().speed);
  }

  static void storesNull(Cell c) {
    c.i(1);
    c.kind(c.y() > 98 && c.y() < 100 ? null : Cell.Kind.ROCK);
    c.j(2);
  }

  private static void divide(Cell c) {
    c.i(1);
    c.j(c.y() > 98 && c.y() < 100 ? c.j() / (c.i() - 1) : 0);
  }

  static void throwsInAHelper(Cell c) {
    divide(c);
    c.x(2);
  }

  static void runsAnotherLoop(Cell c) {
    c.i(c.i() + 1);
    if (c.y() > 98 && c.y() < 100) {
      FakeSystem other = system("helpers");
      c.j(other.run(loop(other), 9, 0, 600).chunk().show("n").hashCode());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "helpers",
        "viewsOwnMethods",
        "toAnotherClass",
        "throughAnArray",
        "throughAChoice",
        "throughAHandler",
        "besideAnArrayField",
        "withTheCursor",
        "enums",
        "storesNull",
        "throwsInAHelper",
        "runsAnotherLoop"
      })
  void bothCopiesDoWhatTheMethodDoes(String name) {
    Paths.compareScalar(system(name), 5, ROWS, name);
  }

  @Test
  void anInstanceMethodsHelperKeepsItsReceiver() {
    FakeSystem system = new FakeSystem(MethodHandles.lookup(), Stepper.class, "instance");
    Paths.compareScalar(system, 1, ROWS, "instance");
  }

  @Test
  void aCopiedHelperKeepsItsFrameAndLine() {
    FakeSystem system = system("throwsInAHelper");
    StackTraceElement[] expected =
        system.run(system.reference(), 5, 0, ROWS).thrown().getStackTrace();
    StackTraceElement[] actual = system.run(loop(system), 5, 0, ROWS).thrown().getStackTrace();
    for (int frame = 0; frame < 2; frame++) {
      assertThat(actual[frame].getClassName()).contains("ScalarLoopTest$$Loop");
      assertThat(place(actual[frame])).isEqualTo(place(expected[frame]));
    }
  }

  private static List<Object> place(StackTraceElement frame) {
    return List.of(frame.getMethodName(), frame.getFileName(), frame.getLineNumber());
  }

  private static RowLoop loop(FakeSystem system) {
    return new Kernel(system.source(), system.reference()).scalarLoop();
  }

  private static FakeSystem system(String name) {
    return new FakeSystem(MethodHandles.lookup(), ScalarLoopTest.class, name);
  }
}
