package dev.gatun.simd.fake;

import java.util.List;

/** Records calls with their rows. It stands in for a command buffer. */
public class Journal {
  private final Chunk chunk;
  private final List<String> entries;

  Journal(Chunk chunk, List<String> entries) {
    this.chunk = chunk;
    this.entries = entries;
  }

  public void note(double value) {
    entries.add(chunk.row + ": " + value);
  }

  /** Stands in for a reduction, whose calls may be put off. */
  public static final class Total extends Journal {
    Total(Chunk chunk, List<String> entries) {
      super(chunk, entries);
    }
  }
}
