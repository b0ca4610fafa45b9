package dev.gatun.internal.schedule.run;

import dev.gatun.error.WorldError;
import dev.gatun.internal.value.Permit;

/** A system's right to use the world, which holds while it runs. */
final class RunPermit implements Permit {
  private final String system;
  private boolean running;
  private long stamp;
  private long epoch;

  RunPermit(String system) {
    this.system = system;
  }

  void begin(long runStamp) {
    stamp = runStamp;
    running = true;
  }

  void end() {
    running = false;
    epoch++;
  }

  @Override
  public void check() {
    if (!running) {
      throw WorldError.STALE_VIEW.exception(
          "A parameter of the system %s was used outside its run. Use it only during the call that gets it."
              .formatted(system));
    }
  }

  @Override
  public long stamp() {
    return stamp;
  }

  @Override
  public long epoch() {
    return epoch;
  }
}
