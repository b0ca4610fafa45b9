// Turns a material and its maps into the light that a fragment gives off.
// The includer supplies the varyings, `material`, and the three functions below.

#include "lighting.glsl"

const int METALLIC_ROUGHNESS_MAP = 1, NORMAL_MAP = 2, OCCLUSION_MAP = 3, EMISSIVE_MAP = 4;

vec4 sampleMap(int map);
vec2 mapStep(int map, vec4 bothSets); // What a step in the coordinates is in the map.
bool frontFacing();

// Framebuffer y points down, so this faces the viewer.
vec3 flatNormal() { return safeNormalize(cross(safeNormalize(dFdy(position)), safeNormalize(dFdx(position)))); }

vec3 mappedNormal(vec3 n) {
  vec3 local = sampleMap(NORMAL_MAP).xyz * 2.0 - 1.0;
  vec3 dx = dFdx(position), dy = dFdy(position);
  vec2 ux = mapStep(NORMAL_MAP, dFdx(uvs)), uy = mapStep(NORMAL_MAP, dFdy(uvs));
  float side = frontFacing() ? 1.0 : -1.0;
  vec3 t = tangent.xyz;
  vec3 b = cross(n * side, t) * tangent.w;
  if (tangent.w == 0.0) {
    // Without tangents, follow the texture: x along u, and y against v.
    float area = sign(ux.x * uy.y - ux.y * uy.x);
    t = (dx * uy.y - dy * ux.y) * area;
    b = (dx * uy.x - dy * ux.x) * area;
  }
  t = safeNormalize(t - n * dot(n, t));
  b = safeNormalize(b - n * dot(n, b));
  vec3 bent = (t * local.x + b * local.y) * (material.normalScale * side) + n * local.z;
  return material.normalScale == 0.0 ? n : safeNormalize(bent);
}

vec3 shaded(vec3 base) {
  bool hasNormal = dot(normal, normal) > 1e-6;
  vec3 n = safeNormalize(normal);
  if (TRIANGLES) {
    vec3 facet = flatNormal();
    n = !hasNormal ? facet : frontFacing() ? n : -n;
  }
  vec3 geometric = n;
  float metallic = material.metallic, roughness = material.roughness, occlusion = 1.0;
  vec3 emissive = material.emissive;
  if (DETAILED) {
    vec3 factors = sampleMap(METALLIC_ROUGHNESS_MAP).rgb;
    roughness *= factors.g;
    metallic *= factors.b;
    if (TRIANGLES) n = mappedNormal(n);
    occlusion = mix(1.0, sampleMap(OCCLUSION_MAP).r, material.occlusionStrength);
    emissive *= sampleMap(EMISSIVE_MAP).rgb;
  }
  if (material.unlit) return base;
  if (!TRIANGLES && !hasNormal) return base + emissive;

  return lit(Shading(position, n, geometric, base, metallic, roughness, occlusion, emissive));
}
