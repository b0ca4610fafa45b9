#version 450

#include "frame.glsl"
#include "vertex.glsl"

layout(constant_id = 0) const bool CASTING_SHADOWS = false;

layout(location = 5) in vec4 row0;
layout(location = 6) in vec4 row1;
layout(location = 7) in vec4 row2;
layout(location = 8) in uvec4 extra;

layout(location = 5) flat out uint id;

void main() {
  placeVertex(row0, row1, row2, vec4(unpackHalf2x16(extra.x), unpackHalf2x16(extra.y)));
  id = extra.z;
  gl_Position = (CASTING_SHADOWS ? frame.shadowProjection : frame.viewProjection) * vec4(position, 1.0);
  gl_PointSize = 1.0;
}
