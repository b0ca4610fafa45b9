#version 450
// Compresses the scene's range. The target encodes sRGB.

#include "frame.glsl"

layout(constant_id = 0) const uint CURVE = 0u;

const uint NEUTRAL = 1u, FILMIC = 2u;

layout(set = 0, binding = 5) uniform sampler2D scene;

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
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 texel = min(texelFetch(scene, pixel, 0), vec4(BRIGHTEST));
  vec3 c = texel.rgb;
  // Only lattices write alpha. Their colours stand for values, so the curve must not bend them.
  float mapped = texel.a;
  c *= frame.exposure;
  vec3 compressed = CURVE == NEUTRAL ? neutral(c) : CURVE == FILMIC ? 1.0 - exp(-c) : c;
  result = vec4(mix(compressed, min(c, vec3(1.0)), mapped), 1.0);
}
