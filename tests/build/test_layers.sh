#!/bin/sh
# Includes must point one way, in the order that layers.awk gives, and the library must keep to
# itself: it exports only its public functions, does no input or output, and has no global state.
. tests/support/script.sh
rules=$PWD/tests/build/layers.awk

# Prints each include under FOLDER/src that breaks a rule.
breaches() { (cd "$1" && find src -type f -exec awk -f "$rules" {} +); }

includes_point_one_way() { prints_nothing breaches .; }

# Makes a source tree whose only file has one include.
make_tree() {
  rm -rf "$scratch/src"
  mkdir -p "$(dirname "$scratch/src/$1")"
  echo "#include $2" > "$scratch/src/$1"
}

each_kind_of_breach_is_seen() {
  while read -r file header message; do
    make_tree "$file" "$header"
    breaches "$scratch" | grep -qF "$message" || { echo "missed $header in $file"; false; }
  done << 'END'
sim/a.c "ui/panels.h" higher within src
sim/a.c <ui/panels.h> higher within src
physics/joints/a.c "physics/solver/solver.h" higher within src/physics
physics/topple.h "physics/base/vector.h" higher within src/physics
physics/collision/convex/a.c "physics/collision/pairs/a.h" higher within src/physics/collision
physics/solver/reference/a.c "physics/solver/soft_step/a.h" higher within src/physics/solver
scene/model/a.c "scene/read/reader.h" higher within src/scene
base/a.c "base/os/file.h" higher within src/base
misc/a.c <stdio.h> no rank within src
physics/misc/a.c <stdio.h> no rank within src/physics
physics/collision/misc/a.c <stdio.h> no rank within src/physics/collision
physics/solver/misc/a.c <stdio.h> no rank within src/physics/solver
scene/misc/a.c <stdio.h> no rank within src/scene
base/misc/a.c <stdio.h> no rank within src/base
physics/solver/a.c "physics/world/world.h" see the whole world
scene/build/a.c "physics/joints/rows.h" private to the engine
sim/a.c <glad/gl.h> no graphics here
app/a.c <imgui.h> sees Dear ImGui
app/a.c <unistd.h> operating system
physics/base/pool.c <windows.h> operating system
physics/bvh/a.c <immintrin.h> processor
render/a.c "../ui/panels.h" name it from src/
physics/collision/a.h "trace/a.h" name it from src/
END
}

allowed_includes_are_not_reported() {
  while read -r file header; do
    make_tree "$file" "$header"
    prints_nothing breaches "$scratch"
  done << 'END'
physics/world/a.c "physics/joints/rows.h"
physics/topple_joints.h "topple.h"
scene/read/a.c "physics/topple_joints.h"
base/os/posix/a.c <unistd.h>
physics/base/os.c <sched.h>
END
}

a_missing_source_tree_is_noticed() {
  rm -rf "$scratch/src"
  if breaches "$scratch" 2> /dev/null; then false; fi
}

the_only_cpp_is_the_wrapper_of_dear_imgui() {
  prints_nothing find src -name '*.cpp' ! -path 'src/ui/gui/*'
}

# Saves what a tool says about the library. A listing without tp_step cannot be the library's.
list_symbols() {
  "$@" "$BUILD/libtopple.a" > "$scratch/symbols"
  grep -qw tp_step "$scratch/symbols"
}

the_library_exports_what_its_headers_declare_and_no_more() {
  list_symbols nm --defined-only --extern-only
  awk 'NF == 3 { print $3 }' "$scratch/symbols" | sort > "$scratch/exported"
  # The functions of topple_scene.h are in libtopple-scene.
  find "$BUILD/include" -name 'topple*.h' ! -name topple_scene.h -exec sed 's|//.*||' {} + |
    grep -vE '^(typedef|static|#| )' |
    grep -oE '\btp_[a-z0-9_]+\(' | tr -d '(' | sort -u | diff - "$scratch/exported"
}

the_library_neither_prints_nor_opens_files_nor_exits() {
  list_symbols nm
  matches_nothing -E ' U (f?open(64)?|(__)?v?f?printf(_chk)?|f?puts|fwrite|getenv|exit|abort|rand)$' \
    "$scratch/symbols"
}

the_library_has_no_global_state() {
  if [ -n "$SANITIZER" ]; then skip 'sanitizers add global variables of their own'; fi
  list_symbols objdump -t
  prints_nothing awk '/ O \.t?(data|bss)/ && !/\.data\.rel\.ro/' "$scratch/symbols"
}

# Runs a check with a shell function in place of a tool, and expects the check to fail. A new
# run_checks is needed, because the shell ignores set -e wherever a status is being tested.
fails_with_tool() {
  set +e
  (SANITIZER=''; eval "$2() { $3; }"; run_checks "$1") > "$scratch/log" 2>&1
  set -e
  grep -qxF "[  FAILED  ] $1" "$scratch/log"
}

a_tool_that_fails_or_says_nothing_is_noticed() {
  for body in 'echo tp_step; false' true; do
    fails_with_tool the_library_exports_what_its_headers_declare_and_no_more nm "$body"
    fails_with_tool the_library_neither_prints_nor_opens_files_nor_exits nm "$body"
    fails_with_tool the_library_has_no_global_state objdump "$body"
  done
}

# These are real objects, so that the patterns above are tried on what the tools really print.
a_library_that_prints_or_has_a_global_is_noticed() {
  printf '#include <stdio.h>\nint steps;\nvoid tp_step(void) { steps += puts("step"); }\n' \
    > "$scratch/bad.c"
  $CC -c "$scratch/bad.c" -o "$scratch/libtopple.a"
  BUILD=$scratch
  fails_with_tool the_library_neither_prints_nor_opens_files_nor_exits nm 'command nm "$@"'
  grep -q ' U puts$' "$scratch/log"
  fails_with_tool the_library_has_no_global_state objdump 'command objdump "$@"'
  grep -q ' steps$' "$scratch/log"
}

run_checks includes_point_one_way each_kind_of_breach_is_seen allowed_includes_are_not_reported \
  a_missing_source_tree_is_noticed the_only_cpp_is_the_wrapper_of_dear_imgui \
  the_library_exports_what_its_headers_declare_and_no_more \
  the_library_neither_prints_nor_opens_files_nor_exits the_library_has_no_global_state \
  a_tool_that_fails_or_says_nothing_is_noticed a_library_that_prints_or_has_a_global_is_noticed
