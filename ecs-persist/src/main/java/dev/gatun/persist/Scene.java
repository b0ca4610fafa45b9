package dev.gatun.persist;

import dev.gatun.internal.plain.Mismatches;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.memory.Entities;
import dev.gatun.persist.text.SceneReader;
import dev.gatun.persist.text.SceneWriter;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * The entities that a JSON scene added to a world. Scenes are for people to write and diff: they
 * hold components, names, parents and links, and no ids, resources or events.
 *
 * {@snippet :
 * Scene level = Scene.load(world, Path.of("level1.json"));
 * long hero = world.names().get("hero");
 * }
 *
 * @param entities the new entities, in the order of the file
 * @param ids those that have an {@code "id"} in the file, by it
 * @param warnings one sentence for each reference to something outside the scene, which became no
 *     entity. They are logged too.
 */
public record Scene(List<Long> entities, Map<String, Long> ids, List<String> warnings) {
  /** Copies the collections. */
  public Scene {
    entities = List.copyOf(entities);
    ids = Map.copyOf(ids);
    warnings = List.copyOf(warnings);
  }

  /**
   * Adds a scene's entities to a world, as a structural change. Observers run once it is whole.
   *
   * @throws GatunException with the file's name and line; the world's entities are then as they
   *     were
   */
  public static Scene load(World world, Path file) {
    return load(world, file, Entities.NONE);
  }

  /** Loads a scene with its roots as children of an entity, so that it can be loaded many times. */
  public static Scene load(World world, Path file, long parent) {
    SceneReader reader = new SceneReader(WorldCore.of(world), file);
    Scene scene = new Scene(reader.load(parent), reader.ids(), reader.warnings());
    scene.warnings.forEach(Mismatches.LOGGED::lost);
    return scene;
  }

  /**
   * Writes all of a world's entities, disabled ones and prefabs included.
   *
   * @throws GatunException if the file cannot be written, or an object has no codec; an earlier
   *     file is then whole
   */
  public static void write(World world, Path file) {
    new SceneWriter(world, SceneWriter.rootsOf(world)).write(file);
  }

  /** Writes some living entities with their descendants. References to others become no entity. */
  public static void write(World world, long[] entities, Path file) {
    new SceneWriter(world, LongStream.of(entities)).write(file);
  }
}
