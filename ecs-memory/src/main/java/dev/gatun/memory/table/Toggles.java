package dev.gatun.memory.table;

import dev.gatun.memory.Entities;
import java.util.Arrays;

/**
 * The entities that gained or lost one component since {@link #clear}, each listed once. Change
 * filters learn from it which entities began or ceased to match. It records nothing until it is
 * {@linkplain #start started}, and then at most one entry for each slot.
 */
public final class Toggles {
  private static final long LISTED = 1;
  private static final long FLIPPED = 2;
  private static final int SLOTS_PER_WORD = Long.SIZE / 2;
  private static final long[] NONE = {};

  /** Two bits for each slot. */
  private long[] bits = NONE;

  private long[] entities = NONE;
  private int size;
  private boolean started;
  private Runnable onFirst = () -> {};

  /** Starts to record. {@code onFirst} runs whenever the list ceases to be empty. */
  public void start(Runnable onFirst) {
    this.onFirst = onFirst;
    started = true;
  }

  public boolean isStarted() {
    return started;
  }

  /** Notes that the entity has gained or lost the component. */
  public void flip(long entity) {
    if (started) {
      record(entity);
    }
  }

  public int size() {
    return size;
  }

  /** Returns a listed entity, which may have died. */
  public long entity(int place) {
    return entities[place];
  }

  /** Returns whether the entity has the component and had not, or the other way round. */
  public boolean isFlipped(long entity) {
    int slot = Entities.index(entity);
    int word = slot / SLOTS_PER_WORD;
    return word < bits.length && (bits[word] & (FLIPPED << (2 * slot))) != 0;
  }

  public void clear() {
    while (size > 0) {
      bits[Entities.index(entities[--size]) / SLOTS_PER_WORD] = 0;
    }
  }

  private void record(long entity) {
    int slot = Entities.index(entity);
    int word = slot / SLOTS_PER_WORD;
    if (word >= bits.length) {
      bits = Arrays.copyOf(bits, Math.max(word + 1, 2 * bits.length));
    }
    if ((bits[word] & (LISTED << (2 * slot))) == 0) {
      if (size == entities.length) {
        entities = Arrays.copyOf(entities, Math.max(16, 2 * size));
      }
      entities[size++] = entity;
      bits[word] |= LISTED << (2 * slot);
      if (size == 1) {
        onFirst.run();
      }
    }
    bits[word] ^= FLIPPED << (2 * slot);
  }
}
