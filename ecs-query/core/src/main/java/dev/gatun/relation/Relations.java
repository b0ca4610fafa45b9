package dev.gatun.relation;

import dev.gatun.memory.Entities;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Reads the links between entities. Any system may take it as a parameter, and conflicts with none
 * through it. An entity that is not alive has no links. One from the world lives as long as it, and
 * is for the thread that uses it. A system's own is valid during the call that gets it.
 *
 * <p>Targets and sources come in the order in which they were linked. Structural changes are
 * refused during a {@code forEach} call.
 */
public interface Relations {
  /** Returns whether the link exists, in constant time. */
  boolean has(long source, Relation relation, long target);

  /** Returns the first target, or {@link Entities#NONE}. */
  long target(long source, Relation relation);

  /** Returns a copy of the targets. */
  long[] targets(long source, Relation relation);

  /** Returns a copy of the sources that link to the target. */
  long[] sources(Relation relation, long target);

  /** Returns the number of targets, in constant time. */
  int targetCount(long source, Relation relation);

  /** Returns the number of sources that link to the target, in constant time. */
  int sourceCount(Relation relation, long target);

  /** Visits the targets without copying them. */
  void forEachTarget(long source, Relation relation, LongConsumer action);

  /** Visits the sources without copying them. */
  void forEachSource(Relation relation, long target, LongConsumer action);

  /** Visits every link of the relation, grouped by source. */
  void forEachLink(Relation relation, LinkVisitor visitor);

  /** Returns the number of links of the relation. */
  int linkCount(Relation relation);

  /** Returns the relations that have links, sorted by name. */
  List<Relation> inUse();

  /** Also changes links, which is a structural change. It comes from the world. */
  interface Mut extends Relations {
    /**
     * Links two living entities, and returns false if they were linked already. In an exclusive
     * relation the link replaces the source's earlier one.
     */
    boolean link(long source, Relation relation, long target);

    /** Removes a link of a living source, and returns false if there was none. */
    boolean unlink(long source, Relation relation, long target);

    /** Removes a living source's links of one relation, and returns their number. */
    int unlinkAll(long source, Relation relation);
  }
}
