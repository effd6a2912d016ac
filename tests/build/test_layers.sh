#!/bin/sh
# Includes point one way: app -> ui -> render -> sim -> scene -> physics.
. tests/support/script.sh

# Prints each include under FOLDER/src that breaks a rule.
breaches() {
  (cd "$1" && grep -rE '^\s*#\s*include' src) | awk -F '[:"<>]' '
    BEGIN { split("physics base scene sim render ui app", names, " "); for (i in names) rank[names[i]] = i }
    function breach(rule) { print $1 " includes " $3 ": " rule }
    { split($1, from, "/"); split($3, to, "/"); layer = from[2] }
    !(layer in rank) { breach("its folder is not a layer"); next }
    $3 ~ /\.\./ { breach("name it from src/") }
    to[1] in rank && rank[to[1]] > rank[layer] { breach("that is a higher layer") }
    to[1] == "physics" && layer != "physics" && $3 !~ /^physics\/topple[a-z_]*\.h$/ {
      breach("that header is private to the engine")
    }
    to[1] ~ /^(glad|GL|GLFW|EGL)$/ && rank[layer] < rank["render"] { breach("no graphics here") }
    $3 ~ /imgui/ && $1 !~ /^src\/ui\/gui\// { breach("only src/ui/gui/ sees Dear ImGui") }'
}

includes_point_one_way() { prints_nothing breaches .; }

each_kind_of_breach_is_seen() {
  for breach in 'sim "ui/panels.h"' 'scene "physics/world.h"' 'sim <glad/gl.h>' 'app <imgui.h>' \
    'render "../ui/panels.h"' 'misc <stdio.h>'; do
    rm -rf "$scratch/src"
    mkdir -p "$scratch/src/${breach% *}"
    echo "#include ${breach#* }" > "$scratch/src/${breach% *}/file.c"
    breaches "$scratch" | grep -q .
  done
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
  sed 's|//.*||' "$BUILD"/include/topple*.h | grep -vE '^(typedef|static|#| )' |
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

run_checks includes_point_one_way each_kind_of_breach_is_seen \
  the_only_cpp_is_the_wrapper_of_dear_imgui \
  the_library_exports_what_its_headers_declare_and_no_more \
  the_library_neither_prints_nor_opens_files_nor_exits the_library_has_no_global_state \
  a_tool_that_fails_or_says_nothing_is_noticed a_library_that_prints_or_has_a_global_is_noticed
