// What the fragment shaders of meshes share.

#include "frame.glsl"
#include "material.glsl"

layout(constant_id = 1) const bool TEXTURED = false;
layout(constant_id = 2) const bool MASKED = false;
layout(constant_id = 3) const bool TRIANGLES = true;
layout(constant_id = 4) const bool SHADOWED = false;
layout(constant_id = 6) const bool DETAILED = false; // Has maps besides that of the base colour.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec4 uvs;
// With MSAA a pixel's centre may lie outside the triangle, where colours run on and show as dots.
// Centroid normals would show seams in highlights, and centroid coordinates spoil derivatives.
layout(location = 4) centroid in vec4 color;
layout(location = 5) flat in uint id;

vec4 baseColor() {
  vec4 base = color * material.baseColor;
  if (TEXTURED) base *= texture(baseColorMap, mapCoordinates(0, uvs));
  return base;
}

// Call this last: derivatives are undefined once a neighbour has been discarded.
void applyMask(float alpha) {
  if (MASKED && alpha < material.cutoff) discard;
}
