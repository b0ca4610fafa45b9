package dev.gatun.spatial;

import dev.gatun.component.ComponentType;
import dev.gatun.query.Chunk;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** One chunk's world transforms, which a restore, a load or the program may have replaced. */
final class WorldTransformColumn {
  private static final ComponentType<WorldTransform> TYPE = ComponentType.of(WorldTransform.class);

  private MemorySegment entities = MemorySegment.NULL;
  private MemorySegment values = MemorySegment.NULL;
  private long chunkId = -1;
  private long versions;
  private int rows;

  /** Points at a chunk, and returns whether it differs from what was last pointed at. */
  boolean follow(Chunk chunk) {
    long sum = chunk.entitiesVersion() + chunk.version(TYPE);
    if (chunk.id() == chunkId && sum == versions) {
      return false;
    }
    chunkId = chunk.id();
    versions = sum;
    rows = chunk.size();
    entities = chunk.entities();
    values = chunk.column(TYPE, 0);
    return true;
  }

  /** Marks the nodes whose stored transform is not their matrix, and returns how many are new. */
  int markOutdated(TreeIndex trees, float[] matrices, boolean[] moved) {
    int count = 0;
    for (int row = 0; row < rows; row++) {
      int node = trees.nodeOf(entities.getAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, row));
      if (node != TreeIndex.NONE && !moved[node] && differs(row, matrices, node)) {
        moved[node] = true;
        count++;
      }
    }
    return count;
  }

  /** A transform is stored by rows, and a matrix by columns. */
  private boolean differs(int row, float[] matrices, int node) {
    long first = (long) row * Propagation.MATRIX_FLOATS;
    int bits = 0;
    for (int i = 0; i < Propagation.MATRIX_FLOATS; i++) {
      float computed = matrices[node * Propagation.MATRIX_FLOATS + i % 4 * 3 + i / 4];
      bits |=
          values.getAtIndex(ValueLayout.JAVA_INT_UNALIGNED, first + i)
              ^ Float.floatToRawIntBits(computed);
    }
    return bits != 0;
  }
}
