#!/bin/sh
# For tests that are scripts. They start in the top folder, with BUILD, CC and SANITIZER set.
# Each check is a function, which fails at its first command that does.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
failures=0

# Runs each function that is named, and marks it as cmocka would, for .make/run-tests to count.
run_checks() {
  for check; do
    echo "[ RUN      ] $check"
    (set -e; "$check")
    # shellcheck disable=SC2181 # inside an if, the shell would ignore set -e
    if [ $? = 0 ]; then
      echo "[       OK ] $check"
    else
      echo "[  FAILED  ] $check"
      failures=$((failures + 1))
    fi
  done
  [ $failures = 0 ]
}

# Fails, and shows them, if any lines come in.
expect_nothing() { ! grep .; }
