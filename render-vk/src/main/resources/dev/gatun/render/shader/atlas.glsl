// Samples a picture of the atlas. Each of its mip levels has a border that continues it as its
// wrapping does, so no tap reaches another picture. Atlas.java has the same layout.

layout(set = 0, binding = 6) uniform sampler2D atlas;

const uint REPEAT = 0u, MIRROR = 1u, CLAMP = 2u;
const uint NO_MIPMAPS = 0u, NEAREST_MIPMAP = 1u;
const float MOST_TAPS = 16.0;

// A region is two words. The first has x and y in 14 bits each, whether large and whether small
// texels are smooth, and the kind of mipmaps. The second has the size less 1, and both wrappings.
ivec2 regionCorner(uvec2 region) { return ivec2(uvec2(region.x, region.x >> 14) & 0x3FFFu); }
ivec2 regionSize(uvec2 region) { return ivec2(uvec2(region.y, region.y >> 14) & 0x3FFFu) + 1; }

vec4 tapAtlas(ivec2 corner, ivec2 size, int level, vec2 uv, bool smoothed) {
  // The smaller levels stand in a column to the right of the first.
  int above = max(level - 1, 0);
  corner += level == 0 ? ivec2(1) : ivec2(size.x + 3, size.y - (size.y >> above) + 3 * above + 1);
  vec2 texels = vec2(max(size >> level, 1));
  vec2 at = smoothed ? uv * texels : min(floor(uv * texels), texels - 1.0) + 0.5;
  return textureLod(atlas, (vec2(corner) + at) / vec2(textureSize(atlas, 0)), 0.0);
}

// Images are all clamped, and the includer says whether there is anything else.
vec2 wrapped(uvec2 region, vec2 uv) {
  if (!WRAPS) return clamp(uv, 0.0, 1.0);
  uvec2 wrap = uvec2(region.y >> 28, region.y >> 30) & 3u;
  vec2 tiled = mix(fract(uv), 1.0 - abs(2.0 * fract(0.5 * uv) - 1.0), equal(wrap, uvec2(MIRROR)));
  return clamp(mix(tiled, uv, equal(wrap, uvec2(CLAMP))), 0.0, 1.0);
}

vec4 sampleAtlas(uvec2 region, vec2 uv, vec2 dx, vec2 dy) {
  ivec2 corner = regionCorner(region), size = regionSize(region);
  uint mipmaps = region.x >> 30;
  vec2 texels = max(vec2(length(dx * vec2(size)), length(dy * vec2(size))), 1.0);
  float most = max(texels.x, texels.y);
  bool smoothed = (region.x & (most > 1.001 ? 1u << 29 : 1u << 28)) != 0u;

  // What is squeezed along one axis takes several taps along it, and stays sharp along the other.
  float taps = smoothed && mipmaps != NO_MIPMAPS ? min(ceil(most / min(texels.x, texels.y) - 0.25), MOST_TAPS) : 1.0;
  float share = 1.0 / taps;
  vec2 along = (texels.x > texels.y ? dx : dy) * share;
  float lod = max(log2(most * share), 0.0);
  int last = mipmaps == NO_MIPMAPS ? 0 : findMSB(max(size.x, size.y));
  lod = min(mipmaps == NEAREST_MIPMAP ? floor(lod + 0.5) : lod, float(last));
  int level = clamp(int(lod), 0, last);

  // A tap between two levels takes a round for each, and others need only one.
  float coarser = lod - float(level);
  float stride = coarser > 0.004 ? 0.5 : 1.0;
  vec4 sum = vec4(0.0);
  float tap = 0.0;
  // It tests at its end: lavapipe runs a loop's body once more for a test at the start.
  do {
    bool second = fract(tap) > 0.0;
    vec2 at = wrapped(region, uv + along * (floor(tap) + 0.5 - 0.5 * taps));
    float weight = stride == 1.0 ? 1.0 : second ? coarser : 1.0 - coarser;
    sum += weight * tapAtlas(corner, size, second ? level + 1 : level, at, smoothed);
    tap += stride;
  } while (tap < taps);
  return sum * share;
}

// Colours are filtered with their alpha multiplied in, so that clear texels lend them no rim.
vec4 straight(vec4 texel) { return vec4(texel.rgb / max(texel.a, 1e-6), texel.a); }

vec4 sampleColor(uvec2 region, vec2 uv) { return straight(sampleAtlas(region, uv, dFdx(uv), dFdy(uv))); }

// The same for a region that is neither smooth nor mipmapped nor wrapped, at an eighth of the texels.
vec4 nearestColor(uvec2 region, vec2 uv) {
  ivec2 size = regionSize(region);
  return straight(texelFetch(atlas, regionCorner(region) + 1 + clamp(ivec2(uv * vec2(size)), ivec2(0), size - 1), 0));
}
