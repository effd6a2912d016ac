// A Float is LANES floats side by side, and + - * / work on all of them at once. This file has the
// few other things that can be done to one, which is all that differs between processors.
//
// Every operation is exactly rounded and no lane sees another, so the width changes no result.
#ifndef WIDE_LANES_H
#define WIDE_LANES_H

#include <float.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

typedef float Float __attribute__((vector_size(4 * LANES)));
typedef int32_t Mask __attribute__((vector_size(4 * LANES))); // all ones where a comparison held

#if LANES == 16 && defined(__AVX512F__)
#define NATIVE(name) _mm512_##name##_ps
#elif LANES == 8 && defined(__AVX2__)
#define NATIVE(name) _mm256_##name##_ps
#elif LANES == 4 && defined(__SSE2__)
#define NATIVE(name) _mm_##name##_ps
#endif

// A call would pass vectors through memory. A width that the processor lacks is slow in any case.
#if defined(__OPTIMIZE__) && (defined(NATIVE) || LANES == 4)
#define WIDE static inline __attribute__((always_inline))
#else
#define WIDE static __attribute__((unused, noinline))
#endif

// Each build gives its own names to what it shares with the rest of the engine.
#define JOIN_NAMES(name, variant) name##_##variant
#define NAME_FOR(name, variant) JOIN_NAMES(name, variant)
#define OWN(name) NAME_FOR(name, VARIANT)

WIDE Float splat(float value) { return value - (Float){0}; }
WIDE Float pick(Mask mask, Float yes, Float no) {
  return (Float)((mask & (Mask)yes) | (~mask & (Mask)no));
}
WIDE Float only_if(Mask mask, Float value) { return (Float)(mask & (Mask)value); }
WIDE Float magnitude(Float a) { return (Float)((Mask)a & INT32_MAX); }

#ifdef NATIVE
WIDE Float smaller(Float a, Float b) { return NATIVE(min)(a, b); }
WIDE Float larger(Float a, Float b) { return NATIVE(max)(a, b); }
WIDE Float square_root(Float a) { return NATIVE(sqrt)(a); }
#else
WIDE Float smaller(Float a, Float b) { return pick(a < b, a, b); }
WIDE Float larger(Float a, Float b) { return pick(a > b, a, b); }
WIDE Float square_root(Float a) {
  for (int lane = 0; lane < LANES; lane++) a[lane] = sqrtf(a[lane]);
  return a;
}
#endif

WIDE Float within(Float a, Float low, Float high) { return smaller(larger(a, low), high); }
// The inverse of anything smaller would be infinite.
WIDE Float inverse_or_zero(Float a) { return only_if(a >= FLT_MIN, 1 / a); }

WIDE int any_lane(Mask mask) {
  int any = 0;
  for (int lane = 0; lane < LANES; lane++) any |= mask[lane];
  return any;
}

// ---- From a struct for each lane to a Float for each field, and back, four fields at a time
//
//   lane 0   x0 y0 z0 w0            x   x0 x1 x2 x3
//   lane 1   x1 y1 z1 w1    <-->    y   y0 y1 y2 y3
//   lane 2   x2 y2 z2 w2            z   z0 z1 z2 z3
//   lane 3   x3 y3 z3 w3            w   w0 w1 w2 w3

typedef struct Quad {
  Float x, y, z, w;
} Quad;

typedef struct Places {
  char *at[LANES];
} Places;

#ifdef NATIVE
// A wider vector does the same in each block of four lanes.
WIDE Quad transposed(Quad q) {
  Float a = NATIVE(unpacklo)(q.x, q.y), b = NATIVE(unpackhi)(q.x, q.y);
  Float c = NATIVE(unpacklo)(q.z, q.w), d = NATIVE(unpackhi)(q.z, q.w);
  return (Quad){NATIVE(shuffle)(a, c, 0x44), NATIVE(shuffle)(a, c, 0xee),
                NATIVE(shuffle)(b, d, 0x44), NATIVE(shuffle)(b, d, 0xee)};
}

#define FOUR(block) ((float *)(at[4 * (block)] + offset))

WIDE Float load_blocks(char *const *at, ptrdiff_t offset) {
#if LANES == 16
  Float row = _mm512_castps128_ps512(_mm_loadu_ps(FOUR(0)));
  row = _mm512_insertf32x4(row, _mm_loadu_ps(FOUR(1)), 1);
  row = _mm512_insertf32x4(row, _mm_loadu_ps(FOUR(2)), 2);
  return _mm512_insertf32x4(row, _mm_loadu_ps(FOUR(3)), 3);
#elif LANES == 8
  return _mm256_loadu2_m128(FOUR(1), FOUR(0));
#else
  return _mm_loadu_ps(FOUR(0));
#endif
}

WIDE void store_blocks(char *const *at, ptrdiff_t offset, Float row) {
#if LANES == 16
  _mm_storeu_ps(FOUR(0), _mm512_castps512_ps128(row));
  _mm_storeu_ps(FOUR(1), _mm512_extractf32x4_ps(row, 1));
  _mm_storeu_ps(FOUR(2), _mm512_extractf32x4_ps(row, 2));
  _mm_storeu_ps(FOUR(3), _mm512_extractf32x4_ps(row, 3));
#elif LANES == 8
  _mm256_storeu2_m128(FOUR(1), FOUR(0), row);
#else
  _mm_storeu_ps(FOUR(0), row);
#endif
}

WIDE Quad gather(const Places *places, ptrdiff_t offset) {
  char *const *at = places->at;
  return transposed((Quad){load_blocks(at, offset), load_blocks(at + 1, offset),
                           load_blocks(at + 2, offset), load_blocks(at + 3, offset)});
}

WIDE void scatter(const Places *places, ptrdiff_t offset, Quad fields) {
  Quad rows = transposed(fields);
  store_blocks(places->at, offset, rows.x);
  store_blocks(places->at + 1, offset, rows.y);
  store_blocks(places->at + 2, offset, rows.z);
  store_blocks(places->at + 3, offset, rows.w);
}
#else
WIDE Quad gather(const Places *places, ptrdiff_t offset) {
  Quad fields = {0};
  for (int lane = 0; lane < LANES; lane++) {
    float four[4];
    memcpy(four, places->at[lane] + offset, sizeof four);
    fields.x[lane] = four[0];
    fields.y[lane] = four[1];
    fields.z[lane] = four[2];
    fields.w[lane] = four[3];
  }
  return fields;
}

WIDE void scatter(const Places *places, ptrdiff_t offset, Quad fields) {
  for (int lane = 0; lane < LANES; lane++) {
    float four[4] = {fields.x[lane], fields.y[lane], fields.z[lane], fields.w[lane]};
    memcpy(places->at[lane] + offset, four, sizeof four);
  }
}
#endif

#endif
