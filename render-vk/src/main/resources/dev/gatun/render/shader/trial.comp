#version 450
// Hands back what the GPU sees of an imported slab.

layout(local_size_x = 64) in;
layout(set = 0, binding = 0, std430) readonly buffer Slab { uint slab[]; };
layout(set = 0, binding = 1, std430) writeonly buffer Seen { uint seen[]; };

void main() { seen[gl_GlobalInvocationID.x] = slab[gl_GlobalInvocationID.x]; }
