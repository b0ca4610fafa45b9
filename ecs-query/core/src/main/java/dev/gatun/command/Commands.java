package dev.gatun.command;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Disabled;
import dev.gatun.relation.Relation;

/**
 * Records changes, whose result is that of making the same calls on the world in the same order.
 * Values are checked and copied when they are recorded. One from the world lives as long as it, and
 * is for the thread that uses it. A system's own is valid during the call that gets it.
 *
 * <p>A command that is impossible by then is skipped and counted: its entity, parent or target is
 * dead or was never spawned, the component to set is gone or the one to remove is promised, the
 * name is taken, the parent would make a cycle, a link refuses the despawn, the prefab is none, or
 * the sibling has no parent. A strict world throws instead, and drops the later commands. If a
 * command fails for another reason, or an observer throws, that is thrown once the others are
 * applied.
 */
public interface Commands {
  /**
   * Records a spawn. The id is provisional until the commands are applied. It works in these
   * commands and in those of later systems, and may be stored in the {@code EntityId} fields of
   * components, or of a record resource that the system writes. There it becomes the real id, or
   * none if the spawn is skipped or dropped. An event refuses it.
   *
   * @param components values, at most one archetype's record, and classes that stand for defaults
   */
  long spawn(Object... components);

  /** Records a despawn. */
  void despawn(long entity);

  /**
   * Records adding or replacing a component. With an archetype's record, the entity becomes one.
   */
  void add(long entity, Object component);

  /** Records replacing a component that the entity has by then. */
  void set(long entity, Object component);

  /** Records removing a component, if the entity has it by then. */
  void remove(long entity, ComponentType<?> component);

  /** Records removing a component, if the entity has it by then. */
  default void remove(long entity, Class<?> component) {
    remove(entity, ComponentType.of(component));
  }

  /** Records hiding an entity from queries. */
  default void disable(long entity) {
    add(entity, Disabled.class);
  }

  /** Records showing a disabled entity to queries again. */
  default void enable(long entity) {
    remove(entity, Disabled.class);
  }

  /** Records disabling an entity and all its descendants. */
  void disableTree(long root);

  /** Records enabling an entity and all its descendants. */
  void enableTree(long root);

  /** Records making an entity and all its descendants a prefab. */
  void makePrefab(long root);

  /** Records making an instance of a prefab, and returns its provisional id. */
  long instantiate(long prefab, Object... overrides);

  /** Records copying an entity with its descendants, and returns the copy's provisional id. */
  long copy(long entity, Object... overrides);

  /** Records spawning the last child of an entity, and returns its provisional id. */
  long spawnChild(long parent, Object... components);

  /** Records making an entity the last child of another. */
  default void setParent(long child, long parent) {
    link(child, Relation.CHILD_OF, parent);
  }

  /** Records making an entity the child of the sibling's parent, just before the sibling. */
  void insertBefore(long child, long sibling);

  /** Records making an entity a root. */
  default void removeParent(long child) {
    unlinkAll(child, Relation.CHILD_OF);
  }

  /** Records linking two entities. */
  void link(long source, Relation relation, long target);

  /** Records removing a link, if it exists by then. */
  void unlink(long source, Relation relation, long target);

  /** Records removing a source's links of one relation. */
  void unlinkAll(long source, Relation relation);

  /** Records naming or renaming an entity. */
  void setName(long entity, String name);

  /** Records removing an entity's name, if it has one by then. */
  void removeName(long entity);
}
