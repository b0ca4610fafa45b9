#version 450
// Gives each entity of a layer a key, and an item if it can be seen. Both have places that follow
// from the row, so nothing depends on which invocation runs first.

#include "frame.glsl"
#include "entity.glsl"
#include "queue.glsl"
#include "assets.glsl"

layout(local_size_x = 64) in;

layout(set = 0, binding = 3, std430) writeonly buffer Items { uvec4 items[]; };
layout(set = 0, binding = 8, std430) writeonly buffer Keys { uvec4 keys[]; };

bool insideFrustum(uint firstPlane, vec3 center, float radius) {
  bool inside = true;
  for (uint i = 0u; i < 6u; i++) {
    inside = inside && dot(frame.planes[firstPlane + i], vec4(center, 1.0)) >= -radius;
  }
  return inside;
}

// Bounds how far the basis can stretch a vector, even when it shears.
float largestStretch(mat3 basis) {
  mat3 gram = transpose(basis) * basis;
  vec3 sums = abs(gram[0]) + abs(gram[1]) + abs(gram[2]);
  return sqrt(max(sums.x, max(sums.y, sums.z)));
}

// Rises with the number, and is the same for both zeros.
uint sortable(float number) {
  uint bits = floatBitsToUint(number);
  return bits > 0x80000000u ? ~bits : bits | 0x80000000u;
}

uvec2 depthKey(vec3 center, Entity e) {
  if (!queues.sortsByDepth) return uvec2(0u);
  return uvec2(draw.sortsByY ? sortable(e.elevation - e.position.y) : draw.tie, sortable(dot(center, queues.back.xyz)));
}

// Counts the translucent lattices that are drawn before a point. One in a plane is in front of it.
uint bandOf(vec3 center) {
  uint band = 0u;
  for (; band < min(queues.planeCount, LAST_BAND); band++) {
    uint at = queues.planes + 4u * band;
    vec4 terms = vec4(center, 1.0) * uintBitsToFloat(uvec4(table[at], table[at + 1u], table[at + 2u], table[at + 3u]));
    if (dot(terms, vec4(1.0)) < -1e-6 * dot(abs(terms), vec4(1.0))) break;
  }
  return band;
}

void putItem(uint item, uvec4 a, uvec4 b, uvec4 c, vec4 color, uint style) {
  items[4u * item] = a;
  items[4u * item + 1u] = b;
  items[4u * item + 2u] = c;
  items[4u * item + 3u] = uvec4(packHalf2x16(color.rg), packHalf2x16(color.ba), pickId(), style);
}

// Each of these returns the item's key.

uvec4 putMesh(uint item, Entity e) {
  uint mesh = slotOf(MESH_ASSET, e.mesh);
  if (mesh == NONE || !allFinite(vec4(e.basis[0] + e.basis[1] + e.basis[2], 0.0))) return uvec4(NONE);

  vec4 sphere = assetVec4(meshAt(mesh) + MESH_SPHERE);
  vec3 center = e.position + e.basis * sphere.xyz;
  float radius = sphere.w * largestStretch(e.basis);
  bool seen = insideFrustum(0u, center, radius);
  if (!seen && !(frame.shadowLight >= 0 && insideFrustum(6u, center, radius))) return uvec4(NONE);

  uint surface = e.material == 0u ? NONE : slotOf(MATERIAL_ASSET, e.material);
  if (surface == NONE || surface == 0u) surface = assets[meshAt(mesh) + MESH_SURFACE];
  uint flags = assets[surfaceAt(surface) + SURFACE_FLAGS];
  uint shape = assets[meshAt(mesh) + MESH_SHAPE];
  bool blends = (flags & BLENDS) != 0u;
  if (blends && !seen) return uvec4(NONE);

  mat3 rows = transpose(e.basis);
  putItem(item, floatBitsToUint(vec4(rows[0], e.position.x)), floatBitsToUint(vec4(rows[1], e.position.y)),
          floatBitsToUint(vec4(rows[2], e.position.z)), e.color, shape | (blends ? bandOf(center) : 0u) << 3 | surface << 11);
  if (blends) {
    bool twoSided = (flags & DOUBLE_SIDED) != 0u && shape == TRIANGLE_MESH;
    return uvec4(depthKey(center, e), BLENDED | (twoSided ? TWO_SIDED : 0u), mesh);
  }
  uint batch = 2u * (3u * surface + shape) + (determinant(e.basis) < 0.0 ? 1u : 0u);
  return uvec4(batch << queues.meshBits | mesh, batch >> (32u - queues.meshBits), batch << 1, mesh);
}

uvec4 putQuad(uint item, vec3 center, vec3 corner, vec3 across, vec3 up, uvec2 region, Entity e, uint style) {
  // Not by lengths, whose squares overflow at the scale of a galaxy in metres.
  float radius = dot(abs(across) + abs(up), vec3(0.5));
  if (!allFinite(vec4(corner, radius)) || !insideFrustum(0u, center, radius)) return uvec4(NONE);
  putItem(item, uvec4(floatBitsToUint(corner), region.x), uvec4(floatBitsToUint(across), region.y),
          uvec4(floatBitsToUint(up), 0u), e.color, style | bandOf(center) << 3);
  return uvec4(depthKey(center, e), BLENDED | QUAD, 0u);
}

// Moves a corner onto a pixel's, if the sides are whole pixels. Others would part from their neighbours.
vec3 snapped(vec3 position, vec3 corner, vec3 across, vec3 up) {
  vec2 halfPicture = 0.5 * frame.pixels;
  vec4 sides = vec4((frame.viewProjection * vec4(across, 0.0)).xy, (frame.viewProjection * vec4(up, 0.0)).xy);
  sides *= halfPicture.xyxy;
  if (any(greaterThan(abs(sides - round(sides)), vec4(0.01)))) return corner;
  vec2 pixel = ((frame.viewProjection * vec4(position, 1.0)).xy + 1.0) * halfPicture;
  vec2 offset = (frame.viewProjection * vec4(corner - position, 0.0)).xy * halfPicture;
  // The position is rounded as View.java rounds the eye, and the offset the other way. It is not
  // quite by a half, at which rounding errors would send neighbours different ways.
  vec2 bias = 0.5371 - fract(halfPicture);
  vec2 shift = (floor(pixel + bias) - pixel + floor(offset + 1.0 - bias) - offset) / (frame.focal * halfPicture);
  return corner + shift.x * queues.right.xyz + shift.y * queues.up.xyz;
}

uvec4 putImage(uint item, Entity e) {
  uint slot = slotOf(IMAGE_ASSET, e.image);
  if (slot == NONE) return uvec4(NONE);
  uint at = queues.images + 3u * slot;
  uint count = assets[at + 1u];
  uint cel = e.frame < 0 ? count - 1u - uint(~e.frame) % count : uint(e.frame) % count;
  uvec2 region = assetPair(queues.frames + 2u * (assets[at] + cel));

  vec2 texels = vec2((uvec2(region.y, region.y >> 14) & 0x3FFFu) + 1u);
  vec2 size = texels / uintBitsToFloat(assets[at + 2u]) * mix(vec2(1.0), vec2(-1.0), e.flip);
  vec3 across = e.basis[0] * size.x, up = e.basis[1] * size.y;
  vec3 corner = e.position - across * e.pivot.x - up * e.pivot.y;
  vec3 center = corner + 0.5 * (across + up);
  if (queues.wholePixels) corner = snapped(e.position, corner, across, up);
  return putQuad(item, center, corner, across, up, region, e, IMAGE_QUAD);
}

uvec4 putFacing(uint item, Entity e) {
  float distanceScale = (frame.viewProjection * vec4(e.position, 1.0)).w;
  mat2x3 sides = mat2x3(queues.right.xyz, queues.up.xyz) * facingSides(e, distanceScale);
  if (!e.visible || distanceScale <= 0.0) return uvec4(NONE);
  uint style = GLOW_QUAD;
  uvec2 region = uvec2(0u);
  if (KIND == BILLBOARDS) {
    uint surface = e.material == 0u ? NONE : slotOf(MATERIAL_ASSET, e.material);
    if (surface == NONE) surface = slotOf(MATERIAL_ASSET, draw.material);
    if (surface == NONE) surface = 0u;
    region = assetPair(surfaceAt(surface) + SURFACE_BILLBOARD);
    style = BILLBOARD_QUAD | surface << 11;
  }
  return putQuad(item, e.position, e.position - sides[0] - sides[1], 2.0 * sides[0], 2.0 * sides[1], region, e, style);
}

#include "trail.glsl"

void main() {
  uint chunk = draw.firstChunk + gl_WorkGroupID.y * draw.chunkWords;
  uint rows = table[chunk];
  uint row = gl_GlobalInvocationID.x;
  if (row >= rows) return;
  // It tests at its end: lavapipe runs a loop's body once more for a test at the start.
  do {
    Entity e = loadEntity(chunk, row);
    uint index = pickId() - draw.firstId;
    if (KIND == TRAIL_LAYER) {
      putTrail(index, e);
    } else {
      uint item = draw.firstItem + index;
      uvec4 key = uvec4(NONE);
      if (e.visible) key = KIND == MESH_LAYER ? putMesh(item, e) : KIND == IMAGE_LAYER ? putImage(item, e) : putFacing(item, e);
      keys[item] = key;
    }
    row += gl_NumWorkGroups.x * 64u;
  } while (row < rows);
}
