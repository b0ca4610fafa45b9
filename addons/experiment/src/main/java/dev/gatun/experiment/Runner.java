package dev.gatun.experiment;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Performs runs somewhere, such as on a cluster, for a sweep that writes its files here. */
@FunctionalInterface
public interface Runner {
  /** Performs each run, in any order, and returns once all have finished. */
  void run(Simulator simulator, List<Run> runs, Results results)
      throws IOException, InterruptedException;

  /** Takes what runs write, from any number of threads. */
  @FunctionalInterface
  interface Results {
    /** Starts an attempt at a run. One that is not finished leaves no trace. */
    Attempt start(Run run);
  }

  /** One attempt at a run, for one thread. */
  interface Attempt {
    /** Returns the stream for {@link Simulator#simulate}, which needs no buffer and no closing. */
    OutputStream samples();

    /** Keeps the run, with what {@link Simulator#simulate} returned. */
    void finish(@Nullable Failure failure) throws IOException;
  }

  /** A service by which a program reaches a kind of cluster that it was not compiled against. */
  interface Provider {
    /** Returns a runner that connects to this address when it has work, and leaves it after. */
    Runner at(String address);
  }
}
