// Places a vertex of a mesh in the world.

layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec4 vertexTangent;
layout(location = 3) in vec4 vertexUvs;
layout(location = 4) in vec4 vertexColor;

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec4 tangent;
layout(location = 3) out vec4 uvs;
layout(location = 4) centroid out vec4 color;

vec3 unitOrZero(vec3 v) {
  v /= max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-30));
  return v * inversesqrt(max(dot(v, v), 1e-30));
}

// Returns -1 if the transform mirrors, and else 1.
float placeVertex(vec4 row0, vec4 row1, vec4 row2, vec4 tint) {
  mat3 basis = transpose(mat3(row0.xyz, row1.xyz, row2.xyz));
  mat3 cofactors = mat3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
  float handedness = dot(basis[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;

  position = basis * vertexPosition + vec3(row0.w, row1.w, row2.w);
  normal = unitOrZero(cofactors * vertexNormal) * handedness;
  tangent = vec4(unitOrZero(basis * vertexTangent.xyz), vertexTangent.w * handedness);
  uvs = vertexUvs;
  color = vertexColor * tint;
  return handedness;
}
