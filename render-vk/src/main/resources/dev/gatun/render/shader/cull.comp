#version 450
// Runs twice over the columns: to count the visible entities of each bin, then to place them.

#include "frame.glsl"
#include "entity.glsl"
#include "bins.glsl"

layout(local_size_x = 64) in;

struct Instance {
  vec4 rows[3];
  uvec4 extra; // The colour as four halves, then the pick id.
};

layout(set = 0, binding = 3, std430) writeonly buffer Instances { Instance instances[]; };

bool insideFrustum(uint firstPlane, vec3 center, float radius) {
  bool inside = true;
  for (uint i = 0u; i < 6u; i++) {
    inside = inside && dot(frame.planes[firstPlane + i], vec4(center, 1.0)) >= -radius;
  }
  return inside;
}

// Bounds how far the basis can stretch a vector, even when it shears.
float largestStretch(mat3 basis) {
  mat3 gram = transpose(basis) * basis;
  vec3 sums = abs(gram[0]) + abs(gram[1]) + abs(gram[2]);
  return sqrt(max(sums.x, max(sums.y, sums.z)));
}

void visit(Entity e) {
  vec3 anyNaN = e.basis[0] + e.basis[1] + e.basis[2];
  if (!e.visible || e.mesh >= frame.meshCount || !allFinite(vec4(anyNaN, 0.0))) return;
  uint at = e.mesh * MESH_WORDS + 4u;
  vec4 sphere = uintBitsToFloat(uvec4(table[at], table[at + 1u], table[at + 2u], table[at + 3u]));
  vec3 center = e.position + e.basis * sphere.xyz;
  float radius = sphere.w * largestStretch(e.basis);
  if (!insideFrustum(0u, center, radius)
      && !(frame.shadowLight >= 0 && insideFrustum(6u, center, radius))) return;

  uint material = e.material < frame.materialCount ? e.material : 0u;
  uint mirrored = determinant(e.basis) < 0.0 ? 1u : 0u;
  uint bin = (mirrored * frame.materialCount + material) * frame.meshCount + e.mesh;
  uint rank = atomicAdd(bins[bin].instanceCount, 1u);
  if (draw.placing == 0u) return;

  uint place = bins[bin].firstInstance + rank;
  if (place >= frame.instanceCapacity) return;
  mat3 rows = transpose(e.basis);
  instances[place] = Instance(
      vec4[](vec4(rows[0], e.position.x), vec4(rows[1], e.position.y), vec4(rows[2], e.position.z)),
      uvec4(packHalf2x16(e.color.rg), packHalf2x16(e.color.ba), pickId(), 0u));
}

void main() {
  uint chunk = draw.firstChunk + gl_WorkGroupID.y * draw.chunkWords;
  uint rows = table[chunk];
  for (uint row = gl_GlobalInvocationID.x; row < rows; row += gl_NumWorkGroups.x * 64u) {
    visit(loadEntity(chunk, row));
  }
}
