#version 450

#include "frame.glsl"

layout(location = 0) in vec4 rectangle; // x, y, width and height in pixels.
layout(location = 1) in vec4 srgba;

layout(location = 0) flat out vec4 color;

void main() {
  vec2 pixel = rectangle.xy + rectangle.zw * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
  gl_Position = vec4((pixel / frame.pixels * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
  color = vec4(srgbToLinear(srgba.rgb), 1.0) * srgba.a;
}
