#!/bin/sh
# The renderer names no function or constant that OpenGL ES 3.0, and so WebGL 2, lacks.
. tests/support/script.sh

# Compiles files as for a browser, where render/opengl.h includes GLES3/gl3.h in place of glad.
compiles_for_webgl() {
  # shellcheck disable=SC2046,SC2086 # the compiler and its flags are several words
  $CC -std=c17 -fsyntax-only -Werror=implicit-function-declaration -D__EMSCRIPTEN__ \
    -DGLFW_INCLUDE_NONE -Isrc $(pkg-config --cflags cglm stb glfw3) "$@"
}

the_renderer_compiles_against_the_es_header() { compiles_for_webgl src/render/*.c; }

a_call_that_only_desktops_have_is_seen() {
  for call in 'glDrawBuffers(0, 0)' 'glDrawBuffer(0)' 'glEnable(GL_DEPTH_CLAMP)'; do
    printf '#include "render/opengl.h"\nvoid f(void) { %s; }\n' "$call" > "$scratch/call.c"
    if compiles_for_webgl "$scratch/call.c" 2> /dev/null; then echo "$call"; fi
  done > "$scratch/accepted"
  [ "$(cat "$scratch/accepted")" = 'glDrawBuffers(0, 0)' ]
}

run_checks the_renderer_compiles_against_the_es_header a_call_that_only_desktops_have_is_seen
