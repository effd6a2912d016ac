// SIMD (single instruction, multiple data): the engine's one layer over the processor.
//
// A Float is LANES floats side by side. The compiler's vector extensions apply + - * / and the
// comparisons to all lanes at once, and this file adds the few operations that have no operator.
//
// The soft step is compiled once for each value of LANES. In all other code LANES is 4, and Float
// and Mask are the same types as Float4 and Int4.
//
// Every operation is exactly rounded and is defined for every input, so neither the processor nor
// the number of lanes changes a result.
#ifndef PHYSICS_SIMD_H
#define PHYSICS_SIMD_H

#include "physics/base/simd_types.h"

#include <stdbool.h>
#include <stddef.h>

#ifndef LANES
#define LANES 4
#endif

typedef float Float __attribute__((vector_size(4 * LANES)));
// A comparison sets every bit of the lanes in which it holds, and clears the other lanes.
typedef int32_t Mask __attribute__((vector_size(4 * LANES)));

#if LANES == 16 && defined(__AVX512F__)
#include <immintrin.h>
#define SIMD_X86(name) _mm512_##name##_ps
#elif LANES == 8 && defined(__AVX2__)
#include <immintrin.h>
#define SIMD_X86(name) _mm256_##name##_ps
#elif LANES == 4 && defined(__SSE2__)
#include <xmmintrin.h>
#define SIMD_X86(name) _mm_##name##_ps
#elif LANES == 4 && defined(__ARM_NEON) && defined(__aarch64__)
#include <arm_neon.h>
#define SIMD_NEON
#elif LANES == 4 && defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define SIMD_WASM
#endif

// These functions must be inlined, because a call would pass vectors through memory. A width that
// the processor lacks is slow in any case, and inlining it would only slow the build.
#if defined(__OPTIMIZE__) && (defined(SIMD_X86) || LANES == 4)
#define SIMD_INLINE static inline __attribute__((always_inline))
#else
#define SIMD_INLINE static __attribute__((unused, noinline))
#endif

// ---- Operations on each lane

// Copies a value to every lane. It subtracts zero because adding zero would turn -0 into +0.
SIMD_INLINE Float simd_splat(float value) { return value - (Float){0}; }

SIMD_INLINE Mask simd_select_int(Mask mask, Mask yes, Mask no) {
  return (mask & yes) | (~mask & no);
}
SIMD_INLINE Float simd_select(Mask mask, Float yes, Float no) {
  return (Float)simd_select_int(mask, (Mask)yes, (Mask)no);
}
SIMD_INLINE Float simd_zero_unless(Mask mask, Float value) { return (Float)(mask & (Mask)value); }
SIMD_INLINE Float simd_abs(Float a) { return (Float)((Mask)a & INT32_MAX); }

// The minimum is a < b ? a : b, and the maximum is a > b ? a : b. So both give b if either value is
// NaN, or if one is +0 and the other -0. The x86 instructions do exactly this, and so do the
// pseudo-minimum and pseudo-maximum of WebAssembly with their arguments swapped. NEON's vmin and
// vmax do not, so it compares and selects.
#if defined(SIMD_X86)
SIMD_INLINE Float simd_min(Float a, Float b) { return SIMD_X86(min)(a, b); }
SIMD_INLINE Float simd_max(Float a, Float b) { return SIMD_X86(max)(a, b); }
#elif defined(SIMD_WASM)
SIMD_INLINE Float simd_min(Float a, Float b) {
  return (Float)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
}
SIMD_INLINE Float simd_max(Float a, Float b) {
  return (Float)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
}
#else
SIMD_INLINE Float simd_min(Float a, Float b) { return simd_select(a < b, a, b); }
SIMD_INLINE Float simd_max(Float a, Float b) { return simd_select(a > b, a, b); }
#endif

SIMD_INLINE Float simd_clamp(Float a, Float low, Float high) {
  return simd_min(simd_max(a, low), high);
}

SIMD_INLINE Float simd_sqrt(Float a) {
#if defined(SIMD_X86)
  return SIMD_X86(sqrt)(a);
#elif defined(SIMD_NEON)
  return (Float)vsqrtq_f32((float32x4_t)a);
#elif defined(SIMD_WASM)
  return (Float)wasm_f32x4_sqrt((v128_t)a);
#else
  for (int lane = 0; lane < LANES; lane++) a[lane] = __builtin_sqrtf(a[lane]);
  return a;
#endif
}

// ---- Operations across the lanes

SIMD_INLINE bool simd_any(Mask mask) {
#if defined(SIMD_X86) && LANES == 16
  return _mm512_movepi32_mask((__m512i)mask);
#elif defined(SIMD_X86)
  return SIMD_X86(movemask)((Float)mask);
#else
  int any = 0;
  for (int lane = 0; lane < LANES; lane++) any |= mask[lane];
  return any;
#endif
}

// The results of these would depend on the number of lanes, so they exist only for four.
#if LANES == 4
enum { ALL_FOUR_LANES = 15 };

// Sets bit i if lane i is negative. In a mask, those are the lanes in which the comparison held.
SIMD_INLINE unsigned simd_sign_bits(Int4 a) {
#if defined(SIMD_X86)
  return (unsigned)_mm_movemask_ps((Float4)a);
#elif defined(SIMD_NEON)
  return vaddvq_u32((uint32x4_t)((a < 0) & (Int4){1, 2, 4, 8}));
#elif defined(SIMD_WASM)
  return (unsigned)wasm_i32x4_bitmask((v128_t)a);
#else
  return (unsigned)((a[0] < 0) | (a[1] < 0) << 1 | (a[2] < 0) << 2 | (a[3] < 0) << 3);
#endif
}

SIMD_INLINE float simd_reduce_min(Float4 a) {
  a = simd_min(a, (Float4){a[2], a[3], a[0], a[1]});
  return simd_min(a, (Float4){a[1], a[0], a[3], a[2]})[0];
}
SIMD_INLINE float simd_reduce_max(Float4 a) {
  a = simd_max(a, (Float4){a[2], a[3], a[0], a[1]});
  return simd_max(a, (Float4){a[1], a[0], a[3], a[2]})[0];
}

// Returns the first lane that holds `value`, or the last lane if none does.
SIMD_INLINE int simd_find_lane(Float4 a, float value) {
  return __builtin_ctz(simd_sign_bits(a == value) | 8);
}
#endif

// ---- Gather and scatter: from a struct for each lane to a Float for each field, and back
//
//   lane 0   x0 y0 z0 w0            x   x0 x1 x2 x3
//   lane 1   x1 y1 z1 w1    <-->    y   y0 y1 y2 y3
//   lane 2   x2 y2 z2 w2            z   z0 z1 z2 z3
//   lane 3   x3 y3 z3 w3            w   w0 w1 w2 w3

typedef struct FourFields {
  Float x, y, z, w;
} FourFields;

// The address of each lane's struct.
typedef struct LaneAddresses {
  char *at[LANES];
} LaneAddresses;

// A vector of 8 or 16 lanes is made of blocks of four, and each block is transposed on its own.
#if defined(SIMD_X86)
SIMD_INLINE FourFields simd_transpose(FourFields q) {
  Float a = SIMD_X86(unpacklo)(q.x, q.y), b = SIMD_X86(unpackhi)(q.x, q.y);
  Float c = SIMD_X86(unpacklo)(q.z, q.w), d = SIMD_X86(unpackhi)(q.z, q.w);
  return (FourFields){SIMD_X86(shuffle)(a, c, 0x44), SIMD_X86(shuffle)(a, c, 0xee),
                      SIMD_X86(shuffle)(b, d, 0x44), SIMD_X86(shuffle)(b, d, 0xee)};
}
#elif LANES == 4
// The compiler turns each of these into one shuffle of NEON or WebAssembly.
SIMD_INLINE FourFields simd_transpose(FourFields q) {
  Float a = __builtin_shufflevector(q.x, q.y, 0, 4, 1, 5);
  Float b = __builtin_shufflevector(q.x, q.y, 2, 6, 3, 7);
  Float c = __builtin_shufflevector(q.z, q.w, 0, 4, 1, 5);
  Float d = __builtin_shufflevector(q.z, q.w, 2, 6, 3, 7);
  return (FourFields){
      __builtin_shufflevector(a, c, 0, 1, 4, 5), __builtin_shufflevector(a, c, 2, 3, 6, 7),
      __builtin_shufflevector(b, d, 0, 1, 4, 5), __builtin_shufflevector(b, d, 2, 3, 6, 7)};
}
#else
SIMD_INLINE FourFields simd_transpose(FourFields q) {
  Float from[4] = {q.x, q.y, q.z, q.w}, to[4] = {0};
  for (int row = 0; row < 4; row++)
    for (int lane = 0; lane < LANES; lane++) to[row][lane] = from[lane % 4][lane / 4 * 4 + row];
  return (FourFields){to[0], to[1], to[2], to[3]};
}
#endif

#if defined(SIMD_X86) || LANES == 4
#define SIMD_BLOCK(block) ((float *)(at[4 * (block)] + offset))

SIMD_INLINE Float simd_load_blocks(char *const *at, ptrdiff_t offset) {
#if LANES == 16
  Float row = _mm512_castps128_ps512(_mm_loadu_ps(SIMD_BLOCK(0)));
  row = _mm512_insertf32x4(row, _mm_loadu_ps(SIMD_BLOCK(1)), 1);
  row = _mm512_insertf32x4(row, _mm_loadu_ps(SIMD_BLOCK(2)), 2);
  return _mm512_insertf32x4(row, _mm_loadu_ps(SIMD_BLOCK(3)), 3);
#elif LANES == 8
  return _mm256_loadu2_m128(SIMD_BLOCK(1), SIMD_BLOCK(0));
#else
  Float row;
  __builtin_memcpy(&row, SIMD_BLOCK(0), sizeof row);
  return row;
#endif
}

SIMD_INLINE void simd_store_blocks(char *const *at, ptrdiff_t offset, Float row) {
#if LANES == 16
  _mm_storeu_ps(SIMD_BLOCK(0), _mm512_castps512_ps128(row));
  _mm_storeu_ps(SIMD_BLOCK(1), _mm512_extractf32x4_ps(row, 1));
  _mm_storeu_ps(SIMD_BLOCK(2), _mm512_extractf32x4_ps(row, 2));
  _mm_storeu_ps(SIMD_BLOCK(3), _mm512_extractf32x4_ps(row, 3));
#elif LANES == 8
  _mm256_storeu2_m128(SIMD_BLOCK(1), SIMD_BLOCK(0), row);
#else
  __builtin_memcpy(SIMD_BLOCK(0), &row, sizeof row);
#endif
}

// Loads the four floats that are `offset` bytes into each lane's struct.
SIMD_INLINE FourFields simd_gather(const LaneAddresses *addresses, ptrdiff_t offset) {
  char *const *at = addresses->at;
  return simd_transpose((FourFields){simd_load_blocks(at, offset), simd_load_blocks(at + 1, offset),
                                     simd_load_blocks(at + 2, offset),
                                     simd_load_blocks(at + 3, offset)});
}

SIMD_INLINE void simd_scatter(const LaneAddresses *addresses, ptrdiff_t offset, FourFields fields) {
  FourFields rows = simd_transpose(fields);
  simd_store_blocks(addresses->at, offset, rows.x);
  simd_store_blocks(addresses->at + 1, offset, rows.y);
  simd_store_blocks(addresses->at + 2, offset, rows.z);
  simd_store_blocks(addresses->at + 3, offset, rows.w);
}
#else
SIMD_INLINE FourFields simd_gather(const LaneAddresses *addresses, ptrdiff_t offset) {
  FourFields fields = {0};
  for (int lane = 0; lane < LANES; lane++) {
    float four[4];
    __builtin_memcpy(four, addresses->at[lane] + offset, sizeof four);
    fields.x[lane] = four[0];
    fields.y[lane] = four[1];
    fields.z[lane] = four[2];
    fields.w[lane] = four[3];
  }
  return fields;
}

SIMD_INLINE void simd_scatter(const LaneAddresses *addresses, ptrdiff_t offset, FourFields fields) {
  for (int lane = 0; lane < LANES; lane++) {
    float four[4] = {fields.x[lane], fields.y[lane], fields.z[lane], fields.w[lane]};
    __builtin_memcpy(addresses->at[lane] + offset, four, sizeof four);
  }
}
#endif

typedef struct EightFields {
  FourFields first, second;
} EightFields;

// These do two gathers or scatters of neighbouring fields. With 16 lanes, it is quicker to move
// each lane's eight floats in one piece.
#if defined(SIMD_X86) && LANES == 16
#define SIMD_HALF(lane) ((float *)(addresses->at[lane] + offset))

SIMD_INLINE EightFields simd_gather_eight(const LaneAddresses *addresses, ptrdiff_t offset) {
  Float first[4], second[4];
#pragma GCC unroll 4
  for (int row = 0; row < 4; row++) {
    Float low = _mm512_castps256_ps512(_mm256_loadu_ps(SIMD_HALF(row)));
    Float high = _mm512_castps256_ps512(_mm256_loadu_ps(SIMD_HALF(row + 8)));
    low = _mm512_insertf32x8(low, _mm256_loadu_ps(SIMD_HALF(row + 4)), 1);
    high = _mm512_insertf32x8(high, _mm256_loadu_ps(SIMD_HALF(row + 12)), 1);
    first[row] = _mm512_shuffle_f32x4(low, high, 0x88);
    second[row] = _mm512_shuffle_f32x4(low, high, 0xdd);
  }
  return (EightFields){simd_transpose((FourFields){first[0], first[1], first[2], first[3]}),
                       simd_transpose((FourFields){second[0], second[1], second[2], second[3]})};
}

SIMD_INLINE void simd_scatter_eight(const LaneAddresses *addresses, ptrdiff_t offset,
                                    EightFields fields) {
  const Mask low_blocks = {0, 1, 2, 3, 16, 17, 18, 19, 4, 5, 6, 7, 20, 21, 22, 23};
  FourFields p = simd_transpose(fields.first), q = simd_transpose(fields.second);
  Float first[4] = {p.x, p.y, p.z, p.w}, second[4] = {q.x, q.y, q.z, q.w};
#pragma GCC unroll 4
  for (int row = 0; row < 4; row++) {
    Float low = _mm512_permutex2var_ps(first[row], (__m512i)low_blocks, second[row]);
    Float high = _mm512_permutex2var_ps(first[row], (__m512i)(low_blocks + 8), second[row]);
    _mm256_storeu_ps(SIMD_HALF(row), _mm512_castps512_ps256(low));
    _mm256_storeu_ps(SIMD_HALF(row + 4), _mm512_extractf32x8_ps(low, 1));
    _mm256_storeu_ps(SIMD_HALF(row + 8), _mm512_castps512_ps256(high));
    _mm256_storeu_ps(SIMD_HALF(row + 12), _mm512_extractf32x8_ps(high, 1));
  }
}
#else
SIMD_INLINE EightFields simd_gather_eight(const LaneAddresses *addresses, ptrdiff_t offset) {
  return (EightFields){simd_gather(addresses, offset),
                       simd_gather(addresses, offset + (ptrdiff_t)sizeof(Float4))};
}

SIMD_INLINE void simd_scatter_eight(const LaneAddresses *addresses, ptrdiff_t offset,
                                    EightFields fields) {
  simd_scatter(addresses, offset, fields.first);
  simd_scatter(addresses, offset + (ptrdiff_t)sizeof(Float4), fields.second);
}
#endif

// Tells the processor that this thread is in a spin loop, so that it can favour the core's other
// hardware thread.
static inline void processor_pause(void) {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  __asm__ volatile("yield");
#endif
}

#endif
