package dev.gatun.relation;

/** Gets the two ends of a link. In the hierarchy they are a child and its parent. */
@FunctionalInterface
public interface LinkVisitor {
  /** May read the world and set components, but not change its structure. */
  void visit(long source, long target);
}
