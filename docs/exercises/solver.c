// Exercise 4: a contact solver.
//
// Make one pass of sequential impulses. For each row, in order:
//
//   1. Find its rate J v from the bodies' velocities as they now stand.
//   2. Find the impulse that makes  J v + softness x (the row's total impulse) = target.
//   3. Keep the row's total within its bounds. Those of friction follow its normal row's total.
//   4. Apply the change to both bodies, turning them as well as pushing them.
//
// Build it, have it marked, and watch it run:
//
//   make build/docs/exercises/solver.so
//   build/topple check --plugin build/docs/exercises/solver.so docs/exercises/heap.yaml
//   build/topple --plugin build/docs/exercises/solver.so docs/exercises/heap.yaml
//
// A body has a `velocity`, an `angular_velocity`, an `inverse_inertia` matrix in the world's axes,
// and an `inverse_mass`. That is a vector, because a body may be locked along some axes, and
// glms_vec3_mul(a, b) multiplies part by part. glms_mat3_mulv(m, v) multiplies by a matrix.
//
// tp_system and tp_row are in src/physics/topple_plugin.h. Joints arrive as rows too, so they will
// work with no more effort.
#include <cglm/struct.h>
#include <topple_plugin.h>

static void solve(void *context, tp_system *system) {
  (void)context;
  for (int i = 0; i < system->row_count; i++) {
    tp_row *row = &system->rows[i];
    tp_solver_body *a = &system->bodies[row->a], *b = &system->bodies[row->b];

    // Your turn. So far there is no friction, nothing turns, and contacts pull as well as push.
    if (row->normal_row >= 0) continue;
    float rate = glms_vec3_dot(row->linear, glms_vec3_sub(b->velocity, a->velocity));
    float impulse = row->effective_mass * (row->target - rate);
    row->impulse += impulse;
    tp_vec3 push = glms_vec3_scale(row->linear, impulse);
    a->velocity = glms_vec3_sub(a->velocity, glms_vec3_mul(a->inverse_mass, push));
    b->velocity = glms_vec3_add(b->velocity, glms_vec3_mul(b->inverse_mass, push));
  }
}

const tp_plugin topple_plugin = {TP_PLUGIN_VERSION, "My solver", .solve = solve};
