package dev.gatun.demo.script;

import static java.util.Objects.requireNonNull;

import dev.gatun.demo.scene.BadInputException;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.embed.lua.LuaHost;
import dev.gatun.error.GatunException;
import dev.gatun.render.Renderer;
import dev.gatun.render.component.Color;
import dev.gatun.render.view.CameraControl;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Draws whatever a Lua script spawns, and runs the script again whenever it is saved. */
@Command(name = "script", description = "A world whose logic is in Lua, reloaded on save.")
public final class ScriptScene implements Scene {
  @Option(
      names = "--input",
      paramLabel = "FILE.lua",
      description = "The script. The default is a particle fountain.")
  private @Nullable Path input;

  private @Nullable LuaHost lua;
  private @Nullable WatchedFile watched;
  private boolean edited;
  private @Nullable String lastFailure;

  @Override
  public void prepare() {
    watched = input == null ? null : new WatchedFile(input);
  }

  @Override
  public void populate(SceneContext context) {}

  @Override
  public void addSystems(SceneContext context, ScheduleBuilder schedule) {}

  @Override
  public void start(SceneContext context, Schedule schedule) {
    lua = LuaHost.open(context.world(), schedule);
    int entities = context.entities(20_000, 200_000);
    // Lua's numbers hold 53 bits.
    lua.run(
        "entities = %s math.randomseed(%s)"
            .formatted(entities, context.world().seed() % (1L << 53)));
    try {
      if (input == null) {
        lua.run(fountain());
      } else {
        lua.runScript(input);
      }
    } catch (GatunException e) {
      throw new BadInputException(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public void loaded(SceneContext context) {
    requireNonNull(lua).run("entities = " + context.world().entityCount());
  }

  @Override
  public void show(SceneContext context, Renderer renderer) {
    renderer.setBackground(Color.srgb(0x04060C));
    renderer.view().moveTo(0, 5, 12).lookAt(0, 2.6, 0);
    renderer.setControl(CameraControl.orbit(0, 2.6, 0));
  }

  @Override
  public void beforeDrawing(SceneContext context, Renderer renderer) {
    if (lua != null && watched != null && watched.wasSaved()) {
      edited = true;
      try {
        lua.runScript(watched.path());
        lastFailure = null;
        context.out().println("Reloaded " + watched.path());
      } catch (GatunException e) {
        context.out().println("The earlier systems keep running. " + e.getMessage());
      }
    }
  }

  /** Whoever edits the script will mend it, so the run goes on. A repeated line is left out. */
  @Override
  public boolean survives(SceneContext context, GatunException failure) {
    if (edited && !Objects.equals(failure.getMessage(), lastFailure)) {
      lastFailure = failure.getMessage();
      context.out().println(lastFailure);
    }
    return edited;
  }

  @Override
  public int defaultFrames() {
    return 240;
  }

  @Override
  public void close() {
    if (lua != null) {
      lua.close();
    }
  }

  private static String fountain() {
    try (InputStream stream =
        requireNonNull(ScriptScene.class.getResourceAsStream("fountain.lua"))) {
      return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
