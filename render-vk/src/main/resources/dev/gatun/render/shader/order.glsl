// The buffer in which a queue is sorted. RadixSort.java writes the block.

layout(push_constant) uniform Sort {
  uint queue;
  uint itemCount; // Of both queues, seen or not.
  uint sides;     // The word at which two lists of that many items start, one after the other.
  uint firstDigit;
  uint digit;
  uint spans;
  uint firstDraw; // The word of the draws at which this queue's start.
  bool compact;   // Whether those lie back to back, or each batch has room of its own.
} sort;

layout(set = 0, binding = 8, std430) readonly buffer Keys { uint keys[]; };
layout(set = 0, binding = 9, std430) buffer Order { uint order[]; };

// Each queue has a header: its length, its number of runs, and for each half of the key the bits
// that are set in some item and those that are clear in some.
const uint LENGTH = 0u, RUNS = 1u, SET = 2u, CLEAR = 4u;
const uint TOTALS = 16u, COUNTERS = TOTALS + 256u;

// After the eight digits of the keys comes a pass that lists where the runs of like items start.
const uint RUN_DIGIT = 8u;

uint headerAt(uint word) { return 8u * sort.queue + word; }

// A digit in which all keys agree is skipped. The first is not, as it also drops other items.
bool isSorted(uint digit) {
  uint differing = order[headerAt(SET + digit / 4u)] & order[headerAt(CLEAR + digit / 4u)];
  return digit == sort.firstDigit || (differing >> 8u * (digit & 3u) & 255u) != 0u;
}

// Returns where the list starts that a digit's pass reads, and where the other does.
uvec2 sidesOf(uint digit) {
  uint passes = 0u;
  for (uint earlier = sort.firstDigit; earlier < digit; earlier++) passes += isSorted(earlier) ? 1u : 0u;
  return sort.sides + sort.itemCount * uvec2(passes & 1u, ~passes & 1u);
}

uvec2 tagAndMesh(uint item) { return uvec2(keys[4u * item + 2u], keys[4u * item + 3u]); }
