package dev.gatun.bench.interaction.contact;

import dev.gatun.bench.motion.WarmUp;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The time for each contact of 100,000 bodies, where all contacts are new in each tick. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 600, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 8, time = 300, timeUnit = TimeUnit.MILLISECONDS)
public class ContactBenchmark {
  private static final int BODIES = 100_000;
  private static final int CONTACTS = 2 * BODIES;

  /** Replaces the contacts before each measured tick. */
  @State(Scope.Thread)
  @SuppressWarnings("NullAway.Init") // JMH fills the parameters and calls start.
  public abstract static class Bodies {
    @Param({"true", "false"})
    public boolean near;

    Contacts contacts;

    abstract Contacts create();

    @Setup
    public void start() {
      contacts = create();
      WarmUp.await(contacts.schedule);
    }

    @Setup(Level.Invocation)
    public void replace() {
      contacts.replace();
    }

    @TearDown
    public void stop() {
      contacts.close();
    }
  }

  /** With views at both ends. */
  public static class WithEdges extends Bodies {
    @Param({"1", "2"})
    public int threads;

    @Override
    Contacts create() {
      return new Contacts(BODIES, CONTACTS, near, false, threads);
    }
  }

  /** With mutable lookups, which no second thread can help. */
  public static class WithLookups extends Bodies {
    @Override
    Contacts create() {
      return new Contacts(BODIES, CONTACTS, near, true, 1);
    }
  }

  @Benchmark
  @OperationsPerInvocation(CONTACTS)
  public void edges(WithEdges state) {
    state.contacts.solve();
  }

  @Benchmark
  @OperationsPerInvocation(CONTACTS)
  public void lookups(WithLookups state) {
    state.contacts.solve();
  }
}
