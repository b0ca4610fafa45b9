package dev.gatun.demo.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gatun.demo.Demo;
import dev.gatun.demo.Simulation;
import dev.gatun.demo.arena.Combat.Score;
import dev.gatun.demo.arena.Walking.Body;
import dev.gatun.demo.arena.Wizard.Quarry;
import dev.gatun.render.asset.Picture;
import dev.gatun.spatial.Position;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArenaTest {
  @TempDir Path folder;

  @Test
  void theStateIsTheSameOnAnyThreads() {
    try (Simulation serial = Simulation.of(new ArenaScene(), 2000);
        Simulation parallel = Simulation.of(new ArenaScene(), 2000, 4, SimdMode.OFF)) {
      serial.run(90);
      parallel.run(90);
      assertThat(serial.world().resource(Score.class).kills()).isPositive();
      assertThat(parallel.world().stateHash()).isEqualTo(serial.world().stateHash());
    }
  }

  @Test
  void aSaveInMidFightGoesOnAlike() {
    String run = "arena --no-render --entities 400 --frames";
    Path save = folder.resolve("fight.gatun");
    assertThat(Demo.report(folder, run, "80 --save", save).get("kills").asInt()).isPositive();
    assertThat(Demo.report(folder, run, "20 --load", save).get("stateHash"))
        .isEqualTo(Demo.report(folder, run, "100").get("stateHash"));
  }

  @Test
  void drawsTheCrowdWithoutChangingTheState() {
    String run = "arena --entities 1000 --size 640x360";
    Path file = folder.resolve("arena.png");
    JsonNode drawn = Demo.report(folder, run, "--headless --validate --out", file);
    assertThat(drawn.get("stateHash"))
        .isEqualTo(Demo.report(folder, run, "--no-render").get("stateHash"));
    assertThat(drawn.get("kills").asInt()).isGreaterThan(Horde.PACK);
    assertThat(drawn.get("monsters").asInt()).isBetween(1000 - Horde.PACK, 1000);

    // Tints leave an outline all but black, and nothing else above the HUD is that dark.
    Picture picture = Picture.read(file);
    long outlines =
        IntStream.range(640 * 30, 640 * 320)
            .filter(i -> (picture.rgb(i % 640, i / 640) >> 8 & 0xFF) <= 0x10)
            .count();
    assertThat(outlines).isBetween(5_000L, 60_000L);
  }

  @Test
  void aMonsterThatThreeBoltsHitAtOnceDiesOnceAndScores() {
    try (Simulation game = duel()) {
      World world = game.world();
      long slime = monster(world, Species.SLIME, 1.5f);
      world.setResource(new Controls(0, 0, 5, Combat.BOLT_HEIGHT, true, false));
      game.run(8);
      assertThat(world.isAlive(slime)).isFalse();
      assertThat(world.resource(Score.class)).isEqualTo(new Score(10, 1, 10));
      assertThat(world.query(BoltRef.class).count()).isPositive();

      int withRemains = world.entityCount() - world.query(BoltRef.class).count();
      world.setResource(Controls.IDLE);
      game.run(400);
      assertThat(world.entityCount()).as("less a puff and a stain").isEqualTo(withRemains - 2);
    }
  }

  @Test
  void bitesFellTheWizardWhoRisesForANewGame() {
    try (Simulation game = duel()) {
      World world = game.world();
      world.setResource(new Score(70, 7, 90));
      monster(world, Species.OGRE, 0.5f);
      game.run(20);
      assertThat(health(world)).as("one bite, then mercy").isEqualTo(Wizard.HEALTH - 1);
      game.run(300);
      assertThat(health(world)).isZero();

      world.setResource(new Controls(1, 0, 5, 0, true, true));
      game.run(5);
      assertThat(world.resource(Quarry.class)).isEqualTo(new Quarry(0, 0, false));
      assertThat(world.query(BoltRef.class).count()).isZero();
      world.setResource(Controls.IDLE);
      game.run(150);
      assertThat(health(world)).isGreaterThan(Wizard.HEALTH - 2);
      assertThat(world.resource(Score.class)).isEqualTo(new Score(0, 0, 90));
    }
  }

  @Test
  void propsAndTheForestStopTheWizard() {
    try (Simulation game = duel()) {
      World world = game.world();
      world.spawn(new Position(2, 0, 0), new Body(0.5f));
      world.setResource(new Controls(1, 0, 0, 0, false, false));
      game.run(60);
      assertThat(world.resource(Quarry.class).x()).isCloseTo(1.15f, within(0.01f));
      world.setResource(new Controls(-1, 0, 0, 0, false, false));
      game.run(300);
      assertThat(world.resource(Quarry.class).x())
          .isEqualTo(-world.resource(Graveyard.class).halfWidth());
    }
  }

  @Test
  void monstersCloseInButKeepApart() {
    try (Simulation game = duel()) {
      long first = monster(game.world(), Species.SLIME, -8);
      long second = monster(game.world(), Species.SLIME, -8.05f);
      game.run(90);
      float ahead = game.world().get(first, Position.class).x();
      assertThat(ahead).isGreaterThan(-6.5f);
      assertThat(ahead - game.world().get(second, Position.class).x()).isGreaterThan(0.5f);
    }
  }

  /** The wizard alone, under the test's controls. */
  private static Simulation duel() {
    Simulation game = Simulation.of(new ArenaScene(), 0);
    game.schedule().setEnabled(AutopilotSystems.STEER, false);
    return game;
  }

  private static long monster(World world, Species species, float x) {
    return world.spawn(Horde.monster(species, x, 0, 0, new SplittableRandom(1)));
  }

  private static int health(World world) {
    return world.query(HeroRef.class).single().health();
  }
}
