package dev.gatun.bench.agents;

import dev.gatun.demo.wolves.WolfRules;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Wolves and sheep on plain arrays. Its random numbers differ, so only statistics agree. */
final class WolfArrays {
  private static final int[] DX = {-1, 0, 1, -1, 1, -1, 0, 1};
  private static final int[] DY = {-1, -1, -1, 0, 0, 1, 1, 1};
  private static final float DEAD = -1;

  final Herd sheep = new Herd();
  final Herd wolves = new Herd();
  private final WolfRules rules;
  private final SplittableRandom random;
  private final int side;
  private final int[] grass;

  /** The sheep of each cell as a list. They are in shuffled order, so the first is a fair pick. */
  private final int[] firstSheep;

  private int[] nextSheep = {};

  WolfArrays(WolfRules rules, long seed) {
    this.rules = rules;
    this.random = new SplittableRandom(seed);
    this.side = rules.side();
    this.grass = new int[side * side];
    this.firstSheep = new int[side * side];
    for (int i = 0; i < rules.sheep(); i++) {
      sheep.add(random.nextInt(side), random.nextInt(side), 1 + random.nextInt(10));
    }
    for (int i = 0; i < rules.wolves(); i++) {
      wolves.add(random.nextInt(side), random.nextInt(side), 1 + random.nextInt(26));
    }
    Arrays.setAll(grass, _ -> random.nextBoolean() ? 0 : 1 + random.nextInt(rules.regrowth()));
  }

  void step() {
    graze();
    listSheep();
    hunt();
    sheep.bury();
    wolves.bury();
    for (int cell = 0; cell < grass.length; cell++) {
      grass[cell] = Math.max(0, grass[cell] - 1);
    }
  }

  private void graze() {
    sheep.shuffle(random);
    for (int i = 0, count = sheep.count; i < count; i++) {
      int cell = walk(sheep, i);
      boolean eats = grass[cell] == 0;
      grass[cell] = eats ? rules.regrowth() : grass[cell];
      float energy = sheep.energy[i] + (eats ? 4 : -1);
      if (energy < 1) {
        energy = DEAD;
      } else if (random.nextDouble() < rules.sheepBirth()) {
        energy /= 2;
        sheep.add(sheep.x[i], sheep.y[i], energy);
      }
      sheep.energy[i] = energy;
    }
  }

  private void listSheep() {
    sheep.bury();
    Arrays.fill(firstSheep, -1);
    if (nextSheep.length < sheep.count) {
      nextSheep = new int[sheep.x.length];
    }
    for (int i = 0; i < sheep.count; i++) {
      int cell = sheep.y[i] * side + sheep.x[i];
      nextSheep[i] = firstSheep[cell];
      firstSheep[cell] = i;
    }
  }

  private void hunt() {
    wolves.shuffle(random);
    for (int i = 0, count = wolves.count; i < count; i++) {
      int cell = walk(wolves, i);
      float energy = wolves.energy[i] - 1;
      int prey = firstSheep[cell];
      if (prey >= 0) {
        firstSheep[cell] = nextSheep[prey];
        sheep.energy[prey] = DEAD;
        energy += 13;
      }
      if (energy >= 0 && random.nextDouble() < rules.wolfBirth()) {
        energy /= 2;
        wolves.add(wolves.x[i], wolves.y[i], energy);
      }
      wolves.energy[i] = energy;
    }
  }

  private int walk(Herd herd, int animal) {
    int way = random.nextInt(8);
    int x = wrap(herd.x[animal] + DX[way]);
    int y = wrap(herd.y[animal] + DY[way]);
    herd.x[animal] = x;
    herd.y[animal] = y;
    return y * side + x;
  }

  private int wrap(int coordinate) {
    return coordinate < 0 ? side - 1 : coordinate == side ? 0 : coordinate;
  }

  static final class Herd {
    int[] x = new int[1024];
    int[] y = new int[1024];
    float[] energy = new float[1024];
    int count;

    void add(int atX, int atY, float withEnergy) {
      if (count == x.length) {
        x = Arrays.copyOf(x, 2 * count);
        y = Arrays.copyOf(y, 2 * count);
        energy = Arrays.copyOf(energy, 2 * count);
      }
      put(count++, atX, atY, withEnergy);
    }

    void shuffle(SplittableRandom random) {
      for (int i = count - 1; i > 0; i--) {
        int other = (int) (((random.nextLong() >>> 32) * (i + 1)) >>> 32);
        int oldX = x[i];
        int oldY = y[i];
        float oldEnergy = energy[i];
        put(i, x[other], y[other], energy[other]);
        put(other, oldX, oldY, oldEnergy);
      }
    }

    /** Closes the gaps of the dead, with no branch. */
    void bury() {
      int kept = 0;
      for (int i = 0; i < count; i++) {
        float left = energy[i];
        put(kept, x[i], y[i], left);
        kept += ~Float.floatToRawIntBits(left) >>> 31;
      }
      count = kept;
    }

    private void put(int animal, int atX, int atY, float withEnergy) {
      x[animal] = atX;
      y[animal] = atY;
      energy[animal] = withEnergy;
    }
  }
}
