package dev.gatun.internal.schedule.edge;

import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Numbers the rows of some chunks consecutively, so that one {@code int} says where a row is. */
final class RowNumbers {
  /** Chunks start at multiples of 64 rows, so that no cache line of a copy holds two of them. */
  private static final int STEP_BITS = 6;

  private final List<TableChunk> chunks = new ArrayList<>();
  private int[] firsts = new int[16];
  private MemorySegment[] memories = new MemorySegment[16];
  private int[] chunkByStep = {};

  void clear() {
    chunks.clear();
  }

  /** Adds a chunk, and returns its place. Its spare rows count, so that spawns move no number. */
  int add(TableChunk chunk) {
    int place = chunks.size();
    int from = firsts[place] >>> STEP_BITS;
    int to = from + Math.ceilDiv(chunk.capacity(), 1 << STEP_BITS);
    if (place + 1 == firsts.length) {
      firsts = Arrays.copyOf(firsts, 2 * firsts.length);
      memories = Arrays.copyOf(memories, firsts.length);
    }
    if (to > chunkByStep.length) {
      chunkByStep = Arrays.copyOf(chunkByStep, 2 * to);
    }
    firsts[place + 1] = Math.multiplyExact(to, 1 << STEP_BITS);
    Arrays.fill(chunkByStep, from, to, place);
    chunks.add(chunk);
    memories[place] = chunk.memory();
    return place;
  }

  int chunkCount() {
    return chunks.size();
  }

  TableChunk chunk(int place) {
    return chunks.get(place);
  }

  MemorySegment memory(int place) {
    return memories[place];
  }

  /** Returns the number of a chunk's first row. */
  int first(int place) {
    return firsts[place];
  }

  /** Returns the place of the chunk that holds a row. */
  int placeOf(int number) {
    return chunkByStep[number >>> STEP_BITS];
  }

  /** Returns how far from {@code from} on the numbers of an array stay in one chunk. */
  int endOfRun(int[] numbers, int from, int to) {
    int place = placeOf(numbers[from]);
    int first = firsts[place];
    int last = firsts[place + 1] - 1;
    int outside = 0;
    // Most runs go to the end, and a loop without an exit is vectorized.
    for (int i = from; i < to; i++) {
      outside |= (numbers[i] - first) | (last - numbers[i]);
    }
    int end = outside < 0 ? from : to;
    while (end < to && numbers[end] >= first && numbers[end] <= last) {
      end++;
    }
    return end;
  }

  long entity(int number) {
    int place = placeOf(number);
    return chunks.get(place).entity(number - firsts[place]);
  }

  /** Returns a bound on all numbers. */
  int limit() {
    return firsts[chunks.size()];
  }
}
