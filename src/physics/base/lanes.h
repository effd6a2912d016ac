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

#endif
