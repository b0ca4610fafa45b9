package dev.gatun.internal.snapshot;

import dev.gatun.error.StateError;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.world.WorldCore;

/** What every capture, save, restore and load does before and after its own work. */
public final class Settling {
  private Settling() {}

  /** Refuses a world whose future depends on work in progress. */
  public static void beforeCapture(WorldCore core) {
    core.store().guard().checkSettled();
    checkNoTick(core.store());
    if (core.commands().position() > 0) {
      throw StateError.UNSETTLED_WORLD.exception(
          "The world has commands that wait, which would be lost. Call world.flush() first.");
    }
    // A write through a view from before the capture would raise no version.
    core.store().endWrites();
  }

  public static void checkBetweenTicks(EntityStore store) {
    store.guard().checkStructural();
    checkNoTick(store);
  }

  /** Ends what belonged to the abandoned future, and sets the clock and the seed. */
  public static void afterTables(WorldCore core, long clock, long seed) {
    core.commands().clear();
    core.store().restoreClock(clock);
    core.seed(seed);
  }

  private static void checkNoTick(EntityStore store) {
    if (store.guard().isTicking()) {
      throw StateError.UNSETTLED_WORLD.exception(
          "The world is in a tick, so its state is half changed. Save and restore between ticks.");
    }
  }
}
