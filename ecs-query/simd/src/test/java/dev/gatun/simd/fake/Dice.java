package dev.gatun.simd.fake;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

/** Stands in for the per-entity random source. */
public final class Dice {
  private final Chunk chunk;
  private final long key;

  Dice(Chunk chunk, long key) {
    this.chunk = chunk;
    this.key = key;
  }

  public float roll() {
    long bits = (key ^ entity()) * 0x9e3779b97f4a7c15L + nextDraw() * 0xd1b54a32d192ed03L;
    return (int) (((bits ^ (bits >>> 29)) * 0xbf58476d1ce4e5b9L) >>> 40) * 0x1p-24f;
  }

  private long entity() {
    return chunk.memory.get(JAVA_LONG, chunk.at("entity"));
  }

  private int nextDraw() {
    return chunk.draws++;
  }
}
