#!/bin/sh
# The lessons and their chapters: each is whole, and what they tell a student to type works.
. tests/support/script.sh
top=$PWD
topple=$(realpath "$BUILD/topple")

every_lesson_has_a_chapter_and_a_file_to_read() {
  for lesson in scenes/lessons/*.yaml; do
    name=$(basename "$lesson" .yaml)
    grep -q "($name.md)" docs/course/README.md
    grep -q "topple lessons/$name" "docs/course/$name.md"
    test -f "$(sed -n 's/^  source: //p' "$lesson")"
    grep -q '^expect:' "$lesson"
  done
}

# For one step only: what they measure is for `topple check`.
every_command_in_the_course_runs() {
  grep -ho 'topple run lessons/.*[^\\]$' scenes/lessons/*.yaml docs/course/*.md | sort -u \
    > "$scratch/commands"
  test -s "$scratch/commands"
  while read -r _ words; do
    # shellcheck disable=SC2086 # a command line, to be split
    "$topple" $words --steps 1 > /dev/null
  done < "$scratch/commands"
}

the_examples_for_teachers_pass_their_own_checks() {
  awk -v stem="$scratch/example" '/^```/ { inside = /yaml/; count += inside; next }
    inside { print > (stem count ".yaml") }' docs/course/teachers.md
  "$topple" check "$scratch/example1.yaml" "$scratch/example2.yaml"
}

# PyYAML is a system package, so it is the system's Python that has it.
check_course() { /usr/bin/python3 "$top/.make/course/update.py" "$topple" --check "$@"; }

its_numbers_excerpts_plots_and_links_are_up_to_date() { check_course; }

# spoil FILE SCRIPT TEXT: after that edit to a copy of the project, the check must say TEXT.
spoil() {
  sed "$2" "$top/$1" > "$1"
  if check_course 02-integrators 2> complaint; then echo "$2 went unnoticed" && return 1; fi
  grep -q "$3" complaint || { cat complaint; false; }
  cp "$top/$1" "$1"
}

whatever_goes_stale_is_noticed() {
  cp -R docs scenes src "$scratch"
  cd "$scratch" || exit
  chapter=docs/course/02-integrators.md
  spoil $chapter 's/0\.4045/0.4055/g' 'is 0.404508, not 0.4055'
  spoil $chapter 's/^\*\*2\.\*\*/& It is 7.25 m./' 'no formula gives or uses 7.25'
  spoil $chapter 's/(13-constraints.md)/(13-constraints.md#nothing)/' 'is dead'
  spoil src/physics/solver/integrators/semi_implicit_euler.c 's/i++/++i/' 'md is out of date'
  spoil docs/course/figures/02-energy.svg 's/points="58/points="68/' 'svg is out of date'
  spoil scenes/lessons/02-integrators.yaml 's/value: 39.478418/value: 42/' 'but Topple gives'
}

run_checks every_lesson_has_a_chapter_and_a_file_to_read every_command_in_the_course_runs \
  the_examples_for_teachers_pass_their_own_checks \
  its_numbers_excerpts_plots_and_links_are_up_to_date whatever_goes_stale_is_noticed
