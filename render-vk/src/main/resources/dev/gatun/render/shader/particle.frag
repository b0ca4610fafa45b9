#version 450

#include "frame.glsl"
#include "layer.glsl"
#include "material.glsl"

layout(location = 0) flat in vec4 color;
layout(location = 1) flat in uint id;
layout(location = 2) in vec2 corner;

layout(location = 0) out vec4 result;

void main() {
  result = vec4(color.rgb, 0.0);
  if (KIND == GLOWS) {
    float falloff = max(1.0 - dot(corner, corner), 0.0);
    if (PICKING && (falloff < 0.25 || color.a == 0.0)) discard;
    result.rgb *= color.a * falloff * falloff * falloff;
  } else if (KIND == BILLBOARDS) {
    vec2 uv = corner * vec2(0.5, -0.5) + 0.5;
    vec4 texel = texture(baseColorMap, mapCoordinates(0, uv.xyxy)) * material.baseColor;
    if (texel.a * color.a < material.cutoff) discard;
    result.rgb *= texel.rgb;
  }
  if (PICKING) result = unpackUnorm4x8(id);
}
