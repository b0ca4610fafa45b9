#version 450
// One step of a stable radix sort. Each invocation walks a span of the list with counters of its
// own, so that no place comes from an atomic, and neither subgroups nor shared memory are needed.

#include "queue.glsl"
#include "order.glsl"

layout(local_size_x = 32) in;

const uint COUNT = 0u, SCAN = 1u, SCATTER = 2u;

layout(constant_id = 0) const uint STEP = COUNT;

uint invocation = gl_GlobalInvocationID.x;
uint counters = COUNTERS + 256u * invocation;
bool first = sort.digit == sort.firstDigit;
uvec2 anySet = uvec2(0u), anyClear = uvec2(0u);

// Returns the bucket of what stands at a place of the list, or NONE, and what the bucket gets.
uvec2 classify(uint list, uint place) {
  uint item = first ? place : order[list + place];
  if (sort.digit == RUN_DIGIT) {
    uvec2 own = tagAndMesh(item);
    bool full = (own.x & (BLENDED | QUAD)) == (BLENDED | QUAD) && place % QUADS_A_DRAW == 0u;
    return uvec2(place == 0u || full || own != tagAndMesh(order[list + place - 1u]) ? 0u : NONE, place);
  }
  if (first) {
    uint tag = keys[4u * item + 2u];
    if (tag == NONE || (tag & 1u) != sort.queue) return uvec2(NONE);
    if (STEP == COUNT) {
      uvec2 key = uvec2(keys[4u * item], keys[4u * item + 1u]);
      anySet |= key;
      anyClear |= ~key;
    }
  }
  return uvec2(keys[4u * item + sort.digit / 4u] >> 8u * (sort.digit & 3u) & 255u, item);
}

void walkSpan() {
  uvec2 sides = first ? uvec2(0u, sort.sides + sort.itemCount) : sidesOf(sort.digit);
  uint count = first ? sort.itemCount : order[headerAt(LENGTH)];
  uint share = (count + sort.spans - 1u) / sort.spans;
  uint end = min(count, (invocation + 1u) * share);
  for (uint place = invocation * share; place < end; place++) {
    uvec2 found = classify(sides.x, place);
    if (found.x != NONE) {
      uint rank = order[counters + found.x]++;
      if (STEP == SCATTER) order[sides.y + rank] = found.y;
    }
  }
}

void main() {
  if (!first && sort.digit != RUN_DIGIT && !isSorted(sort.digit)) return;
  uint buckets = sort.digit == RUN_DIGIT ? 1u : 256u;
  uint sum = 0u;
  if (STEP == COUNT) {
    for (uint bucket = 0u; bucket < buckets; bucket++) order[counters + bucket] = 0u;
    walkSpan();
    for (uint word = 0u; first && word < 2u; word++) {
      atomicOr(order[headerAt(SET + word)], anySet[word]);
      atomicOr(order[headerAt(CLEAR + word)], anyClear[word]);
    }
  } else if (STEP == SCAN) {
    // Here an invocation is a bucket, and turns the count of each span into that of those before.
    if (invocation >= buckets) return;
    for (uint span = 0u; span < sort.spans; span++) {
      uint at = COUNTERS + 256u * span + invocation;
      uint count = order[at];
      order[at] = sum;
      sum += count;
    }
    order[TOTALS + invocation] = sum;
  } else {
    for (uint bucket = 0u; bucket < buckets; bucket++) {
      order[counters + bucket] += sum;
      sum += order[TOTALS + bucket];
    }
    if (invocation == 0u && (first || sort.digit == RUN_DIGIT)) order[headerAt(first ? LENGTH : RUNS)] = sum;
    walkSpan();
  }
}
