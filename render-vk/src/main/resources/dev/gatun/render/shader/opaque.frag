#version 450

#include "surface.glsl"
#include "shading.glsl"

layout(location = 0) out vec4 result;

void main() {
  vec4 base = baseColor();
  result = vec4(shaded(base.rgb), 0.0);
  applyMask(base.a);
}
