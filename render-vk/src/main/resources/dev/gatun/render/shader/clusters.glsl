// The lights that are listed by cluster. LightSet.java writes them.

layout(set = 3, binding = 0, std430) readonly buffer ListedLights { Light listedLights[]; };
// Where each cluster's list starts, and then the lists, which index listedLights.
layout(set = 3, binding = 1, std430) readonly buffer LightLists { uint lightLists[]; };

uint clusterAt(vec3 position) {
  vec4 clip = frame.viewProjection * vec4(position, 1.0);
  float depth = dot(frame.depthPlane, vec4(position, 1.0));
  float warped = frame.eye.w == 0.0 ? depth : log(max(depth, 1e-30));
  vec2 tile = (clip.xy / clip.w * 0.5 + 0.5) * vec2(frame.clusters.xy);
  vec3 at = vec3(tile, (warped - frame.firstSlice) * frame.slicesPerUnit);
  // Clamped again as whole numbers, since a NaN may have become any.
  uvec3 cell = min(uvec3(clamp(at, 0.0, 1024.0)), frame.clusters - 1u);
  return (cell.z * frame.clusters.y + cell.y) * frame.clusters.x + cell.x;
}
