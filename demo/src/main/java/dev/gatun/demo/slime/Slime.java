package dev.gatun.demo.slime;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.gatun.component.Component;
import dev.gatun.experiment.Measures;
import dev.gatun.experiment.Model;
import dev.gatun.math.SimdMath;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.space.Space;
import dev.gatun.system.Each;
import dev.gatun.system.EachCell;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Once;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Agents turn towards the strongest trail ahead and add to it, and so weave a network. */
public final class Slime implements Model<SlimeRules> {
  /** The steps from one sorting of the agents to the next. */
  public static final int SORT_EVERY = 64;

  private static final float TAU = (float) Math.TAU;

  @Component
  record Agent(float x, float y, float heading) {}

  @Component(lattice = true)
  record Trail(float strength) {}

  /** Agents in the order of the trail's rows find its cells in the cache, until they stray. */
  @Once
  static void sort(World world, Time time) {
    if (time.tick() % SORT_EVERY == 1) {
      world.sort(Agent.class, "y");
    }
  }

  @Each(simd = Each.Simd.REQUIRED)
  static void crawl(
      AgentMut agent,
      TrailLattice trail,
      TrailLattice.Deposits marks,
      SlimeRules rules,
      EntityRandom random) {
    float dx = SimdMath.cos(agent.heading());
    float dy = SimdMath.sin(agent.heading());
    agent.x(wrap(agent.x() + dx, (float) rules.side()));
    agent.y(wrap(agent.y() + dy, (float) rules.side()));
    marks.addStrength(trail.space().cellAt(agent.x(), agent.y()), 1);

    float cos = rules.reach() * SimdMath.cos(rules.angle());
    float sin = rules.reach() * SimdMath.sin(rules.angle());
    float ahead = sense(trail, agent, rules.reach() * dx, rules.reach() * dy);
    float left = sense(trail, agent, cos * dx - sin * dy, cos * dy + sin * dx);
    float right = sense(trail, agent, cos * dx + sin * dy, cos * dy - sin * dx);
    if (ahead < left || ahead < right) {
      float turn = rules.turn() * random.nextFloat();
      agent.heading(wrap(agent.heading() + (left > right ? turn : -turn), TAU));
    }
  }

  @EachCell(simd = Each.Simd.REQUIRED)
  static void spread(TrailMut trail, TrailLattice.Around around, SlimeRules rules) {
    float sides =
        around.strength(-1, 0)
            + around.strength(1, 0)
            + around.strength(0, -1)
            + around.strength(0, 1);
    float left = (sides + trail.strength()) * (0.2f * (1 - rules.decay()));
    // Processors are very slow with the smallest floats, at which a fading trail would arrive.
    trail.strength(left < 1e-20f ? 0 : left);
  }

  private static float sense(TrailLattice trail, AgentRef agent, float dx, float dy) {
    return trail.strength(trail.space().cellAt(agent.x() + dx, agent.y() + dy));
  }

  private static float wrap(float value, float period) {
    return value < 0 ? value + period : value >= period ? value - period : value;
  }

  @Override
  public void populate(SlimeRules rules, World world) {
    var random = new SplittableRandom(world.seed());
    world.createLattice(Trail.class, Space.periodic(rules.side(), rules.side()));
    for (int i = 0; i < rules.agents(); i++) {
      world.spawn(
          new Agent(
              random.nextFloat(rules.side()),
              random.nextFloat(rules.side()),
              random.nextFloat(TAU)));
    }
  }

  @Override
  public void addSystems(SlimeRules rules, World world, ScheduleBuilder schedule) {
    schedule.add(SlimeSystems.ALL);
  }

  @Override
  public void measure(Measures measures) {
    measures.real("covered", Slime::covered);
  }

  /** Returns the share of the cells that the network's veins take: those above the mean. */
  private static double covered(World world) {
    float[] cells = world.lattice(Trail.class).memory().column(0).toArray(JAVA_FLOAT);
    double mean = IntStream.range(0, cells.length).mapToDouble(i -> cells[i]).sum() / cells.length;
    return IntStream.range(0, cells.length).filter(i -> cells[i] > mean).count()
        / (double) cells.length;
  }
}
