package dev.gatun.demo.arena;

import dev.gatun.demo.arena.Combat.Score;
import dev.gatun.demo.arena.Horde.HordeGrid;
import dev.gatun.demo.arena.Player.Seat;
import dev.gatun.demo.arena.Walking.PropGrid;
import dev.gatun.demo.scene.Report;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.render.Renderer;
import dev.gatun.render.RendererBuilder;
import dev.gatun.render.ToneMap;
import dev.gatun.render.input.Input;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.world.World;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** A small game, which plays itself until someone takes over. */
@Command(name = "arena", description = "A wizard fights a horde of sprites, and can rewind time.")
@SuppressWarnings("NullAway.Init") // The steps of a scene fill the fields in order.
public final class ArenaScene implements Scene {
  private static final int MONSTERS = 10_000;

  private Schedule schedule;

  /** Only a run that is shown has keys, and so a use for the past. */
  private @Nullable Rewind rewind;

  private @Nullable Input input;

  @Override
  public void configure(RendererBuilder renderer) {
    renderer.samples(1).shadows(0).toneMap(ToneMap.NONE);
  }

  @Override
  public void populate(SceneContext context) {
    World world = context.world();
    Graveyard yard = Graveyard.of(context.entities(MONSTERS, MONSTERS));
    world.setResource(yard);
    world.setResource(Controls.IDLE);
    world.setResource(new Score(0, 0, 0));
    SplittableRandom random = new SplittableRandom(world.seed());
    yard.spawnScenery(world, random);
    Wizard.spawn(world);
    Horde.populate(world, yard, random);
  }

  @Override
  public void addSystems(SceneContext context, ScheduleBuilder systems) {
    World world = context.world();
    world.setResource(new HordeGrid(world));
    world.setResource(new PropGrid(world));
    world.setResource(new Seat());
    // The grids come first, so that nothing searches one that a rewind has emptied.
    systems.add(HordeSystems.INDEX, WalkingSystems.INDEX).add(AutopilotSystems.STEER);
    if (context.renderer().isPresent()) {
      systems.add(PlayerSystems.STEER);
    }
    systems
        .add(WizardSystems.MOVE, WizardSystems.CAST, WizardSystems.SUFFER)
        .add(HordeSystems.CHASE, HordeSystems.JOSTLE, HordeSystems.POSE, HordeSystems.REINFORCE)
        .add(WalkingSystems.WALK, WizardSystems.SHOW)
        .add(CombatSystems.ALL)
        .add(AppearanceSystems.ALL);
  }

  @Override
  public void start(SceneContext context, Schedule built) {
    schedule = built;
  }

  @Override
  public void show(SceneContext context, Renderer renderer) {
    Stage.set(renderer);
    Stage.follow(context.world(), renderer.view());
    input = context.world().resource(Input.class);
    rewind = new Rewind(schedule);
  }

  /** Snapshots are taken and restored between ticks, so this cannot be a system. */
  @Override
  public void advance(Schedule running) {
    if (rewind == null) {
      running.tick(step());
    } else if (isRewinding()) {
      rewind.stepBack();
    } else {
      running.tick(step());
      rewind.record();
    }
  }

  private boolean isRewinding() {
    return input != null && input.isDown(Player.REWIND);
  }

  @Override
  public void beforeDrawing(SceneContext context, Renderer renderer) {
    Stage.follow(context.world(), renderer.view());
    new Hud(renderer).draw(context.world(), rewind == null ? 0 : rewind.left(), isRewinding());
  }

  @Override
  public void finish(SceneContext context, Report report) {
    Score score = context.world().resource(Score.class);
    report
        .put("monsters", context.world().query(MonsterRef.class).count())
        .put("kills", score.kills())
        .put("score", score.points());
  }

  @Override
  public void close() {
    if (rewind != null) {
      rewind.close();
    }
  }

  /** By then the horde has closed in, and with the default seed a nova is in the air. */
  @Override
  public int defaultFrames() {
    return 356;
  }
}
