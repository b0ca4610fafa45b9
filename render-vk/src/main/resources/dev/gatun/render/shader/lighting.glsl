// The metallic-roughness model of glTF 2.0: GGX, height-correlated Smith, and Schlick's Fresnel.

#include "clusters.glsl"
#include "environment.glsl"

// LightSet.prepare gives these bits.
layout(constant_id = 5) const uint LIGHTING = 0u;
const bool CLUSTERED = (LIGHTING & 1u) != 0u;
const bool ENVIRONMENT = (LIGHTING & 2u) != 0u;

layout(set = 0, binding = 4) uniform sampler2DShadow shadowMap;

const float PI = 3.14159265;

vec3 safeNormalize(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

// A point of a surface, after its textures.
struct Shading {
  vec3 position;
  vec3 normal;
  vec3 geometricNormal;
  vec3 base;
  float metallic;
  float roughness;
  float occlusion;
  vec3 emissive;
};

float sunlit(vec3 position, vec3 n) {
  vec3 p = (frame.shadowProjection * vec4(position + n * (2.0 * frame.shadowTexel), 1.0)).xyz;
  vec2 uv = p.xy * vec2(0.5, -0.5) + 0.5;
  vec2 texel = 1.0 / vec2(textureSize(shadowMap, 0));
  float lit = 0.0;
  for (int i = 0; i < 4; i++) {
    vec2 offset = (vec2(i & 1, i >> 1) - 0.5) * texel;
    lit += 0.25 * textureLod(shadowMap, vec3(uv + offset, p.z + 0.25 * texel.x), 0.0);
  }
  float beyond = p.z < 0.0 ? 1.0 : smoothstep(0.95, 1.0, max(abs(p.x), abs(p.y)));
  return mix(lit, 1.0, beyond);
}

// Scaled by pi, so that a light of 1 shows a matte surface that faces it in its own colour.
vec3 reflected(vec3 n, vec3 v, vec3 l, vec3 diffuse, vec3 f0, float roughness) {
  vec3 h = safeNormalize(v + l);
  float nl = max(dot(n, l), 0.0), nv = max(dot(n, v), 1e-4), nh = clamp(dot(n, h), 0.0, 1.0);
  float a2 = roughness * roughness * roughness * roughness;
  float d = nh * nh * (a2 - 1.0) + 1.0;
  float visibility = 0.5 / (nl * sqrt(nv * nv * (1.0 - a2) + a2) + nv * sqrt(nl * nl * (1.0 - a2) + a2));
  float g = 1.0 - clamp(dot(v, h), 0.0, 1.0);
  vec3 fresnel = mix(f0, vec3(1.0), g * g * g * g * g);
  return ((1.0 - fresnel) * diffuse + fresnel * (a2 / (d * d) * visibility)) * nl;
}

// The shares of the environment that a surface reflects in one bounce, and in all later ones, after
// Fdez-Aguera. Without the later ones, rough metal would lose more than half of its light.
void bounces(vec3 f0, vec2 albedo, out vec3 first, out vec3 later) {
  first = f0 * albedo.x + albedo.y;
  float missed = max(1.0 - albedo.x - albedo.y, 0.0);
  vec3 average = f0 + (1.0 - f0) / 21.0;
  later = first * average * missed / (1.0 - min(average, 1.0) * missed);
}

vec3 surroundings(Shading s, vec3 v, float roughness) {
  float nv = clamp(dot(s.normal, v), 0.0, 1.0);
  vec2 albedo = textureLod(specularAlbedo, vec2(nv, roughness), 0.0).xy;
  vec3 coat, coatLater, metal, metalLater;
  bounces(vec3(0.04), albedo, coat, coatLater);
  bounces(s.base, albedo, metal, metalLater);
  vec3 scattered = mix(coatLater + s.base * (1.0 - coat - coatLater), metalLater, s.metallic);

  // A rough lobe leans towards the normal.
  float alpha = roughness * roughness;
  vec3 r = safeNormalize(mix(2.0 * nv * s.normal - v, s.normal, alpha * alpha));
  // Crevices hide less of a narrow lobe that is seen head on.
  float open = clamp(pow(nv + s.occlusion + 1e-6, exp2(-16.0 * alpha - 1.0)) - 1.0 + s.occlusion, 0.0, 1.0);
  return mix(coat, metal, s.metallic) * open * reflection(r, s.roughness)
      + scattered * s.occlusion * irradiance(s.normal);
}

vec3 shine(Light light, vec3 position, vec3 n, vec3 v, vec3 diffuse, vec3 f0, float roughness) {
  vec3 l = light.vector.xyz - position * light.vector.w;
  float squared = max(dot(l, l), 1e-8);
  float reach = light.color.w > 0.0 ? squared / (light.color.w * light.color.w) : 0.0;
  float strength = max(1.0 - reach * reach, 0.0) / squared;
  return light.color.rgb * strength * reflected(n, v, l * inversesqrt(squared), diffuse, f0, roughness);
}

vec3 lit(Shading s) {
  float roughness = clamp(s.roughness, 0.05, 1.0);
  vec3 n = s.normal;
  vec3 diffuse = s.base * (1.0 - s.metallic);
  vec3 f0 = mix(vec3(0.04), s.base, s.metallic);
  vec3 v = safeNormalize(frame.eye.xyz - s.position * frame.eye.w);
  float grazing = 1.0 - clamp(dot(n, v), 0.0, 1.0);
  vec3 mirror = mix(f0, max(vec3(1.0 - roughness), f0), grazing * grazing * grazing * grazing * grazing);
  vec3 total = s.emissive + frame.ambient.rgb * s.occlusion * mix(diffuse, vec3(1.0), mirror);
  float sun = SHADOWED ? sunlit(s.position, s.geometricNormal) : 1.0;

  if (ENVIRONMENT) total += surroundings(s, v, roughness);
  for (uint i = 0u; i < frame.lightCount; i++) {
    float share = SHADOWED && i == 0u ? sun : 1.0;
    total += share * shine(frame.lights[i], s.position, n, v, diffuse, f0, roughness);
  }
  if (CLUSTERED) {
    uint cluster = clusterAt(s.position);
    for (uint i = lightLists[cluster], end = lightLists[cluster + 1u]; i < end; i++) {
      total += shine(listedLights[lightLists[i]], s.position, n, v, diffuse, f0, roughness);
    }
  }
  return min(total, vec3(BRIGHTEST));
}
