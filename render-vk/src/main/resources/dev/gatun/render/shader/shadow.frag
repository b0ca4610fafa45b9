#version 450

#include "surface.glsl"

void main() {
  if (MASKED) applyMask(baseColor().a);
}
