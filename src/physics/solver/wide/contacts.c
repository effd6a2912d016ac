// Solving a batch of contacts. contact_batch.h has the picture, and soft_step.c the springs.
//
//   normal     the impulse p >= 0 pushes. Across a gap s it acts only on speed beyond s / h
//   friction   |impulse| <= friction x sum of p: a circle, the same in every direction
//   twist      |moment| <= friction x sum of (p x its distance from the centre)
//   rolling    |moment| <= reach x sum of p
#include "physics/solver/wide/contact_batch.h"

// Relative motion in the contact's axes, or an impulse and a moment in them.
typedef struct Local {
  Float normal, slide_1, slide_2;
  Float twist, tilt_1, tilt_2;
} Local;

WIDE Local relative(const ContactBatch *c, Twist a, Twist b) {
  Vec v = vsub(at_arm(b, c->arm_b), at_arm(a, c->arm_a)), w = vsub(b.angular, a.angular);
  return (Local){vdot(v, c->normal), vdot(v, c->tangent_1), vdot(v, c->tangent_2),
                 vdot(w, c->normal), vdot(w, c->tangent_1), vdot(w, c->tangent_2)};
}

WIDE Float at_point(ContactBatch *c, const Local *v, int point, int count) {
  if (count == 1) return v->normal;
  const PatchPoint *place = &patch_of(c)->points[point].place;
  return v->normal + (place->lever_1 * v->tilt_1 + place->lever_2 * v->tilt_2);
}

WIDE void add_at_point(ContactBatch *c, Local *sum, Float impulse, int point, int count) {
  sum->normal += impulse;
  if (count == 1) return;
  sum->tilt_1 += patch_of(c)->points[point].place.lever_1 * impulse;
  sum->tilt_2 += patch_of(c)->points[point].place.lever_2 * impulse;
}

WIDE void apply(const ContactBatch *c, Twist *a, Twist *b, const Local *p, int count) {
  Vec impulse = in_world(c, p->normal, p->slide_1, p->slide_2);
  Vec moment_a = vcross(c->arm_a, impulse), moment_b = vcross(c->arm_b, impulse);
  if (count > 1) {
    Vec moment = in_world(c, p->twist, p->tilt_1, p->tilt_2);
    moment_a = vadd(moment_a, moment);
    moment_b = vadd(moment_b, moment);
  }
  exchange(&c->a, &c->b, a, b, impulse, moment_a, moment_b);
}

WIDE void apply_moment(const ContactBatch *c, Twist *a, Twist *b, Vec moment) {
  a->angular = vsub(a->angular, vtimes(&c->a.inverse_inertia, moment));
  b->angular = vadd(b->angular, vtimes(&c->b.inverse_inertia, moment));
}

WIDE void warm_start(const Group *group, ContactBatch *c, int count) {
  Float kept = warmth(group);
  Local p = {.slide_1 = c->slide_1 *= kept, .slide_2 = c->slide_2 *= kept};
  if (count > 1) p.twist = patch_of(c)->twist *= kept;
  for (int i = 0; i < count; i++)
    add_at_point(c, &p, row_of(c, i, count)->impulse *= kept, i, count);

  Twist a = gather_velocity(&c->a.slots), b = gather_velocity(&c->b.slots);
  apply(c, &a, &b, &p, count);
  if (c->rolls) apply_moment(c, &a, &b, c->rolling.impulse = vscale(c->rolling.impulse, kept));
  scatter_velocity(&c->a.slots, a);
  scatter_velocity(&c->b.slots, b);
}

// The narrow phase does not run between sub-steps. Over so short a time a separation changes with
// the bodies' travel just as its rate does with their velocity.
WIDE void measure(ContactBatch *c, int count) {
  Local moved = relative(c, gather_travel(&c->a.slots), gather_travel(&c->b.slots));
  for (int i = 0; i < count; i++) {
    NormalRow *row = row_of(c, i, count);
    row->separation = row->start + at_point(c, &moved, i, count);
  }
}

// Returns the change in the row's impulse.
WIDE Float solve_normal(const Group *group, const ContactBatch *c, NormalRow *row, Float speed,
                        bool soft) {
  Mask open = row->separation > 0;
  Float allowed = row->separation * (1 / group->h), wanted;
  if (soft) {
    Float push = larger(row->separation * c->rate, splat(-MOST_PARTING_SPEED));
    Float mass = row->mass * pick(open, splat(1), SOFTNESS(group, c, gain));
    Float kept = row->impulse - only_if(~open, SOFTNESS(group, c, leak) * row->impulse);
    wanted = (kept - mass * pick(open, allowed, push)) - mass * speed;
  } else {
    // A gap that has yet to close is left to the next sub-step, where it may bounce.
    Float mass = only_if(~open | (row->impulse > 0), row->mass);
    wanted = (row->impulse - mass * only_if(open, allowed)) - mass * speed;
  }
  Float before = row->impulse;
  row->impulse = larger(wanted, splat(0));
  return row->impulse - before;
}

// The circle is drawn among speeds, not impulses, so that no mass is ever squared.
WIDE void solve_friction(ContactBatch *c, const Local *v, Local *p, Float load) {
  Float wanted_1 = c->slide_1 * c->slide_response - v->slide_1;
  Float wanted_2 = c->slide_2 * c->slide_response - v->slide_2;
  Float most = c->friction * load, size = square_root(wanted_1 * wanted_1 + wanted_2 * wanted_2);
  Float mass = smaller(most / size, c->slide_mass); // 0 / 0 gives the second
  p->slide_1 = wanted_1 * mass - c->slide_1;
  p->slide_2 = wanted_2 * mass - c->slide_2;
  c->slide_1 += p->slide_1;
  c->slide_2 += p->slide_2;
}

// Passes the normal impulses on to the other speeds, then solves the twist and passes that on.
WIDE void solve_twist(ContactBatch *c, Local *v, Local *p, Float grip) {
  PatchPart *patch = patch_of(c);
  Vec tilted = vadd_scaled(vscale(patch->from_tilt_1, p->tilt_1), patch->from_tilt_2, p->tilt_2);
  Float spin = v->twist + tilted.z + patch->twist_from_normal * p->normal,
        most = c->friction * grip;
  p->twist = within(patch->twist - patch->twist_mass * spin, -most, most) - patch->twist;
  patch->twist += p->twist;
  v->slide_1 += tilted.x + patch->slide_from_twist_1 * p->twist;
  v->slide_2 += tilted.y + patch->slide_from_twist_2 * p->twist;
}

WIDE void solve_rolling(ContactBatch *c, Twist *a, Twist *b, Float load) {
  Rolling *rolling = &c->rolling;
  Vec wanted =
      vsub(vscale(rolling->impulse, inverse_or_zero(rolling->mass)), vsub(b->angular, a->angular));
  Vec impulse = vscale(wanted, smaller(rolling->reach * load / vlength(wanted), rolling->mass));
  apply_moment(c, a, b, vsub(impulse, rolling->impulse));
  rolling->impulse = impulse;
}

WIDE void solve(const Group *group, ContactBatch *c, int count, bool soft) {
  Twist a = gather_velocity(&c->a.slots), b = gather_velocity(&c->b.slots);
  Local v = relative(c, a, b), p = {0};
  Float load = {0}, grip = {0};
  for (int i = 0; i < count; i++) {
    NormalRow *row = row_of(c, i, count);
    Float change = solve_normal(group, c, row, at_point(c, &v, i, count), soft);
    add_at_point(c, &p, change, i, count);
    load += row->impulse;
    if (count == 1) break;
    const PatchPoint *place = &patch_of(c)->points[i].place;
    v.normal += place->response.x * change;
    v.tilt_1 += place->response.y * change;
    v.tilt_2 += place->response.z * change;
    grip += row->impulse * place->radius;
  }
  v.slide_1 += c->slide_from_normal_1 * p.normal;
  v.slide_2 += c->slide_from_normal_2 * p.normal;
  if (count > 1) solve_twist(c, &v, &p, grip);
  solve_friction(c, &v, &p, load);
  apply(c, &a, &b, &p, count);
  if (c->rolls) solve_rolling(c, &a, &b, load);
  scatter_velocity(&c->a.slots, a);
  scatter_velocity(&c->b.slots, b);
  if (!soft) c->total += load;
}

WIDE void run(const Group *group, Pass pass, ContactBatch *c, int count) {
  if (pass == WARM_START) warm_start(group, c, count);
  if (pass == SOLVE) solve(group, c, count, true);
  if (pass == RELAX || pass == MEASURE) measure(c, count);
  if (pass == RELAX) solve(group, c, count, false);
}

void OWN(pass_over_contacts)(const Group *group, Pass pass, const Batch *batch) {
  if (pass == RELAX && group->job.whirling) OWN(reweigh_contacts)(group, batch);
  if (pass == PREPARE)
    OWN(prepare_contacts)(group, batch);

  else if (batch->size == 1) // a copy of the code without the parts for a patch
    run(group, pass, data_of(group, batch), 1);
  else
    run(group, pass, data_of(group, batch), batch->size);
}
