#include "sim/loader.h"

#include "base/memory.h"

#include <stdlib.h>

static void *run_load(void *argument) {
  Load *load = argument;
  LoadOptions options = {.set = load->set, .cancel = &load->cancelled};
  load->scene = load_scene(load->path, &options, &load->diagnostics);
  if (load->scene && !atomic_load(&load->cancelled))
    load->run = run_create(copy_scene(load->scene), &load->options, &load->diagnostics);
  if (!load->run) {
    free_scene(load->scene);
    load->scene = NULL;
  }
  atomic_store(&load->finished, true);
  if (load->options.wake) load->options.wake(load->options.context);
  return NULL;
}

Load *load_start(const char *path_or_name, const TextList *set, const SimOptions *options) {
  Load *load = allocate(1, sizeof *load);
  load->path = copy_text(path_or_name);
  load->set = copy_text_list(set);
  load->options = *options;
  load->has_thread =
      !options->no_threads && pthread_create(&load->thread, NULL, run_load, load) == 0;
  if (!load->has_thread) run_load(load);
  return load;
}

void load_destroy(Load *load) {
  if (load->has_thread) pthread_join(load->thread, NULL);
  free_scene(load->scene);
  run_destroy(load->run);
  free_diagnostics(&load->diagnostics);
  free_text_list(&load->set);
  free(load->path);
  free(load);
}
