/* A C program hosts Gatun: components from field text, a parallel system, and a tick. */
#include <gatun.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { float x, y, z; } Vec3;

static void check(gatun_status status) {
  if (status != GATUN_OK) {
    fprintf(stderr, "%s\n", gatun_error());
    exit(1);
  }
}

static gatun_status move(const gatun_run *run, void *user) {
  const gatun_chunk *chunk = run->chunks;
  Vec3 *position = chunk->columns[0];
  const Vec3 *velocity = chunk->columns[1];
  const float dt = (float)run->delta;
  (void)user;
  for (size_t i = 0; i < chunk->count; i++) {
    position[i].x += velocity[i].x * dt;
    position[i].y += velocity[i].y * dt;
    position[i].z += velocity[i].z * dt;
  }
  return GATUN_OK;
}

int main(void) {
  gatun_world *world;
  gatun_component position, velocity;
  check(gatun_world_create(NULL, &world));
  check(gatun_define(world, "Position", "float x, y, z;", 0, &position));
  check(gatun_define(world, "Velocity", "float x, y, z;", 0, &velocity));

  Vec3 up = {0, 2, 0}, at;
  gatun_value values[] = {{position, NULL, 0}, {velocity, &up, sizeof up}};
  gatun_entity last;
  check(gatun_spawn_many(world, 100000, values, 2, NULL));
  check(gatun_spawn(world, values, 2, &last));

  gatun_term terms[] = {{position, GATUN_WRITE}, {velocity, GATUN_READ}};
  gatun_system system = {.struct_size = sizeof system, .flags = GATUN_PARALLEL, .name = "move",
                         .callback = move, .terms = terms, .term_count = 2};
  check(gatun_add_system(world, &system));
  for (int tick = 0; tick < 4; tick++) check(gatun_tick(world, 0.25));

  check(gatun_get(world, last, position, &at, sizeof at));
  printf("y = %.1f\n", at.y);
  check(gatun_despawn(world, last));
  printf("status %d\n", (int)gatun_get(world, last, position, &at, sizeof at));
  check(gatun_world_close(world));
  return 0;
}

/* Output:
 * | y = 2.0
 * | status 301
 */
