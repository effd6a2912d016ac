#!/bin/sh
# The exercises, marked as a student's would be. A wrong solution is a model with one edit.
. tests/support/script.sh

springs=docs/exercises/springs.yaml
heap=docs/exercises/heap.yaml
models=$BUILD/tests/plugins
starters=$BUILD/docs/exercises

# expect STATUS TEXT ARGUMENT...: runs the program, which must end so and print that.
expect() {
  wanted=$1 text=$2 status=0
  shift 2
  "$BUILD/topple" "$@" > "$scratch/out" 2>&1 || status=$?
  if [ "$status" = "$wanted" ] && grep -qE -- "$text" "$scratch/out"; then return; fi
  echo "topple $*: expected status $wanted and '$text', but got status $status and:"
  cat "$scratch/out"
  return 1
}

# edit MODEL SCRIPT: builds $scratch/edited.so, with the command that the manual gives.
edit() {
  sed "$2" "tests/plugins/$1.c" > "$scratch/edited.c"
  if cmp -s "tests/plugins/$1.c" "$scratch/edited.c"; then
    echo "'$2' changes nothing"
    return 1
  fi
  $CC -shared -fPIC -I"$BUILD/include" "$scratch/edited.c" -o "$scratch/edited.so" -lm
}

# mistake MODEL SCRIPT TEXT ARGUMENT...: the check fails, and says that.
mistake() {
  edit "$1" "$2"
  text=$3
  shift 3
  expect 1 "$text" check --plugin "$scratch/edited.so" "$@"
}

the_models_pass() {
  expect 0 'agrees with semi-implicit Euler' check --plugin "$models/integrator.so" $springs
  expect 0 'agrees with RK4' check --plugin "$models/runge_kutta.so" $springs --set integrator=rk4
  expect 0 'agrees .* box tests' check --plugin "$models/broadphase.so" $heap
  expect 0 'agrees .* manifolds' check --plugin "$models/sphere_box.so" $heap
  expect 0 'agrees with sequential impulses' check --plugin "$models/solver.so" $heap
}

the_starters_fail() {
  expect 1 "step 1: 'bob' has the velocity \(0, 0, 0\), where the built-in gives \(0, 0.503" \
    check --plugin "$starters/integrator.so" $springs
  expect 1 "step 1: the pair of '.*' and '.*' is missing" check --plugin "$starters/broadphase.so" $heap
  expect 1 "step 1: the pair of 'buried' and 'block' has" check --plugin "$starters/sphere_box.so" $heap
  expect 1 'step 1: row [0-9]+ .* has the impulse' check --plugin "$starters/solver.so" $heap
}

subtly_wrong_integrators_fail() {
  mistake integrator 's/scale(faster,/scale(v[i],/' "step 1: 'bob' has the position" $springs
  mistake integrator 's/i++/i += 2/' "'plank' has the angular velocity" $springs
  mistake runge_kutta 's|{h / 6, h / 3, h / 3, h / 6}|{h / 4, h / 4, h / 4, h / 4}|' \
    "differs from RK4 in step [0-9]+: '(bob|plank)'" $springs --set integrator=rk4
}

subtly_wrong_broad_phases_fail() {
  mistake broadphase 's/ && overlap_along(a, b, 2)//' 'is reported, though .*: box [0-9]+ is \(' $heap
  mistake broadphase 's/lower.x > b->box.lower.x) - (a->box.lower.x < b->box.lower.x/upper.x > b->box.upper.x) - (a->box.upper.x < b->box.upper.x/' \
    'is missing, though' $heap
}

subtly_wrong_collisions_fail() {
  mistake sphere_box 's/< 0 ? 1 : -1/< 0 ? -1 : 1/' "'buried' and 'block' has the normal" $heap
  mistake sphere_box 's/> pair->margin/> 0/' 'has no contact, where the built-in finds' $heap
  mistake sphere_box 's| + separation / 2||' 'has the point' $heap
}

subtly_wrong_solvers_fail() {
  mistake solver 's/glm_clamp(row->impulse + wanted, low, high) - row->impulse/glm_clamp(wanted, low, high)/' \
    'row [0-9]+ \(.*, between .*\) has the impulse' $heap
  mistake solver 's/low = -high/low = 0/' 'row [0-9]+ \(friction,' $heap
}

a_scene_that_never_calls_the_plugin_passes_nothing() {
  expect 1 'not put to the test: use a scene with a sphere that meets a box' \
    check --plugin "$models/sphere_box.so" $springs
}

bad_answers_are_named() {
  mistake integrator 's/v\[i\] = faster/v[i].x = NAN/' "step 1 .* not finite.*'bob'" $springs
  expect 2 'bob.* not finite' run --plugin "$scratch/edited.so" $springs
  mistake broadphase 's/a->index, b->index/a->index, search->count/' 'two different indices' $heap
  expect 2 'two different indices' run --plugin "$scratch/edited.so" $heap
  mistake sphere_box 's/{normal, 1,/{normal, 9,/' 'point_count of 9' $heap
  mistake sphere_box 's/normal = glms_vec3_divs(normal, distance);//' 'length is not 1' $heap
  mistake solver 's/row->impulse += change/row->impulse = NAN/' 'not finite' $heap
}

a_plugin_that_cannot_be_loaded_is_explained() {
  expect 2 'cannot load the plugin: .*missing.so.*No such file' run --plugin missing.so $heap
  expect 2 'cannot load the plugin: .*heap.yaml' run --plugin $heap $heap
  expect 2 'is source code' check --plugin docs/exercises/solver.c $heap
  expect 2 'both replace the solver' run --plugin "$models/solver.so" --plugin "$starters/solver.so" $heap
  expect 2 'no plugin that replaces it' run --set broadphase=plugin $heap
  edit solver 's/{TP_PLUGIN_VERSION/{99/'
  expect 2 'of version 99, and this program takes version 1' run --plugin "$scratch/edited.so" $heap
  edit solver 's/topple_plugin =/other =/'
  expect 2 'does not define' run --plugin "$scratch/edited.so" $heap
}

hash_of() { "$BUILD/topple" run --steps 90 --json "$@" | grep -o '"hash": *"[0-9a-f]*"'; }

a_plugin_runs_as_soon_as_it_is_loaded_unless_set_says_otherwise() {
  built_in=$(hash_of $heap)
  [ "$(hash_of $heap --plugin "$models/broadphase.so")" = "$built_in" ]
  starter=$(hash_of $heap --plugin "$starters/broadphase.so")
  [ "$starter" != "$built_in" ]
  [ "$(hash_of $heap --plugin "$starters/broadphase.so" --set broadphase=tree)" = "$built_in" ]
  hash_of $heap --plugin "$models/integrator.so" --plugin "$models/broadphase.so" \
    --plugin "$models/sphere_box.so" --plugin "$models/solver.so"
}

# mark_jacobians FILE: builds it as its starter says, and prints the marks.
mark_jacobians() {
  $CC -Idocs/exercises "$1" docs/exercises/mark_jacobian.c -lm -o "$scratch/jacobian"
  "$scratch/jacobian" || echo "status $?"
}

only_the_right_jacobians_pass() {
  [ "$(mark_jacobians tests/plugins/jacobian.c | cut -c 1-2 | tr -d '\n')" = okokok ]
  mark_jacobians docs/exercises/jacobian.c | tr '\n' ' ' |
    grep -q '^ok   rod FAIL plane: angular_a .* FAIL right angle: .* status 1'
  # This one forgets that the plane turns.
  sed 's/glms_vec3_add(anchors.arm_a, anchors.gap)/anchors.arm_a/' tests/plugins/jacobian.c \
    > "$scratch/edited.c"
  mark_jacobians "$scratch/edited.c" | grep -q '^FAIL plane: angular_a'
}

# mark_cloth FILE: likewise.
mark_cloth() {
  $CC -Idocs/exercises "$1" docs/exercises/mark_cloth.c -lm -o "$scratch/cloth"
  "$scratch/cloth" "$scratch/cloth.svg" || echo "status $?"
}

# cloth_mistake SCRIPT TEXT: after that edit to the model, the first failure starts with TEXT.
cloth_mistake() {
  sed "$1" tests/plugins/cloth.c > "$scratch/edited.c"
  mark_cloth "$scratch/edited.c" | grep FAIL | head -n 1 | grep -q "^FAIL $2"
}

only_the_right_distance_constraint_passes() {
  [ "$(mark_cloth tests/plugins/cloth.c | cut -c 1-2 | tr -d '\n')" = okokokokokok ]
  [ "$(grep -c '<path' "$scratch/cloth.svg")" = 180 ] # the links between 10 by 10 nodes
  mark_cloth docs/exercises/cloth.c | tr '\n' ' ' |
    grep -q '^FAIL a rigid link: the move of the centre of mass .* status 1'
  cloth_mistake 's/distance == 0 || //' 'nodes at one place'
  cloth_mistake 's/(h \* h)/h/' 'a soft link'
  cloth_mistake '/lambda += change/d' 'ten iterations'
}

run_checks the_models_pass the_starters_fail subtly_wrong_integrators_fail \
  subtly_wrong_broad_phases_fail subtly_wrong_collisions_fail subtly_wrong_solvers_fail \
  only_the_right_jacobians_pass only_the_right_distance_constraint_passes \
  a_scene_that_never_calls_the_plugin_passes_nothing bad_answers_are_named \
  a_plugin_that_cannot_be_loaded_is_explained \
  a_plugin_runs_as_soon_as_it_is_loaded_unless_set_says_otherwise
