#version 450
// Adds the bloom to the scene and compresses its range. The target encodes sRGB.

#include "post.glsl"

layout(constant_id = 0) const uint CURVE = 0u;
layout(constant_id = 1) const bool BLOOM = false;
layout(constant_id = 2) const bool MARKED = false;

const uint NEUTRAL = 1u, FILMIC = 2u;

layout(location = 0) out vec4 result;

// Leaves colours alone up to the knee; above it, compresses the peak and fades towards white.
vec3 neutral(vec3 c) {
  const float knee = 0.76;
  float peak = max(c.r, max(c.g, c.b));
  if (peak <= knee) return c;
  float room = 1.0 - knee;
  float compressed = 1.0 - room * room / (peak - knee + room);
  return mix(vec3(compressed), c * (compressed / peak), 1.0 / (1.0 + 0.15 * (peak - compressed)));
}

void main() {
  vec4 texel = sceneAt(ivec2(gl_FragCoord.xy));
  vec3 c = texel.rgb;
  if (BLOOM) c += post.share * (glowAt(vec2(0.0)) - spreading(texel));
  c *= post.exposure;
  vec3 compressed = CURVE == NEUTRAL ? neutral(c) : CURVE == FILMIC ? 1.0 - exp(-c) : c;
  // Alpha marks lattices and images. Their colours are meant as given, so the curve must not bend them.
  result = vec4(MARKED ? mix(compressed, min(c, vec3(1.0)), texel.a) : compressed, 1.0);
}
