package dev.gatun.space;

import java.util.function.LongConsumer;
import java.util.random.RandomGenerator;

/**
 * Which entities are in each cell of a space. An entity is where the {@code int cell} field of its
 * component says, or nowhere if that is {@link Space#NONE} or if it is disabled or a prefab. An
 * enum field named {@code group} lets entities be counted and picked by it.
 *
 * <p>The answers are always up to date, and depend only on the components: entities come in the
 * order of their ids. Methods that take a cell throw if there is no such cell. Those that return
 * one entity return {@code Entities.NONE} if there is none. Only those that return an array
 * allocate. A count takes constant time for each cell, and finding an entity visits all in its
 * cell. Places from a world follow its rules for threads; a system's are valid during its run.
 *
 * @param <T> the component that holds the cell
 */
public interface Places<T> {
  /** Returns the cells. */
  Space space();

  /** Returns how many entities a cell can hold. */
  int capacity();

  /** Returns the cell of an entity, or {@link Space#NONE} if it is dead or has none. */
  int cellOf(long entity);

  /** Returns how many entities are in a cell. */
  int count(int cell);

  /** Returns how many of a group are. */
  int count(int cell, Enum<?> group);

  /** Returns how many entities are in the cells around a cell. */
  int countAround(int cell, Neighborhood neighborhood);

  /** Returns how many of a group are. */
  int countAround(int cell, Neighborhood neighborhood, Enum<?> group);

  /** Returns the first entity in a cell, which is its only one if the capacity is 1. */
  long first(int cell);

  /** Returns the entities in a cell. */
  long[] at(int cell);

  /** Returns the entities in the cells around a cell, in the order of {@link Space#neighbors}. */
  long[] around(int cell, Neighborhood neighborhood);

  /** Hands an action each entity that {@link #around} would have returned before the call. */
  void forEachAround(int cell, Neighborhood neighborhood, LongConsumer action);

  /** Returns any entity in a cell, each as likely as the others. */
  long pick(int cell, RandomGenerator random);

  /** Returns any of a group. */
  long pick(int cell, Enum<?> group, RandomGenerator random);

  /** Returns any other entity in an entity's own cell. */
  long pickBeside(long entity, RandomGenerator random);

  /** Returns any of a group. */
  long pickBeside(long entity, Enum<?> group, RandomGenerator random);

  /** Returns any entity in the cells around a cell, each as likely as the others. */
  long pickAround(int cell, Neighborhood neighborhood, RandomGenerator random);

  /** Returns any of a group. */
  long pickAround(int cell, Neighborhood neighborhood, Enum<?> group, RandomGenerator random);

  /** Returns how many cells hold no entity. */
  int emptyCount();

  /**
   * Returns any empty cell, each as likely as the others, or {@link Space#NONE}. Its time has a
   * constant bound, however few are empty.
   */
  int randomEmpty(RandomGenerator random);

  /** Returns any empty cell around a cell, or {@link Space#NONE}. */
  int randomEmptyAround(int cell, Neighborhood neighborhood, RandomGenerator random);

  /**
   * Places in which entities can be moved. A change writes the component, as a view does, and
   * happens whole or not at all. It throws for an entity that is dead or lacks the component.
   *
   * @param <T> the component that holds the cell
   */
  interface Mut<T> extends Places<T> {
    /**
     * Moves an entity and returns true, or returns false if the cell is full or is {@link
     * Space#NONE}. An entity can always move to where it is.
     */
    boolean move(long entity, int cell);

    /** Puts each of two entities where the other is. Both must be somewhere. */
    void swap(long entity, long other);

    /** Takes an entity out of its cell, so that it is nowhere. */
    void remove(long entity);

    /** Changes an entity's group. */
    void regroup(long entity, Enum<?> group);
  }
}
