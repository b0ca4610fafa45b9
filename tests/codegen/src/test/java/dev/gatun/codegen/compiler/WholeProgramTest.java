package dev.gatun.codegen.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WholeProgramTest {
  private static final String PROGRAM =
      """
      final class Main {
        public static void main(String[] arguments) {
          try (World world = World.create()) {
            long rock = world.spawn(new Position(0, 0, 0), new Velocity(1, 0, 0));
            Bodies.in(world).spawn(1_000_000, (i, body) -> body.velocity().x(i));

            Schedule schedule = Schedule.builder(world).add(PhysicsSystems.MOVE).build();
            schedule.tick(1 / 60.0);
            System.out.println(world.get(rock, Position.class));
          }
        }
      }

      @Component record Position(float x, float y, float z) {}
      @Component record Velocity(float x, float y, float z) {}
      @Component record Frozen() {}
      @Component record Target(@EntityId long entity) {}
      @Component record Health(int points) {
        @Default static Health full() { return new Health(100); }
      }
      @Event record Hit(@EntityId long target) {}

      @Archetype record Body(Position position, Velocity velocity) {}
      @Archetype record Unit(Body body, Health health, Optional<Target> target) {}

      final class Physics {
        @Each @Without(Frozen.class)
        static void move(PositionMut p, VelocityRef v, Time time) {
          p.x(p.x() + v.x() * time.delta());
          p.y(p.y() + v.y() * time.delta());
          p.z(p.z() + v.z() * time.delta());
        }

        @Each
        static void hunt(@EntityId long self, TargetRef target, PositionRef at, PositionLookup others,
            Commands commands, Events.Writer<Hit> hits) {}
      }
      """;

  @TempDir Path folder;

  @Test
  void aProgramInOneFileRuns() throws Exception {
    Path classes =
        new Javac(folder.resolve("classes"))
            .option("-Xlint:-auxiliaryclass")
            .build(Javac.IMPORTS + "import dev.gatun.schedule.*;" + PROGRAM);
    List<Path> path = new ArrayList<>(Javac.libraries());
    path.add(classes);

    assertThat(Javac.run("--class-path", Javac.join(path), "Main"))
        .containsExactly("Position[x=" + (1f / 60) + ", y=0.0, z=0.0]");
  }
}
