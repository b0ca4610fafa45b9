package dev.gatun.spatial;

import dev.gatun.memory.Entities;
import dev.gatun.relation.Hierarchy;
import java.util.Arrays;

/**
 * Every entity that has a parent or children, numbered level by level so that parents come first.
 */
final class TreeIndex {
  static final int NONE = -1;

  private long[] found = {};
  private int[] depths = {};
  private int[] nodeByIndex = {};
  private int[] levelStarts = {0};
  private int size;
  long[] entities = {};
  int[] parents = {};

  void rebuild(Hierarchy hierarchy) {
    size = 0;
    Arrays.fill(nodeByIndex, NONE);
    hierarchy.forEachParentFirst(this::note);
    int levels = Arrays.stream(depths, 0, size).max().orElse(-1) + 1;
    levelStarts = new int[levels + 1];
    for (int i = 0; i < size; i++) {
      levelStarts[depths[i] + 1]++;
    }
    for (int level = 0; level < levels; level++) {
      levelStarts[level + 1] += levelStarts[level];
    }
    if (entities.length < size) {
      entities = new long[found.length];
      parents = new int[found.length];
    }
    int[] next = levelStarts.clone();
    for (int i = 0; i < size; i++) {
      int node = next[depths[i]]++;
      entities[node] = found[i];
      parents[node] = depths[i] == 0 ? NONE : nodeOf(hierarchy.parentOf(found[i]));
      nodeByIndex[Entities.index(found[i])] = node;
    }
  }

  /** Numbers an entity in the order of the visit, until {@link #rebuild} has sorted them. */
  private void note(long entity, long parent) {
    if (size == found.length) {
      found = Arrays.copyOf(found, size + size / 2 + 16);
      depths = Arrays.copyOf(depths, found.length);
    }
    int index = Entities.index(entity);
    if (index >= nodeByIndex.length) {
      int old = nodeByIndex.length;
      nodeByIndex = Arrays.copyOf(nodeByIndex, Math.max(index + 1, old + old / 2));
      Arrays.fill(nodeByIndex, old, nodeByIndex.length, NONE);
    }
    found[size] = entity;
    depths[size] = parent == Entities.NONE ? 0 : depths[nodeOf(parent)] + 1;
    nodeByIndex[index] = size++;
  }

  /** Returns a living entity's number, or {@link #NONE}. */
  int nodeOf(long entity) {
    int index = Entities.index(entity);
    return index < nodeByIndex.length ? nodeByIndex[index] : NONE;
  }

  int size() {
    return size;
  }

  int levels() {
    return levelStarts.length - 1;
  }

  /** Returns the first node of a level; for the level after the last, the size. */
  int levelStart(int level) {
    return levelStarts[level];
  }
}
