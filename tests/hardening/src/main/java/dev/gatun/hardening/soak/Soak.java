package dev.gatun.hardening.soak;

import dev.gatun.render.Renderer;
import dev.gatun.render.Transfer;
import dev.gatun.snapshot.Snapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.management.JMException;

/** Runs one world for long, then many worlds briefly, and throws if the process keeps growing. */
public final class Soak {
  private static final int ROUNDS = 10;
  private static final int POPULATION = 1_000;
  private static final int TICKS_A_FRAME = 10;

  private final Consumer<String> out;

  Soak(Consumer<String> out) {
    this.out = out;
  }

  /** Takes the number of ticks. It opens a tenth as many worlds. */
  public static void main(String[] arguments) throws JMException, IOException {
    if (arguments.length > 1
        || (arguments.length == 1 && !arguments[0].matches("[1-9][0-9]{3,8}"))) {
      System.err.println("gatun: usage: ./gatun soak [TICKS], with 1000 ticks or more");
      System.exit(2);
    }
    int ticks = arguments.length == 0 ? 100_000 : Integer.parseInt(arguments[0]);
    Soak soak = new Soak(IO::println);
    soak.oneWorld(ticks);
    soak.manyWorlds(ticks / 10);
    IO.println("All stayed flat.");
  }

  /** Draws in six of the ten rounds: three that import, and three that copy. */
  void oneWorld(int ticks) throws JMException, IOException {
    out.accept("%-16s%s".formatted("", Gauges.TITLES));
    int each = ticks / ROUNDS;
    try (Churn churn = Churn.of(POPULATION)) {
      List<Gauges> between = new ArrayList<>();
      round(each, churn::tick, "alone");
      for (Transfer transfer : List.of(Transfer.IMPORT, Transfer.COPY)) {
        drawn(churn, each, transfer);
        between.add(round(each, churn::tick, "alone"));
      }
      round(each, churn::tick, "alone").checkFlatSince(between.getFirst());
    }
  }

  void manyWorlds(int worlds) throws JMException, IOException {
    List<Gauges> readings = new ArrayList<>();
    int rounds = Math.clamp(worlds / 100, 2, ROUNDS);
    for (int round = 1; round <= rounds; round++) {
      for (int i = 0; i < worlds / rounds; i++) {
        try (Churn churn = Churn.of(POPULATION / 10);
            Snapshot start = Snapshot.of(churn.schedule())) {
          churn.tick();
          churn.tick();
          start.restore(churn.schedule());
        }
      }
      readings.add(report(worlds / rounds * round + " worlds"));
    }
    readings.getLast().checkFlatSince(readings.getFirst());
  }

  private void drawn(Churn churn, int ticks, Transfer transfer) throws JMException, IOException {
    Renderer renderer =
        Renderer.builder(churn.world()).size(64, 64).transfer(transfer).validate(true).build();
    try (renderer) {
      int[] count = {0};
      Runnable step =
          () -> {
            if (count[0]++ % TICKS_A_FRAME == 0) {
              renderer.render();
            }
            churn.tick();
          };
      Gauges first = round(ticks, step, transfer.name());
      round(ticks, step, transfer.name());
      round(ticks, step, transfer.name()).checkFlatSince(first);
      if (first.vulkan() == 0 || renderer.stats().entities() < POPULATION) {
        throw new AssertionError("The renderer was not at work.");
      }
    }
    if (renderer.validationMessages() > 0) {
      throw new AssertionError("Validation has found faults or leaked objects.");
    }
  }

  private Gauges round(int ticks, Runnable step, String label) throws JMException, IOException {
    for (int i = 0; i < ticks; i++) {
      step.run();
    }
    return report(ticks + " " + label);
  }

  private Gauges report(String label) throws JMException, IOException {
    Gauges gauges = Gauges.read();
    out.accept("%-16s%s".formatted(label, gauges));
    return gauges;
  }
}
