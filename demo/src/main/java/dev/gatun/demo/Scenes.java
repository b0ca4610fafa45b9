package dev.gatun.demo;

import dev.gatun.demo.arena.ArenaScene;
import dev.gatun.demo.boids.BoidsScene;
import dev.gatun.demo.cloth.ClothScene;
import dev.gatun.demo.cubes.CubesScene;
import dev.gatun.demo.fluid.FluidScene;
import dev.gatun.demo.galaxy.GalaxyScene;
import dev.gatun.demo.melt.MeltScene;
import dev.gatun.demo.nbody.NbodyScene;
import dev.gatun.demo.rts.RtsScene;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.schelling.SchellingScene;
import dev.gatun.demo.script.ScriptScene;
import dev.gatun.demo.slime.SlimeScene;
import dev.gatun.demo.view.ViewScene;
import dev.gatun.demo.wolves.WolvesScene;
import java.util.List;
import picocli.CommandLine.Command;

/** The list of scenes. */
final class Scenes {
  private Scenes() {}

  /** Returns a new instance of each scene. The first is the default. */
  static List<Scene> all() {
    return List.of(
        new GalaxyScene(),
        new NbodyScene(),
        new CubesScene(),
        new RtsScene(),
        new ArenaScene(),
        new ViewScene(),
        new BoidsScene(),
        new MeltScene(),
        new FluidScene(),
        new ClothScene(),
        new WolvesScene(),
        new SchellingScene(),
        new SlimeScene(),
        new ScriptScene());
  }

  static String nameOf(Scene scene) {
    return scene.getClass().getAnnotation(Command.class).name();
  }

  static String summaryOf(Scene scene) {
    return scene.getClass().getAnnotation(Command.class).description()[0];
  }
}
