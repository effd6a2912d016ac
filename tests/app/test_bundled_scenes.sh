#!/bin/sh
# Every bundled scene and lesson, through the program itself.
. tests/support/script.sh
topple=$(realpath "$BUILD/topple")
names=$("$topple" list | cut -d ' ' -f 1)

all_are_listed_with_a_title_and_notes() {
  [ "$(echo "$names" | sort)" = "$(find scenes -name '*.yaml' | sed 's/^scenes.//; s/.yaml$//' | sort)" ]
  [ "$(echo "$names" | head -n 1)" = default ]
  "$topple" list >"$scratch/list"
  prints_nothing awk 'NF < 2' "$scratch/list"
  for scene in scenes/*.yaml; do grep -q '^notes:' "$scene"; done
}

# Away from the checkout, so that meshes can come only from the program.
all_meet_their_expectations_without_a_warning() {
  cd "$scratch" || exit
  # shellcheck disable=SC2086 # one word for each scene
  "$topple" check --workers 1 $names > verdicts 2> warnings ||
    { grep -B 3 MISS verdicts; cat warnings; false; }
  expect_nothing < warnings
}

# The heavy scenes take few steps, for the sanitizers' sake.
hash_of() {
  steps=30
  if [ "$name" = avalanche ]; then steps=1; fi
  "$topple" run "$1" --workers 1 --steps $steps | grep '^  hash'
}

all_run_to_the_same_hash_once_saved() {
  for name in $names; do
    "$topple" run "$name" --steps 0 --save "$scratch/saved.yaml" > /dev/null
    before=$(hash_of "$name")
    [ "$before" = "$(hash_of "$scratch/saved.yaml")" ] || { echo "$name differs"; false; }
  done
}

the_published_schema_is_the_readers() {
  "$topple" schema | diff docs/scene.schema.json - ||
    { echo 'run: build/topple schema > docs/scene.schema.json'; false; }
}

# The validator is a system package, so it is the system's Python that has it.
the_schema_and_the_reader_agree() { /usr/bin/python3 tests/app/schema.py "$topple" "$scratch"; }

no_slider_makes_a_formula_miss() { /usr/bin/python3 tests/app/sliders.py "$topple"; }

run_checks all_are_listed_with_a_title_and_notes all_meet_their_expectations_without_a_warning \
  all_run_to_the_same_hash_once_saved the_published_schema_is_the_readers \
  the_schema_and_the_reader_agree no_slider_makes_a_formula_miss
