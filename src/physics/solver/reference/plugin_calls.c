// Calling a plugin's integrator or solver.
#include "physics/solver/reference/reference_step.h"

bool plugin_integrates(const SolverData *data, ReferenceSolver *solver) {
  const tp_plugin *plugin = find_plugin(data->context, data->plugins, TP_KIND_INTEGRATOR);
  if (!plugin) return false;
  tp_motion motion;
  begin_motion(data, solver, &motion);
  plugin->integrate(plugin->context, &motion);

  static const char *const names[2][2] = {{"a position", "a turn"},
                                          {"a velocity", "an angular velocity"}};
  const vec3s *answers[2] = {solver->positions.items, solver->speeds.items};
  for (int i = 0; i < solver->positions.count; i++)
    for (int k = 0; k < 2; k++) {
      vec3s v = answers[k][i];
      if (!is_finite(v))
        return reject_plugin(data->context, data->plugins, TP_KIND_INTEGRATOR, motion.bodies[i / 2],
                             "gave %s that is not finite: (%g, %g, %g) in entry %d",
                             names[k][i % 2], v.x, v.y, v.z, i);
    }
  return true;
}

static bool check_answer(const SolverData *data, const System *system, const System *plugin_copy) {
  for (int i = 0; i < system->rows.count; i++) {
    const tp_row *row = &system->rows.items[i];
    if (!isfinite(plugin_copy->rows.items[i].impulse))
      return reject_plugin(data->context, data->plugins, TP_KIND_SOLVER,
                           system->bodies.items[row->b ? row->b : row->a].body,
                           "gave row %d an impulse that is not finite: %g", i,
                           plugin_copy->rows.items[i].impulse);
  }
  for (int i = 0; i < system->bodies.count; i++) {
    vec3s v = plugin_copy->bodies.items[i].velocity,
          w = plugin_copy->bodies.items[i].angular_velocity;
    if (!isfinite(length(v)) || !isfinite(length(w)))
      return reject_plugin(data->context, data->plugins, TP_KIND_SOLVER,
                           system->bodies.items[i].body,
                           "gave velocities that are not finite: (%g, %g, %g) and (%g, %g, %g)",
                           v.x, v.y, v.z, w.x, w.y, w.z);
  }
  return true;
}

// The plugin works on a copy, from which only the impulses and velocities are copied back.
bool plugin_solves(const SolverData *data, System *system, System *plugin_copy) {
  const tp_plugin *plugin = find_plugin(data->context, data->plugins, TP_KIND_SOLVER);
  if (!plugin || !check_alloc(data->context, COPY_ARRAY(plugin_copy->bodies, system->bodies) &&
                                                 COPY_ARRAY(plugin_copy->rows, system->rows)))
    return false;
  tp_system view = system_view(plugin_copy);
  plugin->solve(plugin->context, &view);
  if (!check_answer(data, system, plugin_copy)) return false;

  for (int i = 0; i < system->rows.count; i++)
    system->rows.items[i].impulse = plugin_copy->rows.items[i].impulse;
  for (int i = 1; i < system->bodies.count; i++) {
    system->bodies.items[i].velocity = plugin_copy->bodies.items[i].velocity;
    system->bodies.items[i].angular_velocity = plugin_copy->bodies.items[i].angular_velocity;
  }
  return true;
}
