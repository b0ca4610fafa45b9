package dev.gatun.bench.edge;

import java.util.Arrays;

/** {@link Cloth} on heap arrays. It takes the edges in the sheet's order. */
final class PlainCloth {
  private final int[] as;
  private final int[] bs;
  private final float[] p;
  private final float[] old;
  private final float[] rest;

  PlainCloth(Sheet sheet) {
    as = sheet.a;
    bs = sheet.b;
    p = new float[4 * sheet.vertices];
    for (int i = 0; i < sheet.vertices; i++) {
      p[4 * i] = sheet.x(i);
      p[4 * i + 2] = sheet.z(i);
      p[4 * i + 3] = sheet.weight(i);
    }
    old = p.clone();
    rest = new float[as.length];
    Arrays.fill(rest, sheet.gap);
  }

  void frame() {
    for (int i = 0; i < Sheet.SUBSTEPS; i++) {
      predict();
      solve();
    }
  }

  double height() {
    double sum = 0;
    for (int i = 1; i < p.length; i += 4) {
      sum += p[i];
    }
    return 4 * sum / p.length;
  }

  private void predict() {
    for (int i = 0; i < p.length; i += 4) {
      float x = p[i];
      float y = p[i + 1];
      float z = p[i + 2];
      p[i] = x + (x - old[i]) * Sheet.DAMPING;
      p[i + 1] = y + (y - old[i + 1]) * Sheet.DAMPING - p[i + 3] * Sheet.FALL;
      p[i + 2] = z + (z - old[i + 2]) * Sheet.DAMPING;
      old[i] = x;
      old[i + 1] = y;
      old[i + 2] = z;
    }
  }

  private void solve() {
    for (int edge = 0; edge < rest.length; edge++) {
      int a = 4 * as[edge];
      int b = 4 * bs[edge];
      float dx = p[b] - p[a];
      float dy = p[b + 1] - p[a + 1];
      float dz = p[b + 2] - p[a + 2];
      float d = (float) Math.sqrt(dx * dx + dy * dy + dz * dz);
      float s = (d - rest[edge]) / (d * (p[a + 3] + p[b + 3]));
      float sa = s * p[a + 3];
      float sb = s * p[b + 3];
      p[a] += sa * dx;
      p[a + 1] += sa * dy;
      p[a + 2] += sa * dz;
      p[b] -= sb * dx;
      p[b + 1] -= sb * dy;
      p[b + 2] -= sb * dz;
    }
  }
}
