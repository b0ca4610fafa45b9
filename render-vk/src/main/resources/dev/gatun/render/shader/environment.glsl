// Light from the surroundings, as FilteredCube.java prepares it.

layout(set = 3, binding = 2) uniform samplerCube mirrorCube;
layout(set = 3, binding = 3) uniform samplerCube specularCube;
layout(set = 3, binding = 4) uniform samplerCube diffuseCube;
layout(set = 3, binding = 5) uniform sampler2D specularAlbedo;

// From each level of specularCube to the next larger one.
const float ROUGHNESS_RATIO = 0.65;
// At an outline the derivatives soar. A lobe that followed them would catch the sun in stray pixels.
const float WIDEST_PIXEL = 0.001;

vec3 unturned(vec3 d) {
  vec2 turn = frame.environmentTurn;
  return vec3(turn.x * d.x - turn.y * d.z, d.y, turn.y * d.x + turn.x * d.z);
}

vec3 irradiance(vec3 normal) { return textureLod(diffuseCube, unturned(normal), 0.0).rgb * frame.environmentScale; }

// Takes a unit vector. The lobe widens to the angle that a pixel spans, or a sun would flash as it
// passed between the pixels of a curved mirror.
vec3 reflection(vec3 r, float roughness) {
  vec3 dx = dFdx(r), dy = dFdy(r);
  float pixel2 = max(dot(dx, dx), dot(dy, dy));
  float a2 = max(roughness * roughness * roughness * roughness + min(pixel2 / 16.0, WIDEST_PIXEL), 1e-12);
  float level = frame.roughestLevel - log2(a2) / (4.0 * log2(ROUGHNESS_RATIO));
  r = unturned(r);
  vec3 light = textureLod(specularCube, r, level).rgb;
  if (level < 0.0) {
    float texels2 = max(pixel2, 4.0 * a2) * 0.25 * frame.mirrorSide * frame.mirrorSide;
    vec3 sharp = textureLod(mirrorCube, r, 0.5 * log2(texels2)).rgb;
    light = mix(sharp, light, exp2(-4.0 * log2(ROUGHNESS_RATIO) * level));
  }
  return light * frame.environmentScale;
}
