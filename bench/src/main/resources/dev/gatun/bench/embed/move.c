/* One loop, called for plain arrays and as a system. */
#include <stddef.h>
#include <stdint.h>

typedef struct { float x, y, z; } Vec3;

/* The starts of gatun_chunk and gatun_run, so that this file compiles without a dist folder. */
typedef struct { size_t count; const void *entities; void *const *columns; const void *versions; uint64_t id, slab; } Chunk;
typedef struct { void *world; const Chunk *chunks; size_t chunk_count; double delta; } Run;

void move_arrays(Vec3 *restrict position, const Vec3 *restrict velocity, size_t count, float dt) {
  for (size_t i = 0; i < count; i++) {
    position[i].x += velocity[i].x * dt;
    position[i].y += velocity[i].y * dt;
    position[i].z += velocity[i].z * dt;
  }
}

int32_t move_system(const Run *run, void *user) {
  (void)user;
  for (const Chunk *chunk = run->chunks; chunk < run->chunks + run->chunk_count; chunk++) {
    move_arrays(chunk->columns[0], chunk->columns[1], chunk->count, (float)run->delta);
  }
  return 0;
}
