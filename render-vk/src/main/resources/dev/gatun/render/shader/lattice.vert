#version 450
// The rectangle of a band, as a strip of two triangles.

#include "frame.glsl"
#include "lattice.glsl"

layout(location = 0) out vec2 cell;

void main() {
  cell = vec2((gl_VertexIndex & 1) * band.columns, gl_VertexIndex < 2 ? band.firstRow : band.endRow);
  vec3 position = band.origin.xyz + cell.x * band.across.xyz + cell.y * band.up.xyz;
  gl_Position = frame.viewProjection * vec4(position, 1.0);
}
