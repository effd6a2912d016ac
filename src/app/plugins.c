// Loads plugins. A plugin is a shared library that defines `const tp_plugin topple_plugin`.
#include "app/plugins.h"

#include "base/os/library.h"

#include <stdlib.h>
#include <string.h>

static const tp_plugin *plugins[TP_ALGORITHM_KINDS];

static const tp_plugin *open_plugin(const char *path) {
  const char *ending = strrchr(path, '.');
  if (ending && strcmp(ending, ".c") == 0) {
    print_message("%s is source code: build it as its first lines say, and give --plugin the %s",
                  path, OS_LIBRARY_ENDING);
    return NULL;
  }
  char *reason;
  OsLibrary *library = os_open_library(path, &reason);
  if (!library) {
    print_message("cannot load the plugin: %s", reason);
    free(reason);
    return NULL;
  }

  const tp_plugin *plugin = os_find_symbol(library, "topple_plugin");
  const char *problem =
      plugin ? tp_check_plugin(plugin) : "it does not define `const tp_plugin topple_plugin`";
  if (!problem) return plugin;
  if (plugin && plugin->version != TP_PLUGIN_VERSION)
    print_message("%s is a plugin of version %d, and this program takes version %d: build it again "
                  "with this program's topple_plugin.h",
                  path, plugin->version, TP_PLUGIN_VERSION);
  else
    print_message("%s cannot be used as a plugin, because %s", path, problem);
  os_close_library(library);
  return NULL;
}

bool load_plugins(const Options *options) {
  const char *paths[TP_ALGORITHM_KINDS] = {0};
  for (int i = 0; i < options->plugins.count; i++) {
    const char *path = options->plugins.items[i];
    const tp_plugin *plugin = open_plugin(path);
    if (!plugin) return false;
    for (int kind = 0; kind < TP_ALGORITHM_KINDS; kind++) {
      if (!tp_plugin_replaces(plugin, kind)) continue;
      if (paths[kind]) {
        print_message("%s and %s both replace the %s: give one of them", paths[kind], path,
                      tp_algorithm_kind_name(kind));
        return false;
      }
      paths[kind] = path;
      plugins[kind] = plugin;
    }
  }
  return true;
}

const tp_plugin *loaded_plugin(tp_algorithm_kind kind) { return plugins[kind]; }

void add_plugins(void *unused, tp_world *world) {
  (void)unused;
  for (int kind = 0; kind < TP_ALGORITHM_KINDS; kind++)
    if (plugins[kind]) tp_add_plugin(world, plugins[kind]);
}

void add_plugin_overrides(TextList *overrides) {
  if (plugins[TP_KIND_BROADPHASE]) add_text(overrides, "broadphase=plugin");
  if (plugins[TP_KIND_NARROWPHASE]) add_text(overrides, "narrowphase=plugin");
  if (plugins[TP_KIND_INTEGRATOR]) add_text(overrides, "integrator=plugin");
  // The soft step has no separate integrator.
  if (plugins[TP_KIND_SOLVER])
    add_text(overrides, "solver=plugin");
  else if (plugins[TP_KIND_INTEGRATOR])
    add_text(overrides, "solver=sequential-impulse");
}
