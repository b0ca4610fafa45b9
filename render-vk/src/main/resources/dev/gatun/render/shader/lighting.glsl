// The metallic-roughness model of glTF 2.0: GGX, height-correlated Smith, and Schlick's Fresnel.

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

  for (uint i = 0u; i < frame.lightCount; i++) {
    Light light = frame.lights[i];
    vec3 l = light.vector.xyz - s.position * light.vector.w;
    float squared = max(dot(l, l), 1e-8);
    float reach = light.color.w > 0.0 ? squared / (light.color.w * light.color.w) : 0.0;
    float strength = max(1.0 - reach * reach, 0.0) / squared * (int(i) == frame.shadowLight ? sun : 1.0);
    total += light.color.rgb * strength * reflected(n, v, l * inversesqrt(squared), diffuse, f0, roughness);
  }
  return min(total, vec3(BRIGHTEST));
}
