#!/bin/sh
# What `make install` leaves works by itself, and `make uninstall` takes it away again.
. tests/support/script.sh
prefix="$scratch/a prefix"
export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"

# With the variables of the make that started this test, so that nothing is built again.
run_make() { make -s -j1 "$@" > /dev/null; }

# Builds with nothing but what pkg-config gives. That escapes spaces for a shell to read.
build_with_pkg_config() {
  eval "$1 $SANITIZER -Wall -Wextra -Werror $2 $(pkg-config --cflags --libs "${3:-topple}") -o program"
}

the_installed_program_runs_from_any_folder() {
  run_make install PREFIX="$prefix"
  cd "$scratch"
  "$prefix/bin/topple" run stack --steps 20 --json | grep -o '"hash": *"[^"]*"' > bundled
  "$prefix/bin/topple" run "$prefix/share/topple/scenes/stack.yaml" --steps 20 --json |
    grep -qF "$(cat bundled)"
  "$prefix/bin/topple" --version | grep -qF "$(pkg-config --modversion topple)"
  grep -qF '\-\-workers' "$prefix/share/man/man1/topple.1"
}

hello_builds_with_pkg_config_and_its_ball_comes_to_rest() {
  cd "$scratch"
  cp "$prefix/share/topple/docs/hello.c" .
  build_with_pkg_config "$CC -std=c17" hello.c
  ./program | tail -n 1 | grep -qF " 0.50 m"
}

each_header_stands_alone_in_c_and_in_cpp() {
  cd "$scratch"
  for header in "$prefix"/include/*.h; do
    printf '#include <%s>\nint main(void) { return tp_sphere(1).radius != 1; }\n' \
      "${header##*/}" | tee use.c > use.cpp
    build_with_pkg_config "$CC -std=c17" use.c
    ./program
    build_with_pkg_config "$CC -fno-exceptions" use.cpp
    ./program
  done
}

cpp_has_named_members_and_another_layout_is_refused() {
  cd "$scratch"
  printf '#include <topple.h>\nint main() { return tp_default_body().position.y != 0; }\n' > use.cpp
  "$CC" -fsyntax-only -I"$prefix/include" use.cpp
  "$CC" -fsyntax-only -I"$prefix/include" -DCGLM_ALL_UNALIGNED use.cpp 2>&1 |
    grep -q 'error.*CGLM_ALL_UNALIGNED'
}

a_program_loads_a_scene_through_the_shared_libraries() {
  cp tests/build/load_scene.c "$scratch"
  cd "$scratch"
  build_with_pkg_config "$CC -std=c17" load_scene.c topple-scene
  readelf -d program | grep -qF libtopple.so.0
  printf 'bodies:\n  - {name: ball, shape: sphere, position: [0, 10, 0]}\n' > drop.yaml
  [ "$(./program drop.yaml)" = "5.1 m" ] # 10 - g / 2
  printf 'bodies:\n  - {mass: heavy}\n' > bad.yaml
  ./program bad.yaml | grep -q '^bad.yaml:2:'
  ./program stack | grep -q '^stack: cannot open it'
}

destdir_is_in_no_installed_file() {
  run_make install PREFIX=/opt/topple DESTDIR="$scratch/staged"
  grep -qx prefix=/opt/topple "$scratch/staged/opt/topple/lib/pkgconfig/topple.pc"
  matches_nothing -rlF "$scratch" "$scratch/staged"
}

uninstall_leaves_only_what_the_user_added() {
  touch "$prefix/share/topple/scenes/mine.yaml"
  run_make uninstall PREFIX="$prefix"
  [ "$(find "$prefix" ! -type d)" = "$prefix/share/topple/scenes/mine.yaml" ]
}

run_checks the_installed_program_runs_from_any_folder \
  hello_builds_with_pkg_config_and_its_ball_comes_to_rest each_header_stands_alone_in_c_and_in_cpp \
  cpp_has_named_members_and_another_layout_is_refused \
  a_program_loads_a_scene_through_the_shared_libraries \
  destdir_is_in_no_installed_file uninstall_leaves_only_what_the_user_added
