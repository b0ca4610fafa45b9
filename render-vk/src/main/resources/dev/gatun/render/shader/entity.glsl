// Reads an entity straight from the columns of a slab. Addresses depend only on the chunk table
// and the row, never on a component's value.

#include "table.glsl"
#include "slab.glsl"

// LayerDraws.java writes this block.
layout(push_constant) uniform Draw {
  vec4 tint;
  float size;
  uint mesh;
  uint material;
  uint chunkWords;
  uint firstChunk;
  uint placing;
} draw;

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

bool hasColumn(uint column) { return table[currentChunk + 2u + column] != ABSENT; }

uint addressOf(uint column, uint stride) {
  return table[currentChunk + 2u + column] + currentRow * stride;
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
};

#include "custom.glsl"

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

  Entity e = Entity(vec3(0.0), mat3(1.0), draw.tint, draw.size, vec3(0.0), draw.mesh, draw.material, true);
  if (hasSlot(TRANSFORM, transform)) {
    vec4 x = slotVector(TRANSFORM, transform, vec4(0.0));
    vec4 y = slotVector(TRANSFORM, transform + 4u, vec4(0.0));
    vec4 z = slotVector(TRANSFORM, transform + 8u, vec4(0.0));
    e.basis = transpose(mat3(x.xyz, y.xyz, z.xyz));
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
  shade(e);
  e.visible = e.visible && allFinite(e.color) && allFinite(vec4(e.position, e.size));
  e.color = clamp(e.color, vec4(0.0), vec4(vec3(BRIGHTEST), 1.0));
  return e;
}

uint pickId() { return table[currentChunk + 1u] + currentRow; }
