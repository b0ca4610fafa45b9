// The layer that is drawn or culled. LayerDraws.java writes this block.

layout(push_constant) uniform Draw {
  vec4 tint;
  float size;
  uint mesh;
  uint material;
  uint image;
  uint frame;
  uint chunkWords;
  uint firstChunk;
  uint firstId;
  uint firstItem;
  uint tie; // Orders items of equal depth: 0 is behind those that are sorted by y, and ~0 in front.
  bool sortsByY;
  // The rest is for trails. Trails.java writes it.
  uint points;
  float longestStep;
  float phase;     // The age of the newest point, in steps from one point to the next.
  bool addsPoint;
  uint oldHistory; // The word at which the layer's hash table starts, and its size.
  uint oldBuckets;
  uint history;
  uint buckets;
} draw;

layout(constant_id = 15) const uint KIND = 0u;
layout(constant_id = 16) const bool PICKING = false;

// In the order of LayerSpec.Kind.
const uint POINTS = 0u, LINES = 1u, GLOWS = 2u, BILLBOARDS = 3u;
const uint IMAGE_LAYER = 4u, MESH_LAYER = 5u, TRAIL_LAYER = 6u;
