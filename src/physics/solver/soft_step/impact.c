// The law of an impact (Poisson's): find the impulses p that just stop the bodies closing, then
// give e p more as they spring apart. Of the energy that stopping would take, that gives back the
// share e^2, so no impact can add any, however many points and joints take part.
#include "physics/solver/soft_step/impact.h"

enum { MOST_PASSES = 32, FRICTION_PASSES = 8 };

static float closing_speed(const Group *group, const ImpactRow *row) {
  return row->speed + row_speed(group, &row->j);
}

static void stop_closing(const Group *group, Impact *impact) {
  ImpactRow *rows = impact->rows, *end = rows + impact->row_count;
  float fastest = 0;
  for (ImpactRow *row = rows; row < end; row++) {
    weigh_row(group, &row->j);
    row->before = closing_speed(group, row);
    fastest = glm_max(fastest, -row->before);
  }
  for (int pass = 0; pass < MOST_PASSES; pass++) {
    float largest = 0; // change of speed
    for (ImpactRow *row = rows; row < end; row++) {
      float change = -row->j.mass * closing_speed(group, row);
      if (!row->pulls) change = glm_max(change, -row->impulse);
      if (change == 0) continue;
      row->impulse += change;
      push_along(group, &row->j, change);
      largest = glm_max(largest, fabsf(change) / row->j.mass);
    }
    if (largest <= 1e-4f * fastest || impact->row_count == 1) break;
  }
}

// If the passes ran out, p is not exact. The multiple of it that takes the most energy is used: 1
// when p is exact, and safe when it is not.
static void spring_apart(const Group *group, Impact *impact) {
  ImpactRow *rows = impact->rows, *end = rows + impact->row_count;
  float work = 0, stiffness = 0;
  for (const ImpactRow *row = rows; row < end; row++) {
    work -= row->impulse * row->before;
    stiffness += row->impulse * (closing_speed(group, row) - row->before);
  }
  float multiple = work > 0 && stiffness > 0 ? (1 + impact->restitution) * work / stiffness : 1;
  for (ImpactRow *row = rows; row < end; row++) {
    push_along(group, &row->j, (multiple - 1) * row->impulse);
    row->impulse *= multiple;
  }
}

// Friction acts at the centre of a contact's impulse. It may stop the slip but never reverse it, so
// it only ever takes energy.
static void rub(const Group *group, const ImpactRow *first, const ImpactRow *end) {
  float total = 0;
  for (const ImpactRow *row = first; row < end; row++) total += row->impulse;
  Contact *contact = first->striker;
  contact->impulse += total;
  if (total <= 0 || contact->friction == 0) return;

  vec3s arm = ZERO;
  for (const ImpactRow *row = first; row < end; row++)
    arm = add_scaled(arm, row->arm, row->impulse / total);
  float left = contact->friction * total;
  for (int pass = 0; pass < FRICTION_PASSES && left > 0; pass++) {
    const Motion *a = motion_in(group, first->j.a), *b = motion_in(group, first->j.b);
    vec3s arm_a = add(arm, contact->offset);
    vec3s slip =
        sub(add(b->velocity, cross(b->spin, arm)), add(a->velocity, cross(a->spin, arm_a)));
    slip = add_scaled(slip, contact->normal, -dot(slip, contact->normal));
    vec3s against = direction_or(negate(slip), ZERO);
    SlotRow row = {.a = first->j.a,
                   .b = first->j.b,
                   .linear = against,
                   .angular_a = cross(against, arm_a),
                   .angular_b = cross(arm, against)};
    weigh_row(group, &row);
    float needed = row.mass * length(slip), impulse = glm_min(needed, left);
    push_along(group, &row, impulse);
    left -= impulse;
    if (needed <= 1e-4f * total) break;
  }
}

// The sub-step will move a body at its new velocity from the start, so it is set back by what that
// would wrongly add before the impact:
//
//      \     /
//       \   /      the new path, drawn back to the start of the sub-step,
//    ____\ /____   begins below the ground
//         /
static void set_back(const Group *group, ImpactBody before, float time) {
  Motion *motion = motion_in(group, before.slot);
  Frame *frame = frame_in(group, before.slot);
  vec3s turn = scale(sub(before.spin, motion->spin), time);
  motion->travel = add_scaled(motion->travel, sub(before.velocity, motion->velocity), time);
  if (length_squared(turn) == 0) return;
  motion->turn = add(motion->turn, turn);
  versors unturned = frame->turned;
  frame->turned = compose(rotation_by(turn), unturned);

  // Turning a lopsided body under a fixed spin would change its energy.
  const Body *body = &group->data->bodies->items[group->body_in.items[before.slot]];
  if (is_isotropic(body) || body->def.lock & ROTATION_LOCKS) return;
  versors was = compose(unturned, body->pose.rotation),
          is = compose(frame->turned, body->pose.rotation);
  float energy = dot(motion->spin, momentum_at(body, is, motion->spin));
  if (energy > 0)
    motion->spin = scale(motion->spin,
                         sqrtf(dot(motion->spin, momentum_at(body, was, motion->spin)) / energy));
  frame->inverse_inertia = inverse_inertia_at(body, is);
}

void resolve_impact(const Group *group, Impact *impact) {
  stop_closing(group, impact);
  spring_apart(group, impact);
  const ImpactRow *end = impact->rows + impact->row_count;
  for (const ImpactRow *first = impact->rows, *next; first < end; first = next) {
    for (next = first + 1; next < end && next->striker == first->striker;) next++;
    if (first->striker) rub(group, first, next);
  }
  for (int i = 0; i < impact->body_count; i++) set_back(group, impact->bodies[i], impact->time);
}
