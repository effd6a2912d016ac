// Checking a plugin, and rejecting one that fails.
#include "physics/plugins/plugins.h"
#include "physics/topple_shapes.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

static const char *const kind_names[TP_ALGORITHM_KINDS] = {"integrator", "broad phase",
                                                           "narrow phase", "solver"};

const char *tp_algorithm_kind_name(tp_algorithm_kind kind) {
  return (unsigned)kind < TP_ALGORITHM_KINDS ? kind_names[kind] : "";
}

bool tp_plugin_replaces(const tp_plugin *plugin, tp_algorithm_kind kind) {
  if (!plugin) return false;
  return (kind == TP_KIND_INTEGRATOR && plugin->integrate) ||
         (kind == TP_KIND_BROADPHASE && plugin->find_pairs) ||
         (kind == TP_KIND_NARROWPHASE && plugin->collide) ||
         (kind == TP_KIND_SOLVER && plugin->solve);
}

// A plugin returns one manifold, which is not enough for a mesh or a compound.
static bool is_one_piece(tp_shape_type type) {
  const tp_shape_info *info = tp_describe_shape(type);
  return info && info->flags & (TP_SHAPE_CONVEX | TP_SHAPE_UNBOUNDED);
}

const char *tp_check_plugin(const tp_plugin *plugin) {
  if (!plugin) return "it is NULL";
  // In a plugin of another version, the members after this one may be laid out differently.
  if (plugin->version != TP_PLUGIN_VERSION)
    return "its version is not TP_PLUGIN_VERSION: build it again with this topple_plugin.h";
  if (!plugin->name || !plugin->name[0]) return "it has no name: set .name";
  if (!plugin->integrate && !plugin->find_pairs && !plugin->collide && !plugin->solve)
    return "it replaces nothing: set .integrate, .find_pairs, .collide or .solve";
  if (plugin->collide && !(is_one_piece(plugin->shapes[0]) && is_one_piece(plugin->shapes[1])))
    return "each of .shapes must be a convex type, such as TP_SPHERE or TP_BOX, or TP_PLANE";
  return NULL;
}

const tp_plugin *find_plugin(const StepContext *context, PluginSet *plugins,
                             tp_algorithm_kind kind) {
  if (plugins->rejected[kind]) return NULL;
  if (plugins->by_kind[kind].name) return &plugins->by_kind[kind];
  char message[160];
  snprintf(message, sizeof message,
           "the %s is set to 'plugin', but no plugin that replaces it has been loaded",
           kind_names[kind]);
  plugins->rejected[kind] = true;
  warn(context, (tp_body){0}, message);
  return NULL;
}

bool reject_plugin(const StepContext *context, PluginSet *plugins, tp_algorithm_kind kind,
                   tp_body body, const char *format, ...) {
  char problem[200], message[400];
  va_list values;
  va_start(values, format);
  vsnprintf(problem, sizeof problem, format, values);
  va_end(values);
  snprintf(message, sizeof message, "in step %" PRIu64 " the %s '%.80s' %s", context->steps + 1,
           kind_names[kind], plugins->by_kind[kind].name, problem);
  plugins->rejected[kind] = true;
  warn(context, body, message);
  return false;
}

bool replace_rejected_plugins(PluginSet *plugins, tp_settings *settings) {
  if (plugins->rejected[TP_KIND_INTEGRATOR]) settings->integrator = TP_SEMI_IMPLICIT;
  if (plugins->rejected[TP_KIND_BROADPHASE]) settings->broadphase = TP_TREE;
  if (plugins->rejected[TP_KIND_NARROWPHASE]) settings->narrowphase = TP_BEST_FIT;
  if (plugins->rejected[TP_KIND_SOLVER]) settings->solver = TP_SEQUENTIAL_IMPULSE;
  bool any = false;
  for (int kind = 0; kind < TP_ALGORITHM_KINDS; kind++) {
    any |= plugins->rejected[kind];
    plugins->rejected[kind] = false;
  }
  return any;
}
