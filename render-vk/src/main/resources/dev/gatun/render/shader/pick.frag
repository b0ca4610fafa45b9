#version 450

#include "surface.glsl"

layout(location = 0) out vec4 result;

void main() {
  result = unpackUnorm4x8(id);
  if (MASKED) applyMask(baseColor().a);
}
