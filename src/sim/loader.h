// The loader reads a scene and builds its world on its own thread, so that frames and steps go on.
// If no thread can be had, load_start() does the work itself.
#ifndef SIM_LOADER_H
#define SIM_LOADER_H

#include "sim/run.h"

#include <pthread.h>

typedef struct Load {
  char *path;
  TextList set;
  SimOptions options;
  pthread_t thread;
  bool has_thread;
  atomic_bool cancelled, finished;

  // The caller may take these results once `finished` is set. Both pointers are NULL after a
  // failure.
  Scene *scene;
  Run *run;
  Diagnostics diagnostics;
} Load;

Load *load_start(const char *path_or_name, const TextList *set, const SimOptions *options);
void load_destroy(Load *load); // The load must have finished.

#endif
