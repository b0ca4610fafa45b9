package dev.gatun.persist;

import dev.gatun.error.GatunException;
import dev.gatun.internal.addon.Engine;
import dev.gatun.internal.state.object.Mismatches;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.Entities;
import dev.gatun.persist.text.SceneReader;
import dev.gatun.persist.text.SceneWriter;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.util.stream.LongStream;

/**
 * JSON scenes, for people to write and diff. They hold components, names, parents and links, and no
 * ids, resources or events. Call these between ticks, on the thread that uses the world.
 *
 * {@snippet :
 * LoadedScene level = SceneFile.load(world, Path.of("level1.json"));
 * long hero = world.names().get("hero");
 * }
 */
public final class SceneFile {
  private SceneFile() {}

  /**
   * Adds a scene's entities to a world, as a structural change. Observers run once it is whole.
   *
   * @throws GatunException with the file's name and line; the world's entities are then as they
   *     were
   */
  public static LoadedScene load(World world, Path file) {
    return load(world, file, Entities.NONE);
  }

  /** Loads a scene with its roots as children of an entity, so that it can be loaded many times. */
  public static LoadedScene load(World world, Path file, long parent) {
    WorldCore core = Engine.of(world).core();
    try (var _ = core.store().guard().structuralChange()) {
      SceneReader reader = new SceneReader(core, file);
      LoadedScene scene = new LoadedScene(reader.load(parent), reader.ids(), reader.warnings());
      scene.warnings().forEach(Mismatches.LOGGED::lost);
      return scene;
    }
  }

  /**
   * Saves all of a world's entities, disabled ones and prefabs included.
   *
   * @throws GatunException if the file cannot be written, or an object has no codec; an earlier
   *     file is then whole
   */
  public static void save(World world, Path file) {
    new SceneWriter(world, SceneWriter.rootsOf(world)).write(file);
  }

  /** Saves some living entities with their descendants. References to others become no entity. */
  public static void save(World world, long[] entities, Path file) {
    new SceneWriter(world, LongStream.of(entities)).write(file);
  }
}
