#!/bin/sh
# The lessons and their chapters: each is whole, and what they tell a student to type works.
. tests/support/script.sh
topple=$BUILD/topple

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

the_example_for_teachers_passes_its_own_check() {
  # shellcheck disable=SC2016 # Markdown's backquotes
  sed -n '/^```yaml/,/^```$/{/^```/!p;}' docs/course/teachers.md > "$scratch/example.yaml"
  "$topple" check "$scratch/example.yaml"
}

run_checks every_lesson_has_a_chapter_and_a_file_to_read every_command_in_the_course_runs \
  the_example_for_teachers_passes_its_own_check
