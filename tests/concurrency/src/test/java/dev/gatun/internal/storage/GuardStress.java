package dev.gatun.internal.storage;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.gatun.error.GatunException;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/**
 * Two threads start a tick of one world. Each reports the count that it reached, or 0 if refused.
 */
@JCStressTest
@Outcome(
    id = {"1, 2", "2, 1"},
    expect = ACCEPTABLE,
    desc = "One after the other.")
@Outcome(
    id = {"1, 0", "0, 1"},
    expect = ACCEPTABLE,
    desc = "One was refused.")
@State
public class GuardStress {
  private final Guard guard = new Guard();
  private int ticks;

  @Actor
  public void first(II_Result result) {
    result.r1 = tick();
  }

  @Actor
  public void second(II_Result result) {
    result.r2 = tick();
  }

  private int tick() {
    try {
      guard.beginTick();
    } catch (GatunException busy) {
      return 0;
    }
    try {
      guard.checkAccess();
      return ++ticks;
    } finally {
      guard.endTick();
    }
  }
}
