package dev.gatun.relation;

import dev.gatun.error.GatunException;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Reads the names of entities. Any system may take it as a parameter, and conflicts with none
 * through it. One from the world lives as long as it, and is for the thread that uses it. A
 * system's own is valid during the call that gets it.
 *
 * <p>A name is unique among the children of one parent, and among the entities that have none. A
 * path joins names with slashes, as in {@code ship/turret}. Names are compared exactly.
 */
public interface Names {
  /** Returns the name, if the entity is alive and has one. */
  Optional<String> nameOf(long entity);

  /** Returns the path, if the entity and all its ancestors have names. */
  Optional<String> pathOf(long entity);

  /** Returns the entity at a path that starts with a root's name, or throws. */
  long get(String path);

  /** Returns the entity at a path that starts with the name of the parent's child, or throws. */
  long get(long parent, String path);

  /** Returns the entity at a path that starts with a root's name, if there is one. */
  OptionalLong find(String path);

  /**
   * Returns the entity at a path that starts with the name of the parent's child, if there is one.
   */
  OptionalLong find(long parent, String path);

  /** Also changes names, which is a structural change. It comes from the world. */
  interface Mut extends Names {
    /**
     * Names or renames a living entity.
     *
     * @throws GatunException if the name is blank, holds a slash, or is taken
     */
    void set(long entity, String name);

    /** Removes a living entity's name, and returns false if it had none. */
    boolean remove(long entity);
  }
}
