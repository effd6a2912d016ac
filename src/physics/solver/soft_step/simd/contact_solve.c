// Solving a batch of contacts. contact_batch.h has the picture, and soft_step.c the springs.
//
//   normal     The impulse p >= 0 pushes. Across a gap s, it acts only on speed beyond s / h.
//   friction   |sliding impulse|^2 + (twisting impulse / r)^2 <= (mu x sum of p)^2
//   rolling    |rolling impulse| <= resistance x sum of p
//
// Here r is the mean distance of the load from the contact's centre. Sliding and twisting share one
// limit, because each point of a real surface has only one force of friction to give. So a puck
// stops spinning at the moment when it stops sliding.
//
// Howe and Cutkosky, "Practical Force-Motion Models for Sliding Manipulation", 1996.
#include "physics/solver/soft_step/simd/contact_motion.h"

// A relative motion in the contact's axes, or an impulse and a moment in them.
typedef struct ContactVector {
  Float normal, slide_1, slide_2;
  Float twist, tilt_1, tilt_2;
} ContactVector;

typedef struct Arms {
  Vec a, b;
} Arms;

SIMD_INLINE ContactVector relative(const ContactBatch *c, Arms arms, Spatial a, Spatial b) {
  Vec v = vsub(at_arm(b, arms.b), at_arm(a, arms.a)), w = vsub(b.angular, a.angular);
  return (ContactVector){vdot(v, c->normal), vdot(v, c->tangent_1), vdot(v, tangent_2(c)),
                         vdot(w, c->normal), vdot(w, c->tangent_1), vdot(w, tangent_2(c))};
}

SIMD_INLINE Float at_point(ContactBatch *c, const ContactVector *v, int point, int count) {
  if (count == 1) return v->normal;
  const PointPlace *place = &manifold_of(c)->points[point].place;
  return v->normal + (place->lever_1 * v->tilt_1 + place->lever_2 * v->tilt_2);
}

SIMD_INLINE void add_at_point(ContactBatch *c, ContactVector *sum, Float impulse, int point,
                              int count) {
  sum->normal += impulse;
  if (count == 1) return;
  sum->tilt_1 += manifold_of(c)->points[point].place.lever_1 * impulse;
  sum->tilt_2 += manifold_of(c)->points[point].place.lever_2 * impulse;
}

// ---- Applying impulses

// This is exchange(), with a short cut for isotropic bodies.
SIMD_INLINE void push_bodies(const ContactBatch *c, const Batch *batch, Spatial *a, Spatial *b,
                             Vec impulse, Vec moment_a, Vec moment_b) {
  const void *masses = (const char *)c + masses_offset(batch);
  if (!batch->isotropic) {
    exchange(&((const Masses *)masses)->a, &((const Masses *)masses)->b, a, b, impulse, moment_a,
             moment_b);
    return;
  }
  const FourFields *inverse = masses;
  *a = (Spatial){vsub(a->linear, vscale(impulse, inverse->x)),
                 vsub(a->angular, vscale(moment_a, inverse->y))};
  *b = (Spatial){vadd_scaled(b->linear, impulse, inverse->z),
                 vadd_scaled(b->angular, moment_b, inverse->w)};
}

SIMD_INLINE void apply(const ContactBatch *c, const Batch *batch, Arms arms, Spatial *a, Spatial *b,
                       const ContactVector *p, int count) {
  Vec impulse = in_world(c, p->normal, p->slide_1, p->slide_2);
  Vec moment_a = vcross(arms.a, impulse), moment_b = vcross(arms.b, impulse);
  if (count > 1) {
    Vec moment = in_world(c, p->twist, p->tilt_1, p->tilt_2);
    moment_a = vadd(moment_a, moment);
    moment_b = vadd(moment_b, moment);
  }
  push_bodies(c, batch, a, b, impulse, moment_a, moment_b);
}

SIMD_INLINE Float total_normal_impulse(ContactBatch *c, int count) {
  Float load = row_of(c, 0, count)->impulse;
  for (int i = 1; i < count; i++) load += row_of(c, i, count)->impulse;
  return load;
}

// ---- Following the bodies

SIMD_INLINE Arms present_arms(ContactBatch *c, const Batch *batch) {
  if (!batch->follows_bodies) return (Arms){c->arm_a, c->arm_b};
  const FollowingPart *part = following_of(c, batch);
  return (Arms){vadd(c->arm_a, part->shift_a), vadd(c->arm_b, part->shift_b)};
}

// The contact takes up the lever arms for this sub-step. The warm start was applied at the old
// ones, so the difference in its moments is applied now.
SIMD_INLINE void shift_arms(const Workspace *work, const Batch *batch, ContactBatch *c, Spatial *a,
                            Spatial *b, int count) {
  FollowingPart *part = following_of(c, batch);
  Vec change_a = vsub(part->next_a, part->shift_a), change_b = vsub(part->next_b, part->shift_b);
  part->shift_a = part->next_a;
  part->shift_b = part->next_b;
  Vec bend = vscale(vsub(effect_of_shift(work, *b, change_b), effect_of_shift(work, *a, change_a)),
                    simd_splat(0.5f));
  part->curvature =
      (Vec){vdot(bend, c->normal), vdot(bend, c->tangent_1), vdot(bend, tangent_2(c))};
  if (work->is_first_substep) return;
  Vec impulse = in_world(c, total_normal_impulse(c, count), c->slide_1, c->slide_2);
  push_bodies(c, batch, a, b, (Vec){0}, vcross(change_a, impulse), vcross(change_b, impulse));
}

// A contact must hold a body's mean velocity over the sub-step. That of a wobbling coin differs
// from its velocity at the start, and at the end, by half of the gyroscopic change.
SIMD_INLINE Spatial at_middle(const Workspace *work, const LaneAddresses *slots, Spatial v,
                              bool is_at_start) {
  Vec change = xyz(simd_gather(slots, IN_SPIN(work)));
  v.angular = vadd_scaled(v.angular, change, simd_splat(is_at_start ? 0.5f : -0.5f));
  return v;
}

// The narrow phase does not run between sub-steps. A separation changes with the bodies'
// displacements just as its rate does with their velocities, at the mean lever arms.
SIMD_INLINE void measure(const Workspace *work, const Batch *batch, ContactBatch *c, int count) {
  Spatial a = gather_displacement(&c->a), b = gather_displacement(&c->b);
  Arms mean = {c->arm_a, c->arm_b};
  if (batch->follows_bodies) {
    FollowingPart *part = following_of(c, batch);
    follow_bodies(part, a, b);
    mean = (Arms){vadd_scaled(mean.a, part->next_a, simd_splat(0.5f)),
                  vadd_scaled(mean.b, part->next_b, simd_splat(0.5f))};
  }
  if (work->contacts_update_inertia && !batch->isotropic) {
    Masses *masses = (Masses *)((char *)c + masses_offset(batch));
    masses->a.inverse_inertia = gather_inertia(work, &c->a);
    masses->b.inverse_inertia = gather_inertia(work, &c->b);
  }
  ContactVector moved = relative(c, mean, a, b);
  for (int i = 0; i < count; i++) {
    NormalRow *row = row_of(c, i, count);
    row->separation = row->start + at_point(c, &moved, i, count);
  }
}

// ---- The normal rows

// A point wants the impulse that would meet its goal if the other points kept theirs.
typedef struct PointGoal {
  Float wanted;
  Float gain; // by how much that falls, for each m/s that the other points add to its speed
} PointGoal;

SIMD_INLINE PointGoal goal_of(const Workspace *work, const ContactBatch *c, const NormalRow *row,
                              Float speed, bool soft) {
  Mask open = row->separation > 0;
  Float allowed = row->separation * (1 / work->h), zero = {0};
  if (!soft) {
    // A gap that has yet to close is left to the next sub-step, where it may bounce.
    Float mass = simd_zero_unless(~open | (row->impulse > 0), row->mass);
    return (PointGoal){row->impulse - mass * (speed + simd_max(allowed, zero)), mass};
  }
  Float overlap = simd_min(row->separation + row->deferred, zero);
  Float push =
      simd_max(overlap * SOFTNESS(work, c, bias_rate), simd_splat(-MAX_DEPENETRATION_SPEED));
  Float scale = simd_select(open, simd_splat(1), SOFTNESS(work, c, mass_scale));
  Float gain = scale * row->mass;
  return (PointGoal){scale * row->impulse - gain * (speed + simd_select(open, allowed, push)),
                     gain};
}

// A batch in the middle of a pass.
typedef struct Solving {
  const Batch *batch;
  ContactBatch *c;
  Spatial a, b;    // the bodies' velocities
  ContactVector v; // their relative speeds
  ContactVector p; // the change in the impulses
  Float load;      // the sum of the normal impulses
  Float moment;    // the same, with each times its lever arm for twisting
} Solving;

SIMD_INLINE void solve_point(ContactBatch *c, PointGoal goals[], Float impulses[], int point,
                             int count) {
  Float before = impulses[point];
  impulses[point] = simd_max(goals[point].wanted, simd_splat(0));
#pragma GCC unroll 4
  for (int i = 0; i < count; i++)
    if (i != point)
      goals[i].wanted -=
          goals[i].gain * *coupling_of(c, i, point, count) * (impulses[point] - before);
}

// The point that is solved first takes more than its share of the load. In a wall that would tilt
// every brick the same way, so the points are taken there and back.
SIMD_INLINE void solve_normals(const Workspace *work, Solving *s, int count, bool soft) {
  ContactBatch *c = s->c;
  ContactVector p = {0};
  PointGoal goals[TP_MANIFOLD_POINTS];
  Float impulses[TP_MANIFOLD_POINTS], load = {0}, moment = {0};
#pragma GCC unroll 4
  for (int i = 0; i < count; i++) {
    goals[i] = goal_of(work, c, row_of(c, i, count), at_point(c, &s->v, i, count), soft);
    impulses[i] = row_of(c, i, count)->impulse;
  }
#pragma GCC unroll 7
  for (int i = 1 - count; i < count; i++)
    solve_point(c, goals, impulses, count - 1 - abs(i), count);
#pragma GCC unroll 4
  for (int i = 0; i < count; i++) {
    add_at_point(c, &p, impulses[i] - row_of(c, i, count)->impulse, i, count);
    row_of(c, i, count)->impulse = impulses[i];
    load += impulses[i];
    if (count > 1) moment += impulses[i] * manifold_of(c)->points[i].place.radius;
  }
  s->p.normal = p.normal, s->p.tilt_1 = p.tilt_1, s->p.tilt_2 = p.tilt_2;
  s->load = load, s->moment = moment;
  if (!soft) c->total += load;
}

// ---- Friction. Its lengths are taken of speeds, because a squared impulse can overflow.

SIMD_INLINE void set_sliding_impulse(ContactBatch *c, ContactVector *p, Float along_1,
                                     Float along_2) {
  p->slide_1 = along_1 - c->slide_1;
  p->slide_2 = along_2 - c->slide_2;
  c->slide_1 += p->slide_1;
  c->slide_2 += p->slide_2;
}

// This finds the impulse that would stop the sliding, and clamps it to the Coulomb limit.
SIMD_INLINE void solve_point_friction(ContactBatch *c, const ContactVector *v, ContactVector *p,
                                      Float limit) {
  Float wanted_1 = c->slide_1 * c->slide_response - v->slide_1;
  Float wanted_2 = c->slide_2 * c->slide_response - v->slide_2;
  Float size = simd_sqrt(wanted_1 * wanted_1 + wanted_2 * wanted_2);
  Float mass = simd_min(limit / size, c->slide_mass); // 0 / 0 gives the second
  set_sliding_impulse(c, p, wanted_1 * mass, wanted_2 * mass);
}

// The twist is stopped first, and then the sliding. If those impulses pass their common limit, the
// contact slips. Friction must then oppose the slip exactly, so all three components are stepped
// with one mass and scaled back to the limit together. With r = 0 this is solve_point_friction().
SIMD_INLINE void solve_manifold_friction(ContactBatch *c, ContactVector *v, ContactVector *p,
                                         Float limit, Float r) {
  ManifoldPart *part = manifold_of(c);
  Vec tilted = vadd_scaled(vscale(part->from_tilt_1, p->tilt_1), part->from_tilt_2, p->tilt_2);
  v->slide_1 += tilted.x;
  v->slide_2 += tilted.y;
  v->twist += tilted.z + part->twist_from_normal * p->normal;

  Float per_radius = inverse_or_zero(r), at_rim = part->twist * per_radius;
  Float twist = simd_zero_unless(r > 0, part->twist - part->twist_mass * v->twist);
  Float change = simd_zero_unless(r > 0, twist - part->twist);
  Vec stop = {c->slide_1 * c->slide_response - (v->slide_1 + part->slide_from_twist_1 * change),
              c->slide_2 * c->slide_response - (v->slide_2 + part->slide_from_twist_2 * change),
              twist * per_radius * c->slide_response};
  Mask sticks = vlength(stop) * c->slide_mass <= limit;

  Float response = c->slide_response + part->twist_response * r * r;
  Vec slip = {c->slide_1 * response - v->slide_1, c->slide_2 * response - v->slide_2,
              at_rim * response - v->twist * r};
  Float mass = simd_min(limit / vlength(slip), 1 / response);

  set_sliding_impulse(c, p, simd_select(sticks, stop.x * c->slide_mass, slip.x * mass),
                      simd_select(sticks, stop.y * c->slide_mass, slip.y * mass));
  p->twist = simd_select(sticks, twist, slip.z * mass * r) - part->twist;
  part->twist += p->twist;
}

// Rolling resistance is rare, so it is kept out of the main path and reads the bodies again.
static void resist_rolling(const Workspace *work, const Batch *batch, Pass pass) {
  ContactBatch *c = data_of(work, batch);
  RollingPart *rolling = rolling_of(c, batch);
  Spatial a = gather_velocity(&c->a), b = gather_velocity(&c->b);
  Vec impulse = vscale(rolling->impulse, warm_start_factor(work)), change = impulse;
  if (pass != WARM_START) {
    Float limit = rolling->resistance * total_normal_impulse(c, batch->size);
    Vec wanted =
        vsub(vscale(rolling->impulse, inverse_or_zero(rolling->mass)), vsub(b.angular, a.angular));
    impulse = vscale(wanted, simd_min(limit / vlength(wanted), rolling->mass));
    change = vsub(impulse, rolling->impulse);
  }
  rolling->impulse = impulse;
  push_bodies(c, batch, &a, &b, (Vec){0}, change, change);
  scatter_velocity(&c->a, a);
  scatter_velocity(&c->b, b);
}

// ---- The passes

SIMD_INLINE void warm_start(const Workspace *work, const Batch *batch, ContactBatch *c, int count) {
  Float kept = warm_start_factor(work);
  ContactVector p = {.slide_1 = c->slide_1 *= kept, .slide_2 = c->slide_2 *= kept};
  if (count > 1) p.twist = manifold_of(c)->twist *= kept;
  for (int i = 0; i < count; i++)
    add_at_point(c, &p, row_of(c, i, count)->impulse *= kept, i, count);

  Spatial a = gather_velocity(&c->a), b = gather_velocity(&c->b);
  Arms arms = work->is_first_substep ? (Arms){c->arm_a, c->arm_b} : present_arms(c, batch);
  apply(c, batch, arms, &a, &b, &p, count);
  scatter_velocity(&c->a, a);
  scatter_velocity(&c->b, b);
}

SIMD_INLINE void begin_solving(const Workspace *work, const Batch *batch, Solving *s, int count,
                               bool soft) {
  ContactBatch *c = s->c = data_of(work, batch);
  s->batch = batch;
  Spatial a = gather_velocity(&c->a), b = gather_velocity(&c->b);
  if (batch->follows_bodies && soft) shift_arms(work, batch, c, &a, &b, count);
  s->a = a;
  s->b = b;
  if (work->contacts_update_inertia && !batch->isotropic) {
    a = at_middle(work, &c->a, a, soft);
    b = at_middle(work, &c->b, b, soft);
  }
  ContactVector v = relative(c, present_arms(c, batch), a, b);
  if (batch->follows_bodies) {
    const Vec *curvature = &following_of(c, batch)->curvature;
    v.normal += curvature->x;
    v.slide_1 += curvature->y;
    v.slide_2 += curvature->z;
  }
  if (batch->has_moving_surface) {
    v.slide_1 += surface_of(c, batch)->slide_1;
    v.slide_2 += surface_of(c, batch)->slide_2;
  }
  if (count == 1) v.twist = v.tilt_1 = v.tilt_2 = simd_splat(0);
  s->v = v;
}

SIMD_INLINE void solve_friction(Solving *s, int count) {
  ContactBatch *c = s->c;
  ContactVector v = s->v;
  v.slide_1 += c->slide_from_normal_1 * s->p.normal;
  v.slide_2 += c->slide_from_normal_2 * s->p.normal;
  Float limit = c->friction * s->load;
  if (count == 1)
    solve_point_friction(c, &v, &s->p, limit);
  else
    solve_manifold_friction(c, &v, &s->p, limit, s->moment * inverse_or_zero(s->load));
}

SIMD_INLINE void finish_solving(const Solving *s, int count) {
  Spatial a = s->a, b = s->b;
  apply(s->c, s->batch, present_arms(s->c, s->batch), &a, &b, &s->p, count);
  scatter_velocity(&s->c->a, a);
  scatter_velocity(&s->c->b, b);
}

SIMD_INLINE Mask has_friction(ContactBatch *c, int count) {
  Mask slides = (c->slide_1 != 0) | (c->slide_2 != 0);
  return count == 1 ? slides : slides | (manifold_of(c)->twist != 0);
}

// Is every point open and without an impulse? Then relaxing would change nothing.
SIMD_INLINE bool is_apart(ContactBatch *c, int count) {
  for (int i = 0; i < count; i++) {
    const NormalRow *row = row_of(c, i, count);
    if (simd_any((row->impulse > 0) | (~(row->separation > 0) & (row->mass > 0)))) return false;
  }
  return true;
}

// Each result here is needed for the next, so one batch alone would keep the processor waiting.
// Batches of one colour are independent, and it can work on the others meanwhile.
SIMD_INLINE void solve(const Workspace *work, const Batch *batches, int batch_count, int count,
                       bool soft) {
  Solving all[INTERLEAVED_BATCHES], *busy[INTERLEAVED_BATCHES];
  int begun = 0, busy_count = 0;
  for (const Batch *batch = batches; batch < batches + batch_count; batch++) {
    if (!soft) measure(work, batch, data_of(work, batch), count);
    if (soft || !is_apart(data_of(work, batch), count))
      begin_solving(work, batch, &all[begun++], count, soft);
  }
  for (Solving *s = all; s < all + begun; s++) {
    // With a known count, the loops in there are unrolled.
    if (count == 1) solve_normals(work, s, 1, soft);
    if (count == 2) solve_normals(work, s, 2, soft);
    if (count == 3) solve_normals(work, s, 3, soft);
    if (count == 4) solve_normals(work, s, 4, soft);
    // A batch without impulses, before or after, changes nothing.
    busy[busy_count] = s;
    busy_count += simd_any((s->load > 0) | (s->p.normal != 0) | has_friction(s->c, count));
  }
  for (int k = 0; k < busy_count; k++) solve_friction(busy[k], count);
  for (int k = 0; k < busy_count; k++) finish_solving(busy[k], count);
}

SIMD_INLINE void run(const Workspace *work, Pass pass, const Batch *batches, int batch_count,
                     int count) {
  if (pass == SOLVE) solve(work, batches, batch_count, count, true);
  if (pass == RELAX) solve(work, batches, batch_count, count, false);
  for (const Batch *batch = batches; batch < batches + batch_count; batch++) {
    if (pass == WARM_START) warm_start(work, batch, data_of(work, batch), count);
    if (pass == MEASURE) measure(work, batch, data_of(work, batch), count);
    if (pass != MEASURE && batch->has_rolling_resistance) resist_rolling(work, batch, pass);
  }
}

// Contacts of one point get a copy of the code that has none of a manifold's parts.
void OWN(pass_over_contacts)(const Workspace *work, Pass pass, const Batch *batches, int count) {
  int points = batches->size;
  if (points == 1) run(work, pass, batches, count, 1);
  if (points > 1) run(work, pass, batches, count, points);
}
