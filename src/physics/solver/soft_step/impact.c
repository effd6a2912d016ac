// Poisson's law of impact: the compression phase finds the impulses p that just stop the bodies
// closing, and the expansion phase gives e p more. That returns the fraction e^2 of the energy that
// stopping took. So no impact can add energy, however many points and joints take part.
#include "physics/solver/soft_step/impact.h"

#include "physics/solver/log_constraints.h"

// The passes end when they change less than this fraction of what the impact began with.
#define IMPACT_TOLERANCE 1e-4f
enum { MAX_PASSES = 32, FRICTION_PASSES = 8 }; // or after this many

static float closing_speed(const Workspace *work, const ImpactRow *row) {
  return row->added_speed + row_speed(work, &row->j);
}

static void compress(const Workspace *work, Impact *impact) {
  ImpactRow *rows = impact->rows, *end = rows + impact->row_count;
  float fastest = 0;
  for (ImpactRow *row = rows; row < end; row++) {
    find_row_mass(work, &row->j);
    row->before = closing_speed(work, row);
    fastest = glm_max(fastest, -row->before);
  }
  for (int pass = 0; pass < MAX_PASSES; pass++) {
    float largest = 0; // change of speed
    for (ImpactRow *row = rows; row < end; row++) {
      float change = -row->j.mass * closing_speed(work, row);
      if (!row->pulls) change = glm_max(change, -row->impulse);
      if (change == 0) continue;
      row->impulse += change;
      push_along(work, &row->j, change);
      largest = glm_max(largest, fabsf(change) / row->j.mass);
    }
    if (largest <= IMPACT_TOLERANCE * fastest || impact->row_count == 1) break;
  }
}

// If the passes ran out, p is not exact. The multiple of it that takes the most energy is used: 1
// when p is exact, and safe when it is not.
static void expand(const Workspace *work, Impact *impact) {
  ImpactRow *rows = impact->rows, *end = rows + impact->row_count;
  float done = 0, stiffness = 0;
  for (const ImpactRow *row = rows; row < end; row++) {
    done -= row->impulse * row->before;
    stiffness += row->impulse * (closing_speed(work, row) - row->before);
  }
  float multiple = done > 0 && stiffness > 0 ? (1 + impact->restitution) * done / stiffness : 1;
  for (ImpactRow *row = rows; row < end; row++) {
    push_along(work, &row->j, (multiple - 1) * row->impulse);
    row->impulse *= multiple;
  }
}

// Friction acts at the centre of a contact's impulse. It may stop the slip but never reverse it, so
// it only ever takes energy.
static void apply_friction(const Workspace *work, const ImpactRow *first, const ImpactRow *end) {
  float total = 0;
  for (const ImpactRow *row = first; row < end; row++) total += row->impulse;
  Contact *contact = first->contact;
  contact->impulse += total;
  if (total <= 0 || contact->friction == 0) return;

  vec3s arm = ZERO;
  for (const ImpactRow *row = first; row < end; row++)
    arm = add_scaled(arm, row->arm, row->impulse / total);
  float left = contact->friction * total;
  for (int pass = 0; pass < FRICTION_PASSES && left > 0; pass++) {
    const SolverBody *a = body_in(work, first->j.a), *b = body_in(work, first->j.b);
    vec3s arm_a = add(arm, contact->offset);
    vec3s slip = sub(add(b->velocity, cross(b->angular_velocity, arm)),
                     add(a->velocity, cross(a->angular_velocity, arm_a)));
    if (contact->traits & CONTACT_SURFACE_MOVES)
      slip = add(slip, awake_surface_slip(work->data->bodies, work->data->graph, contact));
    slip = add_scaled(slip, contact->normal, -dot(slip, contact->normal));
    vec3s against = direction_or(negate(slip), ZERO);
    SlotRow row = point_row(first->j.a, first->j.b, against, arm_a, arm);
    find_row_mass(work, &row);
    float needed = row.mass * length(slip), impulse = glm_min(needed, left);
    push_along(work, &row, impulse);
    if (is_logged_edge(work->data, first->edge))
      log_contact_impulse(work->data, first->edge, ZERO, scale(against, impulse));
    left -= impulse;
    if (needed <= IMPACT_TOLERANCE * total) break;
  }
}

// The sub-step will move a body at its new velocity from the start, so it is moved back by what
// that would wrongly add before the impact:
//
//      \     /
//       \   /      the new path, drawn back to the start of the sub-step,
//    ____\ /____   begins below the ground
//         /
static void rewind_body(const Workspace *work, ImpactBody before, float time) {
  SolverBody *motion = body_in(work, before.slot);
  SolverMass *mass = mass_in(work, before.slot);
  vec3s turn = scale(sub(before.angular_velocity, motion->angular_velocity), time);
  motion->displacement =
      add_scaled(motion->displacement, sub(before.velocity, motion->velocity), time);
  if (length_squared(turn) == 0) return;
  motion->turn = add(motion->turn, turn);
  versors unturned = mass->delta_rotation;
  mass->delta_rotation = compose(rotation_by(turn), unturned);

  // Rotating an anisotropic body at a fixed angular velocity would change its energy.
  const Body *body = &work->data->bodies->items[work->body_of.items[before.slot]];
  if (!has_changing_inertia(body)) return;
  versors was = compose(unturned, body->pose.rotation),
          is = compose(mass->delta_rotation, body->pose.rotation);
  float energy = dot(motion->angular_velocity, momentum_at(body, is, motion->angular_velocity));
  if (energy > 0)
    motion->angular_velocity = scale(
        motion->angular_velocity,
        sqrtf(dot(motion->angular_velocity, momentum_at(body, was, motion->angular_velocity)) /
              energy));
  mass->inverse_inertia = inverse_inertia_at(body, is);
}

static void log_impact(const Workspace *work, const Impact *impact) {
  for (const ImpactRow *row = impact->rows; row < impact->rows + impact->row_count; row++) {
    if (!is_logged_edge(work->data, row->edge)) continue;
    vec3s on_b = scale(row->j.linear_b, row->impulse);
    if (is_joint(row->edge))
      log_joint_impulse(work->data, row->edge, scale(row->j.linear_a, row->impulse), on_b);
    else
      log_contact_impulse(work->data, row->edge, on_b, ZERO);
  }
}

void resolve_impact(const Workspace *work, Impact *impact) {
  compress(work, impact);
  expand(work, impact);
  if (work->data->context->force_log) log_impact(work, impact);
  const ImpactRow *end = impact->rows + impact->row_count;
  for (const ImpactRow *first = impact->rows, *next; first < end; first = next) {
    for (next = first + 1; next < end && next->contact == first->contact;) next++;
    if (first->contact) apply_friction(work, first, next);
  }
  for (const ImpactRow *row = impact->rows; row < end; row++)
    if (row->total) *row->total += row->impulse;
  for (int i = 0; i < impact->body_count; i++) rewind_body(work, impact->bodies[i], impact->time);
}
