package dev.gatun.relation;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.RelationError;

/**
 * A kind of link from a source entity to a target entity. Usable in any number of worlds.
 *
 * {@snippet :
 * Relation dockedAt = Relation.manyToOne("DockedAt").withCleanup(Cleanup.REFUSE);
 * world.relations().link(ship, dockedAt, station);
 * }
 *
 * @param name the relation's identity, in saved files too
 * @param exclusive whether a source has at most one target, which a new link replaces
 * @param cleanup what despawning a target does
 */
public record Relation(String name, boolean exclusive, Cleanup cleanup) {
  /** Links each child to its parent. It is the relation behind {@link Hierarchy}. */
  public static final Relation CHILD_OF = new Relation("ChildOf", true, Cleanup.DESPAWN_SOURCE);

  /** Checks the parts. */
  public Relation {
    requireNonNull(cleanup, "The cleanup is null");
    if (name.isBlank()) {
      throw RelationError.BAD_NAME.exception("A relation's name is blank. Give it one.");
    }
  }

  /** Returns a relation in which a source has any number of targets. Despawns unlink it. */
  public static Relation manyToMany(String name) {
    return new Relation(name, false, Cleanup.UNLINK);
  }

  /** Returns a relation in which a source has at most one target. Despawns unlink it. */
  public static Relation manyToOne(String name) {
    return new Relation(name, true, Cleanup.UNLINK);
  }

  /** Returns this relation with another cleanup. */
  public Relation withCleanup(Cleanup policy) {
    return new Relation(name, exclusive, policy);
  }
}
