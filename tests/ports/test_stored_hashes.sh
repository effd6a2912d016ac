#!/bin/sh
# Every platform must end a few runs with the hashes in hashes.txt, and so with the same bits.
. tests/support/script.sh

runs_end_with_the_stored_hashes() {
  tests/ports/print-hashes "$BUILD/run-topple" > "$scratch/hashes"
  diff tests/ports/hashes.txt "$scratch/hashes" && return
  echo "If you meant to change the results, run 'make store-hashes' and 'make same-everywhere'."
  false
}

run_checks runs_end_with_the_stored_hashes
