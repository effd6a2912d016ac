// Four floats that one instruction works on at once, through the compiler's vector extensions.
// Arithmetic and comparisons are written as for scalars; these are the few operations that have no
// operator.
#ifndef BROADPHASE_FLOAT4_H
#define BROADPHASE_FLOAT4_H

#include <stdint.h>

typedef float Float4 __attribute__((vector_size(16)));
typedef int32_t Int4 __attribute__((vector_size(16))); // a comparison gives -1 or 0 in each lane

static inline Float4 float4_all(float value) { return (Float4){value, value, value, value}; }

static inline Int4 int4_select(Int4 condition, Int4 yes, Int4 no) {
  return (condition & yes) | (~condition & no);
}

#if defined(__SSE__)
static inline Float4 float4_min(Float4 a, Float4 b) { return __builtin_ia32_minps(a, b); }
static inline Float4 float4_max(Float4 a, Float4 b) { return __builtin_ia32_maxps(a, b); }
// Bit i is set if lane i is true.
static inline unsigned int4_bits(Int4 a) { return (unsigned)__builtin_ia32_movmskps((Float4)a); }
#else
static inline Float4 float4_min(Float4 a, Float4 b) {
  return (Float4)int4_select(a < b, (Int4)a, (Int4)b);
}
static inline Float4 float4_max(Float4 a, Float4 b) {
  return (Float4)int4_select(a > b, (Int4)a, (Int4)b);
}
static inline unsigned int4_bits(Int4 a) {
  return (a[0] & 1) | (a[1] & 2) | (a[2] & 4) | (a[3] & 8);
}
#endif

// The least and the greatest of the four lanes.
static inline float float4_least(Float4 a) {
  a = float4_min(a, (Float4){a[2], a[3], a[0], a[1]});
  return float4_min(a, (Float4){a[1], a[0], a[3], a[2]})[0];
}
static inline float float4_greatest(Float4 a) {
  a = float4_max(a, (Float4){a[2], a[3], a[0], a[1]});
  return float4_max(a, (Float4){a[1], a[0], a[3], a[2]})[0];
}

#endif
