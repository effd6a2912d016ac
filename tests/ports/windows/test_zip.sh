#!/bin/sh
# The zip for Windows, unpacked and used under Wine as a student would use it.
. tests/support/script.sh
top=$PWD
home="$scratch/Zoë's cours de mécanique 物理"
mkdir "$home" && unzip -q "$BUILD/topple.zip" -d "$home" && cd "$home" || exit
mkdir 'mes scènes'

Xvfb -displayfd 3 -screen 0 1000x700x24 -nolisten tcp -noreset 3> "$scratch/display" 2> /dev/null &
server=$!
trap 'kill $server; rm -rf "$scratch"' EXIT

# Repeats a command until it succeeds. It gives up only after far longer than any machine needs.
wait_until() {
  for _ in $(seq 900); do
    "$@" > /dev/null 2>&1 && return
    sleep 0.1
  done
  echo "this never came true: $*"
  false
}

wait_until test -s "$scratch/display" || exit
DISPLAY=:$(cat "$scratch/display")
export DISPLAY
# A desktop that another test has left running would have no display, so let Wine end first.
# shellcheck disable=SC2086 # RUNNER is several words, of which the last is wine
${RUNNER}server --wait

# expect STATUS TEXT ARGUMENT...: runs the program, which must end so and print that.
expect() {
  wanted=$1 text=$2 status=0
  shift 2
  $RUNNER topple.exe "$@" > "$scratch/out" 2>&1 || status=$?
  [ "$status" = "$wanted" ] && grep -qF -- "$text" "$scratch/out" && return
  echo "topple $*: status $status, and not $wanted with '$text':"
  cat "$scratch/out"
  false
}

it_needs_only_the_libraries_of_windows() {
  x86_64-w64-mingw32-objdump -p topple.exe | grep 'DLL Name' > "$scratch/libraries"
  matches_nothing -viE ' (kernel32|user32|gdi32|shell32|imm32|winmm|msvcrt)\.dll' "$scratch/libraries"
}

list_schema_and_check_work() {
  expect 0 lessons/01-bounce list
  expect 0 '"bodies"' schema
  cmp "$scratch/out" "$top/docs/scene.schema.json"
  expect 0 ' ok' check lessons/01-bounce
  expect 2 'absent é.yaml' run 'absent é.yaml'
}

paths_may_have_spaces_backslashes_and_accents() {
  mkdir 'mes scènes/modèles'
  cp "$top/scenes/meshes/ring.gltf" 'mes scènes/modèles/anneau doré.gltf'
  printf '%s\r\n' 'title: Été' 'bodies:' '  - {shape: sphere, name: bille, position: [0, 2, 0]}' \
    '  - {shape: mesh, file: modèles\anneau doré.gltf}' > 'mes scènes/été.yaml'
  expect 0 Été run 'mes scènes\été.yaml' --steps 5 --csv 'mes scènes\résultats 1.csv' \
    --save "Z:$(printf %s "$home" | tr / \\\\)\\copie à garder.yaml"
  grep -q bille 'mes scènes/résultats 1.csv'
  # A saved scene has forward slashes and a relative path, so it opens on any system.
  grep -q 'file: .\?mes scènes/modèles/anneau doré.gltf' 'copie à garder.yaml'
  expect 0 Été run 'copie à garder.yaml' --steps 5 --save 'copie à garder.yaml'
}

a_wildcard_names_several_files() {
  cp "$top/scenes/lessons/01-bounce.yaml" 'mes scènes/élève 1.yaml'
  cp "$top/scenes/lessons/01-bounce.yaml" 'mes scènes/élève 2.yaml'
  expect 0 'élève 2.yaml' check 'mes scènes\élève*.yaml'
  grep -qF 'élève 1.yaml' "$scratch/out"
}

render_writes_a_picture() {
  $RUNNER topple.exe render stack --size 160x90 -o 'mes scènes\début.png'
  $RUNNER topple.exe render stack --size 160x90 --steps 60 -o 'mes scènes\fin.png'
  head -c 4 'mes scènes/début.png' | grep -q PNG
  if cmp -s 'mes scènes/début.png' 'mes scènes/fin.png'; then false; fi
}

# This is the command that readme.txt gives.
build_plugin() { $CC -shared -Iinclude "$1" topple.lib -o "$2"; }

plugins_are_built_from_the_zip_and_marked() {
  build_plugin exercises/solver.c solver.dll
  expect 1 'has the impulse' check --plugin solver.dll 'exercises\heap.yaml'
  for model in solver sphere_box broadphase; do
    build_plugin "$top/tests/plugins/$model.c" 'mes scènes/corrigé.dll'
    expect 0 agrees check --plugin 'mes scènes\corrigé.dll' exercises/heap.yaml
  done
  expect 2 'cannot load the plugin: absent.dll' run --plugin absent.dll stack
}

has_bodies() {
  $RUNNER topple.exe run "$2" --steps 0 > "$scratch/out" && grep -q "bodies  *$1 " "$scratch/out"
}

the_window_places_a_box_and_saves_it() {
  printf 'title: Vide\nbodies: [{shape: plane}]\n' > 'mes scènes/tâche.yaml'
  $RUNNER topple.exe 'mes scènes\tâche.yaml' --size 900x600 --paused &
  program=$!
  trap 'kill $program' EXIT
  wait_until xdotool search --onlyvisible --name 'che.*Topple'
  xdotool mousemove 400 400 search --onlyvisible --name 'che.*Topple' windowfocus --sync
  xdotool key 1 sleep 0.5 click 1
  wait_until xdotool search --name '\*.*Topple'
  xdotool key ctrl+s
  wait_until has_bodies 2 'mes scènes\tâche.yaml'
  xdotool key ctrl+q
  wait $program
  trap - EXIT
}

run_checks it_needs_only_the_libraries_of_windows list_schema_and_check_work \
  paths_may_have_spaces_backslashes_and_accents a_wildcard_names_several_files \
  render_writes_a_picture plugins_are_built_from_the_zip_and_marked \
  the_window_places_a_box_and_saves_it
