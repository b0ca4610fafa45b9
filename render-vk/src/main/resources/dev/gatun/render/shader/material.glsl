// GpuMaterial.java writes this block.
layout(set = 2, binding = 0, std140) uniform Surface {
  vec4 baseColor;
  vec3 emissive;
  float cutoff;
  float metallic;
  float roughness;
  float normalScale; // 0 without a normal map.
  float occlusionStrength;
  vec4 transforms[10]; // Two rows for each map; w of the first is its coordinate set.
  bool unlit;
} material;

layout(set = 2, binding = 1) uniform sampler2D baseColorMap;
layout(set = 2, binding = 2) uniform sampler2D metallicRoughnessMap;
layout(set = 2, binding = 3) uniform sampler2D normalMap;
layout(set = 2, binding = 4) uniform sampler2D occlusionMap;
layout(set = 2, binding = 5) uniform sampler2D emissiveMap;

// With a w of 0, it transforms a step and not a point.
vec2 transformedUv(int map, vec4 bothSets, float w) {
  vec4 u = material.transforms[2 * map];
  vec3 uv = vec3(u.w == 0.0 ? bothSets.xy : bothSets.zw, w);
  return vec2(dot(u.xyz, uv), dot(material.transforms[2 * map + 1].xyz, uv));
}

vec2 mapCoordinates(int map, vec4 bothSets) { return transformedUv(map, bothSets, 1.0); }
