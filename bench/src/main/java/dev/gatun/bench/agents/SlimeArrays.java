package dev.gatun.bench.agents;

import dev.gatun.demo.slime.Slime;
import dev.gatun.demo.slime.SlimeRules;
import dev.gatun.math.SimdMath;
import java.util.SplittableRandom;

/**
 * The slime mould on plain arrays, with the same polynomial sines. It goes in short loops over a
 * block of agents, so that a mispredicted turn does not hold up the next agents' cache misses.
 */
final class SlimeArrays {
  private static final float TAU = (float) Math.TAU;
  private static final int BLOCK = 512;

  final StencilArrays trail;
  private final SlimeRules rules;
  private final SplittableRandom random;
  private final int side;
  private float[] x;
  private float[] y;
  private float[] heading;

  /** The heading's direction, kept so that a step needs one sine and one cosine. */
  private float[] dx;

  private float[] dy;
  private long steps;
  private final float[] ahead = new float[BLOCK];
  private final float[] left = new float[BLOCK];
  private final float[] right = new float[BLOCK];

  SlimeArrays(SlimeRules rules, long seed) {
    this.rules = rules;
    this.random = new SplittableRandom(seed);
    this.side = rules.side();
    this.trail =
        new StencilArrays(new float[side * side], side, 0.2f * (1 - rules.decay()), 1e-20f);
    this.x = new float[rules.agents()];
    this.y = new float[x.length];
    this.heading = new float[x.length];
    this.dx = new float[x.length];
    this.dy = new float[x.length];
    for (int i = 0; i < x.length; i++) {
      x[i] = random.nextFloat(side);
      y[i] = random.nextFloat(side);
      face(i, random.nextFloat(TAU));
    }
  }

  void step() {
    if (steps++ % Slime.SORT_EVERY == 0) {
      sort();
    }
    for (int first = 0; first < x.length; first += BLOCK) {
      int count = Math.min(BLOCK, x.length - first);
      sense(first, count);
      turn(first, count);
    }
    float[] cells = trail.cells;
    for (int i = 0; i < x.length; i++) {
      cells[cell(x[i], y[i])] += 1;
    }
    trail.step();
  }

  /** A counting sort by the trail's rows. */
  private void sort() {
    int[] next = new int[side + 2];
    for (float at : y) {
      next[(int) at + 1]++;
    }
    for (int row = 0; row < side; row++) {
      next[row + 1] += next[row];
    }
    int[] order = new int[y.length];
    for (int i = 0; i < y.length; i++) {
      order[next[(int) y[i]]++] = i;
    }
    x = inOrder(x, order);
    y = inOrder(y, order);
    heading = inOrder(heading, order);
    dx = inOrder(dx, order);
    dy = inOrder(dy, order);
  }

  private static float[] inOrder(float[] values, int[] order) {
    float[] sorted = new float[values.length];
    for (int i = 0; i < sorted.length; i++) {
      sorted[i] = values[order[i]];
    }
    return sorted;
  }

  /** Moves the agents, and then lets them sense. */
  private void sense(int first, int count) {
    float[] cells = trail.cells;
    float reach = rules.reach();
    float cos = reach * SimdMath.cos(rules.angle());
    float sin = reach * SimdMath.sin(rules.angle());
    for (int row = 0, i = first; row < count; row++, i++) {
      float u = dx[i];
      float v = dy[i];
      x[i] = wrap(x[i] + u, (float) side);
      y[i] = wrap(y[i] + v, (float) side);
      ahead[row] = cells[cell(x[i] + reach * u, y[i] + reach * v)];
      left[row] = cells[cell(x[i] + cos * u - sin * v, y[i] + cos * v + sin * u)];
      right[row] = cells[cell(x[i] + cos * u + sin * v, y[i] + cos * v - sin * u)];
    }
  }

  private void turn(int first, int count) {
    for (int row = 0, i = first; row < count; row++, i++) {
      if (ahead[row] < Math.max(left[row], right[row])) {
        float turn = Math.copySign(rules.turn() * random.nextFloat(), left[row] - right[row]);
        face(i, wrap(heading[i] + turn, TAU));
      }
    }
  }

  private void face(int agent, float angle) {
    heading[agent] = angle;
    dx[agent] = SimdMath.cos(angle);
    dy[agent] = SimdMath.sin(angle);
  }

  /** For a point that is less than a side outside. The side is a power of two. */
  private int cell(float atX, float atY) {
    int mask = side - 1;
    return ((int) (atY + (float) side) & mask) * side + ((int) (atX + (float) side) & mask);
  }

  private static float wrap(float value, float period) {
    return value < 0 ? value + period : value >= period ? value - period : value;
  }
}
