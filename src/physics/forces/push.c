// A push: a force and a torque that are multiplied by
//
//   scale cos(w t + phase)      while from <= t < until,      w = 2 pi frequency
//
// The solver is given the mean of that over each sub-step. So the impulse is exact, even if the
// push begins or ends within one.
#include "physics/forces/laws.h"

// A periodic push asks for sub-steps this many times shorter than a vibration of its frequency
// needs. A joint's damper is only accurate to first order, so a jointed body needs more to keep the
// error in the amplitude of a resonance below 0.3%.
#define DRIVE_REFINEMENT 5.0f
#define JOINTED_DRIVE_REFINEMENT 50.0f

static double end_of(const tp_force_def *push) {
  return push->until == TP_AUTO ? INFINITY : push->until;
}

static double angle_at(const tp_force_def *push, double time) {
  return 2 * GLM_PI * push->frequency * time + push->phase;
}

float tp_push_factor(const tp_force_def *push, double time) {
  if (!push || time < push->from || time >= end_of(push)) return 0;
  return (float)(push->scale * tp_cos(angle_at(push, time)));
}

// The integral of a cosine is its value in the middle, times the interval, times sin(x) / x.
static float mean_factor(const tp_force_def *push, double time, float duration) {
  double from = fmax(time, push->from), until = fmin(time + duration, end_of(push));
  if (until <= from) return 0;
  double x = GLM_PI * push->frequency * (until - from), sinc = x > 0 ? tp_sin(x) / x : 1;
  return (float)(push->scale * tp_cos(angle_at(push, (from + until) / 2)) * sinc * (until - from) /
                 duration);
}

void apply_push(Evaluation *evaluation, const tp_force_def *push) {
  float factor = mean_factor(push, evaluation->time, evaluation->query->duration);
  if (factor == 0) return;
  versors axes = push->local ? evaluation->rotation : NO_ROTATION;
  vec3s arm = push->has_at
                  ? rotate(evaluation->rotation, sub(push->at, evaluation->body->local_center))
                  : ZERO;
  vec3s force = scale(rotate(axes, push->force), factor);
  exert(evaluation, 0, force, arm, scale(rotate(axes, push->torque), factor));
  float refinement = evaluation->body->joint_count ? JOINTED_DRIVE_REFINEMENT : DRIVE_REFINEMENT;
  need_frequency(evaluation, refinement * 2 * GLM_PIf * push->frequency);
  // A force on a lever arm swings the body about its centre, as gravity swings a pendulum.
  if (!push->local)
    need_frequency(evaluation, sqrtf(length(force) * length(arm) / evaluation->body->moments.x));
}

bool push_changes(const tp_force_def *push, double time, float dt) {
  if (push->scale == 0) return false;
  // The step before counts too, since the push may have acted for only a part of it.
  double from = time - dt, until = time + dt, end = end_of(push);
  if (push->frequency > 0) return push->from < until && end > from;
  return (push->from > from && push->from < until) || (end > from && end < until);
}
