// What the passes after the scene share. OutputDraws.java has their layout.

layout(set = 0, binding = 0) uniform sampler2D source;
layout(set = 0, binding = 1) uniform sampler2D glow; // Half as large, rounded up.

layout(push_constant) uniform Post {
  float exposure;
  float share; // How much of the result is glow.
} post;

// Sums of glows may overflow to infinity.
vec4 sceneAt(ivec2 pixel) { return min(texelFetch(source, pixel, 0), vec4(65504.0)); }

// The light of a scene's pixel that may spread. What alpha marks keeps all that a display can show.
vec3 spreading(vec4 texel) {
  vec3 light = max(texel.rgb - min(texel.a, 1.0) / max(post.exposure, 1e-30), 0.0);
  // One NaN would spread over the whole picture. Bits are tested, as a driver may assume there is none.
  return mix(light, vec3(0.0), greaterThanEqual(floatBitsToUint(light), uvec3(0x7F800000u)));
}

// The offset is in texels of the glow.
vec3 glowAt(vec2 offset) {
  return textureLod(glow, (0.5 * gl_FragCoord.xy + offset) / vec2(textureSize(glow, 0)), 0.0).rgb;
}
