#include "sim/changes.h"

#include <stb_ds.h>

void changes_grow(Changes *changes, int count) {
  for (; changes->count < count; changes->count++) {
    arrput(changes->slots, 0);
    if (changes->count % CHANGE_BLOCK == 0) arrput(changes->blocks, 0);
  }
}

void changes_free(Changes *changes) {
  arrfree(changes->slots);
  arrfree(changes->blocks);
  changes->count = 0;
}
