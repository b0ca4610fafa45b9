// Keeps where each entity of a layer has been, and makes a quad of each step. Rows move, so a frame
// finds an entity's record of the frame before through a hash table, and copies it to its new row.

layout(set = 0, binding = 12, std430) readonly buffer OldHistory { uint oldHistory[]; };
layout(set = 0, binding = 5, std430) buffer History { uint history[]; };

// A record is the entity, its count of points, its last place, and the points from the newest on.
const uint RECORD_COUNT = 2u, RECORD_PLACE = 3u, RECORD_POINTS = 6u;

uint recordAt(uint start, uint buckets, uint index) { return start + buckets + index * (RECORD_POINTS + 3u * draw.points); }

uint firstBucket(uvec2 entity) {
  uint mixed = (entity.x + entity.y * 0x85EBCA6Bu) * 0x9E3779B1u;
  return mixed ^ mixed >> 16;
}

vec3 oldPoint(uint at) { return uintBitsToFloat(uvec3(oldHistory[at], oldHistory[at + 1u], oldHistory[at + 2u])); }

void putPoint(uint at, vec3 point) {
  for (uint i = 0u; i < 3u; i++) history[at + i] = floatBitsToUint(point[i]);
}

// A bucket holds a record's index plus 1, and at least half of them are empty.
uint findOldRecord(uvec2 entity) {
  if (draw.oldBuckets == 0u) return NONE;
  for (uint bucket = firstBucket(entity);; bucket++) {
    uint entry = oldHistory[draw.oldHistory + (bucket & (draw.oldBuckets - 1u))];
    if (entry == 0u) return NONE;
    uint at = recordAt(draw.oldHistory, draw.oldBuckets, entry - 1u);
    if (uvec2(oldHistory[at], oldHistory[at + 1u]) == entity) return at;
  }
}

uint addRecord(uvec2 entity, uint index) {
  uint bucket = firstBucket(entity);
  while (atomicCompSwap(history[draw.history + (bucket & (draw.buckets - 1u))], 0u, index + 1u) != 0u) bucket++;
  uint at = recordAt(draw.history, draw.buckets, index);
  history[at] = entity.x;
  history[at + 1u] = entity.y;
  return at;
}

vec3 direction(vec3 v) { return normalize(v / dot(abs(v), vec3(1.0))); }

uvec4 putStep(uint item, vec3 from, vec3 to, Entity e) {
  vec3 center = 0.5 * (from + to);
  float distanceScale = abs((frame.viewProjection * vec4(center, 1.0)).w);
  float width = max(e.size, 5.0 * distanceScale / (frame.focal.y * frame.pixels.y));
  vec3 toEye = frame.eye.xyz - center * frame.eye.w;
  vec3 across = direction(cross(direction(toEye), direction(to - from))) * width;
  return from == to ? uvec4(NONE) : putQuad(item, center, from - 0.5 * across, to - from, across, uvec2(0u), e, TRAIL_QUAD);
}

void putTrail(uint index, Entity e) {
  uvec2 entity = loadPair(table[currentChunk + 2u] + 8u * currentRow);
  uint old = findOldRecord(entity);
  uint kept = old == NONE || !e.visible ? 0u : oldHistory[old + RECORD_COUNT];
  if (kept > 0u && length((oldPoint(old + RECORD_PLACE) - e.position) / draw.longestStep) > 1.0) kept = 0u;
  uint added = e.visible && (draw.addsPoint || kept == 0u) ? 1u : 0u;
  uint count = min(kept + added, draw.points);

  uint record = addRecord(entity, index);
  history[record + RECORD_COUNT] = count;
  putPoint(record + RECORD_PLACE, e.position);
  vec3 from = e.position;
  float alpha = e.color.a;
  for (uint i = 0u; i < draw.points; i++) {
    uint item = draw.firstItem + index * draw.points + i;
    uvec4 key = uvec4(NONE);
    if (i < count) {
      vec3 to = i < added ? e.position : oldPoint(old + RECORD_POINTS + 3u * (i - added));
      putPoint(record + RECORD_POINTS + 3u * i, to);
      float left = 1.0 - max(float(i) + draw.phase - 0.5, 0.0) / float(draw.points);
      e.color.a = alpha * max(left, 0.0);
      key = putStep(item, from, to, e);
      from = to;
    }
    keys[item] = key;
  }
}
