package dev.gatun.examples.experiments;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.experiment.Measures;
import dev.gatun.experiment.Model;
import dev.gatun.experiment.Sweep;
import dev.gatun.experiment.SweepJob;
import dev.gatun.experiment.SweepResult;
import dev.gatun.query.With;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A model runs over a grid of parameters, with replicates, on all cores. */
final class ParameterSweep {
  private ParameterSweep() {}

  @Component
  record Unstable() {}

  record Sample(int atoms, double rate) {
    Sample {
      if (rate < 0 || rate > 1) {
        throw new IllegalArgumentException("rate must be from 0 to 1");
      }
    }
  }

  static final class Decay implements Model<Sample> {
    @Each
    @With(Unstable.class)
    static void decay(@EntityId long atom, Sample sample, EntityRandom random, Commands commands) {
      if (random.nextDouble() < sample.rate()) {
        commands.despawn(atom);
      }
    }

    @Override
    public void populate(Sample sample, World world) {
      world.spawnMany(sample.atoms(), List.of(Unstable.class));
    }

    @Override
    public void addSystems(Sample sample, World world, ScheduleBuilder schedule) {
      schedule.add(DecaySystems.ALL);
    }

    @Override
    public void measure(Measures measures) {
      measures.count("remaining", Unstable.class);
    }
  }

  static void main() throws IOException {
    Path file = Files.createTempDirectory("decay").resolve("runs.csv");
    Sweep<Sample> sweep =
        Sweep.builder(new Decay(), new Sample(1000, 0.1))
            .vary("rate", 0.1, 0.2)
            .replicates(2)
            .steps(10)
            .every(10)
            .build();
    SweepResult result = SweepJob.of(sweep, file).run();

    Files.readAllLines(result.files().getFirst()).forEach(IO::println);
    Files.delete(file);
    Files.delete(file.resolveSibling(""));
  }
}

/* Output:
 * run,replicate,seed,atoms,rate,step,remaining,status,error
 * 0,0,41344219770816,1000,0.1,0,1000,"ok",
 * 0,0,41344219770816,1000,0.1,10,352,"ok",
 * 1,1,32513509366438,1000,0.1,0,1000,"ok",
 * 1,1,32513509366438,1000,0.1,10,354,"ok",
 * 2,0,106921962620788,1000,0.2,0,1000,"ok",
 * 2,0,106921962620788,1000,0.2,10,94,"ok",
 * 3,1,77344820089587,1000,0.2,0,1000,"ok",
 * 3,1,77344820089587,1000,0.2,10,94,"ok",
 */
