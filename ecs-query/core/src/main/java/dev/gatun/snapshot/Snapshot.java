package dev.gatun.snapshot;

import dev.gatun.error.GatunException;
import dev.gatun.internal.schedule.SavedSchedule;
import dev.gatun.internal.snapshot.WorldCopy;
import dev.gatun.memory.block.OwnedArena;
import dev.gatun.schedule.Schedule;
import dev.gatun.state.Stateful;
import dev.gatun.world.World;
import java.util.function.Consumer;

/**
 * All that decides a world's future, copied to native memory that {@link #close} frees. It outlives
 * its world. One thread uses it at a time, between ticks.
 *
 * <p>Reuse a snapshot: with the last two worlds that it met, it copies only the columns that
 * differ, and allocates nothing unless a world has grown or holds mutable objects.
 *
 * {@snippet :
 * try (Snapshot before = Snapshot.of(world)) {
 *   world.despawn(hero);
 *   before.restore(world); // the hero is back, with the same id
 * }
 * }
 */
public final class Snapshot implements AutoCloseable {
  private final WorldCopy copy = new WorldCopy();

  private Snapshot() {}

  /** Returns a new snapshot of a world, or fails as {@link #capture(World)} does. */
  public static Snapshot of(World world) {
    return create(snapshot -> snapshot.capture(world));
  }

  /**
   * Returns a new snapshot of a schedule and its world, or fails as {@link #capture(World)} does.
   */
  public static Snapshot of(Schedule schedule) {
    return create(snapshot -> snapshot.capture(schedule));
  }

  /**
   * Replaces the contents with the world's present state. It ends the views that write.
   *
   * @throws GatunException if the world is in a tick, in a loop that writes or is this thread's, or
   *     has commands that wait; or if an object cannot be saved, in which case the snapshot holds
   *     nothing until it is reused
   */
  public void capture(World world) {
    copy.capture(world.core(), null);
  }

  /**
   * Captures a schedule's world, and what the schedule remembers: each system's place in changes
   * and events, its enabled flag and its {@link Stateful} object, the states, and the fixed step.
   */
  public void capture(Schedule schedule) {
    SavedSchedule state = schedule.ticker().saved();
    copy.capture(state.core(), state);
  }

  /**
   * Puts this or another world into the captured state, and drops its waiting commands. This is a
   * structural change that waits for leases and fires no observers. Change filters go back to what
   * they had yet to see at the capture, and see the values that were rolled back as changed.
   *
   * @throws GatunException if the world is in a tick or an iteration, passes its budget, or defines
   *     a type differently; it is then as it was
   */
  public void restore(World world) {
    copy.restore(world.core(), null);
  }

  /**
   * Restores a schedule's world, and what the captured schedule remembered of the systems that have
   * the same names. Later ticks then do exactly what those after the capture did, so to those
   * systems nothing was rolled back.
   *
   * @throws GatunException as {@link #restore(World)} does, or if no schedule was captured
   */
  public void restore(Schedule schedule) {
    SavedSchedule state = schedule.ticker().saved();
    copy.restore(state.core(), state);
  }

  /** Returns the native memory that the snapshot holds. No world's budget counts it. */
  public long bytesHeld() {
    return copy.bytesHeld();
  }

  /** Frees the memory. Any later use throws. Closing again does nothing. */
  @Override
  public void close() {
    copy.close();
  }

  private static Snapshot create(Consumer<Snapshot> capture) {
    OwnedArena.reclaimIfDue();
    Snapshot snapshot = new Snapshot();
    try {
      capture.accept(snapshot);
    } catch (RuntimeException | Error e) {
      snapshot.close();
      throw e;
    }
    return snapshot;
  }
}
