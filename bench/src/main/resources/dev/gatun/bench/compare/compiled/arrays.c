/* Loops over plain arrays: the limit for any library. */
#include <stdlib.h>
#include <string.h>

#include "arrays_game.h"
#include "kernels.h"
#include "peer.h"

typedef struct arrays {
  void (*run)(struct arrays *);
  int count;
  vec3 *positions, *velocities;
  int *shuffled;
  double sum;
  game game;
} arrays;

/* As one run of floats, which the compiler turns into whole vectors. */
static void move_all(arrays *a) {
  float *restrict p = &a->positions->x;
  const float *restrict v = &a->velocities->x;
  for (int64_t i = 0, floats = 3 * (int64_t)a->count; i < floats; i++) p[i] += v[i] * STEP;
}

static void orbit_all(arrays *a) {
  vec3 *restrict p = a->positions, *restrict v = a->velocities;
  for (int i = 0, count = a->count; i < count; i++) orbit(p + i, v + i);
}

static void read_all(arrays *a) {
  double sum = 0;
  for (int i = 0; i < a->count; i++) {
    const vec3 *p = a->positions + a->shuffled[i];
    sum += p->x + p->y + p->z;
  }
  a->sum = sum;
}

static void play(arrays *a) { game_tick(&a->game); }

void *peer_open(const char *name, int entities, const float *particles, const int *shuffled) {
  void (*run)(arrays *) = !strcmp(name, "move")          ? move_all
                          : !strcmp(name, "orbit")       ? orbit_all
                          : !strcmp(name, "random-read") ? read_all
                          : !strcmp(name, "frame")       ? play
                                                         : NULL;
  if (!run) return NULL;
  arrays *a = allocate(sizeof *a);
  *a = (arrays){.run = run, .count = entities};
  if (run == play) {
    a->game = game_open(entities);
    return a;
  }
  a->positions = allocate(entities * sizeof(vec3));
  a->velocities = allocate(entities * sizeof(vec3));
  a->shuffled = allocate(entities * sizeof(int));
  memcpy(a->shuffled, shuffled, entities * sizeof(int));
  for (int i = 0; i < entities; i++, particles += 6) {
    memcpy(a->positions + i, particles, sizeof(vec3));
    memcpy(a->velocities + i, particles + 3, sizeof(vec3));
    if (run == read_all) a->positions[i] = (vec3){(float)i, 1, 2};
  }
  return a;
}

void peer_prepare(void *trial) { (void)trial; }

void peer_run(void *trial) { ((arrays *)trial)->run(trial); }

int64_t peer_run_and_report(void *trial, float *report) {
  arrays *a = trial;
  if (a->run == play) return report_sum((double)game_finish(&a->game), report);
  a->run(a);
  if (a->run == read_all) return report_sum(a->sum, report);
  for (int i = 0; i < a->count; i++, report += 6) {
    memcpy(report, a->positions + i, sizeof(vec3));
    memcpy(report + 3, a->velocities + i, sizeof(vec3));
  }
  return 6 * (int64_t)a->count;
}

void peer_close(void *trial) {
  arrays *a = trial;
  free(a->positions);
  free(a->velocities);
  free(a->shuffled);
  game_close(&a->game);
  free(a);
}
