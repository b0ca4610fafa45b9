package dev.gatun.simd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.simd.fake.Cell;
import dev.gatun.simd.fake.FakeSystem;
import dev.gatun.simd.fake.Journal;
import dev.gatun.simd.plan.Target;
import dev.gatun.simd.run.LaneLoop;
import java.lang.invoke.MethodHandles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows that leave the lanes take their turn exactly as in the scalar loop. */
class SideEffectsTest {
  private static final int ROWS = 1500;

  static class Tally {
    int deaths;
    float[] table = {1, 2};
    Tally other;

    float bonus() {
      return 1;
    }
  }

  static final class Overrider {
    final Tally tally =
        new Tally() {
          @Override
          float bonus() {
            return 2;
          }
        };
  }

  static void despawns(Cell c, Journal commands, Journal.Total total) {
    c.x(c.x() - 1);
    c.b((byte) (c.b() + 1));
    c.s((short) c.j());
    total.note(c.x());
    if (c.y() > 95 && c.y() < 100) {
      commands.note(Math.tan(c.x()));
      c.z(5);
      total.note(7);
    }
  }

  static void storesAroundItsEffects(Cell c, Journal commands) {
    c.x(c.x() - 1);
    c.u(c.u() * 2);
    c.b((byte) (c.b() + 1));
    c.c((char) c.j());
    c.m(c.m() + 1);
    if (c.y() > 60 && c.y() < 100) {
      commands.note(c.x());
      c.m(c.y() > 97 ? c.m() / (c.c() >> 16) : 7);
      c.b((byte) 3);
    }
  }

  static void changesWhatLaterRowsRead(Cell c, Tally tally) {
    c.i(tally.deaths);
    if (c.y() > 95 && c.y() < 100) {
      tally.deaths++;
    }
  }

  static void escapesFromALoop(Cell c, Tally tally, Journal commands) {
    for (float limit : tally.table) {
      c.x(c.x() * limit);
      if (c.x() > 190 && c.x() < 200) {
        commands.note(limit);
      }
    }
  }

  static void escapesFromAnUnevenLoop(Cell c, Tally tally, Journal commands) {
    for (int k = 0; k < (c.i() & 31); k++) {
      c.x(c.x() + tally.deaths);
      if (k == 29 && c.on()) {
        commands.note(tally.deaths++);
      }
    }
  }

  static void escapesFromALoopInAnUnevenOne(Cell c, Tally tally, Journal commands) {
    for (int i = c.i() & 7; i > 0; i--) {
      for (float limit : tally.table) {
        if (c.y() > 90 + limit && c.y() < 100) {
          commands.note(i);
        }
      }
    }
  }

  static void changesAnArrayThatLaterRowsIndex(Cell c, Tally tally) {
    c.x(tally.table[c.i() & 1]);
    if (c.y() > 95 && c.y() < 100) {
      tally.table[c.j() & 1]++;
    }
  }

  static void changesAnArrayThatLaterRowsWalk(Cell c, Tally tally) {
    for (int k = 0; k < (c.i() & 1) + 1; k++) {
      c.x(c.x() + tally.table[k]);
    }
    if (c.y() > 95 && c.y() < 100) {
      tally.table[1]++;
    }
  }

  static void hasOneVeryLongLoop(Cell c, long entity) {
    for (int k = 0; k < (c.y() > 99.5 && c.y() < 100 ? 50_000 : 3); k++) {
      c.m(c.m() * 31 + entity);
    }
  }

  static void writesPastItsOwnArray(Cell c) {
    float[] pair = new float[2];
    pair[c.y() > 99 ? c.i() : 1] = c.x();
    c.z(pair[1]);
  }

  static void indexesPastAnArray(Cell c, Tally tally) {
    c.x(tally.table[c.y() > 99 ? c.i() : 0]);
  }

  static void walksPastAnArray(Cell c, Tally tally) {
    for (int k = 0; k < (c.y() > 99 ? 3 : 2); k++) {
      c.x(c.x() + tally.table[k]);
    }
  }

  static void catchesItsOwnException(Cell c) {
    try {
      c.i(100 / c.j());
    } catch (ArithmeticException e) {
      c.i(-1);
    }
  }

  static void dividesByZero(Cell c) {
    c.x(1);
    if (c.y() > 95) {
      c.i(c.i() / (c.j() & 1));
    }
  }

  static void readsPastAnArray(Cell c, Tally tally) {
    c.x(c.y() > 99 ? tally.table[2] : 0);
  }

  static void readsThroughNull(Cell c, Tally tally) {
    c.x(1);
    c.i(tally.other.deaths);
  }

  static void meetsASubclass(Cell c, Overrider holder) {
    c.x(holder.tally.bonus());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "despawns",
        "changesWhatLaterRowsRead",
        "escapesFromALoop",
        "escapesFromAnUnevenLoop",
        "escapesFromALoopInAnUnevenOne",
        "changesAnArrayThatLaterRowsIndex",
        "changesAnArrayThatLaterRowsWalk",
        "hasOneVeryLongLoop",
        "catchesItsOwnException"
      })
  void rareRowsRunAsScalarCodeInOrder(String name) {
    for (Target target : Paths.TARGETS) {
      FakeSystem system = system(name);
      LaneLoop lanes = Paths.lanes(Paths.kernel(system, target), name);
      assertThat(Paths.compare(system, lanes, 3, 1, ROWS, name)).isPositive();
    }
  }

  @Test
  void onlyTheRowsWithTheEffectLeaveTheLanes() {
    FakeSystem system = system("despawns");
    Kernel kernel = Paths.kernel(system, Paths.TARGETS.getLast());
    int effects = system.run(system.reference(), 3, 0, 1024).notes().size();
    assertThat(Paths.compare(system, Paths.lanes(kernel, ""), 3, 0, 1024, ""))
        .isEqualTo(effects)
        .isBetween(1, 50);
    assertThat(kernel.forced().explain())
        .matches(".*a row is scalar if it calls Journal.note \\(SideEffectsTest.java:\\d+\\)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "dividesByZero",
        "storesAroundItsEffects",
        "readsPastAnArray",
        "indexesPastAnArray",
        "walksPastAnArray",
        "writesPastItsOwnArray",
        "readsThroughNull"
      })
  void anExceptionStopsAtItsRowAndShowsTheUsersLine(String name) {
    FakeSystem system = system(name);
    Kernel kernel = Paths.kernel(system, Paths.TARGETS.getLast());
    Paths.compare(system, Paths.lanes(kernel, name), 4, 0, ROWS, name);

    StackTraceElement expected =
        system.run(system.reference(), 4, 0, ROWS).thrown().getStackTrace()[0];
    StackTraceElement actual = system.run(kernel.forced(), 4, 0, ROWS).thrown().getStackTrace()[0];
    assertThat(actual.getClassName()).contains("SideEffectsTest$$Loop");
    assertThat(actual.getMethodName()).isEqualTo(name);
    assertThat(actual.getFileName()).isEqualTo("SideEffectsTest.java");
    assertThat(actual.getLineNumber()).isEqualTo(expected.getLineNumber());
  }

  @Test
  void anOverriddenMethodIsNotMistakenForTheDeclaredOne() {
    FakeSystem system = system("meetsASubclass");
    LaneLoop lanes = Paths.lanes(Paths.kernel(system, Paths.TARGETS.getLast()), "");
    assertThat(Paths.compare(system, lanes, 1, 0, 64, "")).isEqualTo(64);
  }

  /** Compiles its system before it has set the constant that the system reads. */
  static final class Early {
    static final FakeSystem SYSTEM = new FakeSystem(MethodHandles.lookup(), Early.class, "scale");
    static final LaneLoop LANES = Paths.lanes(Paths.kernel(SYSTEM, Paths.TARGETS.getLast()), "");
    static final float GAIN = Float.parseFloat("3");

    static void scale(Cell c) {
      c.x(c.x() * GAIN);
    }
  }

  @Test
  void aConstantThatIsNotYetSetIsNotFolded() {
    assertThat(Paths.compare(Early.SYSTEM, Early.LANES, 1, 0, 64, "")).isZero();
  }

  static final class Unready {
    static float scale = Float.parseFloat("not loaded");
  }

  static void neverReadsIt(Cell c) {
    c.x(c.y() > 1 && c.y() < 0 ? Unready.scale : 1);
  }

  @Test
  void aFailingInitializerInABranchThatNoRowTakesThrowsNothing() {
    FakeSystem system = system("neverReadsIt");
    LaneLoop lanes = Paths.lanes(Paths.kernel(system, Paths.TARGETS.getLast()), "");
    assertThat(Paths.compare(system, lanes, 1, 0, 64, "")).isZero();
  }

  private static FakeSystem system(String name) {
    return new FakeSystem(MethodHandles.lookup(), SideEffectsTest.class, name);
  }
}
