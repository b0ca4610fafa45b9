#version 450

#include "frame.glsl"

layout(location = 0) in vec4 rectangle; // x, y, width and height in pixels.
layout(location = 1) in uvec4 paint;    // sRGB as 0xAARRGGBB, then a glyph's pixel size and offset.

layout(location = 0) flat out vec4 color;
layout(location = 1) flat out vec4 area;
layout(location = 2) flat out uvec2 glyph;

void main() {
  vec2 pixel = rectangle.xy + rectangle.zw * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
  gl_Position = vec4((pixel / frame.pixels * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
  vec4 srgba = unpackUnorm4x8(paint.x).bgra;
  color = vec4(srgbToLinear(srgba.rgb), srgba.a);
  area = rectangle;
  glyph = paint.yz;
}
