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

includes_point_one_way() { breaches . | expect_nothing; }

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
  find src -name '*.cpp' ! -path 'src/ui/gui/*' | expect_nothing
}

the_library_exports_what_its_headers_declare_and_no_more() {
  nm --defined-only --extern-only "$BUILD/libtopple.a" | awk 'NF == 3 { print $3 }' |
    sort > "$scratch/exported"
  sed 's|//.*||' "$BUILD"/include/topple*.h | grep -vE '^(typedef|static|#| )' |
    grep -oE '\btp_[a-z0-9_]+\(' | tr -d '(' | sort -u | diff - "$scratch/exported"
}

the_library_neither_prints_nor_opens_files_nor_exits() {
  nm --undefined-only "$BUILD/libtopple.a" |
    grep -E ' (f?open(64)?|(__)?v?f?printf(_chk)?|f?puts|fwrite|getenv|exit|abort|rand)$' |
    expect_nothing
}

# Sanitizers add variables of their own.
the_library_has_no_global_state() {
  [ -n "$SANITIZER" ] || objdump -t "$BUILD/libtopple.a" | grep -E ' O \.t?(data|bss)' |
    grep -v '\.data\.rel\.ro' | expect_nothing
}

run_checks includes_point_one_way each_kind_of_breach_is_seen \
  the_only_cpp_is_the_wrapper_of_dear_imgui \
  the_library_exports_what_its_headers_declare_and_no_more \
  the_library_neither_prints_nor_opens_files_nor_exits the_library_has_no_global_state
