// Gravitation between all pairs of dynamic bodies.
//
// It joins every body to every other, but the soft step takes one island at a time. So before each
// step the bodies are flown through it as point masses, without contacts, by the leapfrog method:
//
//   move for half a leap -> find the field -> change the velocities -> move for half a leap
//
// Each body keeps the mean of its field and the field's first moment in time. The solver then gives
// it the field that is linear in time and has that mean and moment. A free body therefore ends the
// step with the velocity and the position that the leapfrog found, whatever its sub-steps.
#include "physics/forces/laws.h"

// rad: how far the fastest pair may turn in one leap. The error in a period is about its square.
#define MAX_LEAP_ANGLE 0.005f
// A step has at most this many leaps, and sums at most this many pairs unless it has only one leap.
enum { MAX_LEAPS = 256, MAX_PAIRS = 1 << 19 };

static float constant_for(const ForceSet *forces, int body) {
  float g = 0;
  FOR_EACH_FORCE(force, forces, body) g += force->def.type == TP_GRAVITATION ? force->def.g : 0;
  return g;
}

static bool list_masses(const BodySet *bodies, ForceSet *forces) {
  GravityScratch *scratch = &forces->gravity;
  scratch->orbits.count = scratch->tree.masses.count = 0;
  for (int i = 0; i < bodies->count; i++) {
    const Body *body = &bodies->items[i];
    if (!feels_forces(body)) continue;
    if (!PUSH(scratch->orbits,
              (Orbit){.body = i, .g = constant_for(forces, i), .velocity = body->velocity}) ||
        !PUSH(scratch->tree.masses,
              (PointMass){body->center, body->mass, .radius = body->extent.min_extent}))
      return false;
  }
  return true;
}

// A pair turns as fast as a circular orbit at its distance, or as fast as the two fly past.
static int count_leaps(const GravityScratch *scratch, float dt) {
  int count = scratch->orbits.count;
  if (count > MAX_DIRECT_MASSES || count < 2) return 1;
  float squared_rate = 0;
  for (int i = 0; i < count; i++)
    for (int k = 0; k < i; k++) {
      const Orbit *a = &scratch->orbits.items[i], *b = &scratch->orbits.items[k];
      const PointMass *p = &scratch->tree.masses.items[i], *q = &scratch->tree.masses.items[k];
      float r = glm_max(length(sub(p->position, q->position)), glm_max(p->radius, q->radius));
      float orbital = (fabsf(a->g) * q->mass + fabsf(b->g) * p->mass) / r;
      float squared_speed = glm_max(orbital, length_squared(sub(a->velocity, b->velocity)));
      squared_rate = glm_max(squared_rate, squared_speed / (r * r));
    }
  float most = glm_min(MAX_LEAPS, floorf((float)MAX_PAIRS / (float)(count * count)));
  return (int)glm_clamp(ceilf(sqrtf(squared_rate) * dt / MAX_LEAP_ANGLE), 1, most);
}

// The other forces are taken to be as they were in the last step.
static void start_orbit(const StepContext *context, const BodySet *bodies, ForceSet *forces,
                        Orbit *orbit) {
  BodyForceState *state = &forces->states.items[orbit->body];
  orbit->other = steady_acceleration(context, bodies, &bodies->items[orbit->body]).linear;
  if (orbit->body < bodies->lasting_accelerations.count)
    orbit->other = add(orbit->other, add_scaled(bodies->lasting_accelerations.items[orbit->body],
                                                state->field, -orbit->g));
  state->field = state->field_moment = ZERO;
}

// A body that something holds is taken to keep its velocity.
static void kick(const Body *body, Orbit *orbit, vec3s field, float h) {
  if (!is_awake(body) || !moves_freely(body, body->unconstrained)) return;
  vec3s acceleration = add_scaled(orbit->other, field, orbit->g);
  for (int axis = 0; axis < 3; axis++)
    if (body->inverse_mass.raw[axis] > 0) orbit->velocity.raw[axis] += h * acceleration.raw[axis];
}

bool find_gravitation_at(const StepContext *context, const BodySet *bodies, ForceSet *forces,
                         const vec3s *positions) {
  if (!list_masses(bodies, forces)) return false;
  const Orbit *orbits = forces->gravity.orbits.items;
  PointMass *masses = forces->gravity.tree.masses.items;
  int count = forces->gravity.orbits.count;
  for (int i = 0; i < count && positions; i++) {
    const Body *body = &bodies->items[orbits[i].body];
    if (is_awake(body)) masses[i].position = positions[2 * body->awake_index];
  }
  if (!find_gravity(&forces->gravity.tree, context->pool)) return false;
  for (int i = 0; i < count; i++) {
    forces->states.items[orbits[i].body].field = masses[i].field;
    forces->states.items[orbits[i].body].field_moment = ZERO;
  }
  return true;
}

bool integrate_gravitation(const StepContext *context, const BodySet *bodies, ForceSet *forces) {
  if (context->settings.solver != TP_SOFT_STEP)
    return find_gravitation_at(context, bodies, forces, NULL);
  if (!list_masses(bodies, forces)) return false;
  Orbit *orbits = forces->gravity.orbits.items;
  PointMass *masses = forces->gravity.tree.masses.items;
  int count = forces->gravity.orbits.count, leaps = count_leaps(&forces->gravity, context->dt);
  float share = 1 / (float)leaps, h = share * context->dt;
  for (int i = 0; i < count; i++) start_orbit(context, bodies, forces, &orbits[i]);

  for (int leap = 0; leap < leaps; leap++) {
    for (int i = 0; i < count;
         i++) { // The second half of a leap and the first of the next are one.
      orbits[i].displacement =
          add_scaled(orbits[i].displacement, orbits[i].velocity, leap == 0 ? h / 2 : h);
      masses[i].position = add(bodies->items[orbits[i].body].center, orbits[i].displacement);
    }
    if (!find_gravity(&forces->gravity.tree, context->pool)) return false;
    float from_middle = ((float)leap + 0.5f) * share - 0.5f; // as a fraction of the step
    for (int i = 0; i < count; i++) {
      BodyForceState *state = &forces->states.items[orbits[i].body];
      state->field = add_scaled(state->field, masses[i].field, share);
      state->field_moment = add_scaled(state->field_moment, masses[i].field, share * from_middle);
      kick(&bodies->items[orbits[i].body], &orbits[i], masses[i].field, h);
    }
  }
  return true;
}

// Over n sub-steps, a field of slope s has the first moment s (1 - 1 / n^2) / 12.
void apply_gravitation(Evaluation *evaluation, const ForceSet *forces, const tp_force_def *def) {
  const ForceQuery *query = evaluation->query;
  float share = query->duration / forces->dt;
  float from_middle = query->start / forces->dt + query->lookahead * share - 0.5f;
  vec3s field = evaluation->state->field;
  if (share < 1)
    field =
        add_scaled(field, evaluation->state->field_moment, 12 * from_middle / (1 - share * share));
  exert(evaluation, 0, scale(field, def->g * evaluation->body->mass), ZERO, ZERO);
}

// ---- Potential energy. Each body has half of what it shares with each other body.

double gravitation_potential(const BodySet *bodies, const ForceSet *forces, int index) {
  const Body *body = &bodies->items[index];
  double potential = 0;
  for (const Body *other = bodies->items; other < bodies->items + bodies->count; other++)
    if (other != body && feels_forces(other))
      potential += (double)other->mass *
                   unit_potential(length(sub(other->center, body->center)),
                                  glm_max(other->extent.min_extent, body->extent.min_extent));
  return constant_for(forces, index) * potential * body->mass / 2;
}

double total_gravitation_potential(const BodySet *bodies, ForceSet *forces) {
  GravityScratch *scratch = &forces->gravity;
  if (!list_masses(bodies, forces) || !find_gravity(&scratch->tree, NULL)) return NAN;
  double energy = 0;
  for (int i = 0; i < scratch->orbits.count; i++) {
    const PointMass *point = &scratch->tree.masses.items[i];
    energy += (double)scratch->orbits.items[i].g * point->mass * point->potential / 2;
  }
  return energy;
}
