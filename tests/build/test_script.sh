#!/bin/sh
# The helpers that every test script uses must never report a pass that was not earned.
. tests/support/script.sh

# Runs a script whose only check has this body, and expects this mark for the check.
expect_mark() {
  status=0
  sh -c ". tests/support/script.sh; inner() { $2; }; run_checks inner" > "$scratch/log" 2>&1 ||
    status=$?
  [ "$(sed -n 's/^\[ *\([A-Z]*\) *\] inner$/\1/p' "$scratch/log" | xargs)" = "RUN $1" ]
  if [ "$1" = FAILED ]; then [ $status != 0 ]; else [ $status = 0 ]; fi
}

a_check_fails_at_its_first_failing_command() {
  expect_mark OK 'true; true'
  expect_mark FAILED 'false; true'
}

a_skipped_check_is_counted_as_skipped() {
  expect_mark SKIPPED 'skip "no reason"; false'
  grep -qxF '[  SKIPPED ] 1 test(s)' "$scratch/log"
}

prints_nothing_notices_output_and_failure() {
  expect_mark OK 'prints_nothing true'
  expect_mark FAILED 'prints_nothing echo'
  expect_mark FAILED 'prints_nothing false'
}

matches_nothing_notices_a_match_and_a_missing_file() {
  echo apple > "$scratch/fruit"
  expect_mark OK "matches_nothing pear '$scratch/fruit'"
  expect_mark FAILED "matches_nothing apple '$scratch/fruit'"
  expect_mark FAILED "matches_nothing pear '$scratch/missing'"
}

a_script_with_no_checks_fails() {
  if sh -c '. tests/support/script.sh; run_checks'; then false; fi
}

run_checks a_check_fails_at_its_first_failing_command a_skipped_check_is_counted_as_skipped \
  prints_nothing_notices_output_and_failure matches_nothing_notices_a_match_and_a_missing_file \
  a_script_with_no_checks_fails
