// What every shader sees. FrameUniforms.java writes this block.

struct Light {
  vec4 vector; // A position (w = 1), or the direction towards the light (w = 0).
  vec4 color;  // w is the range, or 0 for none.
};

layout(set = 0, binding = 0, std140) uniform Frame {
  mat4 viewProjection;
  mat4 shadowProjection;
  vec4 planes[12]; // The camera's frustum, then the shadow map's.
  vec4 eye;        // A position (w = 1), or the direction towards the viewer (w = 0).
  vec4 ambient;
  vec2 pixels;
  vec2 focal; // Clip units per world unit.
  float shadowTexel; // In world units.
  int shadowLight;   // -1 if no light casts shadows.

  // LightSet.java writes the rest. A fourth uniform block for it would crash Debian 12's lavapipe.
  uvec3 clusters; // Across, up, and in depth.
  uint lightCount;
  vec4 depthPlane;
  float firstSlice; // A depth, or in perspective its logarithm.
  float slicesPerUnit;
  vec2 environmentTurn; // The cosine and sine of its angle.
  float environmentScale;
  float backgroundBlur;
  float mirrorSide;
  float roughestLevel;
  mat3 pixelToRay;
  Light lights[128]; // Those that every pixel takes. One that casts shadows comes first.
} frame;

// The largest value that a half-float target can hold.
const float BRIGHTEST = 65504.0;

// Tests bits, since a driver may assume that floats are never NaN.
bool allFinite(vec4 v) {
  return all(notEqual(floatBitsToUint(v) & 0x7F800000u, uvec4(0x7F800000u)));
}

vec3 srgbToLinear(vec3 c) {
  return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)));
}
