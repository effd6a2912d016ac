// Solving a batch of contacts. contact_batch.h has the picture, and soft_step.c the springs.
//
//   normal     the impulse p >= 0 pushes. Across a gap s it acts only on speed beyond s / h
//   friction   |impulse| <= friction x sum of p: a circle, the same in every direction
//   twist      |moment| <= friction x sum of (p x its distance from the centre)
//   rolling    |moment| <= reach x sum of p
#include "physics/solver/soft_step/simd/contact_batch.h"

// Relative motion in the contact's axes, or an impulse and a moment in them.
typedef struct Local {
  Float normal, slide_1, slide_2;
  Float twist, tilt_1, tilt_2;
} Local;

SIMD_INLINE Local relative(const ContactBatch *c, Twist a, Twist b) {
  Vec v = vsub(at_arm(b, c->arm_b), at_arm(a, c->arm_a)), w = vsub(b.angular, a.angular);
  return (Local){vdot(v, c->normal), vdot(v, c->tangent_1), vdot(v, tangent_2(c)),
                 vdot(w, c->normal), vdot(w, c->tangent_1), vdot(w, tangent_2(c))};
}

SIMD_INLINE Float at_point(ContactBatch *c, const Local *v, int point, int count) {
  if (count == 1) return v->normal;
  const PatchPoint *place = &patch_of(c)->points[point].place;
  return v->normal + (place->lever_1 * v->tilt_1 + place->lever_2 * v->tilt_2);
}

SIMD_INLINE void add_at_point(ContactBatch *c, Local *sum, Float impulse, int point, int count) {
  sum->normal += impulse;
  if (count == 1) return;
  sum->tilt_1 += patch_of(c)->points[point].place.lever_1 * impulse;
  sum->tilt_2 += patch_of(c)->points[point].place.lever_2 * impulse;
}

// b receives the impulse and a its opposite, with these moments about their centres.
SIMD_INLINE void give(const ContactBatch *c, const Batch *batch, Twist *a, Twist *b, Vec impulse,
                      Vec moment_a, Vec moment_b) {
  const void *masses = (const char *)c + masses_offset(batch);
  if (!batch->plain) {
    exchange(&((const Masses *)masses)->a, &((const Masses *)masses)->b, a, b, impulse, moment_a,
             moment_b);
    return;
  }
  const FourFields *inverse = masses;
  *a = (Twist){vsub(a->linear, vscale(impulse, inverse->x)),
               vsub(a->angular, vscale(moment_a, inverse->y))};
  *b = (Twist){vadd_scaled(b->linear, impulse, inverse->z),
               vadd_scaled(b->angular, moment_b, inverse->w)};
}

SIMD_INLINE void apply(const ContactBatch *c, const Batch *batch, Twist *a, Twist *b,
                       const Local *p, int count) {
  Vec impulse = in_world(c, p->normal, p->slide_1, p->slide_2);
  Vec moment_a = vcross(c->arm_a, impulse), moment_b = vcross(c->arm_b, impulse);
  if (count > 1) {
    Vec moment = in_world(c, p->twist, p->tilt_1, p->tilt_2);
    moment_a = vadd(moment_a, moment);
    moment_b = vadd(moment_b, moment);
  }
  give(c, batch, a, b, impulse, moment_a, moment_b);
}

// Rolling friction is rare, so it is kept out of the way and reads the bodies again.
static void resist_rolling(const Group *group, const Batch *batch, Pass pass) {
  ContactBatch *c = data_of(group, batch);
  Rolling *rolling = rolling_of(c, batch);
  LaneAddresses at_a = places_of(group, c->a), at_b = places_of(group, c->b);
  Twist a = gather_velocity(&at_a), b = gather_velocity(&at_b);
  Vec impulse = vscale(rolling->impulse, warmth(group)), change = impulse;
  if (pass != WARM_START) {
    Float load = {0};
    for (int i = 0; i < batch->size; i++) load += row_of(c, i, batch->size)->impulse;
    Vec wanted =
        vsub(vscale(rolling->impulse, inverse_or_zero(rolling->mass)), vsub(b.angular, a.angular));
    impulse = vscale(wanted, simd_min(rolling->reach * load / vlength(wanted), rolling->mass));
    change = vsub(impulse, rolling->impulse);
  }
  rolling->impulse = impulse;
  give(c, batch, &a, &b, (Vec){0}, change, change);
  scatter_velocity(&at_a, a);
  scatter_velocity(&at_b, b);
}

SIMD_INLINE void warm_start(const Group *group, const Batch *batch, ContactBatch *c, int count) {
  Float kept = warmth(group);
  Local p = {.slide_1 = c->slide_1 *= kept, .slide_2 = c->slide_2 *= kept};
  if (count > 1) p.twist = patch_of(c)->twist *= kept;
  for (int i = 0; i < count; i++)
    add_at_point(c, &p, row_of(c, i, count)->impulse *= kept, i, count);

  LaneAddresses at_a = places_of(group, c->a), at_b = places_of(group, c->b);
  Twist a = gather_velocity(&at_a), b = gather_velocity(&at_b);
  apply(c, batch, &a, &b, &p, count);
  scatter_velocity(&at_a, a);
  scatter_velocity(&at_b, b);
}

// The narrow phase does not run between sub-steps. Over so short a time a separation changes with
// the bodies' travel just as its rate does with their velocity.
SIMD_INLINE void measure(const Group *group, ContactBatch *c, int count) {
  LaneAddresses at_a = places_of(group, c->a), at_b = places_of(group, c->b);
  Local moved = relative(c, gather_travel(&at_a), gather_travel(&at_b));
  for (int i = 0; i < count; i++) {
    NormalRow *row = row_of(c, i, count);
    row->separation = row->start + at_point(c, &moved, i, count);
  }
}

// Returns the change in the row's impulse.
SIMD_INLINE Float solve_normal(const Group *group, const ContactBatch *c, NormalRow *row,
                               Float speed, bool soft) {
  Mask open = row->separation > 0;
  Float allowed = row->separation * (1 / group->h), wanted;
  if (soft) {
    Float push = simd_max(row->separation * c->rate, simd_splat(-MAX_DEPENETRATION_SPEED));
    Float mass = row->mass * simd_select(open, simd_splat(1), SOFTNESS(group, c, gain));
    Float kept = row->impulse - simd_zero_unless(~open, SOFTNESS(group, c, leak) * row->impulse);
    wanted = (kept - mass * simd_select(open, allowed, push)) - mass * speed;
  } else {
    // A gap that has yet to close is left to the next sub-step, where it may bounce.
    Float mass = simd_zero_unless(~open | (row->impulse > 0), row->mass);
    wanted = (row->impulse - mass * simd_zero_unless(open, allowed)) - mass * speed;
  }
  Float before = row->impulse;
  row->impulse = simd_max(wanted, simd_splat(0));
  return row->impulse - before;
}

// The circle is drawn among speeds, not impulses, so that no mass is ever squared.
SIMD_INLINE void solve_friction(ContactBatch *c, const Local *v, Local *p, Float load) {
  Float wanted_1 = c->slide_1 * c->slide_response - v->slide_1;
  Float wanted_2 = c->slide_2 * c->slide_response - v->slide_2;
  Float most = c->friction * load, size = simd_sqrt(wanted_1 * wanted_1 + wanted_2 * wanted_2);
  Float mass = simd_min(most / size, c->slide_mass); // 0 / 0 gives the second
  p->slide_1 = wanted_1 * mass - c->slide_1;
  p->slide_2 = wanted_2 * mass - c->slide_2;
  c->slide_1 += p->slide_1;
  c->slide_2 += p->slide_2;
}

// Passes the normal impulses on to the other speeds, then solves the twist and passes that on.
SIMD_INLINE void solve_twist(ContactBatch *c, Local *v, Local *p, Float grip) {
  PatchPart *patch = patch_of(c);
  Vec tilted = vadd_scaled(vscale(patch->from_tilt_1, p->tilt_1), patch->from_tilt_2, p->tilt_2);
  Float spin = v->twist + tilted.z + patch->twist_from_normal * p->normal,
        most = c->friction * grip;
  p->twist = simd_clamp(patch->twist - patch->twist_mass * spin, -most, most) - patch->twist;
  patch->twist += p->twist;
  v->slide_1 += tilted.x + patch->slide_from_twist_1 * p->twist;
  v->slide_2 += tilted.y + patch->slide_from_twist_2 * p->twist;
}

SIMD_INLINE void solve_point(const Group *group, ContactBatch *c, Local *v, Local *p, int point,
                             int count, bool soft) {
  Float change =
      solve_normal(group, c, row_of(c, point, count), at_point(c, v, point, count), soft);
  add_at_point(c, p, change, point, count);
  if (count == 1) return;
  const PatchPoint *place = &patch_of(c)->points[point].place;
  v->normal += place->response.x * change;
  v->tilt_1 += place->response.y * change;
  v->tilt_2 += place->response.z * change;
}

SIMD_INLINE void solve(const Group *group, const Batch *batch, ContactBatch *c, int count,
                       bool soft) {
  LaneAddresses at_a = places_of(group, c->a), at_b = places_of(group, c->b);
  Twist a = gather_velocity(&at_a), b = gather_velocity(&at_b);
  Local v = relative(c, a, b), p = {0};
  // The point that goes first takes more than its share. In a wall, that would tilt every brick
  // the same way, so the points are then taken backwards too.
  for (int i = 0; i < count; i++) solve_point(group, c, &v, &p, i, count, soft);
  for (int i = count - 1; i >= 0 && count > 1; i--) solve_point(group, c, &v, &p, i, count, soft);
  Float load = {0}, grip = {0};
  for (int i = 0; i < count; i++) {
    load += row_of(c, i, count)->impulse;
    if (count > 1) grip += row_of(c, i, count)->impulse * patch_of(c)->points[i].place.radius;
  }
  v.slide_1 += c->slide_from_normal_1 * p.normal;
  v.slide_2 += c->slide_from_normal_2 * p.normal;
  if (count > 1) solve_twist(c, &v, &p, grip);
  solve_friction(c, &v, &p, load);
  apply(c, batch, &a, &b, &p, count);
  scatter_velocity(&at_a, a);
  scatter_velocity(&at_b, b);
  if (!soft) c->total += load;
}

SIMD_INLINE void run(const Group *group, Pass pass, const Batch *batch, int count) {
  ContactBatch *c = data_of(group, batch);
  if (pass == WARM_START) warm_start(group, batch, c, count);
  if (pass == SOLVE) solve(group, batch, c, count, true);
  if (pass == RELAX || pass == MEASURE) measure(group, c, count);
  if (pass == RELAX) solve(group, batch, c, count, false);
}

void OWN(pass_over_contacts)(const Group *group, Pass pass, const Batch *batch) {
  if (pass == RELAX && group->job.fast_rotating) OWN(weigh_contacts)(group, batch);
  if (batch->size == 1) // a copy of the code without the parts for a patch
    run(group, pass, batch, 1);
  else
    run(group, pass, batch, batch->size);
  if (batch->rolls && pass != MEASURE) resist_rolling(group, batch, pass);
}
