// Reads an entity straight from the columns of a slab. Addresses depend only on the chunk table
// and the row, never on a component's value.

#include "table.glsl"
#include "slab.glsl"
#include "layer.glsl"

// A slot is 0 if unbound, or else: number format | field count << 4 | stride << 8.
layout(constant_id = 0) const uint POSITION = 0u;
layout(constant_id = 1) const uint ROTATION = 0u;
layout(constant_id = 2) const uint SCALE = 0u;
layout(constant_id = 3) const uint COLOR = 0u;
layout(constant_id = 4) const uint SIZE = 0u;
layout(constant_id = 5) const uint MESH = 0u;
layout(constant_id = 6) const uint MATERIAL = 0u;
layout(constant_id = 7) const uint LINE = 0u;
layout(constant_id = 8) const uint TRANSFORM = 0u;

const uint ABSENT = 0xFFFFFFFFu;

uint currentChunk;
uint currentRow;

bool hasColumn(uint column) { return table[currentChunk + 3u + column] != ABSENT; }

uint addressOf(uint column, uint stride) {
  return table[currentChunk + 3u + column] + currentRow * stride;
}

uint fieldCount(uint slot) { return (slot >> 4) & 15u; }

bool hasSlot(uint slot, uint column) { return slot != 0u && hasColumn(column); }

float slotFloat(uint slot, uint column) { return loadFloat(slot & 15u, addressOf(column, slot >> 8)); }

uint slotInt(uint slot, uint column) { return uint(loadInt(slot & 15u, addressOf(column, slot >> 8))); }

vec4 slotVector(uint slot, uint column, vec4 v) {
  v.x = slotFloat(slot, column);
  if (fieldCount(slot) > 1u) v.y = slotFloat(slot, column + 1u);
  if (fieldCount(slot) > 2u) v.z = slotFloat(slot, column + 2u);
  if (fieldCount(slot) > 3u) v.w = slotFloat(slot, column + 3u);
  return v;
}

vec4 loadColor(uint column) {
  if (fieldCount(COLOR) == 1u) {
    return vec4(srgbToLinear(unpackUnorm4x8(slotInt(COLOR, column)).zyx), 1.0);
  }
  if ((COLOR & 15u) == I8 || (COLOR & 15u) == U8) {
    vec4 bytes = vec4(ivec4(slotVector(COLOR, column, vec4(255.0))) & 255) / 255.0;
    return vec4(srgbToLinear(bytes.rgb), bytes.a);
  }
  return slotVector(COLOR, column, vec4(1.0));
}

// Accepts a quaternion of any length; a zero one does not rotate.
mat3 rotationMatrix(vec4 q) {
  float s = 2.0 / max(dot(q, q), 1e-30);
  vec3 x = q.xyz * (q.x * s), y = q.xyz * (q.y * s), z = q.xyz * (q.z * s), w = q.xyz * (q.w * s);
  return mat3(1.0 - y.y - z.z, x.y + w.z, x.z - w.y,
              x.y - w.z, 1.0 - x.x - z.z, y.z + w.x,
              x.z + w.y, y.z - w.x, 1.0 - x.x - y.y);
}

struct Entity {
  vec3 position;
  mat3 basis; // Rotation and scale.
  vec4 color; // Linear, and not premultiplied.
  float size;
  vec3 line;
  uint mesh;
  uint material;
  bool visible;
  uint image;
  int frame;
  vec2 pivot;
  bvec2 flip;
  float elevation;
};

#include "custom.glsl"

layout(constant_id = 9) const uint DEPTH = 0u;
layout(constant_id = 10) const uint IMAGE = 0u;
layout(constant_id = 11) const uint FRAME = 0u;
layout(constant_id = 12) const uint PIVOT = 0u;
layout(constant_id = 13) const uint FLIP = 0u;
layout(constant_id = 14) const uint ELEVATION = 0u;

// What faces the camera takes from a transform only what its layer would take from the entity.
mat3 facingBasis(mat3 basis) {
  if (ROTATION != 0u) return basis;
  if (SCALE == 0u) return mat3(1.0);
  float mirrored = determinant(basis) < 0.0 ? -1.0 : 1.0;
  return mat3(mat2(length(basis[0]) * mirrored, 0.0, 0.0, length(basis[1])));
}

// The columns of the slots follow one another in the chunk's entry.
Entity loadEntity(uint chunk, uint row) {
  currentChunk = chunk;
  currentRow = row;
  const uint rotation = fieldCount(POSITION);
  const uint scale = rotation + fieldCount(ROTATION);
  const uint color = scale + fieldCount(SCALE);
  const uint size = color + fieldCount(COLOR);
  const uint mesh = size + fieldCount(SIZE);
  const uint material = mesh + fieldCount(MESH);
  const uint line = material + fieldCount(MATERIAL);
  const uint transform = line + fieldCount(LINE);
  const uint depth = transform + fieldCount(TRANSFORM);
  const uint image = depth + fieldCount(DEPTH);
  const uint cel = image + fieldCount(IMAGE);
  const uint pivot = cel + fieldCount(FRAME);
  const uint flip = pivot + fieldCount(PIVOT);
  const uint elevation = flip + fieldCount(FLIP);

  Entity e = Entity(vec3(0.0), mat3(1.0), draw.tint, draw.size, vec3(0.0), draw.mesh, draw.material, true,
                    draw.image, int(draw.frame), vec2(0.5), bvec2(false), 0.0);
  if (hasSlot(TRANSFORM, transform)) {
    vec4 x = slotVector(TRANSFORM, transform, vec4(0.0));
    vec4 y = slotVector(TRANSFORM, transform + 4u, vec4(0.0));
    vec4 z = slotVector(TRANSFORM, transform + 8u, vec4(0.0));
    e.basis = transpose(mat3(x.xyz, y.xyz, z.xyz));
    if (KIND == GLOWS || KIND == BILLBOARDS) e.basis = facingBasis(e.basis);
    e.position = vec3(x.w, y.w, z.w);
  } else {
    e.position = slotVector(POSITION, 0u, vec4(0.0)).xyz;
    if (hasSlot(ROTATION, rotation)) {
      vec4 q = slotVector(ROTATION, rotation, vec4(0.0));
      // One field is an angle about z.
      e.basis = rotationMatrix(fieldCount(ROTATION) == 1u ? vec4(0.0, 0.0, sin(q.x / 2.0), cos(q.x / 2.0)) : q);
    }
    if (hasSlot(SCALE, scale)) {
      vec3 s = slotVector(SCALE, scale, vec4(1.0)).xyz;
      if (fieldCount(SCALE) == 1u) s = s.xxx;
      e.basis = mat3(e.basis[0] * s.x, e.basis[1] * s.y, e.basis[2] * s.z);
    }
  }
  if (hasSlot(COLOR, color)) e.color *= loadColor(color);
  if (hasSlot(SIZE, size)) e.size = slotFloat(SIZE, size);
  if (hasSlot(MESH, mesh)) e.mesh = slotInt(MESH, mesh);
  if (hasSlot(MATERIAL, material)) e.material = slotInt(MATERIAL, material);
  if (hasSlot(LINE, line)) e.line = slotVector(LINE, line, vec4(0.0)).xyz;
  if (hasSlot(DEPTH, depth)) e.position.z += slotFloat(DEPTH, depth);
  if (hasSlot(IMAGE, image)) e.image = slotInt(IMAGE, image);
  if (hasSlot(FRAME, cel)) {
    bool real = (FRAME & 15u) == F32 || (FRAME & 15u) == F64;
    e.visible = !real || allFinite(vec4(slotFloat(FRAME, cel)));
    e.frame = real ? int(floor(slotFloat(FRAME, cel))) : int(slotInt(FRAME, cel));
  }
  if (hasSlot(PIVOT, pivot)) e.pivot = slotVector(PIVOT, pivot, vec4(0.0)).xy;
  if (hasSlot(FLIP, flip)) e.flip = notEqual(slotVector(FLIP, flip, vec4(0.0)).xy, vec2(0.0));
  if (hasSlot(ELEVATION, elevation)) e.elevation = slotFloat(ELEVATION, elevation);

  shade(e);
  e.visible = e.visible && allFinite(e.color) && allFinite(vec4(e.position, e.size));
  e.color = clamp(e.color, vec4(0.0), vec4(vec3(BRIGHTEST), 1.0));
  return e;
}

uint pickId() { return table[currentChunk + 1u] + currentRow; }

// Returns the half sides of a glow or billboard, in the camera's plane. A glow under three pixels
// wide would flicker between pixel centres, so it is widened and dimmed instead.
mat2 facingSides(inout Entity e, float distanceScale) {
  mat2 sides = mat2(e.basis) * (0.5 * e.size);
  e.visible = e.visible && e.size > 0.0;
  if (KIND != GLOWS) return sides;
  float least = 3.0 * distanceScale / (frame.focal.y * frame.pixels.y);
  vec2 lengths = abs(0.5 * e.size) * vec2(length(e.basis[0].xy), length(e.basis[1].xy));
  vec2 shrunk = min(lengths / least, 1.0);
  e.color.a *= shrunk.x * shrunk.y;
  return mat2(sides[0] / shrunk.x, sides[1] / shrunk.y);
}
