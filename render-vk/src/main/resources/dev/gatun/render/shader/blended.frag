#version 450

#include "frame.glsl"
#include "queue.glsl"
#include "assets.glsl"
#include "blended.glsl"

#define WRAPS (HAS_BILLBOARDS || HAS_TEXTURES)
#include "atlas.glsl"

layout(constant_id = 2) const bool DUAL_SOURCE = false;
layout(constant_id = 4) const bool SHADOWED = false;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec4 uvs;
layout(location = 4) centroid in vec4 color;
layout(location = 5) flat in uvec4 style;
layout(location = 6) in vec2 baseUv;
layout(location = 7) flat in vec4 emissiveAndCutoff;
layout(location = 8) flat in vec4 factors;

layout(location = 0, index = 0) out vec4 result;
layout(location = 0, index = 1) out vec4 coverage;

// What is fainter than this cannot be picked.
const float LEAST_PICKED = 0.1;

struct Surface {
  vec3 emissive;
  float metallic;
  float roughness;
  float normalScale;
  float occlusionStrength;
  bool unlit;
};

uint look = style.z, shape = look & 7u;
Surface material = Surface(emissiveAndCutoff.rgb, factors.x, factors.y, factors.z, factors.w, (look & IS_UNLIT) != 0u);
#define TRIANGLES (shape == TRIANGLE_MESH)
#define DETAILED HAS_TEXTURES

#include "shading.glsl"

// Lavapipe loads nothing for pixels beside a triangle, so derivatives are taken before the transform.
vec2 mapStep(int map, vec4 bothSets) { return transformedUv(mapAt(look >> 11, map), bothSets, 0.0); }

vec4 sampleMap(int map) {
  uint at = mapAt(look >> 11, map);
  return sampleAtlas(assetPair(at), transformedUv(at, uvs, 1.0), mapStep(map, dFdx(uvs)), mapStep(map, dFdy(uvs)));
}

bool frontFacing() { return gl_FrontFacing != ((look & MIRRORED) != 0u); }

void main() {
  bool isMesh = HAS_MESHES && shape <= POINT_MESH;
  bool glows = HAS_GLOWS && shape >= GLOW_QUAD;
  bool hidden = isMesh && TRIANGLES && frontFacing() == ((look & SHOWS_BACK) != 0u);
  vec4 base = color;
  if (glows) {
    vec2 corner = 2.0 * baseUv - 1.0;
    float falloff = max(1.0 - (shape == GLOW_QUAD ? dot(corner, corner) : corner.y * corner.y), 0.0);
    base.a *= falloff * falloff * (shape == GLOW_QUAD ? falloff : 1.0);
    hidden = PASS == PICK_IDS && (falloff < 0.25 || color.a == 0.0);
  } else if (HAS_SMOOTH_IMAGES || HAS_BILLBOARDS || HAS_TEXTURES) {
    base *= sampleColor(style.xy, baseUv);
  } else if (HAS_IMAGES) {
    base *= nearestColor(style.xy, baseUv);
  }
  if (HAS_BILLBOARDS && (look & CUTS_OUT) != 0u) base.a = base.a < emissiveAndCutoff.w ? 0.0 : 1.0;
  base.a = clamp(base.a, 0.0, 1.0);

  if (PASS == COLORS) {
    if (isMesh) base.rgb = shaded(base.rgb);
    if (hidden) base = vec4(0.0);
    float covered = glows ? 0.0 : base.a;
    // The scene's alpha marks what the tone map leaves alone: an image shows as it was painted.
    result = vec4(base.rgb * base.a, DUAL_SOURCE && shape != IMAGE_QUAD ? 0.0 : covered);
    coverage = vec4(covered);
  } else {
    result = unpackUnorm4x8(style.w);
    if (hidden || (!glows && base.a < (PASS == PICK_IDS ? LEAST_PICKED : 0.998))) discard;
  }
}
