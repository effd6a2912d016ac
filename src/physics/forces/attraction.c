// An attractor: a point mass that stays where it is. gravity_tree.h has the law.
#include "physics/forces/laws.h"

// An orbit's errors add up over many turns, so its sub-steps are this many times shorter than those
// of a vibration of the same frequency. The error in its period is then a few parts in a million.
#define ORBIT_REFINEMENT 100.0f

void apply_attractor(Evaluation *evaluation, const tp_force_def *attractor) {
  const Body *body = evaluation->body;
  const ForceQuery *query = evaluation->query;
  vec3s offset = sub(attractor->position, evaluation->center);
  float distance = length(offset), radius = body->extent.min_extent;
  vec3s acceleration = scale(offset, attractor->gm * field_per_metre(distance, radius));
  exert(evaluation, 0, scale(acceleration, body->mass), ZERO, ZERO);

  // The pull changes as fast as a circular orbit at this distance turns, or as the body flies past.
  float speed = length(query->velocity);
  float nearest = glm_max(distance - speed * query->duration, radius);
  float rate = glm_max(sqrtf(fabsf(attractor->gm) / nearest), speed) / nearest;
  need_frequency(evaluation, query->lookahead > 0 ? ORBIT_REFINEMENT * rate : rate);
}

double attractor_potential(const tp_force_def *attractor, const Body *body) {
  float distance = length(sub(attractor->position, body->center));
  return (double)attractor->gm * body->mass * unit_potential(distance, body->extent.min_extent);
}
