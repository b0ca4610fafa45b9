package dev.gatun.simd;

import dev.gatun.math.SimdMath;
import dev.gatun.simd.fake.Cell;
import dev.gatun.simd.fake.Cell.Kind;
import dev.gatun.simd.fake.Dice;
import dev.gatun.simd.fake.Journal;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Each package-private method is a system of which every row must run on lanes. */
@SuppressWarnings({"EnumOrdinal", "CompareToZero", "ExposedPrivateType"}) // All are test input.
final class LaneSystems {
  private static final float[] TABLE = {1, -2, 3.5f, 8};

  private record Vec3(float x, float y, float z) {
    static final Vec3 ZERO = new Vec3(0, 0, 0);

    Vec3 plus(Vec3 other) {
      return new Vec3(x + other.x, y + other.y, z + other.z);
    }

    Vec3 times(float factor) {
      return new Vec3(x * factor, y * factor, z * factor);
    }

    float length() {
      return (float) Math.sqrt(x * x + y * y + z * z);
    }
  }

  static class Field {
    private float step = 0.25f;
    int count = 3;
    boolean enabled = true;
    Kind favourite = Kind.FISH;
    float[] missing;
    final float[] masses = {1, 20, 300, 0.5f};
    final Vec3[] cores = {new Vec3(1, 2, 3), new Vec3(-4, 0, 9), new Vec3(0, 0, 0)};
    final List<Vec3> list = List.of(cores);
    final double[] curve = IntStream.range(0, 256).mapToDouble(Math::sqrt).toArray();
    final float[][] pairs = {{1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10}};
    final short[] shorts = {-1, 2, -3, 4};
    final boolean[] flags = {true, false};
    final Kind[] kinds = {Kind.BIRD, Kind.ROCK};
    final Vector3fc wind = new Vector3f(1, 0, -2);

    float step() {
      return step;
    }
  }

  private final float gain;

  LaneSystems() {
    gain = TABLE[2];
  }

  void instanceMethod(Cell c) {
    c.x(c.x() * gain);
  }

  static void countsVotes(Cell c) {
    int[] votes = new int[4];
    for (int rest = c.i(); rest != 0; rest >>>= 2) {
      votes[rest & 3]++;
    }
    c.i(votes[c.j() & 3]);
    c.w(votes[0] & 1, c.w(2) + votes[1]);
  }

  static void namesAnOrdinal(Cell c) {
    c.kind(Kind.values()[(c.i() & 1) + (c.j() & 1)]);
  }

  static void move(Cell c, Field field) {
    c.x(c.x() + c.y() * field.step());
  }

  static void swap(Cell c) {
    float x = c.x();
    byte b = c.b();
    c.x(c.y());
    c.y(x);
    c.b((byte) c.i());
    c.i(b);
  }

  static void branches(Cell c) {
    if (c.x() < 0 || (c.y() >= c.z() && !c.on())) {
      c.z(-c.z());
      if (c.i() > 3) {
        return;
      }
    } else if (c.u() != c.v()) {
      c.on(c.m() < c.n());
    }
    c.y(c.j() == 0 ? 1 : c.y() / 3);
  }

  static void guardedDivision(Cell c) {
    c.i(c.j() != 0 ? c.i() / c.j() : -1);
    if (c.n() > 0) {
      c.m(c.m() % c.n());
    }
    c.j(c.j() / 8 + c.j() % 4 + c.j() / 7);
  }

  static void math(Cell c, Field field) {
    c.x(Math.clamp(c.x(), -field.step, field.step) + Math.fma(c.y(), c.z(), 1f));
    c.y((float) Math.floor(c.y()));
    c.z((float) Math.ceil(c.z()) * (float) Math.sin(field.step));
    c.u(Math.floor(c.u()));
    c.v(Math.signum(c.v()) + Math.toRadians(c.v()));
    c.i(Math.clamp(c.m(), -5, 9) + Math.round(c.w(0)) + Math.floorMod(c.j(), 6));
    c.n(Math.abs(c.n()) + Long.compare(c.m(), 3) + (Float.isNaN(c.w(1)) ? 1 : 0));
  }

  static void floatHelpers(Cell c) {
    c.x(SimdMath.sin(c.x()));
    c.y(SimdMath.cos(c.y()));
    c.z(SimdMath.exp(c.z()));
    c.w(0, SimdMath.log(c.w(0)));
  }

  static void doubleHelpers(Cell c) {
    c.u(SimdMath.sin(c.u()) + SimdMath.cos(c.x() * 1.0));
    c.v(SimdMath.exp(c.v()) + SimdMath.log(c.y() * 1.0));
  }

  static void floatPowersAndAngles(Cell c) {
    c.x(SimdMath.pow(c.x(), c.y()));
    c.y(SimdMath.atan2(c.y(), c.z()));
    c.z(SimdMath.tanh(c.z()));
  }

  static void doublePowersAndAngles(Cell c) {
    c.u(SimdMath.pow(c.u(), c.v()));
    c.v(SimdMath.atan2(c.v(), c.x()) + SimdMath.tanh(c.y() * 1.0));
  }

  static void enums(Cell c, Field field) {
    switch (c.kind()) {
      case ROCK -> c.kind(c.x() > 0 ? Kind.BIRD : field.favourite);
      case FISH -> c.x(0);
      case BIRD -> c.i(c.kind().ordinal());
    }
    c.y(c.kind().speed);
    c.on(c.kind() == Kind.BIRD);
  }

  @SuppressWarnings("EnumComparison")
  static void enumMethods(Cell c, Field field) {
    c.on(c.kind().equals(field.favourite) || Kind.ROCK.equals(c.kind()));
    c.i(c.kind().compareTo(Kind.FISH));
  }

  static void endsOfAList(Cell c, Field field) {
    if (!field.list.isEmpty()) {
      c.x(c.x() * field.list.getFirst().y() + field.list.getLast().x());
    }
  }

  static void jdkCodeWithAssertions(Cell c) {
    c.x(Math.ulp(c.x()));
  }

  static void arrayFields(Cell c) {
    float[] copy = new float[3];
    for (int k = 0; k < 3; k++) {
      copy[k] = c.w(k);
    }
    for (int k = 0; k < copy.length; k++) {
      c.w(k, copy[(k + 1) % 3]);
    }
    c.x(TABLE[c.i() & 3]);
  }

  static void packed(Cell c) {
    c.packed(c.packed() * c.x());
  }

  static void tracking(Cell c) {
    if (c.x() > 0) {
      c.tracked(c.x());
    }
  }

  static void attractors(Cell c, Field field) {
    Vec3 at = new Vec3(c.x(), c.y(), c.z());
    Vec3 pull = Vec3.ZERO;
    for (int k = 0; k < field.count; k++) {
      Vec3 offset = field.cores[k].plus(at.times(-1));
      if (offset.length() < 20) {
        continue;
      }
      pull = pull.plus(offset.times(field.masses[k] / offset.length()));
    }
    c.x(pull.x());
    c.y(pull.y() + pull.z());
  }

  static void nestedLoops(Cell c, Field field) {
    for (Vec3 core : field.list) {
      for (float mass : field.masses) {
        c.x(c.x() * 0.5f + core.x() * mass);
      }
      if (!field.enabled) {
        break;
      }
      c.y(c.y() + c.x());
    }
  }

  static void longConstantLoop(Cell c) {
    float a = c.x();
    float b = c.y();
    int k = 0;
    do {
      float next = a + b * 0.01f;
      a = b;
      b = next;
    } while (++k < 40);
    c.x(a);
  }

  static void shortLoopWithBreak(Cell c) {
    int k = 0;
    for (; k < 6; k++) {
      if (c.x() < k * 10) {
        break;
      }
    }
    c.i(k);
  }

  static void divergentLoop(Cell c) {
    for (int k = 0; k < (c.i() & 63); k++) {
      c.x(c.x() + c.y() * k);
    }
  }

  static void loopWithSeveralExits(Cell c) {
    long n = c.m() & 1023;
    int steps = 0;
    Vec3 path = Vec3.ZERO;
    while (n > 1) {
      if (++steps > 60) {
        c.j(-1);
        break;
      }
      if ((n & 1) == 0) {
        n >>= 1;
        continue;
      }
      path = path.plus(new Vec3(steps, c.x(), 1));
      if (n == 13) {
        c.kind(Kind.BIRD);
        c.y(path.x());
        return;
      }
      n = 3 * n + 1;
    }
    c.i(steps);
    c.n(n);
    c.z(path.y());
  }

  static void divergentLoopsInLoops(Cell c, Field field) {
    for (float mass : field.masses) {
      if (c.on()) {
        for (int row = 0; row < (c.i() & 7); row++) {
          int column = row;
          do {
            c.u(c.u() * 0.5 + mass * column);
            for (Vec3 core : field.list) {
              c.x(c.x() + core.x());
            }
          } while (++column < (c.j() & 15));
          c.s((short) (c.s() + column));
        }
      }
    }
  }

  static void searchesAList(Cell c, Field field) {
    for (Vec3 core : field.list) {
      if (core.x() > c.x()) {
        c.y(core.z());
        break;
      }
    }
  }

  static void walksAnArrayToItsEnd(Cell c, Field field) {
    for (int k = 0; k < Math.min(c.i() & 7, 4); k++) {
      c.x(c.x() + field.masses[k]);
    }
  }

  static void gathers(Cell c, Field field) {
    c.u(c.i() >= 0 && c.i() < 256 ? field.curve[c.i()] : field.curve[c.j() & 255]);
    c.x(field.pairs[c.kind().ordinal()][c.j() & 1] + field.cores[c.i() & 1].length());
    c.y(field.list.get(c.j() & 2).z() + field.shorts[c.i() & 3]);
    c.on(field.flags[c.j() & 1]);
    c.kind(field.kinds[c.i() & 1]);
  }

  static void searchesAnArrayByHalves(Cell c, Field field) {
    int low = 0;
    int high = field.curve.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (field.curve[middle] < c.u()) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    c.i(low);
  }

  static void innerLoopOfTheLastRound(Cell c, Field field) {
    int round = 0;
    float sum;
    do {
      sum = c.x();
      for (int i = 0; i < field.count; i++) {
        sum = sum / 2 + round;
      }
      c.y(c.y() + sum);
    } while (++round < field.count);
    c.x(sum);
  }

  static void guardedResource(Cell c, Field field) {
    if (field.missing != null) {
      c.x(field.missing[7]);
    } else if (c.x() > 0 && field.count > 5) {
      c.x(field.masses[field.count + 9]);
    }
    c.y(1);
  }

  static void joml(Cell c, Field field) {
    Vector3f at = c.get(new Vector3f());
    Vector3f toward = new Vector3f(at).negate().normalize().cross(field.wind);
    if (toward.lengthSquared() > 1) {
      toward.mul(1 / toward.length());
    }
    c.set(at.fma(field.step, toward).rotate(new Quaternionf(0.5f, 0.5f, 0.5f, 0.5f)));
  }

  static void random(Cell c, Dice dice, long entity) {
    if (dice.roll() < 0.5f) {
      c.x(dice.roll());
    }
    c.y(dice.roll() + (float) (entity & 7));
  }

  static void reductions(Cell c, Journal.Total total) {
    total.note(c.x());
    c.x(1);
    if (c.y() > 0) {
      total.note(c.u() * 2);
    }
  }
}
