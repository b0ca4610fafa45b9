package dev.gatun.demo.boids;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gatun.demo.Demo;
import dev.gatun.demo.boids.Flocking.BoidGrid;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.render.asset.Picture;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.spatial.Position;
import dev.gatun.world.World;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BoidsTest {
  private static final String HUNT = "boids --no-render --entities 9001 --hawks 300 --frames 40";

  @TempDir Path folder;

  @Test
  void theStateIsTheSameOnAnyThreadsAndOnEitherPath() {
    JsonNode serial = Demo.report(folder, HUNT, "--threads 1 --simd off");
    String expected = serial.get("stateHash").asText();
    int caught = serial.get("caught").asInt();
    int hatched = serial.get("hatched").asInt();
    assertThat(caught).isPositive();
    assertThat(hatched).isPositive();
    assertThat(serial.get("boids").asInt()).isEqualTo(9001 - caught + hatched);

    JsonNode forced = Demo.report(folder, HUNT, "--threads 2 --simd force");
    assertThat(forced.get("stateHash").asText()).isEqualTo(expected);
    assertThat(forced.get("vectorizedSystems").toString()).contains("stayHome", "fly");
    assertThat(hash(HUNT, "--threads 8 --simd auto")).isEqualTo(expected);
  }

  @Test
  void neighboursAlignAndKeepTheirDistance() {
    try (World world = World.create();
        Schedule schedule = emptySky(world)) {
      long first = boid(world, 0, new Velocity(2, 0, 14));
      long second = boid(world, 1, new Velocity(-2, 0, 14));
      for (int tick = 0; tick < 90; tick++) {
        schedule.tick(1 / 60.0);
      }
      assertThat(
              world
                  .get(first, Position.class)
                  .toVector()
                  .distance(world.get(second, Position.class).toVector()))
          .isBetween(0.5f, BoidGrid.SIGHT);
      assertThat(
              Math.abs(
                  world.get(first, Velocity.class).x() - world.get(second, Velocity.class).x()))
          .isLessThan(1);
    }
  }

  @Test
  void boidsFleeFromAHawkAndPassOnTheAlarm() {
    try (World world = World.create();
        Schedule schedule = emptySky(world)) {
      long near = boid(world, 0, new Velocity(0, 0, 14));
      long far = boid(world, 2.5f, new Velocity(0, 0, 14));
      float height = world.resource(Habitat.class).height();
      world.spawn(new Position(-7, height, 0), new Hawk(0, 0));
      schedule.tick(1 / 60.0);
      assertThat(world.get(near, Velocity.class).x())
          .isGreaterThan(-world.get(far, Velocity.class).x());
      assertThat(world.get(far, Boid.class).alarm()).isZero();

      schedule.tick(1 / 60.0);
      assertThat(world.get(far, Boid.class).alarm())
          .isPositive()
          .isLessThan(world.get(near, Boid.class).alarm());
    }
  }

  @Test
  void drawsDarkBirdsAgainstTheDuskWithoutChangingTheState() {
    String run = "boids --entities 2000 --frames 2 --size 480x270";
    Path file = folder.resolve("boids.png");
    JsonNode drawn = Demo.report(folder, run, "--headless --validate --out", file);
    assertThat(drawn.get("stateHash").asText()).isEqualTo(hash(run, "--no-render"));
    assertThat(drawn.get("stateHash").asText()).isNotEqualTo(hash(run, "--no-render --seed 2"));

    Picture picture = Picture.read(file);
    assertThat(shareOfUpperHalf(picture, red -> red < 60)).as("birds").isBetween(0.01, 0.4);
    assertThat(shareOfUpperHalf(picture, red -> red > 90)).as("sky").isGreaterThan(0.5);
  }

  @Test
  void refusesANegativeNumberOfHawks() {
    Demo.Result result = Demo.run("boids --no-render --hawks=-1");
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("--hawks is -1");
  }

  private static Schedule emptySky(World world) {
    world.setResource(new Habitat(0, 1000));
    SceneContext context =
        new SceneContext(
            world, Optional.empty(), OptionalInt.empty(), new PrintWriter(Writer.nullWriter()));
    ScheduleBuilder builder = Schedule.builder(world);
    new BoidsScene().addSystems(context, builder);
    return builder.build();
  }

  private static long boid(World world, float x, Velocity velocity) {
    Position at = new Position(x, world.resource(Habitat.class).height(), 0);
    return world.spawn(at, velocity, new Wings(Life.BOID_SPEED, 0), new Boid(0));
  }

  private static double shareOfUpperHalf(Picture picture, IntPredicate red) {
    return IntStream.range(0, picture.width() * picture.height() / 2)
        .map(i ->
            red.test((picture.rgb(i % picture.width(), i / picture.width()) >> 16) & 0xFF) ? 1 : 0)
        .average()
        .orElseThrow();
  }

  private String hash(Object... words) {
    return Demo.report(folder, words).get("stateHash").asText();
  }
}
