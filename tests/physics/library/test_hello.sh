#!/usr/bin/env bash
# docs/hello.c builds against the library alone, as docs/library.md says, and its ball falls and rests.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

# shellcheck disable=SC2086 # SANITIZER holds several flags
"${CC:-cc}" ${SANITIZER:-} -Wall -Wextra -Werror docs/hello.c -I"$BUILD/include" \
  "$BUILD/libtopple.a" -lqhull_r -lm -pthread -o "$folder/hello"
"$folder/hello" | tee "$folder/heights"

awk 'function near(a, b) { return a - b < 0.02 && b - a < 0.02 }
     NR == 1 { falls = near($3, 4 - 9.81 * $1 * $1 / 2) }
     END { exit !(NR == 8 && falls && near($3, 0.5)) }' "$folder/heights"
