package dev.gatun.demo.wolves;

import static dev.gatun.space.Neighborhood.MOORE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.experiment.Measures;
import dev.gatun.experiment.Model;
import dev.gatun.memory.Entities;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.space.Places;
import dev.gatun.space.Space;
import dev.gatun.system.Each;
import dev.gatun.system.EachCell;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Shuffled;
import dev.gatun.world.World;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Sheep eat grass, wolves eat sheep, and both breed. */
public final class Wolves implements Model<WolfRules> {
  @Component
  record Sheep(int cell, float energy) {}

  @Component
  record Wolf(int cell, float energy) {}

  /** The grass is grown when no steps are left. */
  @Component(lattice = true)
  record Grass(int stepsLeft) {}

  @Each
  @Shuffled
  static void graze(
      @EntityId long self,
      SheepMut sheep,
      GrassLattice.Mut grass,
      WolfRules rules,
      EntityRandom random,
      Commands commands) {
    int cell = grass.space().randomNeighbor(sheep.cell(), MOORE, random);
    int left = grass.stepsLeft(cell);
    grass.stepsLeft(cell, left == 0 ? rules.regrowth() : left);
    sheep.cell(cell);
    sheep.energy(sheep.energy() - 1 + (left == 0 ? 5 : 0));
    if (sheep.energy() < 1) {
      commands.despawn(self);
    } else if (random.nextDouble() < rules.sheepBirth()) {
      sheep.energy(sheep.energy() / 2);
      commands.spawn(sheep.get());
    }
  }

  @Each
  @Shuffled
  static void hunt(
      @EntityId long self,
      WolfMut wolf,
      Places<Sheep> flock,
      WolfRules rules,
      EntityRandom random,
      Commands commands) {
    wolf.cell(flock.space().randomNeighbor(wolf.cell(), MOORE, random));
    wolf.energy(wolf.energy() - 1);
    long prey = flock.pick(wolf.cell(), random);
    if (prey != Entities.NONE) {
      commands.despawn(prey);
      wolf.energy(wolf.energy() + 13);
    }
    if (wolf.energy() < 0) {
      commands.despawn(self);
    } else if (random.nextDouble() < rules.wolfBirth()) {
      wolf.energy(wolf.energy() / 2);
      commands.spawn(wolf.get());
    }
  }

  @EachCell
  static void grow(GrassMut grass) {
    grass.stepsLeft(Math.max(0, grass.stepsLeft() - 1));
  }

  @Override
  public void populate(WolfRules rules, World world) {
    var random = new SplittableRandom(world.seed());
    var space = Space.periodic(rules.side(), rules.side());
    for (int i = 0; i < rules.sheep(); i++) {
      world.spawn(new Sheep(space.randomCell(random), 1 + random.nextInt(10)));
    }
    for (int i = 0; i < rules.wolves(); i++) {
      world.spawn(new Wolf(space.randomCell(random), 1 + random.nextInt(26)));
    }
    world.createPlaces(Sheep.class, space);
    world
        .createLattice(Grass.class, space)
        .fill(_ -> new Grass(random.nextBoolean() ? 0 : 1 + random.nextInt(rules.regrowth())));
  }

  @Override
  public void addSystems(WolfRules rules, World world, ScheduleBuilder schedule) {
    schedule.chain(WolvesSystems.GRAZE, WolvesSystems.HUNT, WolvesSystems.GROW);
  }

  @Override
  public void measure(Measures measures) {
    measures.count("sheepAlive", Sheep.class).count("wolvesAlive", Wolf.class);
    measures.integer("grassGrown", Wolves::grassGrown);
  }

  private static long grassGrown(World world) {
    int[] stepsLeft = world.lattice(Grass.class).memory().column(0).toArray(JAVA_INT);
    return IntStream.of(stepsLeft).filter(steps -> steps == 0).count();
  }
}
