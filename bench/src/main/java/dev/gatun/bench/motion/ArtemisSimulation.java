package dev.gatun.bench.motion;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.utils.IntBag;
import dev.gatun.bench.motion.HeapMotion.Position;
import dev.gatun.bench.motion.HeapMotion.Velocity;
import java.util.List;

/**
 * Artemis-odb. Each system loops over the bare ids itself, which is what the optional bytecode
 * optimizer of Artemis makes of an {@code IteratingSystem}.
 */
final class ArtemisSimulation implements Simulation {
  private final World world;
  private final int[] ids;

  ArtemisSimulation(Kernel kernel, int entities) {
    BaseEntitySystem system = kernel == Kernel.MOVE ? new Move() : new Orbit();
    world = new World(new WorldConfiguration().expectedEntityCount(entities).setSystem(system));
    Archetype body = new ArchetypeBuilder().add(Position.class).add(Velocity.class).build(world);
    ComponentMapper<Position> positions = world.getMapper(Position.class);
    ComponentMapper<Velocity> velocities = world.getMapper(Velocity.class);
    ids = new int[entities];
    for (int i = 0; i < entities; i++) {
      ids[i] = world.create(body);
      HeapMotion.set(positions.get(ids[i]), velocities.get(ids[i]), Particle.start(i));
    }
    world.setDelta(Kernel.STEP);
  }

  @Override
  public void tick() {
    world.process();
  }

  @Override
  public Particle particle(int index) {
    return HeapMotion.get(
        world.getMapper(Position.class).get(ids[index]),
        world.getMapper(Velocity.class).get(ids[index]));
  }

  @Override
  public void close() {
    world.dispose();
  }

  private static Aspect.Builder bodies() {
    return Aspect.all().all(List.of(Position.class, Velocity.class));
  }

  private static final class Move extends BaseEntitySystem {
    Move() {
      super(bodies());
    }

    @Override
    protected void processSystem() {
      ComponentMapper<Position> positions = world.getMapper(Position.class);
      ComponentMapper<Velocity> velocities = world.getMapper(Velocity.class);
      IntBag active = getEntityIds();
      int[] ids = active.getData();
      float dt = world.delta;
      for (int i = 0, count = active.size(); i < count; i++) {
        HeapMotion.move(positions.get(ids[i]), velocities.get(ids[i]), dt);
      }
    }
  }

  // A loop of its own, so that the JIT sees one kernel in each.
  private static final class Orbit extends BaseEntitySystem {
    Orbit() {
      super(bodies());
    }

    @Override
    protected void processSystem() {
      ComponentMapper<Position> positions = world.getMapper(Position.class);
      ComponentMapper<Velocity> velocities = world.getMapper(Velocity.class);
      IntBag active = getEntityIds();
      int[] ids = active.getData();
      float dt = world.delta;
      for (int i = 0, count = active.size(); i < count; i++) {
        HeapMotion.orbit(positions.get(ids[i]), velocities.get(ids[i]), dt);
      }
    }
  }
}
