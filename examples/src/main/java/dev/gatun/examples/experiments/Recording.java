package dev.gatun.examples.experiments;

import dev.gatun.component.Component;
import dev.gatun.experiment.Measures;
import dev.gatun.experiment.Recorder;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Each;
import dev.gatun.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A recorder streams named values, and a row for each entity, from a loop of your own. */
final class Recording {
  private Recording() {}

  @Component
  record Cup(double heat) {}

  static final class Cooling {
    private Cooling() {}

    @Each
    static void cool(CupMut cup) {
      cup.heat(cup.heat() / 2);
    }
  }

  static void main() throws IOException {
    Path folder = Files.createTempDirectory("cups");
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(CoolingSystems.ALL).build()) {
      world.spawn(new Cup(80));
      world.spawn(new Cup(40));

      Measures measures = new Measures().mean("heat", Cup.class, "heat").query("cups", Cup.class);
      try (Recorder recorder =
          Recorder.builder(world, measures).every(2).open(folder.resolve("run.csv"))) {
        for (int step = 0; step < 3; step++) {
          schedule.tick(1);
          recorder.sample();
        }
      }
    }
    for (String name : List.of("run.csv", "run.cups.csv")) {
      Files.readAllLines(folder.resolve(name)).forEach(IO::println);
      Files.delete(folder.resolve(name));
    }
    Files.delete(folder);
  }
}

/* Output:
 * run,seed,step,heat
 * 0,0,0,60.0
 * 0,0,2,15.0
 * run,seed,step,entity,Cup_heat
 * 0,0,0,2147483648,80.0
 * 0,0,0,2147483649,40.0
 * 0,0,2,2147483648,20.0
 * 0,0,2,2147483649,10.0
 */
