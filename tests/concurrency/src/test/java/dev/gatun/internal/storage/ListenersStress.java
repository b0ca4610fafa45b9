package dev.gatun.internal.storage;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** One reader makes the first query of removals, which adds a listener, as another ends a loop. */
@JCStressTest
@Outcome(id = "0", expect = ACCEPTABLE, desc = "The loop ended first.")
@Outcome(id = "1", expect = ACCEPTABLE, desc = "The listener came first.")
@State
public class ListenersStress implements StructureListener {
  private final Listeners listeners = new Listeners();
  private int completed;

  @Actor
  public void addListener() {
    listeners.add(this);
  }

  @Actor
  public void endLoop(I_Result result) {
    listeners.runDeferred();
    result.r1 = completed;
  }

  @Override
  public void complete() {
    completed++;
  }
}
