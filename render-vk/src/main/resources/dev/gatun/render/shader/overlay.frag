#version 450

#include "frame.glsl"

// Glyphs lie on whole pixels and are never stretched, so they need no texture and no filter.
layout(set = 1, binding = 0, std430) readonly buffer Glyphs { uint words[]; };

layout(location = 0) flat in vec4 color;
layout(location = 1) flat in vec4 area;
layout(location = 2) flat in uvec2 glyph; // Bytes a pixel, or 0 for a plain rectangle; the first byte.

layout(location = 0) out vec4 result;

// Fonts are drawn for blending in sRGB. Blended as light, bright text swells and dark text thins.
float weigh(float coverage) {
  const float GAMMA = 1.5;
  float brightness = sqrt(dot(color.rgb, vec3(0.2126, 0.7152, 0.0722)));
  return mix(1.0 - pow(max(1.0 - coverage, 0.0), GAMMA), pow(coverage, GAMMA), brightness);
}

void main() {
  vec4 paint = vec4(color.rgb, 1.0);
  if (glyph.x != 0u) {
    uvec2 pixel = uvec2(clamp(gl_FragCoord.xy - area.xy, vec2(0.0), area.zw - 1.0));
    uint at = glyph.y + (pixel.y * uint(area.z) + pixel.x) * glyph.x;
    vec4 bytes = unpackUnorm4x8(words[at >> 2] >> 8u * (at & 3u));
    if (glyph.x == 1u) {
      paint *= weigh(bytes.x);
    } else {
      paint = vec4(srgbToLinear(bytes.bgr / max(bytes.a, 1.0 / 255.0)), 1.0) * bytes.a;
    }
  }
  result = paint * color.a;
}
