package dev.gatun.demo.rts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.schedule.Schedule;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import dev.gatun.world.World;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class MarchingTest {
  @Test
  void aUnitTurnsBeforeItDrivesAndEndsFacingTheWayItCame() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(MarchingSystems.WALK).build()) {
      long unit = world.spawn(new Position(0, 0, 0), Rotation.none(), new Destination(3, 4));
      schedule.tick(1 / 60.0);
      assertThat(world.get(unit, Position.class)).isEqualTo(new Position(0, 0, 0));
      for (int tick = 0; tick < 90; tick++) {
        schedule.tick(1 / 60.0);
      }
      assertThat(world.get(unit, Position.class)).isEqualTo(new Position(3, 0, 4));
      Vector3f front =
          new Vector3f(0, 0, -1).rotate(world.get(unit, Rotation.class).toQuaternion());
      assertThat(front.distance(0.6f, 0, 0.8f)).isLessThan(1e-3f);
    }
  }
}
