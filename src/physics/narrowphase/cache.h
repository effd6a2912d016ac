// What a PairCache holds. Bodies move little in a step, so the last axis is tried first.
#ifndef NARROWPHASE_CACHE_H
#define NARROWPHASE_CACHE_H

#include "physics/narrowphase/convex.h"
#include "physics/narrowphase/narrowphase.h"

typedef enum FeatureKind { NO_FEATURE, FACE_OF_A, FACE_OF_B, EDGE_PAIR, DIRECTION } FeatureKind;

// A face of one hull, or an edge of each, by index.
typedef struct Feature {
  FeatureKind kind;
  int a, b;
} Feature;

static inline Feature cached_feature(const PairCache *cache) {
  return (Feature){(FeatureKind)(cache->words[0] & 0xff), (int)(cache->words[1] & 0xffff),
                   (int)(cache->words[1] >> 16)};
}

static inline void cache_feature(PairCache *cache, Feature feature) {
  *cache = (PairCache){{feature.kind, (uint32_t)feature.a | (uint32_t)feature.b << 16}};
}

// A unit vector in a's frame takes 16 bits for each coordinate.
static inline void cache_direction(PairCache *cache, const Convex *a, vec3s direction) {
  vec3s code = glms_vec3_adds(scale(direction_in(a, direction), 32000), 32768.5f);
  *cache =
      (PairCache){{DIRECTION | (uint32_t)code.x << 16, (uint32_t)code.y | (uint32_t)code.z << 16}};
}

static inline vec3s cached_direction(const PairCache *cache, const Convex *a) {
  vec3s code = vec((float)(cache->words[0] >> 16), (float)(cache->words[1] & 0xffff),
                   (float)(cache->words[1] >> 16));
  return direction_or(direction_out(a, glms_vec3_subs(code, 32768)), vec(0, 1, 0));
}

#endif
