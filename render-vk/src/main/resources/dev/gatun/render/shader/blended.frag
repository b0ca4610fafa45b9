#version 450
// Weighted blended transparency: sums do not depend on order, so nothing needs sorting.

#include "surface.glsl"
#include "shading.glsl"

layout(location = 0) out vec4 weighted;
layout(location = 1) out vec4 thickness;

void main() {
  vec4 base = baseColor();
  float alpha = clamp(base.a, 0.0, 0.999);
  // Depth is reversed, so nearer surfaces weigh more.
  float weight = alpha * clamp(gl_FragCoord.z * 100.0, 0.01, 30.0);
  weighted = vec4(min(shaded(base.rgb), vec3(64.0)), 1.0) * weight;
  thickness = vec4(-log(1.0 - alpha));
}
