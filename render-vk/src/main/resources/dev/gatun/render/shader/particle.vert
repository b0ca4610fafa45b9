#version 450
// Points, lines, and the glows and billboards that need no sorting.
// The instance index locates the chunk, and the vertex index the row.

#include "frame.glsl"
#include "entity.glsl"

layout(location = 0) flat out vec4 color;
layout(location = 1) flat out uint id;
layout(location = 2) out vec2 corner;

void main() {
  uint vertex = uint(gl_VertexIndex);
  uint row = KIND == POINTS ? vertex : KIND == LINES ? vertex >> 1 : vertex >> 2;
  Entity e = loadEntity(uint(gl_InstanceIndex), row);
  id = PICKING ? pickId() : 0u;
  corner = vec2(0.0);

  if (KIND == LINES) {
    vec3 line = e.basis * e.line;
    e.visible = e.visible && allFinite(vec4(line, 0.0));
    if ((vertex & 1u) == 1u) e.position += line;
  }
  vec4 clip = frame.viewProjection * vec4(e.position, 1.0);
  if (KIND >= GLOWS) {
    corner = vec2(vertex & 1u, (vertex >> 1) & 1u) * 2.0 - 1.0;
    clip.xy += frame.focal * (facingSides(e, clip.w) * corner);
  }
  color = e.color;
  gl_Position = e.visible && allFinite(clip) ? clip : vec4(2.0, 2.0, 2.0, 1.0);
  gl_PointSize = 1.0;
}
