// Choosing among the builds of simd/. Each width has a portable build, so any may be asked for on
// any processor; on x86-64 the two wider ones are also built for the instructions that make them
// fast.
#include "physics/solver/soft_step/soft_step.h"
#include "physics/solver/soft_step/workspace.h"

extern const Kernels kernels_lanes4, kernels_lanes8, kernels_lanes16;

#ifdef __x86_64__
extern const Kernels kernels_avx2, kernels_avx512;

int widest_lanes(void) {
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl"))
    return 16;
  return __builtin_cpu_supports("avx2") ? 8 : 4;
}
#else
int widest_lanes(void) { return 4; }
#endif

const Kernels *kernels_for(int lanes) {
  if (lanes == 4) return &kernels_lanes4;
#ifdef __x86_64__
  if (lanes <= widest_lanes()) return lanes == 8 ? &kernels_avx2 : &kernels_avx512;
#endif
  return lanes == 8 ? &kernels_lanes8 : &kernels_lanes16;
}

const struct SoftKernels *soft_kernels_for(int lanes) { return kernels_for(lanes)->soft_bodies; }
