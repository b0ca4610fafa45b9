package game;

import dev.gatun.component.Component;
import dev.gatun.render.Renderer;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Sprite;
import dev.gatun.schedule.Schedule;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.PositionMut;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.util.List;

/** Simulates five seconds of a fountain, and draws the last moment. */
final class Fountain {
  @Component
  record Velocity(float x, float y) {}

  @Each
  static void fly(PositionMut p, VelocityMut v, Time time, EntityRandom random) {
    if (p.y() <= 0) {
      p.x(0);
      v.x(0.8f * random.nextGaussianFloat());
      v.y(random.nextFloat(4, 10));
    }
    v.y(v.y() - 9.81f * time.delta());
    p.x(p.x() + v.x() * time.delta());
    p.y(Math.max(0, p.y() + v.y() * time.delta()));
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(FountainSystems.ALL).build();
        Renderer renderer = Renderer.builder(world).size(640, 360).build()) {
      Color water = Color.of(0.05f, 0.2f, 0.5f);
      world.spawnMany(
          20_000, List.of(new Position(0, 0, 0), new Velocity(0, 0), new Sprite(0.08f), water));
      for (int i = 0; i < 300; i++) {
        schedule.tick(1 / 60.0);
      }

      renderer.view().moveTo(0, 2.5, 7).lookAt(0, 2.5, 0);
      renderer.screenshot().write(Path.of("fountain.png"));
      IO.println("Drew " + renderer.stats().entities() + " drops in fountain.png");
    }
  }
}
