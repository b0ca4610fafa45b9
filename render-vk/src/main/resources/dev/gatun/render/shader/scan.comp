#version 450
// Turns the bins' counts into draws, each with a range of the instance buffer to fill.

#include "frame.glsl"
#include "table.glsl"
#include "bins.glsl"

layout(local_size_x = 128) in;

shared uint sums[128];

void main() {
  uint binCount = 2u * frame.materialCount * frame.meshCount;
  uint invocation = gl_LocalInvocationIndex;
  uint share = (binCount + 127u) / 128u;
  uint first = min(invocation * share, binCount);
  uint end = min(first + share, binCount);

  uint sum = 0u;
  for (uint bin = first; bin < end; bin++) sum += bins[bin].instanceCount;
  sums[invocation] = sum;
  barrier();

  uint next = 0u;
  for (uint before = 0u; before < invocation; before++) next += sums[before];
  for (uint bin = first; bin < end; bin++) {
    uint count = bins[bin].instanceCount;
    uint mesh = (bin % frame.meshCount) * MESH_WORDS;
    bins[bin] = Bin(table[mesh], 0u, table[mesh + 1u], int(table[mesh + 2u]), count == 0u ? 0u : next);
    next += count;
  }
  if (invocation == 127u) visibleCount = next;
}
