package dev.gatun.bench.agents;

import dev.gatun.demo.schelling.SchellingRules;
import java.util.SplittableRandom;

/** Schelling's model on a grid of bytes with a margin, and a list of its empty cells. */
final class SchellingArrays {
  private final SchellingRules rules;
  private final SplittableRandom random;
  private final int pitch;

  /** Zero for an empty cell, and otherwise a bit for the group. */
  private final byte[] grid;

  /** The cells of the agents, and then the empty ones. */
  private final int[] cells;

  int unhappy;

  SchellingArrays(SchellingRules rules, long seed) {
    int side = rules.side();
    this.rules = rules;
    this.random = new SplittableRandom(seed);
    this.pitch = side + 2 * rules.radius();
    this.grid = new byte[pitch * pitch];
    this.cells = new int[side * side];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = (i / side + rules.radius()) * pitch + i % side + rules.radius();
    }
    shuffle(cells.length);
    for (int agent = 0; agent < rules.agents(); agent++) {
      grid[cells[agent]] = (byte) (1 + agent % 2);
    }
  }

  void step() {
    int agents = rules.agents();
    shuffle(agents);
    unhappy = 0;
    for (int agent = 0; agent < agents; agent++) {
      int cell = cells[agent];
      if (countLike(cell) < rules.needs()) {
        unhappy++;
        if (agents < cells.length) {
          int empty = agents + below(cells.length - agents);
          cells[agent] = cells[empty];
          cells[empty] = cell;
          grid[cells[agent]] = grid[cell];
          grid[cell] = 0;
        }
      }
    }
  }

  private int countLike(int cell) {
    int group = grid[cell];
    int radius = rules.radius();
    int sum = 0;
    for (int dy = -radius; dy <= radius; dy++) {
      int at = cell + dy * pitch;
      if (radius == 2) {
        // The JIT is slow with so short a loop of unknown length.
        sum += (grid[at - 2] & group) + (grid[at - 1] & group) + (grid[at] & group);
        sum += (grid[at + 1] & group) + (grid[at + 2] & group);
      } else {
        for (int dx = -radius; dx <= radius; dx++) {
          sum += grid[at + dx] & group;
        }
      }
    }
    return (sum >> (group - 1)) - 1;
  }

  private void shuffle(int count) {
    for (int i = count - 1; i > 0; i--) {
      int other = below(i + 1);
      int cell = cells[i];
      cells[i] = cells[other];
      cells[other] = cell;
    }
  }

  private int below(int bound) {
    return (int) (((random.nextLong() >>> 32) * bound) >>> 32);
  }
}
