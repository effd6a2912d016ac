// The force log adds up the impulses that each source gives a few chosen bodies during a step.
// Whatever changes a dynamic body's velocity within a step must also call log_impulse().
#ifndef BODIES_FORCE_LOG_H
#define BODIES_FORCE_LOG_H

#include "physics/bodies/body_set.h"
#include "physics/topple_forces.h"
#include "physics/topple_free_body.h"

typedef struct BodyLog {
  tp_free_body diagram; // Until the step ends, its forces hold impulses and its arms weighted sums.
  float weights[TP_MAX_LOGGED_FORCES]; // N s: the sum of the sizes of each entry's impulses
  vec3s start_velocity;
  int slot;         // of the body while a step logs it, and otherwise NONE
  bool is_complete; // the diagram describes the latest step
} BodyLog;

typedef struct ForceLog {
  int count;
  BodyLog bodies[TP_MAX_LOGGED_BODIES];
  ARRAY(tp_body_force) lasting; // working memory of log_lasting_forces()
} ForceLog;

// Returns NULL unless this step logs the body, which may be NONE.
BodyLog *body_log(const StepContext *context, int body);

static inline bool is_logged(const StepContext *context, int body) {
  return context->force_log && body_log(context, body);
}

// `index` is as in tp_logged_force, and `arm` is from the body's centre of mass. It does nothing
// for a body that is not logged. Different threads may log different bodies.
void log_impulse(const StepContext *context, int body, tp_force_origin origin, int index,
                 vec3s impulse, vec3s arm);

// The first comes before the solver, and the second after the bodies have moved.
void begin_force_log(const StepContext *context, const BodySet *bodies);
void end_force_log(const StepContext *context, const BodySet *bodies);
void discard_force_log(const StepContext *context); // when the world's state is replaced
void free_force_log(ForceLog *log);                 // It may be NULL.

#endif
