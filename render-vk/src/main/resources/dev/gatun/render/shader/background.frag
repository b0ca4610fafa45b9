#version 450

#include "frame.glsl"
#include "environment.glsl"

layout(location = 0) out vec4 result;

void main() {
  vec3 ray = normalize(frame.pixelToRay * vec3(gl_FragCoord.xy, 1.0));
  result = vec4(min(reflection(ray, frame.backgroundBlur), vec3(BRIGHTEST)), 0.0);
}
