// The plugins that --plugin names. Nothing else ever loads code.
#ifndef APP_PLUGINS_H
#define APP_PLUGINS_H

#include "app/options.h"
#include "physics/topple_plugin.h"

// Once, before any world is made. They stay loaded. False after saying why.
bool load_plugins(const Options *options);
const tp_plugin *loaded_plugin(tp_algorithm_kind kind); // NULL if there is none

// Gives a new world all of them. It has the form of SimOptions.prepare_world.
void add_plugins(void *unused, tp_world *world);
// Adds the KEY=VALUE settings that put them to use.
void add_plugin_overrides(TextList *overrides);

// check_plugin.c: runs the scenes with each plugin beside the built-in stage. Gives an exit status.
int check_plugins(const Options *options);

#endif
