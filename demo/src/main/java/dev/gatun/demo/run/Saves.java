package dev.gatun.demo.run;

import dev.gatun.demo.scene.BadInputException;
import dev.gatun.persist.SaveFile;
import dev.gatun.schedule.Schedule;
import dev.gatun.world.World;
import java.nio.file.Path;

/** Saves and loads a run, and keeps one scene from loading another's save. */
final class Saves {
  private Saves() {}

  /** A resource only while the file is written and read, so that it changes no state hash. */
  record SavedScene(String name) {}

  static void save(String scene, World world, Schedule schedule, Path file) {
    world.setResource(new SavedScene(scene));
    SaveFile.save(schedule, file);
    world.removeResource(SavedScene.class);
  }

  static void load(String scene, World world, Schedule schedule, Path file, boolean acceptLosses) {
    (acceptLosses ? SaveFile.loader().acceptLosses() : SaveFile.loader()).load(schedule, file);
    String saved = world.removeResource(SavedScene.class).map(SavedScene::name).orElse(null);
    if (!scene.equals(saved)) {
      throw new BadInputException(
          saved == null
              ? "--load %s is no save of the demo. Give a file that --save wrote.".formatted(file)
              : "--load %s is a save of %s, not of %s. Name that scene."
                  .formatted(file, saved, scene));
    }
  }
}
