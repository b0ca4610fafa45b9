package dev.gatun.relation;

import dev.gatun.error.GatunException;
import dev.gatun.memory.Entities;
import java.util.function.LongConsumer;

/**
 * Reads parents and children. Any system may take it as a parameter, and conflicts with none
 * through it. An entity that is not alive has neither. One from the world lives as long as it, and
 * is for the thread that uses it. A system's own is valid during the call that gets it.
 *
 * <p>Children are ordered, and are despawned with their parent. No call uses stack in proportion to
 * depth. Structural changes are refused during a {@code forEach} call.
 */
public interface Hierarchy {
  /** Returns the parent, or {@link Entities#NONE}. */
  long parentOf(long child);

  /** Returns the topmost ancestor, or the entity itself if it has no parent. */
  long rootOf(long entity);

  /** Returns whether {@code ancestor} is the entity's parent, or its parent's, and so on. */
  boolean isDescendantOf(long entity, long ancestor);

  /** Returns the number of children, in constant time. */
  int childCount(long parent);

  /** Returns the first child, or {@link Entities#NONE}. */
  long firstChild(long parent);

  /** Returns the next child of the same parent, or {@link Entities#NONE}. */
  long nextSibling(long child);

  /** Returns a copy of the children. */
  long[] children(long parent);

  /** Visits the children without copying them. */
  void forEachChild(long parent, LongConsumer action);

  /** Returns the root and all its descendants, depth first and each before its children. */
  long[] tree(long root);

  /** Visits what {@link #tree} returns, without copying it. */
  void forEachInTree(long root, LongConsumer action);

  /**
   * Visits every entity that has a parent or children, tree by tree in the order of {@link #tree}.
   * The visitor gets the entity and its parent, which is {@link Entities#NONE} for a root.
   */
  void forEachParentFirst(LinkVisitor visitor);

  /**
   * Returns a number that rises whenever a parent or the order of children changes, by a despawn or
   * a restore too. What was derived from the hierarchy stays right while the number is the same.
   */
  long version();

  /** Also changes the hierarchy, which is a structural change. It comes from the world. */
  interface Mut extends Hierarchy {
    /** Spawns an entity as the last child of a living one. A prefab's child is a prefab too. */
    long spawnChild(long parent, Object... components);

    /**
     * Makes an entity the last child of another. If it is that entity's child already, it keeps its
     * place.
     *
     * @throws GatunException if that makes a cycle, or a new sibling has the child's name
     */
    void setParent(long child, long parent);

    /** Like {@link #setParent} with the sibling's parent, but puts the child just before it. */
    void insertBefore(long child, long sibling);

    /**
     * Makes an entity a root, and returns false if it was one.
     *
     * @throws GatunException if another root has its name
     */
    boolean removeParent(long child);

    /** Disables the root and all its present descendants. */
    void disableTree(long root);

    /** Enables the root and all its descendants, however they came to be disabled. */
    void enableTree(long root);
  }
}
