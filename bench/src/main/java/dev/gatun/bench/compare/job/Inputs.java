package dev.gatun.bench.compare.job;

import dev.gatun.bench.motion.Particle;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/** What the jobs start from. */
public final class Inputs {
  public static final int TABLES = 26;
  public static final int INVERSIONS = 100;

  /** The numbers that the five components of the schedule job start with. */
  public static final float A = 1, B = 2, C = 3, D = 4, E = 5;

  private Inputs() {}

  /** Returns the position and velocity of each entity of the motion jobs, six numbers each. */
  public static float[] particles(int entities) {
    return FloatList.ofParticles(entities, Particle::start);
  }

  /** Returns each index once, in an order that is the same in every call. */
  public static int[] shuffled(int entities) {
    int[] order = IntStream.range(0, entities).toArray();
    SplittableRandom random = new SplittableRandom(1);
    for (int i = entities - 1; i > 0; i--) {
      int other = random.nextInt(i + 1);
      int moved = order[other];
      order[other] = order[i];
      order[i] = moved;
    }
    return order;
  }

  /**
   * Inverts a matrix again and again by the general rule. It turns the vector before the last time,
   * since an even number of inversions leaves no trace.
   */
  public static Vector3f invertAndTurn(Matrix4f matrix, Vector3f vector) {
    for (int i = 1; i < INVERSIONS; i++) {
      matrix.assume(0).invert();
    }
    matrix.transformDirection(vector);
    matrix.assume(0).invert();
    return vector;
  }

  /** Returns the sum of a matrix's diagonal. */
  public static float trace(Matrix4f m) {
    return m.m00() + m.m11() + m.m22() + m.m33();
  }

  /** Returns the matrix that the heavy job inverts. */
  public static Matrix4f rotation() {
    return new Matrix4f().rotationZ(1.2f);
  }
}
