#version 450
// Averages the cells under a pixel, straight from the lattice's column. Addresses depend only on
// the pixel, and the index of a colour is clamped.

#include "lattice.glsl"
#include "table.glsl"
#include "slab.glsl"

layout(constant_id = 0) const uint FORMAT = F32;
layout(constant_id = 1) const bool SMOOTH = false;
layout(constant_id = 2) const uint LOOKUP = 0u;
layout(constant_id = 3) const uint PASS = 0u;

const uint GRADIENT = 0u, BANDS = 1u, INDEXED = 2u;
const uint SOLID = 0u, CUT_OUT = 1u, TRANSLUCENT = 2u, PICKING = 3u;

// A pixel that covers more cells than this along an axis takes a sample of them.
const int MOST_TAPS = 8;

layout(location = 0) in vec2 cell;

layout(location = 0) out vec4 result;

// Linear and premultiplied.
vec4 colorAt(uint index) {
  uint word = band.colors + 2u * min(index, band.colorCount);
  return vec4(unpackHalf2x16(table[word]), unpackHalf2x16(table[word + 1u]));
}

// Two numbers from 0 up to 1.
vec2 jitter(uvec2 pixel, int tap) {
  uint bits = pixel.x * 0x9E3779B1u + pixel.y * 0x85EBCA77u + uint(tap) * 0xC2B2AE3Du;
  bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
  bits = (bits ^ bits >> 13) * 0x297A2D39u;
  return vec2(bits >> 16, (bits ^ bits >> 16) & 0xFFFFu) / 65536.0;
}

void main() {
  vec2 dx = dFdx(cell), dy = dFdy(cell);
  // A box of one cell weighs its four neighbours as bilinear interpolation does.
  vec2 box = max(sqrt(dx * dx + dy * dy), vec2(SMOOTH ? 1.0 : 0.0));
  ivec2 least = ivec2(0, band.firstBoundRow), most = ivec2(band.columns, band.endBoundRow) - 1;
  vec2 from = clamp(cell - 0.5 * box, vec2(least), vec2(most + 1));
  vec2 to = clamp(cell + 0.5 * box, vec2(least), vec2(most + 1));
  ivec2 first = clamp(ivec2(from), least, most);
  ivec2 span = clamp(ivec2(ceil(to)) - 1, first, most) - first + 1;
  bvec2 sampled = greaterThan(span, ivec2(MOST_TAPS));
  ivec2 taps = min(span, ivec2(MOST_TAPS));

  const bool MIX_VALUES = SMOOTH && LOOKUP == GRADIENT;
  float count = float(band.colorCount);
  vec4 sum = vec4(0.0);
  float total = 0.0, present = 0.0, indices = 0.0;
  // One loop that tests at its end: lavapipe runs a loop's body once more for a test at the start.
  ivec2 tap = ivec2(0);
  do {
    vec2 at = vec2(first + tap);
    // The floor keeps a weight for a box that is too small for floats, or past the edge.
    vec2 overlap = max(min(at + 1.0, to) - max(at, from), vec2(1e-7));
    if (any(sampled)) {
      // At random within each stratum, so that a pattern turns into faint noise and not moiré.
      vec2 share = (vec2(tap) + jitter(uvec2(gl_FragCoord.xy), tap.x + MOST_TAPS * tap.y)) / float(MOST_TAPS);
      at = mix(at, mix(from, to, share), sampled);
      overlap = mix(overlap, vec2(1.0), sampled);
    }
    uvec2 offset = uvec2(clamp(ivec2(at), least, most) - least);
    float value = loadFloat(FORMAT, band.address + offset.x * band.columnStride + offset.y * band.rowStride);
    float index = (value - band.low) * band.scale;
    // Tests bits, since a driver may assume that floats are never NaN.
    bool missing = (floatBitsToUint(value) & 0x7FFFFFFFu) > 0x7F800000u
        || (LOOKUP == INDEXED && (index < 0.0 || index >= count));
    index = missing ? 0.0 : clamp(index, 0.0, count - 1.0);
    float weight = overlap.x * overlap.y;
    total += weight;
    if (MIX_VALUES) {
      present += missing ? 0.0 : weight;
      indices += weight * index;
    } else {
      sum += weight * colorAt(missing ? band.colorCount : uint(index + (LOOKUP == GRADIENT ? 0.5 : 0.0)));
    }
    tap = tap.x + 1 < taps.x ? tap + ivec2(1, 0) : ivec2(0, tap.y + 1);
  } while (tap.y < taps.y);
  if (MIX_VALUES) {
    sum = present * colorAt(uint(indices / max(present, 1e-30) + 0.5));
    if (present < total) sum += (total - present) * colorAt(band.colorCount);
  }
  result = sum / total;
  if ((PASS == CUT_OUT || PASS == PICKING) && result.a < 0.999) discard;
  if (PASS == PICKING) result = vec4(0.0);
}
