package dev.gatun.command;

import dev.gatun.component.ComponentType;

/**
 * Records changes, whose result is that of making the same calls on the world in the same order.
 * Values are checked and copied when they are recorded.
 *
 * <p>A command for an entity that is dead by then is skipped and counted, unless the world is
 * strict. If a command is refused, those before it stay applied and those after it are dropped.
 */
public interface Commands {
  /**
   * Records a spawn. The id is provisional: it works in these commands, also inside {@code
   * EntityId} fields, until they are applied.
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
}
