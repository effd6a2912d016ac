// What a PairCache holds. Bodies move little in a step (temporal coherence), so the last step's
// axis is tried first.
#ifndef NARROWPHASE_CACHE_H
#define NARROWPHASE_CACHE_H

#include "physics/collision/convex/sat.h"
#include "physics/collision/convex/simplex.h"
#include "physics/collision/convex/vertices.h"
#include "physics/collision/narrowphase.h"

// The lowest byte of a cache says what it holds: a FeatureKind, or one of these.
enum { CACHED_DIRECTION = EDGE_PAIR + 1, CACHED_SIMPLEX };

static inline bool cache_holds(const PairCache *cache, unsigned tag) {
  return (cache->words[0] & 0xff) == tag;
}

static inline Feature cached_feature(const PairCache *cache) {
  if ((cache->words[0] & 0xff) > EDGE_PAIR) return (Feature){NO_FEATURE, 0, 0};
  return (Feature){(FeatureKind)(cache->words[0] & 0xff), (int)(cache->words[1] & 0xffff),
                   (int)(cache->words[1] >> 16)};
}

static inline void cache_feature(PairCache *cache, Feature feature) {
  *cache = (PairCache){{feature.kind, (uint32_t)feature.a | (uint32_t)feature.b << 16}};
}

// A unit vector in a's frame takes 16 bits for each coordinate.
static inline void cache_direction(PairCache *cache, const Convex *a, vec3s direction) {
  vec3s code = glms_vec3_adds(scale(direction_in(a, direction), 32000), 32768.5f);
  *cache = (PairCache){
      {CACHED_DIRECTION | (uint32_t)code.x << 16, (uint32_t)code.y | (uint32_t)code.z << 16}};
}

static inline vec3s cached_direction(const PairCache *cache, const Convex *a) {
  vec3s code = vec((float)(cache->words[0] >> 16), (float)(cache->words[1] & 0xffff),
                   (float)(cache->words[1] >> 16));
  return direction_or(direction_out(a, glms_vec3_subs(code, 32768)), vec(0, 1, 0));
}

// Stores up to three simplex vertices, with one byte for each shape's vertex index. Returns false
// if the indices do not fit.
static inline bool cache_simplex(PairCache *cache, const Convex *a, const Convex *b,
                                 const Simplex *simplex) {
  if ((unsigned)vertex_count(a) - 1 > UINT8_MAX || (unsigned)vertex_count(b) - 1 > UINT8_MAX)
    return false;
  uint64_t code = 0;
  for (int i = 0; i < simplex->count; i++)
    code = (code | (uint64_t)(simplex->corners[i].vertex_a | simplex->corners[i].vertex_b << 8))
           << 16;
  code |= CACHED_SIMPLEX | (uint64_t)simplex->count << 8;
  *cache = (PairCache){{(uint32_t)code, (uint32_t)(code >> 32)}};
  return true;
}

// Gives an empty simplex if none is cached, or if a shape has changed and an index is out of range.
static inline void cached_simplex(const PairCache *cache, const Convex *a, const Convex *b,
                                  Simplex *simplex) {
  uint64_t code = cache->words[0] | (uint64_t)cache->words[1] << 32;
  int count = cache_holds(cache, CACHED_SIMPLEX) ? (int)(code >> 8 & 3) : 0;
  simplex->count = 0;
  for (int i = 0; i < count; i++) {
    code >>= 16;
    int vertex_a = (int)(code & 0xff), vertex_b = (int)(code >> 8 & 0xff);
    if (vertex_a >= vertex_count(a) || vertex_b >= vertex_count(b)) return;
    simplex->corners[simplex->count++] = minkowski_vertex(a, b, vertex_a, vertex_b);
  }
}

#endif
