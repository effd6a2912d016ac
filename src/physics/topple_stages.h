// Looking inside a step: take it a stage or a solver's round at a time, and read what each did.
//
//   do {
//     tp_step_round(world);
//     tp_progress progress = tp_get_progress(world);
//     puts(tp_describe_stage(world, progress.latest).sentence);
//   } while (tp_get_progress(world).mid_step);
//
// However a step is divided, its result is the same to the bit. tp_step() finishes a step that is
// under way. Until then the world may be read, drawn and queried, and edits return TP_MID_STEP.
#ifndef TOPPLE_STAGES_H
#define TOPPLE_STAGES_H

#include "topple.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Stepping ---------------------------------------------------------------------------------

// Runs the next stage, or the rest of one that has begun.
tp_status tp_step_stage(tp_world *world);
// Does the same, but runs only one round of the impulses stage. A round is an iteration of a
// reference solver, or a sub-step of the soft step.
tp_status tp_step_round(tp_world *world);

typedef struct tp_progress {
  bool mid_step;
  tp_stage latest; // the stage that ran last, whole or in part; TP_STAGE_POSES between steps
  tp_stage next;   // the same as `latest` while the solver has rounds to go
  int rounds;      // that the solver has done, if it has more to go; otherwise 0
} tp_progress;

tp_progress tp_get_progress(const tp_world *world);

// ---- What each stage does, and did --------------------------------------------------------------

#define TP_STAGE_COUNTS 4

typedef struct tp_count {
  const char *label; // to follow the number: "box tests"
  int64_t value;
} tp_count;

// The texts depend on the world's settings. The pointers stay valid as long as the program runs.
typedef struct tp_stage_facts {
  const char *name;      // as tp_stage_name()
  const char *algorithm; // "sweep and prune"
  const char *sentence;
  const char *source; // the file to read, such as "src/physics/bodies/forces.c"
  int count_count;
  tp_count counts[TP_STAGE_COUNTS]; // from the stage's latest run
} tp_stage_facts;

// Takes time in proportion to the bodies and pairs that are awake.
tp_stage_facts tp_describe_stage(const tp_world *world, tp_stage stage);

// Draws the output of the latest stage or round: applied forces, bounds, pairs, mid-phase triangles
// and contacts, islands, impulses, or new poses. The drawer's categories are ignored.
void tp_draw_stage(const tp_world *world, const tp_drawer *drawer);

// How long each worker spent on its pieces of each stage. Worker 0 is the thread that steps. A
// stage that is too small to be shared out counts for none of them.
typedef struct tp_worker_times {
  float ms[TP_STAGES][TP_MAX_WORKERS];
} tp_worker_times;

// Every step fills in `times`, until this is called again with NULL.
void tp_time_workers(tp_world *world, tp_worker_times *times);

// ---- Constraint rows --------------------------------------------------------------------------

// One scalar constraint C between bodies a and b, whose rate is C' = J v:
//
//   C' = linear_a . va + angular_a . wa + linear_b . vb + angular_b . wb
typedef struct tp_row_facts {
  char name[24]; // "normal 1", "friction 1a", "point x", "motor", "min about x"
  tp_body a, b;  // b is zeroed for the world
  bool is_angle; // the units are then rad, rad/s, kg m^2 and N m s
  tp_vec3 point; // where it acts
  tp_vec3 linear_a, angular_a, linear_b, angular_b;
  float error;          // m: C. A contact or a limit is satisfied while this is not negative
  float rate;           // m/s: C' as the velocities now stand
  float effective_mass; // kg: 1 / (J M^-1 J^T), or 0 if neither body can move that way
  float impulse;        // N s, accumulated so far in this step, or else in the latest
  float low, high;      // N s: what the impulse is clamped to; may be infinite
} tp_row_facts;

// Each returns the number of rows, and writes the first `capacity` of them. The first gives those
// of every contact between two bodies, or of all of a's contacts if b is zeroed.
int tp_contact_rows(const tp_world *world, tp_body a, tp_body b, tp_row_facts *rows, int capacity);
int tp_joint_rows(const tp_world *world, tp_joint joint, tp_row_facts *rows, int capacity);

// ---- Convergence ------------------------------------------------------------------------------

// The residual is the largest speed, in m/s or rad/s, by which any row still misses its target.
// It is measured before the solver's first round and after each, in a step that is taken by stages
// or rounds, and in every step while recording is on. That slows a step and changes no result.
void tp_record_residuals(tp_world *world, bool on);
// Returns the residuals of the step under way, or else of the latest step. There are none if that
// step was not measured.
const float *tp_residuals(const tp_world *world, int *count);

#ifdef __cplusplus
}
#endif
#endif
