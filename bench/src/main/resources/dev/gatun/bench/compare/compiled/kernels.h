/* The motion kernels, with the constants of Kernel. */
#pragma once
#include <math.h>

#define STEP (1.0f / 64)
#define GRAVITY 20000.0f
#define SOFTENING 1.0f
#define MAX_SPEED 20.0f
#define FLOOR (-40.0f)

typedef struct {
  float x, y, z;
} vec3;

static inline void move(vec3 *p, const vec3 *v) {
  p->x += v->x * STEP;
  p->y += v->y * STEP;
  p->z += v->z * STEP;
}

static inline void orbit(vec3 *position, vec3 *velocity) {
  vec3 p = *position, v = *velocity;
  float distance2 = p.x * p.x + p.y * p.y + p.z * p.z + SOFTENING;
  float pull = GRAVITY * STEP / (distance2 * sqrtf(distance2));
  v.x -= p.x * pull;
  v.y -= p.y * pull;
  v.z -= p.z * pull;
  float speed2 = v.x * v.x + v.y * v.y + v.z * v.z;
  if (speed2 > MAX_SPEED * MAX_SPEED) {
    float brake = MAX_SPEED / sqrtf(speed2);
    v.x *= brake;
    v.y *= brake;
    v.z *= brake;
  }
  move(&p, &v);
  if (p.y < FLOOR) {
    p.y = FLOOR;
    v.y = -v.y;
  }
  *position = p;
  *velocity = v;
}
