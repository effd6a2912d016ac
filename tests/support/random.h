// Random numbers for tests: the same seed gives the same numbers on every machine.
//
//   Random random = {7};
//   float size = log_uniform(&random, 0.01f, 10);
//
// C leaves the order of a call's arguments open, so draw at most once in each call.
#ifndef SUPPORT_RANDOM_H
#define SUPPORT_RANDOM_H

#include <cglm/struct.h>
#include <stdint.h>

typedef struct Random {
  uint64_t state;
} Random;

// The upper half of a linear congruential generator, with the constants of Knuth's MMIX.
static inline uint32_t random_bits(Random *random) {
  random->state = random->state * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)(random->state >> 32);
}

static inline int below(Random *random, int count) {
  return (int)((uint64_t)random_bits(random) * (uint64_t)count >> 32);
}

static inline bool one_in(Random *random, int count) { return below(random, count) == 0; }

static inline float uniform(Random *random, float low, float high) {
  return low + (high - low) * (float)(random_bits(random) >> 8) * 0x1p-24f;
}

// Each factor of ten is as likely as the next.
static inline float log_uniform(Random *random, float low, float high) {
  return low * powf(high / low, uniform(random, 0, 1));
}

// In the cube from -reach to reach.
static inline vec3s any_point(Random *random, float reach) {
  vec3s point;
  for (int i = 0; i < 3; i++) point.raw[i] = uniform(random, -reach, reach);
  return point;
}

// Slices of a sphere that are equally thick have equal areas, so a uniform height is fair.
static inline vec3s any_direction(Random *random) {
  float y = uniform(random, -1, 1), angle = uniform(random, 0, 2 * GLM_PIf);
  float ring = sqrtf(1 - y * y);
  return (vec3s){{ring * cosf(angle), y, ring * sinf(angle)}};
}

// Uniform over the unit quaternions: two circles, which share the squared length uniformly.
static inline versors any_rotation(Random *random) {
  float share = uniform(random, 0, 1), r = sqrtf(share), s = sqrtf(1 - share);
  float a = uniform(random, 0, 2 * GLM_PIf), b = uniform(random, 0, 2 * GLM_PIf);
  return (versors){{r * cosf(a), r * sinf(a), s * cosf(b), s * sinf(b)}};
}

#endif
