// What every stage of a step is given besides its own data.
#ifndef BASE_STEP_CONTEXT_H
#define BASE_STEP_CONTEXT_H

#include "physics/base/array.h"
#include "physics/base/pool.h"
#include "physics/topple.h"

#include <string.h>

typedef struct StepContext {
  tp_settings settings;
  int substep_budget; // see tp_set_substep_budget()
  float dt;           // s: the time step, 1 / settings.rate
  uint64_t steps;     // the number of steps that are complete
  tp_stage stage;     // the stage that is running or will run next; TP_STAGE_FORCES between steps
  Pool *pool;         // NULL when there is one worker
  tp_callbacks callbacks;
  struct ForceLog *force_log; // NULL unless some body is logged: see bodies/force_log.h
  bool *out_of_memory;        // the error flag, which only the stepping thread may set
} StepContext;

static inline bool mid_step(const StepContext *context) {
  return context->stage != TP_STAGE_FORCES;
}

// Sets the error flag if an allocation failed. Returns `succeeded`.
static inline bool check_alloc(const StepContext *context, bool succeeded) {
  *context->out_of_memory |= !succeeded;
  return succeeded;
}

// Passes a warning to the user. `body` may be a zeroed handle.
static inline void warn(const StepContext *context, tp_body body, const char *message) {
  if (context->callbacks.warn) context->callbacks.warn(context->callbacks.context, body, message);
}

// Extends an array with zeroed items until it has `wanted` of them. False when memory runs out.
#define EXTEND_ZEROED(array, wanted)                                                               \
  ((wanted) <= (array).count ||                                                                    \
   (RESERVE(array, wanted) && (memset((array).items + (array).count, 0,                            \
                                      (size_t)((wanted) - (array).count) * sizeof *(array).items), \
                               (array).count = (wanted), true)))

#endif
