// A world's plugins: adding one, and giving up on one.
#include "physics/world/plugins/plugins.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

static const char *const kind_names[TP_ALGORITHM_KINDS] = {"integrator", "broad phase",
                                                           "narrow phase", "solver"};

const char *tp_algorithm_kind_name(tp_algorithm_kind kind) {
  return (unsigned)kind < TP_ALGORITHM_KINDS ? kind_names[kind] : "";
}

bool tp_plugin_replaces(const tp_plugin *plugin, tp_algorithm_kind kind) {
  return (kind == TP_KIND_INTEGRATOR && plugin->integrate) ||
         (kind == TP_KIND_BROADPHASE && plugin->find_pairs) ||
         (kind == TP_KIND_NARROWPHASE && plugin->collide) ||
         (kind == TP_KIND_SOLVER && plugin->solve);
}

const char *tp_check_plugin(const tp_plugin *plugin) {
  // Nothing after the version need be where it is expected.
  if (plugin->version != TP_PLUGIN_VERSION)
    return "its version is not TP_PLUGIN_VERSION: build it again with this topple_plugin.h";
  if (!plugin->name || !plugin->name[0]) return "it has no name: set .name";
  if (!plugin->integrate && !plugin->find_pairs && !plugin->collide && !plugin->solve)
    return "it replaces nothing: set .integrate, .find_pairs, .collide or .solve";
  if (plugin->collide &&
      ((unsigned)plugin->shapes[0] > TP_PLANE || (unsigned)plugin->shapes[1] > TP_PLANE))
    return "each of .shapes must be TP_SPHERE, TP_CAPSULE, TP_BOX, TP_CYLINDER, TP_HULL or "
           "TP_PLANE";
  return NULL;
}

tp_status tp_add_plugin(tp_world *world, const tp_plugin *plugin) {
  if (mid_step(world)) return TP_MID_STEP;
  if (tp_check_plugin(plugin)) return TP_BAD_PLUGIN;
  for (int kind = 0; kind < TP_ALGORITHM_KINDS; kind++)
    if (tp_plugin_replaces(plugin, kind)) world->ledger.plugins[kind] = *plugin;
  return TP_OK;
}

const char *tp_plugin_name(const tp_world *world, tp_algorithm_kind kind) {
  return (unsigned)kind < TP_ALGORITHM_KINDS ? world->ledger.plugins[kind].name : NULL;
}

static void use_built_in(tp_world *world, tp_algorithm_kind kind) {
  if (kind == TP_KIND_INTEGRATOR) world->settings.integrator = TP_SEMI_IMPLICIT;
  if (kind == TP_KIND_BROADPHASE) world->settings.broadphase = TP_TREE;
  if (kind == TP_KIND_NARROWPHASE) world->settings.narrowphase = TP_BEST_FIT;
  if (kind == TP_KIND_SOLVER) world->settings.solver = TP_SEQUENTIAL_IMPULSE;
  world->plugin_failed = true;
}

const tp_plugin *find_plugin(tp_world *world, tp_algorithm_kind kind) {
  if (tp_plugin_name(world, kind)) return &world->ledger.plugins[kind];
  char message[160];
  snprintf(message, sizeof message,
           "the %s is set to 'plugin', but no plugin that replaces it has been loaded",
           tp_algorithm_kind_name(kind));
  use_built_in(world, kind);
  warn(world, NONE, message);
  return NULL;
}

bool reject_plugin(tp_world *world, tp_algorithm_kind kind, int body, const char *format, ...) {
  char fault[200], message[400];
  va_list values;
  va_start(values, format);
  vsnprintf(fault, sizeof fault, format, values);
  va_end(values);
  snprintf(message, sizeof message, "in step %" PRIu64 " the %s '%.80s' %s",
           world->ledger.stats.steps + 1, kind_names[kind], tp_plugin_name(world, kind), fault);
  use_built_in(world, kind);
  warn(world, body, message);
  return false;
}
