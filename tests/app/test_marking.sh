#!/bin/sh
# Marking files against a teacher's key, and plugins against the built-in stages.
. tests/support/script.sh
topple=$(realpath "$BUILD/topple")

# The task is to throw a ball so that it lands at x = target, without changing gravity.
write_scene() {
  cat > "$scratch/$1" << END
parameters: {target: ${4:-10}, v: $2}
bodies:
  - {name: ground, shape: plane}
  - {name: ball, shape: sphere, position: [0, 5.405, 0], velocity: [=v, 0, 0]}
$3
END
}

write_key() {
  write_scene key.yaml 10 'locked: [gravity, ball.position.y]
expect:
  - {body: ball, at: {impact: 1}, x: =target, within: 0.3}
  - {body: ball, at: 0.5, vx: =v}'
}

# Prints the exit status, and then the rows.
marks() {
  status=0
  (cd "$scratch" && "$topple" check --against key.yaml --csv marks.csv -- "$@" > log 2>&1) ||
    status=$?
  echo "$status"
  cat "$scratch/marks.csv"
}

each_file_gets_a_row_whatever_it_expects_of_itself() {
  write_key
  write_scene right.yaml 10 ''
  write_scene lax.yaml 5 'expect: [{body: ball, at: 1, x: 10, within: 100}]' 5
  write_scene moon.yaml 10 'world: {gravity: [0, -9.8, 0]}'
  write_scene '=broken.yaml' 10 'colour: red'
  marks right.yaml | tr '\n' ' ' | grep -qx '0 file,passed,total,reason right.yaml,2,2, '
  marks lax.yaml | tr '\n' ' ' | grep -q '^1 .* lax.yaml,1,2,.*expected 10 '
  marks moon.yaml | tr '\n' ' ' | grep -q "^1 .* moon.yaml,0,2,\"'gravity' is locked at"
  marks '=broken.yaml' stack right.yaml > "$scratch/rows"
  [ "$(head -n 1 "$scratch/rows")" = 2 ]
  grep -q "^'=broken.yaml,0,2,\"'=broken.yaml:5:1: unknown key" "$scratch/rows"
  grep -q '^stack,0,2,stack: there is no such file' "$scratch/rows"
  grep -q '^right.yaml,2,2,$' "$scratch/rows"
}

a_parameter_cannot_stand_in_for_a_locked_key() {
  printf 'locked: [rate]\nexpect: [{at: 0, bodies: 0}]\n' > "$scratch/key.yaml"
  printf 'parameters: {rate: 60}\nworld: {rate: 30}\n' > "$scratch/sly.yaml"
  marks sly.yaml | grep -q "^sly.yaml,0,1,.*locked at 60, but is 30"
}

the_marks_never_overwrite_a_scene() {
  write_key
  write_scene right.yaml 10 ''
  cd "$scratch" || exit
  for victim in key.yaml right.yaml; do
    if "$topple" check stack right.yaml --against key.yaml --csv $victim 2> log; then false; fi
    grep -q 'would overwrite' log
  done
}

a_formula_outside_its_range_is_no_miss() {
  "$topple" check lessons/11-friction --set parameters.mu=0.8 > "$scratch/log"
  grep -q "n/a .*Block's acceleration: .*the block does not slide" "$scratch/log"
}

a_sweep_waits_for_each_impact() {
  "$topple" run lessons/01-bounce --sweep parameters.e=0.5,1 |
    awk -F , 'NR > 1 { d = $7 - 5 * $1 * $1; if (d * d < 1e-4) good++ } END { exit good != 2 }'
}

a_plugin_that_calls_the_built_in_stage_fails() {
  cat > "$scratch/lazy.c" << 'END'
#include "topple_plugin.h"
static void solve(void *context, tp_system *system) { tp_solve_rows(system); }
const tp_plugin topple_plugin = {TP_PLUGIN_VERSION, "Lazy", .solve = solve};
END
  # shellcheck disable=SC2046 # a list of flags
  ${CC:-cc} -shared -fPIC -I src/physics $(pkg-config --cflags cglm) "$scratch/lazy.c" \
    -o "$scratch/lazy.so"
  status=0
  "$topple" check --plugin "$scratch/lazy.so" stack > "$scratch/log" || status=$?
  [ $status = 1 ]
  grep -q '^FAIL .*calls tp_solve_rows()' "$scratch/log"
}

run_checks each_file_gets_a_row_whatever_it_expects_of_itself the_marks_never_overwrite_a_scene \
  a_formula_outside_its_range_is_no_miss a_sweep_waits_for_each_impact \
  a_parameter_cannot_stand_in_for_a_locked_key a_plugin_that_calls_the_built_in_stage_fails
