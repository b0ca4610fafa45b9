// What lattices need, then an entry for each chunk: its row count, the pick id of its first row,
// and the slab offsets of its entities and of each column that its layer reads. An indirect draw
// and a count of draws end the entry.

layout(set = 0, binding = 1, std430) readonly buffer Table { uint table[]; };
