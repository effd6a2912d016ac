#!/bin/sh
# The engine and the scene loader must give the same bits on every platform. So they may call none
# of the functions that each C library, or cglm on each processor, rounds in its own way.
. tests/support/script.sh

# Prints the calls of such functions of <math.h> in these objects.
inexact_calls() {
  nm --undefined-only --print-file-name "$@" > "$scratch/symbols" || return
  inexact='a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|hypot|cbrt|erfc?|[lt]gamma'
  grep -E " U _*($inexact)[fl]?\$" "$scratch/symbols" || true
}

# Prints the lines under these folders that use cglm's vector instructions or its trigonometry.
inexact_cglm() {
  grep -rnE '\bglms?_(quat|vec4|mat4|mat3_mul\(|vec3_(rotate|angle)|rotate|euler)' "$@" || [ $? = 1 ]
}

the_library_calls_no_inexact_function() { prints_nothing inexact_calls "$BUILD/libtopple.a"; }

the_scene_loader_calls_no_inexact_function() {
  find src/scene -name '*.c' | sed "s|\(.*\)c\$|$BUILD/\1o|" > "$scratch/objects"
  # shellcheck disable=SC2046 # the paths have no spaces
  prints_nothing inexact_calls $(cat "$scratch/objects")
}

neither_uses_the_parts_of_cglm_that_depend_on_the_processor() {
  prints_nothing inexact_cglm src/physics src/scene
}

an_inexact_call_is_noticed() {
  printf '#include <math.h>\nfloat f(float x) { return sinf(x); } // glms_quat_mul(a, b)\n' \
    > "$scratch/bad.c"
  $CC -c "$scratch/bad.c" -o "$scratch/bad.o"
  inexact_calls "$scratch/bad.o" | grep -q sinf
  inexact_cglm "$scratch/bad.c" | grep -q glms_quat_mul
}

run_checks the_library_calls_no_inexact_function the_scene_loader_calls_no_inexact_function \
  neither_uses_the_parts_of_cglm_that_depend_on_the_processor an_inexact_call_is_noticed
