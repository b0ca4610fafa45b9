package dev.gatun.internal.schedule;

import dev.gatun.error.ScheduleError;
import dev.gatun.system.Time;

/**
 * Turns the seconds of ticks into steps. Its public fields are all that a schedule saves of time.
 */
public final class Clock {
  /** Lets 0.05 seconds count as three steps of a sixtieth, whichever way they were rounded. */
  private static final double TOLERANCE = 1e-9;

  public double scale = 1;
  public boolean paused;

  /** The seconds that no fixed step has simulated yet. */
  public double remainder;

  public long fixedTicks;
  public double fixedElapsed;
  public long droppedSteps;

  private final double step;
  private final int maxSteps;
  private final int substeps;
  private long dueSubsteps;

  public Clock(double step, int maxSteps, int substeps) {
    this.step = step;
    this.maxSteps = maxSteps;
    this.substeps = substeps;
  }

  /** Returns the time of the next tick, and makes its fixed steps due. */
  Time advance(Time last, double seconds) {
    double delta = paused ? 0 : seconds * scale;
    if (!(seconds >= 0) || !Double.isFinite(seconds * scale)) {
      throw ScheduleError.BAD_SETTING.exception(
          "A tick of %s seconds is impossible. Give a finite time of zero or more."
              .formatted(seconds));
    }
    // Steps that a failed tick left wait while time stands still.
    double whole = delta == 0 ? 0 : Math.floor((remainder + delta) / step + TOLERANCE);
    double most = step * (1 - 2 * TOLERANCE);
    remainder = delta == 0 ? remainder : Math.clamp(remainder + delta - whole * step, 0, most);
    long steps = (long) Math.min(whole, maxSteps);
    droppedSteps = (long) (droppedSteps + (whole - steps));
    dueSubsteps = steps * substeps;
    return new Time(
        last.tick() + 1,
        last.elapsed() + delta,
        (float) delta,
        delta,
        (float) (Math.min(remainder, most) / step));
  }

  /** Moves on by one fixed substep, if one is due. */
  boolean nextSubstep() {
    if (dueSubsteps == 0) {
      return false;
    }
    dueSubsteps--;
    fixedTicks++;
    fixedElapsed += step / substeps;
    return true;
  }

  /** Leaves the substeps that a failed tick did not start to the next tick. */
  void endTick() {
    remainder += (double) dueSubsteps * step / substeps;
    dueSubsteps = 0;
  }

  Time fixedTime() {
    return new Time(fixedTicks, fixedElapsed, (float) (step / substeps), step / substeps, 0);
  }
}
