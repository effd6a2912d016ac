#!/bin/sh
# Helpers for tests that are scripts. These start in the top folder, with BUILD, CC and SANITIZER
# set. Each check is a function, which fails at its first command that does.
#
# A pipeline has the status of its last command, so it hides the failure of any other. A check that
# passes on empty output must therefore use prints_nothing or matches_nothing, and not a pipe.
scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT

# Runs each function that is named, and marks it as cmocka would, for .make/run-tests to count.
run_checks() {
  failures=0 skips=0
  for check; do
    echo "[ RUN      ] $check"
    rm -f "$scratch/.skipped"
    (set -e; "$check")
    # shellcheck disable=SC2181 # inside an if, the shell would ignore set -e
    if [ $? != 0 ]; then
      echo "[  FAILED  ] $check"
      failures=$((failures + 1))
    elif [ -e "$scratch/.skipped" ]; then
      echo "[  SKIPPED ] $check"
      skips=$((skips + 1))
    else
      echo "[       OK ] $check"
    fi
  done
  if [ $skips != 0 ]; then echo "[  SKIPPED ] $skips test(s)"; fi
  [ $# != 0 ] && [ $failures = 0 ]
}

# Ends the current check, which is then counted as skipped. The argument says why.
skip() {
  echo "skipped: $1"
  touch "$scratch/.skipped"
  exit 0
}

# Runs a command, which must succeed and print nothing. Whatever it prints is shown.
prints_nothing() {
  "$@" > "$scratch/.printed" || { echo "$1 failed with status $?"; return 1; }
  expect_nothing < "$scratch/.printed"
}

# Runs grep with these arguments. It must read its files without an error, and find no match.
matches_nothing() {
  grep "$@" && return 1
  [ $? = 1 ]
}

# Fails, and shows the lines, unless the file on its standard input is empty.
expect_nothing() { matches_nothing ''; }
