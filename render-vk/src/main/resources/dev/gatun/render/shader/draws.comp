#version 450
// Makes an indirect draw of each run of a sorted queue, and lines up the opaque items as instances.

#include "queue.glsl"
#include "assets.glsl"
#include "order.glsl"

layout(local_size_x = 64) in;

layout(set = 0, binding = 3, std430) readonly buffer Items { uvec4 items[]; };
layout(set = 0, binding = 10, std430) writeonly buffer Instances { uvec4 instances[]; };

// The counts below, then the first and the number of each batch's draws. DrawLists.java reads them.
layout(set = 0, binding = 11, std430) buffer Draws { uint draws[]; };

const uint VISIBLE_MESHES = 0u, BLENDED_DRAWS = 1u, BATCHES = 2u;

uint list, starts;

uvec2 tagOfRun(uint run) { return tagAndMesh(order[list + order[starts + run]]); }

void putDraw(uint index, uvec3 range, uint instanceCount, uint firstInstance) {
  uint at = sort.firstDraw + 5u * index;
  draws[at] = range.x;
  draws[at + 1u] = instanceCount;
  draws[at + 2u] = range.y;
  draws[at + 3u] = range.z;
  draws[at + 4u] = firstInstance;
}

uvec3 rangeAt(uint at) { return uvec3(assetPair(at), assets[at + 2u]); }

void putOpaque(uint run, uint runs, uvec2 tag, uint start, uint count) {
  uint low = 0u, high = run;
  while (low < high) {
    uint middle = (low + high) / 2u;
    if (tagOfRun(middle).x < tag.x) low = middle + 1u; else high = middle;
  }
  uint batch = tag.x >> 1;
  uint first = sort.compact ? low : assets[queues.batches + batch];
  putDraw(first + run - low, rangeAt(meshAt(tag.y) + MESH_RANGE), count, start);
  if (run + 1u == runs || tagOfRun(run + 1u).x != tag.x) {
    draws[BATCHES + 2u * batch] = first;
    draws[BATCHES + 2u * batch + 1u] = run - low + 1u;
  }
}

// The instance index tells the vertex shader where in the order its item stands.
void putBlended(uint run, uvec2 tag, uint start, uint count) {
  if ((tag.x & QUAD) != 0u) {
    putDraw(run, uvec3(6u * count, 0u, 0u), 1u, list + start);
    return;
  }
  bool twice = (tag.x & TWO_SIDED) != 0u;
  putDraw(run, rangeAt(meshAt(tag.y) + MESH_BLENDED_RANGE), twice ? 2u * count : count,
          twice ? BOTH_SIDES | 2u * (list + start) : list + start);
  atomicAdd(draws[VISIBLE_MESHES], count);
}

void main() {
  uvec2 sides = sidesOf(RUN_DIGIT);
  list = sides.x;
  starts = sides.y;
  uint count = order[headerAt(LENGTH)], runs = order[headerAt(RUNS)];
  uint invocation = gl_GlobalInvocationID.x, invocations = gl_NumWorkGroups.x * 64u;

  for (uint run = invocation; run < runs; run += invocations) {
    uint start = order[starts + run];
    uint end = run + 1u < runs ? order[starts + run + 1u] : count;
    if (sort.queue == OPAQUE) {
      putOpaque(run, runs, tagOfRun(run), start, end - start);
    } else {
      putBlended(run, tagOfRun(run), start, end - start);
    }
  }
  for (uint place = invocation; sort.queue == OPAQUE && place < count; place += invocations) {
    uint item = order[list + place];
    for (uint i = 0u; i < 4u; i++) instances[4u * place + i] = items[4u * item + i];
  }
  if (invocation == 0u) draws[sort.queue == OPAQUE ? VISIBLE_MESHES : BLENDED_DRAWS] = sort.queue == OPAQUE ? count : runs;
}
