#version 450

#include "frame.glsl"
#include "queue.glsl"
#include "assets.glsl"
#include "blended.glsl"
#include "vertex.glsl"

layout(push_constant) uniform Band { uint band; };

layout(set = 0, binding = 3, std430) readonly buffer Items { uvec4 items[]; };
layout(set = 0, binding = 9, std430) readonly buffer Order { uint order[]; };

layout(location = 5) flat out uvec4 style; // The region, the look with the surface, and the pick id.
layout(location = 6) out vec2 baseUv;
layout(location = 7) flat out vec4 emissiveAndCutoff;
layout(location = 8) flat out vec4 factors;

invariant gl_Position;

// Lines and points come as quads, whose tangents say which way to widen them to a pixel.
vec2 widening(uint shape, vec4 clip, mat3x4 rows) {
  if (shape == POINT_MESH) return vertexTangent.xy / frame.pixels * clip.w;
  vec4 other = frame.viewProjection * vec4(vec4(vertexTangent.xyz, 1.0) * rows, 1.0);
  vec2 along = unitOrZero(vec3((other.xy * clip.w - clip.xy * other.w) * frame.pixels, 0.0)).xy;
  return vec2(-along.y, along.x) * vertexTangent.w / frame.pixels * clip.w;
}

void main() {
  uint vertex = uint(gl_VertexIndex), instance = uint(gl_InstanceIndex);
  bool isQuad = !HAS_MESHES || vertex < 4u * QUADS_A_DRAW;
  bool twice = !isQuad && instance >= BOTH_SIDES;
  uint item = 4u * order[isQuad ? instance + (vertex >> 2) : twice ? (instance - BOTH_SIDES) >> 1 : instance];
  uvec4 a = items[item], b = items[item + 1u], c = items[item + 2u], extra = items[item + 3u];
  mat3x4 rows = mat3x4(uintBitsToFloat(a), uintBitsToFloat(b), uintBitsToFloat(c));
  vec4 tint = vec4(unpackHalf2x16(extra.x), unpackHalf2x16(extra.y));
  uint shape = extra.w & 7u, surface = extra.w >> 11;
  uvec2 region = uvec2(a.w, b.w);
  uint look = shape | surface << 11;

  vec4 clip, sets;
  if (isQuad) {
    vec2 corner = vec2(vertex & 1u, (vertex >> 1) & 1u);
    clip = frame.viewProjection * vec4(rows[0].xyz + corner.x * rows[1].xyz + corner.y * rows[2].xyz, 1.0);
    sets = vec2(corner.x, 1.0 - corner.y).xyxy;
  } else {
    look |= placeVertex(rows[0], rows[1], rows[2], tint) < 0.0 ? MIRRORED : 0u;
    look |= twice && (instance & 1u) == 0u ? SHOWS_BACK : 0u;
    tint *= vertexColor;
    clip = frame.viewProjection * vec4(position, 1.0);
    if (shape != TRIANGLE_MESH) clip.xy += widening(shape, clip, rows);
    sets = vertexUvs;
    region = assetPair(mapAt(surface, 0));
    factors = assetVec4(surfaceAt(surface) + SURFACE_FACTORS);
  }
  baseUv = sets.xy;
  if (!isQuad || (HAS_BILLBOARDS && shape == BILLBOARD_QUAD)) {
    uint flags = assets[surfaceAt(surface) + SURFACE_FLAGS];
    look |= ((flags & UNLIT) != 0u ? IS_UNLIT : 0u) | ((flags & BLENDS) == 0u ? CUTS_OUT : 0u);
    tint *= assetVec4(surfaceAt(surface) + SURFACE_COLOR);
    emissiveAndCutoff = assetVec4(surfaceAt(surface) + SURFACE_EMISSIVE);
    baseUv = transformedUv(mapAt(surface, 0), sets, 1.0);
  }
  color = tint;
  style = uvec4(region, look, extra.z);

  bool wanted = PASS == COLORS ? (extra.w >> 3 & LAST_BAND) == band : PASS == PICK_IDS || !isQuad;
  gl_Position = wanted ? clip : vec4(2.0, 2.0, 2.0, 1.0);
}
