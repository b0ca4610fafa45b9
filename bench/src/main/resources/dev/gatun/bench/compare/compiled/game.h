/* The rules of Game. They select and do not branch, so that the compiler can put them on lanes. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "kernels.h"

enum { TICKS = 600, PERIOD = 45, FULL_HEALTH = 100, WEAK = 30, SIDE = 32, CELL = 8 };
enum { IDLE, WALK, FIGHT, REST };

typedef struct {
  uint32_t ticks, seed;
  float x, y, vx, vy;
} start;

static inline start start_of(int i) {
  start unit = {(uint32_t)i % PERIOD,     (uint32_t)i * 0x9E3779B9u, (float)(i * 37 % 256),
                (float)((i >> 6) % 256), (float)(i % 17 - 8),       (float)(i % 13 - 6)};
  return unit;
}

static inline uint32_t next_ticks(uint32_t ticks) { return (ticks + 1) % PERIOD; }

static inline uint32_t next_seed(uint32_t seed) { return seed * 1664525u + 1013904223u; }

static inline uint8_t roll_of(uint32_t seed) { return (uint8_t)((seed >> 8) % 100); }

/* GCC turns nested conditions back into branches, so these choose by masks. */
static inline uint8_t choose(bool first, uint8_t one, uint8_t other) {
  return (uint8_t)(other ^ ((one ^ other) & -(uint8_t)first));
}

static inline uint8_t next_mood(uint8_t mood, uint8_t due, uint8_t roll, uint8_t weak) {
  uint8_t after_idle = choose(due, WALK, IDLE);
  uint8_t after_walk = choose(roll >= 98, FIGHT, WALK);
  uint8_t after_others = choose(weak, REST, choose(mood == REST, IDLE, choose(due, WALK, FIGHT)));
  return choose(mood == IDLE, after_idle, choose(mood == WALK, after_walk, after_others));
}

static inline int8_t next_health(int8_t health, uint8_t roll, uint8_t mood) {
  int8_t change = (int8_t)(mood == FIGHT ? -20 - roll : 3);
  int8_t sum = (int8_t)(health + (roll < 10 ? change : 0));
  return sum < 0 ? 0 : sum > FULL_HEALTH ? (int8_t)FULL_HEALTH : sum;
}

static inline float next_place(float at, float pace, uint8_t mood) {
  const float size = SIDE * CELL;
  at += pace * (mood == WALK ? STEP : 0);
  return at + (at < 0 ? size : 0) - (at >= size ? size : 0);
}

static inline uint32_t cell_of(float x, float y) {
  return (uint32_t)(int)y / CELL * SIDE + (uint32_t)(int)x / CELL;
}

/* As Game.hash. */
static inline int64_t hash_of(const uint32_t *numbers, int count) {
  uint32_t hash = 1;
  for (int i = 0; i < count; i++) hash = 31 * hash + numbers[i];
  return hash;
}

static inline int64_t hash_of_unit(uint32_t ticks, uint32_t due, uint32_t seed, uint32_t roll,
                                   uint32_t mood, uint32_t health, uint32_t weak, float x, float y) {
  uint32_t numbers[] = {ticks, due, seed, roll, mood, health, weak, (uint32_t)(x / STEP), (uint32_t)(y / STEP)};
  return hash_of(numbers, sizeof numbers / sizeof *numbers);
}
