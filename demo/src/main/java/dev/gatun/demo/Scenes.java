package dev.gatun.demo;

import dev.gatun.demo.boids.BoidsScene;
import dev.gatun.demo.cloth.ClothScene;
import dev.gatun.demo.cubes.CubesScene;
import dev.gatun.demo.fluid.FluidScene;
import dev.gatun.demo.galaxy.GalaxyScene;
import dev.gatun.demo.melt.MeltScene;
import dev.gatun.demo.nbody.NbodyScene;
import dev.gatun.demo.rts.RtsScene;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.script.ScriptScene;
import dev.gatun.demo.view.ViewScene;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

/** The list of scenes. */
final class Scenes {
  private Scenes() {}

  /** Returns a new instance of each scene. The first is the default. */
  static List<Scene> all() {
    List<Scene> scenes = new ArrayList<>();
    scenes.add(new GalaxyScene());
    scenes.add(new NbodyScene());
    scenes.add(new CubesScene());
    scenes.add(new RtsScene());
    scenes.add(new ViewScene());
    scenes.add(new BoidsScene());
    scenes.add(new MeltScene());
    scenes.add(new FluidScene());
    scenes.add(new ClothScene());
    scenes.add(new ScriptScene());
    return scenes;
  }

  static String nameOf(Scene scene) {
    return scene.getClass().getAnnotation(Command.class).name();
  }

  static String summaryOf(Scene scene) {
    return scene.getClass().getAnnotation(Command.class).description()[0];
  }
}
