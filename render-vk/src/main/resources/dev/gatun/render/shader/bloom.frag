#version 450
// One step of the bloom. Both filters are smooth, so that a moving light's glow does not pulse.

#include "post.glsl"

layout(constant_id = 0) const uint STEP = 0u;

const uint FIRST_DOWN = 0u, DOWN = 1u, UP = 2u;

layout(location = 0) out vec4 result;

vec3 sceneRow(ivec4 x, int y) {
  return spreading(sceneAt(ivec2(x[0], y))) + spreading(sceneAt(ivec2(x[3], y)))
      + 3.0 * (spreading(sceneAt(ivec2(x[1], y))) + spreading(sceneAt(ivec2(x[2], y))));
}

vec3 sourceAt(vec2 offset) {
  return textureLod(source, (2.0 * gl_FragCoord.xy + offset) / vec2(textureSize(source, 0)), 0.0).rgb;
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec3 sum;
  if (STEP == FIRST_DOWN) {
    // Weights of 1, 3, 3 and 1 each way. A sampler would mix pixels before their alpha is heeded.
    ivec2 last = textureSize(source, 0) - 1;
    ivec4 x = clamp(2 * pixel.x + ivec4(-1, 0, 1, 2), 0, last.x);
    ivec4 y = clamp(2 * pixel.y + ivec4(-1, 0, 1, 2), 0, last.y);
    sum = (sceneRow(x, y[0]) + sceneRow(x, y[3]) + 3.0 * (sceneRow(x, y[1]) + sceneRow(x, y[2]))) / 64.0;
  } else if (STEP == DOWN) {
    // The same weights, from four bilinear taps.
    const vec2 tap = vec2(0.75, -0.75);
    sum = (sourceAt(tap.xx) + sourceAt(tap.xy) + sourceAt(tap.yx) + sourceAt(tap.yy)) / 4.0;
  } else {
    const vec2 tap = vec2(0.5, -0.5);
    vec3 wider = (glowAt(tap.xx) + glowAt(tap.xy) + glowAt(tap.yx) + glowAt(tap.yy)) / 4.0;
    sum = mix(texelFetch(source, pixel, 0).rgb, wider, post.share);
  }
  result = vec4(min(sum, vec3(65504.0)), 0.0);
}
