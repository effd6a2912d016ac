// These functions manage the plugins that --plugin names. Nothing else ever loads code.
#ifndef APP_PLUGINS_H
#define APP_PLUGINS_H

#include "app/options.h"
#include "physics/topple_plugin.h"

// Call this once, before any world is made. Plugins stay loaded. On failure it prints the reason
// and returns false.
bool load_plugins(const Options *options);
const tp_plugin *loaded_plugin(tp_algorithm_kind kind); // NULL if there is none

// Adds every loaded plugin to a new world. Its signature matches SimOptions.prepare_world.
void add_plugins(void *unused, tp_world *world);
// Adds the KEY=VALUE settings that select the loaded plugins.
void add_plugin_overrides(TextList *overrides);

// Runs the scenes with each plugin beside the built-in stage (check_plugin.c). Returns an exit
// status.
int check_plugins(const Options *options);

#endif
