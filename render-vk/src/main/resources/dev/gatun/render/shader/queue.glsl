// Culling turns entities into items, and puts each in a queue: the opaque meshes, which are sorted
// by their state, or all that blends, which is sorted by depth. Culling.java writes the block.

layout(set = 0, binding = 7, std140) uniform Queues {
  vec4 right; // The camera's axes.
  vec4 up;
  vec4 back;
  uint idMask; // The number of buckets of ids, less 1.
  uint meshes; // The words at which the sections of the assets start.
  uint surfaces;
  uint images;
  uint frames;
  uint batches;
  uint meshBits;
  bool sortsByDepth;
  bool wholePixels;
  uint planes; // The word of the table at which translucent lattices start, back to front.
  uint planeCount;
} queues;

// An item is four vectors. The last has the colour as four halves, the pick id, and the style: the
// shape in 3 bits, the band between two lattices in 8, and the surface. Of a mesh, the others are
// the rows of its transform. Of a quad they are its lower left corner and its sides, and the last
// words of the first two are its region of the atlas.
const uint TRIANGLE_MESH = 0u, LINE_MESH = 1u, POINT_MESH = 2u;
const uint IMAGE_QUAD = 3u, BILLBOARD_QUAD = 4u, GLOW_QUAD = 5u, TRAIL_QUAD = 6u;
const uint LAST_BAND = 255u;

// A key is four words: the low and the high half of what is sorted, a tag, and a mesh. The lowest
// bit of the tag is the queue. An opaque item has its batch above that, and a blended one two flags.
const uint NONE = 0xFFFFFFFFu;
const uint OPAQUE = 0u, BLENDED = 1u, QUAD = 2u, TWO_SIDED = 4u;

// The mesh buffers start with this many quads, so that one multi-draw can hold quads and meshes.
const uint QUADS_A_DRAW = 1024u;

// Marks the instances of a draw that shows each item twice: its back faces, then its front faces.
const uint BOTH_SIDES = 1u << 30;
