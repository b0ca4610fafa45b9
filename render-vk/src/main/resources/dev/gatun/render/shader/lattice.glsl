// One band of rows of a lattice's plane. LatticeDraws.java writes this block.
layout(push_constant) uniform Band {
  vec4 origin; // The corner of the plane, in the world.
  vec4 across; // From there to the next column,
  vec4 up;     // and to the next row.
  int columns;
  int firstRow; // The rows that are drawn.
  int endRow;
  int firstBoundRow; // The rows in the buffer: those, and some on each side for the filter.
  int endBoundRow;
  uint address; // Of the first cell in the buffer.
  uint columnStride;
  uint rowStride;
  float low; // A value's colour has the index floor((value - low) * scale).
  float scale;
  uint colors; // The word of the table at which they start. That of missing values is the last.
  uint colorCount;
} band;
