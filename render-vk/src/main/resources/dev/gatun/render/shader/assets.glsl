// What shaders know of the uploaded assets. AssetTable.java writes it.

layout(set = 0, binding = 2, std430) readonly buffer Assets { uint assets[]; };

// In the order of AssetKind.
const uint MESH_ASSET = 0u, MATERIAL_ASSET = 1u, IMAGE_ASSET = 2u;

// Words of a mesh. A range is an index count, a first index and a vertex offset.
const uint MESH_SPHERE = 0u, MESH_SURFACE = 4u, MESH_SHAPE = 5u, MESH_RANGE = 6u, MESH_BLENDED_RANGE = 9u;

// Words of a surface. A map is a region, two rows of a transform, and a coordinate set.
const uint SURFACE_COLOR = 0u, SURFACE_EMISSIVE = 4u, SURFACE_FACTORS = 8u, SURFACE_FLAGS = 12u, SURFACE_BILLBOARD = 13u;
const uint BLENDS = 1u, DOUBLE_SIDED = 2u, UNLIT = 4u;

uint meshAt(uint slot) { return queues.meshes + 12u * slot; }
uint surfaceAt(uint slot) { return queues.surfaces + 60u * slot; }
uint mapAt(uint surface, int map) { return surfaceAt(surface) + 15u + 9u * uint(map); }

uvec2 assetPair(uint at) { return uvec2(assets[at], assets[at + 1u]); }
vec3 assetVec3(uint at) { return uintBitsToFloat(uvec3(assetPair(at), assets[at + 2u])); }
vec4 assetVec4(uint at) { return vec4(assetVec3(at), uintBitsToFloat(assets[at + 3u])); }

// With a w of 0, it transforms a step and not a point.
vec2 transformedUv(uint map, vec4 bothSets, float w) {
  vec3 uv = vec3(assets[map + 8u] == 0u ? bothSets.xy : bothSets.zw, w);
  return vec2(dot(assetVec3(map + 2u), uv), dot(assetVec3(map + 5u), uv));
}

// Returns the slot of an id, or NONE. The hash table always has an empty bucket.
uint slotOf(uint kind, uint id) {
  uint bucket = (id + kind * 0x3000001u) * 0x9E3779B1u >> 8;
  uint found = NONE;
  // For lanes that leave a loop early, lavapipe keeps only what is carried from round to round.
  for (bool searching = true; searching; bucket++) {
    uvec2 entry = assetPair(2u * (bucket & queues.idMask));
    found = entry.y;
    searching = found != NONE && (entry.x != id || found >> 28 != kind);
  }
  return found == NONE ? NONE : found & 0x0FFFFFFFu;
}
