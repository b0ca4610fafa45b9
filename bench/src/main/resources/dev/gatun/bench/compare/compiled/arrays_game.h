/* The game over an array for each field, with a loop for each system. */
#pragma once
#include <stdlib.h>
#include <string.h>

#include "game.h"

typedef struct {
  int count;
  int64_t ticks_done;
  uint32_t *restrict ticks, *restrict seed;
  uint8_t *restrict due, *restrict roll, *restrict mood, *restrict weak;
  int8_t *restrict health;
  float *restrict x, *restrict y, *restrict vx, *restrict vy;
  uint32_t *restrict heat;
} game;

static void *allocate(size_t bytes) {
  void *memory = aligned_alloc(64, (bytes + 63) / 64 * 64);
  if (!memory) abort();
  return memset(memory, 0, bytes);
}

static game game_open(int count) {
  size_t bytes = count, words = 4 * bytes;
  game g = {.count = count,          .ticks = allocate(words),  .seed = allocate(words),
            .due = allocate(bytes),  .roll = allocate(bytes),   .mood = allocate(bytes),
            .weak = allocate(bytes), .health = allocate(bytes), .x = allocate(words),
            .y = allocate(words),    .vx = allocate(words),     .vy = allocate(words),
            .heat = allocate(SIDE * SIDE * sizeof(uint32_t))};
  for (int i = 0; i < count; i++) {
    start unit = start_of(i);
    g.ticks[i] = unit.ticks;
    g.seed[i] = unit.seed;
    g.health[i] = FULL_HEALTH;
    g.x[i] = unit.x;
    g.y[i] = unit.y;
    g.vx[i] = unit.vx;
    g.vy[i] = unit.vy;
  }
  return g;
}

/* By value, so that a store of a byte cannot be taken to change the pointers. */
static void game_systems(const game g) {
  for (int i = 0; i < g.count; i++) {
    g.ticks[i] = next_ticks(g.ticks[i]);
    g.due[i] = g.ticks[i] == 0;
  }
  for (int i = 0; i < g.count; i++) {
    g.seed[i] = next_seed(g.seed[i]);
    g.roll[i] = roll_of(g.seed[i]);
  }
  for (int i = 0; i < g.count; i++) g.mood[i] = next_mood(g.mood[i], g.due[i], g.roll[i], g.weak[i]);
  for (int i = 0; i < g.count; i++) {
    g.health[i] = next_health(g.health[i], g.roll[i], g.mood[i]);
    g.weak[i] = g.health[i] < WEAK;
  }
  for (int i = 0; i < g.count; i++) {
    g.x[i] = next_place(g.x[i], g.vx[i], g.mood[i]);
    g.y[i] = next_place(g.y[i], g.vy[i], g.mood[i]);
  }
  for (int i = 0; i < g.count; i++) g.heat[cell_of(g.x[i], g.y[i])]++;
}

static void game_tick(game *g) {
  game_systems(*g);
  g->ticks_done++;
}

/* As Trial.Frame.runAndReport. */
static int64_t game_finish(game *g) {
  while (g->ticks_done < TICKS) game_tick(g);
  int64_t sum = hash_of(g->heat, SIDE * SIDE);
  for (int i = 0; i < g->count; i++) {
    sum += hash_of_unit(g->ticks[i], g->due[i], g->seed[i], g->roll[i], g->mood[i], g->health[i],
                        g->weak[i], g->x[i], g->y[i]);
  }
  return sum;
}

static void game_close(game *g) {
  void *all[] = {g->ticks, g->seed, g->due, g->roll, g->mood, g->weak, g->health, g->x, g->y, g->vx, g->vy, g->heat};
  for (size_t i = 0; i < sizeof all / sizeof *all; i++) free(all[i]);
}
