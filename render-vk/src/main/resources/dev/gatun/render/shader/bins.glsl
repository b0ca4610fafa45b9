// One indirect draw for each winding, material and mesh, in that order of nesting.
struct Bin {
  uint indexCount;
  uint instanceCount;
  uint firstIndex;
  int vertexOffset;
  uint firstInstance;
};

layout(set = 0, binding = 2, std430) buffer Bins {
  uint visibleCount;
  Bin bins[];
};
