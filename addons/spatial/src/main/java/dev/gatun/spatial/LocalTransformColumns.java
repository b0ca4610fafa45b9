package dev.gatun.spatial;

import dev.gatun.component.ComponentType;
import dev.gatun.query.Chunk;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One chunk's positions, rotations and scales, held so that another thread can read them. */
final class LocalTransformColumns {
  /** A position, a quaternion and a scale. */
  static final int FLOATS = 10;

  private static final List<ComponentType<?>> TYPES =
      List.of(
          ComponentType.of(Position.class),
          ComponentType.of(Rotation.class),
          ComponentType.of(Scale.class));
  private static final float[] DEFAULTS = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1};

  private final @Nullable MemorySegment[] columns = new MemorySegment[FLOATS];
  private MemorySegment entities = MemorySegment.NULL;
  private long chunkId = -1;
  private long versions;
  private int rows;

  /** Points at a chunk, and returns whether it differs from what was last pointed at. */
  boolean follow(Chunk chunk) {
    // Each counter only rises, so their sum changes whenever one does.
    long sum = chunk.entitiesVersion();
    for (int t = 0; t < TYPES.size(); t++) {
      sum += chunk.has(TYPES.get(t)) ? chunk.version(TYPES.get(t)) : 0;
    }
    if (chunk.id() == chunkId && sum == versions) {
      return false;
    }
    chunkId = chunk.id();
    versions = sum;
    rows = chunk.size();
    entities = chunk.entities();
    for (int t = 0, column = 0; t < TYPES.size(); t++) {
      ComponentType<?> type = TYPES.get(t);
      for (int field = 0; field < type.layout().fields().size(); field++) {
        columns[column++] = chunk.has(type) ? chunk.column(type, field) : null;
      }
    }
    return true;
  }

  /** Copies each row's values to its node, and marks the nodes whose values differ. */
  void gather(TreeIndex trees, float[] locals, boolean[] moved) {
    for (int row = 0; row < rows; row++) {
      int node = trees.nodeOf(entities.getAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, row));
      for (int i = 0; node != TreeIndex.NONE && i < FLOATS; i++) {
        MemorySegment column = columns[i];
        float value =
            column == null ? DEFAULTS[i] : column.getAtIndex(ValueLayout.JAVA_FLOAT_UNALIGNED, row);
        if (Float.floatToRawIntBits(value) != Float.floatToRawIntBits(locals[node * FLOATS + i])) {
          locals[node * FLOATS + i] = value;
          moved[node] = true;
        }
      }
    }
  }
}
