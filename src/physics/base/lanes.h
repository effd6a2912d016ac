// For the code that is compiled once for each SIMD variant, which is the soft step's inner loops.
#ifndef PHYSICS_LANES_H
#define PHYSICS_LANES_H

#include "physics/base/simd.h"

#include <float.h>
#include <math.h>
#include <string.h>

// Appends the variant to a name, so that all variants can be linked into one program.
#define JOIN_NAMES(name, variant) name##_##variant
#define NAME_FOR(name, variant) JOIN_NAMES(name, variant)
#define OWN(name) NAME_FOR(name, VARIANT)

// Gives zero below FLT_MIN, where the inverse could be infinite.
SIMD_INLINE Float inverse_or_zero(Float a) { return simd_zero_unless(a >= FLT_MIN, 1 / a); }

// The soft step's names for the types and operations of simd.h.
#define WIDE SIMD_INLINE
typedef FourFields Quad;
typedef LaneAddresses Places;
#define splat(...) simd_splat(__VA_ARGS__)
#define pick(...) simd_select(__VA_ARGS__)
#define only_if(...) simd_zero_unless(__VA_ARGS__)
#define magnitude(...) simd_abs(__VA_ARGS__)
#define smaller(...) simd_min(__VA_ARGS__)
#define larger(...) simd_max(__VA_ARGS__)
#define within(...) simd_clamp(__VA_ARGS__)
#define square_root(...) simd_sqrt(__VA_ARGS__)
#define any_lane(...) simd_any(__VA_ARGS__)
#define gather(...) simd_gather(__VA_ARGS__)
#define scatter(...) simd_scatter(__VA_ARGS__)

#endif
