package dev.gatun.simd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.simd.fake.Cell;
import dev.gatun.simd.fake.FakeSystem;
import dev.gatun.simd.fake.Journal;
import dev.gatun.simd.plan.Target;
import dev.gatun.simd.run.LaneLoop;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows on lanes write shared arrays in their turn, and so leave what the scalar loop does. */
class ArrayWritesTest {
  /** A multiple of any number of lanes, and more than two blocks. */
  private static final int ROWS = 1200;

  private static final int[] WEIGHTS = {3, 1, 4, 1, 5, 9, 2, 6};

  static final class Field implements FakeSystem.Checked {
    int[] ints = new int[32];
    final int[] same = ints;
    final long[] longs = new long[8];
    final float[] floats = new float[8];
    final double[] doubles = new double[8];
    final byte[] bytes = new byte[8];
    final short[] shorts = new short[8];
    final char[] chars = new char[8];
    final boolean[] flags = new boolean[8];
    final int[][] grid = {new int[4], new int[4], ints, ints};
    final Object[] objects = new Object[8];
    int step = 1;

    void bump(int cell) {
      ints[cell] += step;
    }

    @Override
    public String state() {
      return Arrays.deepToString(
          new Object[] {ints, longs, floats, doubles, bytes, shorts, chars, flags, grid, objects});
    }
  }

  static void counts(Cell c, Field f) {
    f.ints[c.i() & 31]++;
  }

  static void writesEveryType(Cell c, Field f) {
    int k = c.i() & 7;
    f.longs[k] = f.longs[k] * 31 + c.m();
    f.floats[k] = f.floats[k] / 3 + c.b();
    f.doubles[k] += c.s() / 7.0;
    f.bytes[k] += c.b();
    f.shorts[k] = (short) (f.shorts[k] / 3 - c.j());
    f.chars[k] ^= c.c();
    f.flags[k] ^= c.on();
    c.x(c.x() * 2);
  }

  static void meetsItsOwnWrite(Cell c, Field f) {
    int before = f.ints[c.i() & 3];
    f.ints[c.j() & 3] = before * 3 + 1;
    f.ints[c.b() & 3] += before + f.ints[c.i() & 3];
    f.ints[4] ^= before;
  }

  static void keepsTheLargest(Cell c, Field f) {
    if (c.on() && c.j() > f.ints[c.i() & 31]) {
      f.ints[c.i() & 31] = c.j();
      f.longs[c.i() & 7]++;
    } else {
      f.ints[0]--;
    }
  }

  static void branchesOnWhatItWrote(Cell c, Field f) {
    long before = f.longs[0];
    if (++f.ints[0] % 100 == 0) {
      f.longs[0] = before * 31 + f.longs[1];
    }
    f.longs[1] += before * 31 + c.b();
  }

  @Test
  void onlyRealRowsShowWhatWritesCost() {
    Kernel kernel = Paths.kernel(system("branchesOnWhatItWrote"), Paths.TARGETS.getLast());
    LaneLoop lanes = Paths.lanes(kernel, "");
    assertThat(lanes.plan().diverges()).isFalse();
    assertThat(lanes.dependsOnData()).isTrue();
  }

  static void writesInARareBranch(Cell c, Field f, Journal.Total total) {
    total.note(c.x());
    if (c.y() > 80) {
      f.bump(c.i() & 31);
    }
  }

  static void readsAnotherArray(Cell c, Field f) {
    c.j(WEIGHTS[c.j() & 7]);
    f.ints[c.j()] += WEIGHTS[c.i() & 7];
  }

  static void writesRowsThatAreOneArray(Cell c, Field f) {
    f.grid[c.i() & 3][c.j() & 3] = f.grid[c.b() & 3][c.j() & 3] * 5 + 1;
  }

  static void writesInAnUnrolledLoop(Cell c, Field f) {
    for (int k = 0; k < 3; k++) {
      f.ints[(c.i() + k) & 31] = f.ints[c.i() & 31] * 7 + k;
    }
  }

  static void writesWhatALoopFound(Cell c, Field f) {
    int sum = 0;
    for (int k = 0; k < (c.j() & 15); k++) {
      sum += k * c.b();
    }
    f.ints[sum & 31] += sum;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "counts",
        "writesEveryType",
        "meetsItsOwnWrite",
        "keepsTheLargest",
        "branchesOnWhatItWrote",
        "writesInARareBranch",
        "readsAnotherArray",
        "writesRowsThatAreOneArray",
        "writesInAnUnrolledLoop",
        "writesWhatALoopFound"
      })
  void noRowLeavesTheLanes(String name) {
    for (Target target : Paths.TARGETS) {
      assertThat(scalarRows(name, target)).isZero();
    }
  }

  static void writesPastTheEnd(Cell c, Field f) {
    c.x(1);
    f.longs[0]++;
    f.ints[c.y() > 99 ? 32 : c.i() & 31]++;
  }

  static void replacesTheArray(Cell c, Field f) {
    f.bump(c.i() & 31);
    if (c.y() > 95 && c.y() < 100) {
      f.ints = f.ints.clone();
      f.step++;
    }
  }

  static void storesWhatItRead(Cell c, Field f) {
    if (c.y() > 95 && c.y() < 100) {
      f.ints[c.i() & 3]++;
    }
    c.j(f.ints[c.j() & 3]);
  }

  static void readsUnderAnotherName(Cell c, Field f) {
    c.j(f.same[c.j() & 3]);
    f.ints[c.i() & 3]++;
  }

  static void rarelyWritesWhatLanesCannotCompute(Cell c, Field f) {
    if (c.y() > 95 && c.y() < 100) {
      f.doubles[c.i() & 7] += Math.tan(c.b());
    }
  }

  static void rarelyWritesInALoop(Cell c, Field f) {
    f.ints[c.i() & 31] *= 3;
    for (int k = 0; c.y() > 95 && k < (c.j() & 31); k++) {
      f.ints[k]++;
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "replacesTheArray",
        "storesWhatItRead",
        "readsUnderAnotherName",
        "rarelyWritesWhatLanesCannotCompute",
        "rarelyWritesInALoop"
      })
  void rowsThatLeaveTheLanesSeeTheWritesBeforeThem(String name) {
    for (Target target : Paths.TARGETS) {
      assertThat(scalarRows(name, target)).isPositive();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aBadIndexThrowsInItsTurn(int seed) {
    FakeSystem system = system("writesPastTheEnd");
    Kernel kernel = Paths.kernel(system, Paths.TARGETS.getLast());
    Paths.compare(system, Paths.lanes(kernel, ""), seed, 0, ROWS, "");
    assertThat(system.run(kernel.forced(), seed, 0, ROWS).thrown())
        .isInstanceOf(ArrayIndexOutOfBoundsException.class);
  }

  static void takesATicket(Cell c, Field f) {
    c.j(f.ints[c.i() & 31]++);
  }

  static void followsWhatItWrote(Cell c, Field f) {
    f.ints[f.ints[c.i() & 31] & 31] += c.b();
  }

  static void sumsWhatItWrites(Cell c, Field f) {
    int sum = 1;
    for (int value : f.ints) {
      sum += value;
    }
    f.ints[c.i() & 31] = sum;
  }

  static void storesAnObject(Cell c, Field f) {
    f.objects[c.i() & 7] = "taken";
  }

  static void writesASine(Cell c, Field f) {
    f.doubles[c.i() & 7] = Math.sin(c.b());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          takesATicket       | writes to a shared array on which the rest of its work depends
          followsWhatItWrote | writes to a shared array on which the rest of its work depends
          sumsWhatItWrites   | writes to a shared array on which the rest of its work depends
          storesAnObject     | writes an object to an array that it did not create
          writesASine        | calls Math.sin and not SimdMath.sin
          """)
  void whatCannotWaitStaysScalarAndSaysWhy(String name, String reason) {
    FakeSystem system = system(name);
    Kernel kernel = new Kernel(system.source(), system.reference());
    assertThat(kernel.obstacle().orElseThrow()).startsWith(reason);
    Paths.compare(system, kernel.forced(), 1, 2, 70, name);
  }

  private static int scalarRows(String name, Target target) {
    FakeSystem system = system(name);
    LaneLoop lanes = Paths.lanes(Paths.kernel(system, target), name);
    Paths.compare(system, lanes, 5, 3, 77, name);
    return Paths.compare(system, lanes, 3, 0, ROWS, name);
  }

  private static FakeSystem system(String name) {
    return new FakeSystem(MethodHandles.lookup(), ArrayWritesTest.class, name);
  }
}
