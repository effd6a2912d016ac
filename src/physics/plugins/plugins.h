// The plugins that a world has been given. A stage that can be replaced passes its plugin plain
// arrays and checks the answer. After a bad answer, the built-in algorithm takes over.
#ifndef PLUGINS_PLUGINS_H
#define PLUGINS_PLUGINS_H

#include "physics/base/step_context.h"
#include "physics/collision/narrowphase.h"
#include "physics/topple_plugin.h"

typedef struct PluginSet {
  tp_plugin by_kind[TP_ALGORITHM_KINDS]; // the name is NULL where there is no plugin
  bool rejected[TP_ALGORITHM_KINDS];     // it failed in the stage that is running
} PluginSet;

// Returns the plugin that the settings have chosen. If it is missing, it is rejected. The result is
// NULL for a rejected plugin.
const tp_plugin *find_plugin(const StepContext *context, PluginSet *plugins,
                             tp_algorithm_kind kind);

// Warns the user of what the plugin did wrong, and stops it from being called again. Returns false.
bool reject_plugin(const StepContext *context, PluginSet *plugins, tp_algorithm_kind kind,
                   tp_body body, const char *format, ...) __attribute__((format(printf, 5, 6)));

// Sets the built-in algorithm in place of each rejected plugin. Returns whether there was any.
bool replace_rejected_plugins(PluginSet *plugins, tp_settings *settings);

// Does the work of collide() with the plugin, and returns false if that cannot be done. The poses
// may be relative to any common origin.
bool plugin_collides(const StepContext *context, PluginSet *plugins, const tp_body bodies[2],
                     Collider a, Collider b, float margin, NarrowScratch *scratch);

#endif
