// Loads a field of any type from a byte address. FieldFormats.java has the same constants.

layout(set = 1, binding = 0, std430) readonly buffer Slab { uint slab[]; };

const uint F32 = 1u, F64 = 2u, I8 = 3u, I16 = 4u, U16 = 5u, I32 = 6u, I64 = 7u, U8 = 8u, U32 = 9u;

uvec2 loadPair(uint address) { return uvec2(slab[address >> 2], slab[(address >> 2) + 1u]); }

int loadInt(uint format, uint address) {
  int word = int(slab[address >> 2]);
  int shift = int(address & 3u) * 8;
  if (format == I8) return bitfieldExtract(word, shift, 8);
  if (format == U8) return bitfieldExtract(word, shift, 8) & 0xFF;
  if (format == I16) return bitfieldExtract(word, shift, 16);
  if (format == U16) return bitfieldExtract(word, shift, 16) & 0xFFFF;
  return word;
}

// Narrows a double by its bits, because many GPUs have no doubles.
float narrow(uvec2 bits) {
  int exponent = int((bits.y >> 20) & 0x7FFu) - 1023 + 127;
  uint rest = uint(exponent) << 23 | (bits.y & 0xFFFFFu) << 3 | bits.x >> 29;
  rest = exponent <= 0 ? 0u : exponent >= 255 ? 0x7F800000u : rest + ((bits.x >> 28) & 1u);
  if ((bits.y & 0x7FFFFFFFu | min(bits.x, 1u)) > 0x7FF00000u) rest = 0x7FC00000u;
  return uintBitsToFloat((bits.y & 0x80000000u) | rest);
}

float loadFloat(uint format, uint address) {
  if (format == F32) return uintBitsToFloat(slab[address >> 2]);
  if (format == F64) return narrow(loadPair(address));
  if (format == I64) {
    uvec2 bits = loadPair(address);
    return (float(int(bits.y)) + float(bits.x >> 31)) * 4294967296.0 + float(int(bits.x));
  }
  return format == U32 ? float(slab[address >> 2]) : float(loadInt(format, address));
}
