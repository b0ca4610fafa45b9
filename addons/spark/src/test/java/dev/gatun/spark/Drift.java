package dev.gatun.spark;

import dev.gatun.component.Component;
import dev.gatun.experiment.Measures;
import dev.gatun.experiment.Model;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.world.World;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.function.Failable;

/** Motes that drift, with a parameter of each type. */
final class Drift implements Model<Drift.Rules> {
  /** Names a file. The first run of three motes writes its process there, and hangs. */
  static final String TRAP = "gatun.test.trap";

  static final Rules DEFAULTS = new Rules(2, -7L, 0.1f, 0.5, true, "=\"a\", ü", Mood.CALM);

  enum Mood {
    CALM,
    BROKEN
  }

  record Rules(int motes, long salt, float wind, double gust, boolean on, String note, Mood mood) {}

  @Component
  record Mote(double x, float y) {}

  @Each
  static void blow(MoteMut mote, Rules rules, EntityRandom random) {
    if (rules.mood() == Mood.BROKEN && mote.y() > 2 * rules.wind()) {
      throw new IllegalStateException("blown away");
    }
    mote.x(mote.x() + rules.gust() * random.nextGaussian());
    mote.y(mote.y() + rules.wind());
  }

  @Override
  public void populate(Rules rules, World world) {
    world.spawnMany(rules.motes(), List.of(Mote.class));
    String trap = System.getProperty(TRAP);
    if (trap != null && rules.motes() == 3 && Uncheck.get(new File(trap)::createNewFile)) {
      Uncheck.get(() -> Files.writeString(Path.of(trap), ProcessHandle.current().pid() + "\n"));
      Failable.run(() -> Thread.sleep(Duration.ofMinutes(5)));
    }
  }

  @Override
  public void addSystems(Rules rules, World world, ScheduleBuilder schedule) {
    schedule.add(DriftSystems.ALL);
  }

  @Override
  public void measure(Measures measures) {
    measures.count("count", Mote.class).mean("centre", Mote.class, "x").query("all", Mote.class);
  }
}
