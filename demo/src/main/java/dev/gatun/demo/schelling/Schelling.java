package dev.gatun.demo.schelling;

import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.experiment.Measures;
import dev.gatun.experiment.Model;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.space.Neighborhood;
import dev.gatun.space.Places;
import dev.gatun.space.Space;
import dev.gatun.system.Count;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Shuffled;
import dev.gatun.world.World;
import java.util.SplittableRandom;

/** Agents that want a few of their own group nearby end up among no others. */
public final class Schelling implements Model<SchellingRules> {
  enum Group {
    ORANGE,
    BLUE
  }

  @Component
  record Agent(int cell, Group group) {}

  record Moves(int unhappy) {}

  @Each
  @Shuffled
  static void settle(
      @EntityId long self,
      AgentRef agent,
      Places.Mut<Agent> town,
      SchellingRules rules,
      EntityRandom random,
      Count<Moves> moves) {
    if (town.countAround(agent.cell(), Neighborhood.moore(rules.radius()), agent.group())
        < rules.needs()) {
      town.move(self, town.randomEmpty(random));
      moves.increment();
    }
  }

  @Override
  public void populate(SchellingRules rules, World world) {
    var random = new SplittableRandom(world.seed());
    var town = world.createPlaces(Agent.class, Space.walled(rules.side(), rules.side()), 1);
    for (int i = 0; i < rules.agents(); i++) {
      world.spawn(new Agent(town.randomEmpty(random), i % 2 == 0 ? Group.ORANGE : Group.BLUE));
    }
  }

  @Override
  public void addSystems(SchellingRules rules, World world, ScheduleBuilder schedule) {
    schedule.add(SchellingSystems.SETTLE);
  }

  @Override
  public void measure(Measures measures) {
    measures.resource(Moves.class);
  }
}
