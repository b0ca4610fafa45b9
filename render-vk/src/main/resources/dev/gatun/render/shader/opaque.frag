#version 450

#include "surface.glsl"
#include "shading.glsl"

layout(location = 0) out vec4 result;

vec4 sampleMap(int map) {
  vec2 uv = mapCoordinates(map, uvs);
  if (map == METALLIC_ROUGHNESS_MAP) return texture(metallicRoughnessMap, uv);
  if (map == NORMAL_MAP) return texture(normalMap, uv);
  return map == OCCLUSION_MAP ? texture(occlusionMap, uv) : texture(emissiveMap, uv);
}

vec2 mapStep(int map, vec4 bothSets) { return transformedUv(map, bothSets, 0.0); }

bool frontFacing() { return gl_FrontFacing; }

void main() {
  vec4 base = baseColor();
  result = vec4(shaded(base.rgb), 0.0);
  applyMask(base.a);
}
