// Adding a plugin to a world. The folder plugins/ says how one is called.
#include "physics/world/world.h"

tp_status tp_add_plugin(tp_world *world, const tp_plugin *plugin) {
  tp_status status = plugin ? check_editable(world) : TP_NULL_ARGUMENT;
  if (status) return status;
  if (tp_check_plugin(plugin)) return TP_BAD_PLUGIN;
  for (int kind = 0; kind < TP_ALGORITHM_KINDS; kind++)
    if (tp_plugin_replaces(plugin, kind)) world->plugins.by_kind[kind] = *plugin;
  return TP_OK;
}

const char *tp_plugin_name(const tp_world *world, tp_algorithm_kind kind) {
  return world && (unsigned)kind < TP_ALGORITHM_KINDS ? world->plugins.by_kind[kind].name : NULL;
}
