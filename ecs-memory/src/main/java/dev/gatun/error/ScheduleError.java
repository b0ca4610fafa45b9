package dev.gatun.error;

/** Failures of building and running a schedule. */
public enum ScheduleError implements ErrorCode {
  /** A system, its condition or one of its commands threw. That is the cause. */
  SYSTEM_FAILED(401),
  /** The thread that called {@code tick} was interrupted. */
  INTERRUPTED(402),
  /** Orderings contradict each other or the phases. */
  ORDER_CYCLE(403),
  /** No system, set or phase has the name. */
  UNKNOWN_SYSTEM(404),
  /** A system's parameters or settings cannot work. */
  BAD_SYSTEM(405),
  /** An entity lacks a component that a system expects. */
  UNMET_EXPECTATION(406),
  /** The schedule was changed during its own tick. */
  SCHEDULE_BUSY(407),
  /** The schedule is closed. */
  SCHEDULE_CLOSED(408),
  /** A count, a duration or a name is out of range. */
  BAD_SETTING(409),
  /** A trace file could not be written. */
  TRACE_FAILED(410);

  private final int number;

  ScheduleError(int number) {
    this.number = number;
  }

  @Override
  public int number() {
    return number;
  }
}
