// A judge stands between a world and one stage of a plugin. It gives the plugin and the built-in
// stage the same inputs, compares their answers, and hands the plugin's on.
#ifndef APP_JUDGE_H
#define APP_JUDGE_H

#include "physics/topple_plugin.h"
#include "scene/model/scene.h"

typedef struct Judge {
  const tp_plugin *plugin;
  const Scene *scene; // for names, and for the integrator to compare with
  long compared;      // bodies, pairs or rows so far
  char *difference;   // the first, for free(); NULL while there is none
} Judge;

// A plugin that replaces only that kind. The judge must outlive it.
tp_plugin judging_plugin(Judge *judge, tp_algorithm_kind kind);

#endif
