// Replacing a stage of the step with one of your own. Each sees only plain arrays.
//
//   static void integrate(void *context, tp_motion *motion) { ... }
//   const tp_plugin topple_plugin = {TP_PLUGIN_VERSION, "My integrator", .integrate = integrate};
//
// Build that as a shared object for `topple --plugin`, or hand it to tp_add_plugin(). It runs while
// the world's settings choose TP_PLUGIN_INTEGRATOR, TP_PLUGIN_BROADPHASE, TP_PLUGIN_NARROWPHASE or
// TP_PLUGIN_SOLVER, and always on the thread that steps. docs/exercises/ has a starter for each.
//
// Its answers are checked. After one that is not finite or out of range, or if the settings choose
// a plugin that is not there, the world warns, goes back to the built-in algorithm and finishes the
// step with that. The call that was stepping returns TP_BAD_PLUGIN.
#ifndef TOPPLE_PLUGIN_H
#define TOPPLE_PLUGIN_H

#include "topple.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TP_PLUGIN_VERSION 1

// ---- An integrator: advances positions and velocities as if nothing touched ---------------------

#define TP_MOTION_SCRATCH 5

// Each body has two entries. Entry 2i is the centre of mass of bodies[i] and its velocity. Entry
// 2i + 1 is its turn since the step began, as axis times angle, and its angular velocity.
typedef struct tp_motion {
  float step; // s
  int count;  // of entries
  tp_vec3 *positions, *velocities;
  // Writes the accelerations that gravity, applied forces and springs would give in any state.
  void (*accelerate)(const struct tp_motion *motion, const tp_vec3 *positions,
                     const tp_vec3 *velocities, tp_vec3 *accelerations);
  tp_vec3 *scratch[TP_MOTION_SCRATCH]; // arrays of `count`, for any use
  const tp_body *bodies;
  const void *engine; // for accelerate()
} tp_motion;

// ---- A broad phase: reports every two boxes that overlap or touch -------------------------------

typedef struct tp_pair_search {
  int count;
  const tp_aabb *boxes;
  // Takes two indices of `boxes`, in either order. A pair may be reported more than once.
  void (*report)(struct tp_pair_search *search, int first, int second);
  int64_t tests; // add one for each box-box test, to have the number shown
  const tp_body *bodies;
  void *engine; // for report()
} tp_pair_search;

// ---- The collision of two convex shapes or a plane: fills in one manifold -----------------------

// The manifold starts with no points, and stays so if the shapes are more than `margin` apart.
// The poses, and so the answer, are measured from a point near the pair, along the world's axes.
typedef struct tp_shape_pair {
  tp_shape a, b; // of the types in tp_plugin.shapes, in that order
  tp_pose pose_a, pose_b;
  float margin; // m
  tp_body body_a, body_b;
} tp_shape_pair;

// ---- A solver: makes one pass over the rows of all contacts and joints --------------------------

// Both inverses are zero for a body that impulses do not move.
typedef struct tp_solver_body {
  tp_vec3 velocity, angular_velocity;
  tp_vec3 inverse_mass;    // along x, y and z, which differ only if an axis is locked
  tp_mat3 inverse_inertia; // in world axes
  tp_body body;            // zeroed for the world
} tp_solver_body;

// One scalar constraint. It asks for
//
//   J v + softness x impulse = target
//   J v = linear . (vb - va) + angular_a . wa + angular_b . wb
//
// as nearly as low <= impulse <= high allows. An impulse p along it changes v by M^-1 J^T p.
typedef struct tp_row {
  int a, b; // indices of the system's bodies
  tp_vec3 linear, angular_a, angular_b;
  float target;
  float softness;       // zero, except for the springs of joints
  float effective_mass; // 1 / (J M^-1 J^T + softness), or zero if the row can move nothing
  float low, high;
  // A friction row gives the index of its point's normal row, which comes earlier. Any other row
  // has -1. The bounds of a friction row are not `low` and `high`, but plus and minus `friction`
  // times the current impulse of that normal row.
  int normal_row;
  float friction;
  float impulse; // accumulated in this step. The bodies' velocities include it already
} tp_row;

// A pass changes the rows' impulses, and the bodies' velocities to match. A step makes `iterations`
// passes. It makes as many again over a second system, whose velocities only correct positions.
// The row of a pulley or a gear does not fit a tp_row. The engine solves those before each pass, so
// the velocities may change between passes.
typedef struct tp_system {
  int body_count, row_count;
  tp_solver_body *bodies;
  tp_row *rows;
} tp_system;

// ---- Plugins ----------------------------------------------------------------------------------

// Leave out the functions that are not replaced.
typedef struct tp_plugin {
  int version;      // TP_PLUGIN_VERSION
  const char *name; // for menus and messages; it must outlive the world
  void *context;    // handed to each function
  void (*integrate)(void *context, tp_motion *motion);
  void (*find_pairs)(void *context, tp_pair_search *search);
  tp_shape_type shapes[2]; // the pair that collide() handles: neither a mesh nor a compound
  void (*collide)(void *context, const tp_shape_pair *pair, tp_manifold *manifold);
  void (*solve)(void *context, tp_system *system);
} tp_plugin;

typedef enum tp_algorithm_kind {
  TP_KIND_INTEGRATOR,
  TP_KIND_BROADPHASE,
  TP_KIND_NARROWPHASE,
  TP_KIND_SOLVER,
  TP_ALGORITHM_KINDS
} tp_algorithm_kind;

const char *tp_algorithm_kind_name(tp_algorithm_kind kind); // "integrator", "broad phase", ...

// What is wrong with a plugin, as a sentence without a full stop, or NULL if nothing is.
const char *tp_check_plugin(const tp_plugin *plugin);
bool tp_plugin_replaces(const tp_plugin *plugin, tp_algorithm_kind kind);
// Makes its functions available, in place of any earlier ones of their kinds. A copy of the world
// has them too.
tp_status tp_add_plugin(tp_world *world, const tp_plugin *plugin);
const char *tp_plugin_name(const tp_world *world, tp_algorithm_kind kind); // NULL if there is none

// The built-in algorithms in the same form, to compare with. For shapes there is tp_collide().
void tp_integrate(tp_integrator integrator, tp_motion *motion);
tp_status tp_search_pairs(tp_pair_search *search);
void tp_solve_rows(tp_system *system);

#ifdef __cplusplus
}
#endif
#endif
