package dev.gatun.demo.arena;

import dev.gatun.schedule.Schedule;
import dev.gatun.snapshot.Snapshot;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The last few seconds, as a ring of snapshots. Each is reused, and so copies only what has changed
 * since its last turn: the monsters, but not the scenery.
 */
final class Rewind implements AutoCloseable {
  static final int TICKS_APART = 4;
  static final int MOST_SNAPSHOTS = 64;

  /** Time goes back twice as fast as it passed. */
  private static final int TICKS_SHOWN = TICKS_APART / 2;

  /** A larger world gets a shorter past. */
  private static final long MOST_BYTES = 256L << 20;

  private final Schedule schedule;
  private final Deque<Snapshot> past = new ArrayDeque<>();
  private final Deque<Snapshot> spare = new ArrayDeque<>();
  private final long capacity;
  private int sinceCapture;
  private int sinceRestore;

  /** Starts with the present as the oldest moment. */
  Rewind(Schedule schedule) {
    this.schedule = schedule;
    past.add(Snapshot.of(schedule));
    capacity = Math.clamp(MOST_BYTES / past.getFirst().bytesHeld(), 2, MOST_SNAPSHOTS);
  }

  /** Call it after each tick. */
  void record() {
    sinceRestore = 0;
    if (++sinceCapture < TICKS_APART) {
      return;
    }
    sinceCapture = 0;
    Snapshot reused = past.size() == capacity ? past.removeFirst() : spare.poll();
    if (reused == null) {
      past.addLast(Snapshot.of(schedule));
    } else {
      past.addLast(reused);
      reused.capture(schedule);
    }
  }

  /** Call it in place of a tick. It stops at the oldest moment. Grids must then be rebuilt. */
  void stepBack() {
    if (sinceRestore++ % TICKS_SHOWN != 0) {
      return;
    }
    if (sinceCapture == 0 && past.size() > 1) {
      spare.push(past.removeLast());
    }
    sinceCapture = 0;
    past.getLast().restore(schedule);
  }

  /** Returns how full the ring is, from 0 to 1. */
  float left() {
    return (past.size() - 1f) / (capacity - 1);
  }

  @Override
  public void close() {
    past.forEach(Snapshot::close);
    spare.forEach(Snapshot::close);
  }
}
