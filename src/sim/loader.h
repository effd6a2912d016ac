// Reads a scene and builds its world on a thread of its own, so that frames and steps go on.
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

  // The results, which may be taken out once it is finished. Both are NULL after a failure.
  Scene *scene;
  Run *run;
  Problems problems;
} Load;

Load *load_start(const char *path_or_name, const TextList *set, const SimOptions *options);
void load_destroy(Load *load); // once it is finished

#endif
