// From the world's contacts to a batch as a step begins, and back as it ends.
#include "physics/solver/soft_step/simd/contact_batch.h"

size_t OWN(contact_batch_bytes)(const Batch *batch) {
  return rolling_offset(batch) + (batch->rolls ? sizeof(Rolling) : 0);
}

// Duff et al., "Building an Orthonormal Basis, Revisited", 2017.
SIMD_INLINE void choose_tangent(ContactBatch *c) {
  Vec n = c->normal;
  Float sign = simd_select(n.z < 0, simd_splat(-1), simd_splat(1)), a = -1 / (sign + n.z),
        b = n.x * n.y * a;
  c->tangent_1 = (Vec){1 + sign * n.x * n.x * a, sign * b, -sign * n.x};
}

// Friction acts where the load is. Until there is one, the nearest points stand in for it.
SIMD_INLINE Vec center_of_pressure(const FourFields points[], const Float forces[],
                                   const Mask used[], int count) {
  Float total = forces[0], nearest = points[0].w;
  for (int i = 1; i < count; i++) {
    total += forces[i];
    nearest = simd_select(used[i], simd_min(nearest, points[i].w), nearest);
  }
  Float per_force = inverse_or_zero(total);
  Float per_gap = inverse_or_zero(0.01f * vlength(vsub(xyz(points[1]), xyz(points[0]))));
  Vec sum = {0};
  Float weights = {0};
  for (int i = 0; i < count; i++) {
    Float nearness = simd_max(1 - (points[i].w - nearest) * per_gap, simd_splat(0));
    Float weight = simd_zero_unless(used[i], forces[i] * per_force + 0.01f * nearness);
    sum = vadd_scaled(sum, xyz(points[i]), weight);
    weights += weight;
  }
  return vscale(sum, inverse_or_zero(weights));
}

// One direction at the contact's centre, and what a unit impulse along it does to the bodies.
typedef struct Direction {
  Vec linear, moment_a, moment_b;
  Vec sliding, spin_a, spin_b;
} Direction;

SIMD_INLINE Direction direction(const ContactBatch *c, const Masses *m, Vec linear) {
  Vec moment_a = vcross(c->arm_a, linear), moment_b = vcross(c->arm_b, linear);
  return (Direction){linear,
                     moment_a,
                     moment_b,
                     vmul(vadd(m->a.inverse_mass, m->b.inverse_mass), linear),
                     vtimes(&m->a.inverse_inertia, moment_a),
                     vtimes(&m->b.inverse_inertia, moment_b)};
}

SIMD_INLINE Float coupling(const Direction *p, const Direction *q) {
  return vdot(p->linear, q->sliding) + vdot(p->moment_a, q->spin_a) + vdot(p->moment_b, q->spin_b);
}

// The relative spin from a unit impulse along a direction. By symmetry, the same three numbers are
// the speed along that direction from unit moments.
SIMD_INLINE Vec spin_from(const ContactBatch *c, const Direction *d) {
  Vec spin = vadd(d->spin_a, d->spin_b);
  return (Vec){vdot(spin, c->normal), vdot(spin, c->tangent_1), vdot(spin, tangent_2(c))};
}

SIMD_INLINE Matrix spin_response(const Masses *m) {
  const Matrix *a = &m->a.inverse_inertia, *b = &m->b.inverse_inertia;
  return (Matrix){a->xx + b->xx, a->yy + b->yy, a->zz + b->zz,
                  a->xy + b->xy, a->xz + b->xz, a->yz + b->yz};
}

// A locked body's response may be rounding error and nothing else, and must not be inverted.
SIMD_INLINE Float mass_for(Float response, Float typical) {
  return simd_zero_unless(response > DEPENDENT_ROW * typical, 1 / response);
}

SIMD_INLINE void weigh_patch(ContactBatch *c, const Masses *m, const Direction along[3],
                             Float normal_response, int count) {
  PatchPart *patch = patch_of(c);
  Vec from_normal = spin_from(c, &along[0]);
  Vec from_1 = spin_from(c, &along[1]), from_2 = spin_from(c, &along[2]);
  Matrix spin = spin_response(m);
  Vec tilt_1 = vtimes(&spin, c->tangent_1), tilt_2 = vtimes(&spin, tangent_2(c));
  Float k11 = vdot(tilt_1, c->tangent_1), k12 = vdot(tilt_1, tangent_2(c)),
        k22 = vdot(tilt_2, tangent_2(c));

  patch->from_tilt_1 = (Vec){from_1.y, from_2.y, vdot(tilt_1, c->normal)};
  patch->from_tilt_2 = (Vec){from_1.z, from_2.z, vdot(tilt_2, c->normal)};
  patch->twist_from_normal = from_normal.x;
  patch->slide_from_twist_1 = from_1.x;
  patch->slide_from_twist_2 = from_2.x;
  patch->twist_mass = mass_for(vdot(c->normal, vtimes(&spin, c->normal)), k11 + k22);

  for (int i = 0; i < count; i++) {
    PatchPoint *place = &patch->points[i].place;
    Float u1 = place->lever_1, u2 = place->lever_2;
    Vec response = {normal_response + from_normal.y * u1 + from_normal.z * u2,
                    from_normal.y + k11 * u1 + k12 * u2, from_normal.z + k12 * u1 + k22 * u2};
    place->response = response;
    patch->points[i].row.mass = simd_zero_unless(
        place->radius >= 0,
        mass_for(response.x + response.y * u1 + response.z * u2, c->slide_response));
  }
}

// Everything that depends on the bodies' masses. Friction has one mass for all directions, as two
// would bend the path of a body that slides.
void OWN(weigh_contacts)(const Group *group, const Batch *batch) {
  ContactBatch *c = data_of(group, batch);
  int count = batch->size;
  Masses gathered, *kept = (Masses *)((char *)c + masses_offset(batch)),
                   *m = batch->plain ? &gathered : kept;
  LaneAddresses a = places_of(group, c->a), b = places_of(group, c->b);
  c->rate = SOFTNESS(group, c, rate) *
            simd_max(gather_mass(group, &a, &m->a), gather_mass(group, &b, &m->b));
  if (batch->plain)
    *(FourFields *)kept = (FourFields){m->a.inverse_mass.x, m->a.inverse_inertia.xx,
                                       m->b.inverse_mass.x, m->b.inverse_inertia.xx};

  Direction along[3] = {direction(c, m, c->normal), direction(c, m, c->tangent_1),
                        direction(c, m, tangent_2(c))};
  Float normal_response = coupling(&along[0], &along[0]);
  c->slide_response = simd_max(coupling(&along[1], &along[1]), coupling(&along[2], &along[2])) +
                      simd_abs(coupling(&along[1], &along[2]));
  c->slide_mass = mass_for(c->slide_response, normal_response);
  c->slide_from_normal_1 = coupling(&along[1], &along[0]);
  c->slide_from_normal_2 = coupling(&along[2], &along[0]);
  if (count == 1)
    row_of(c, 0, 1)->mass = mass_for(normal_response, c->slide_response);
  else
    weigh_patch(c, m, along, normal_response, count);
  if (!batch->rolls) return;
  Matrix k = spin_response(m);
  Float xy = simd_abs(k.xy), xz = simd_abs(k.xz), yz = simd_abs(k.yz);
  rolling_of(c, batch)->mass =
      inverse_or_zero(simd_max(k.xx + xy + xz, simd_max(k.yy + xy + yz, k.zz + xz + yz)));
}

SIMD_INLINE void place_points(ContactBatch *c, const FourFields points[], const Mask used[],
                              int count) {
  for (int i = 0; i < count; i++) {
    Vec d = vsub(xyz(points[i]), c->arm_b);
    PatchPoint *place = &patch_of(c)->points[i].place;
    Float u1 = place->lever_1 = simd_zero_unless(used[i], vdot(d, tangent_2(c)));
    Float u2 = place->lever_2 = simd_zero_unless(used[i], -vdot(d, c->tangent_1));
    place->radius = simd_select(used[i], simd_sqrt(u1 * u1 + u2 * u2), simd_splat(-1));
  }
}

SIMD_INLINE Float choose_friction(const Group *group, const ContactBatch *c, Float kinetic,
                                  Float at_rest) {
  if (!simd_any(kinetic != at_rest)) return kinetic;
  LaneAddresses a = places_of(group, c->a), b = places_of(group, c->b);
  Vec slip = vcross(c->normal, vsub(at_arm(gather_velocity(&b), c->arm_b),
                                    at_arm(gather_velocity(&a), c->arm_a)));
  return simd_select(vdot(slip, slip) > SLIP_SPEED * SLIP_SPEED, kinetic, at_rest);
}

// Contacts lie anywhere in memory, so those of the next batch are fetched while this one is at
// work.
SIMD_INLINE void prefetch_next(const Group *group, const Batch *batch) {
  if (batch + 1 == group->batches.items + group->batches.count || batch[1].kind > PATCH_CONTACTS)
    return;
  size_t bytes = offsetof(Contact, points) + batch[1].size * sizeof(ContactPoint);
  for (int lane = 0; lane < batch[1].count; lane++)
    prefetch(&group->data->graph->contacts.items[group->entries.items[batch[1].first + lane].id],
             bytes);
}

void OWN(prepare_contacts)(const Group *group, const Batch *batch) {
  int count = batch->size;
  ContactBatch *c = data_of(group, batch);
  const Entry *entries = group->entries.items + batch->first;
  prefetch_next(group, batch);
  LaneAddresses stored;
  for (int lane = 0; lane < LANES; lane++) {
    Entry entry = entries[lane < batch->count ? lane : 0];
    stored.at[lane] = (char *)&group->data->graph->contacts.items[entry.id];
  }
  find_slots(group, batch, &c->a, &c->b);

  Float h = simd_splat(group->h);
  FourFields normal = simd_gather(&stored, offsetof(Contact, normal));
  FourFields offset = simd_gather(&stored, offsetof(Contact, offset));
  FourFields loads = simd_gather(&stored, offsetof(Contact, normal_force));
  Float forces[TP_MANIFOLD_POINTS] = {loads.x, loads.y, loads.z, loads.w};
  FourFields points[TP_MANIFOLD_POINTS];
  Mask used[TP_MANIFOLD_POINTS], counts = {0};
  if (count > 1) counts = (Mask)simd_gather(&stored, offsetof(Contact, point_count)).x;
  for (int i = 0; i < count; i++) {
    points[i] =
        simd_gather(&stored, (ptrdiff_t)(offsetof(Contact, points) + i * sizeof(ContactPoint)));
    used[i] = counts > i;
    if (i > 0)
      points[i] = quad(vpick(used[i], xyz(points[i]), xyz(points[0])),
                       simd_zero_unless(used[i], points[i].w));
    *row_of(c, i, count) =
        (NormalRow){.start = points[i].w, .separation = points[i].w, .impulse = forces[i] * h};
  }
  c->normal = xyz(normal);
  choose_tangent(c);
  c->arm_b = count == 1 ? xyz(points[0]) : center_of_pressure(points, forces, used, count);
  c->arm_a = vadd(c->arm_b, xyz(offset));

  FourFields friction = simd_gather(&stored, offsetof(Contact, friction_force));
  c->slide_1 = vdot(xyz(friction), c->tangent_1) * h;
  c->slide_2 = vdot(xyz(friction), tangent_2(c)) * h;
  c->friction = choose_friction(group, c, normal.w, offset.w);
  c->total = simd_splat(0);
  if (batch->rolls) {
    FourFields rolling = simd_gather(&stored, offsetof(Contact, rolling_torque));
    *rolling_of(c, batch) = (Rolling){
        .reach = rolling.w, .impulse = vscale(xyz(rolling), simd_zero_unless(rolling.w > 0, h))};
  }
  if (count > 1) {
    place_points(c, points, used, count);
    patch_of(c)->twist = friction.w * h;
  }
  OWN(weigh_contacts)(group, batch);
}

// The overlap that load alone explains, where the spring's push balances its leak. What an impact
// or a bad start leaves is on its way out already, and more sub-steps would not hurry it.
SIMD_INLINE Float give_under_load(const Group *group, ContactBatch *c, int count) {
  Float softness = SOFTNESS(group, c, leak) *
                   inverse_or_zero(SOFTNESS(group, c, gain) * SOFTNESS(group, c, rate));
  Float give = {0};
  for (int i = 0; i < count; i++) {
    const NormalRow *row = row_of(c, i, count);
    give = simd_max(
        give, simd_min(-row->separation, softness * row->impulse * inverse_or_zero(row->mass)));
  }
  return give;
}

void OWN(store_contacts)(const Group *group, const Batch *batch, TouchLog *scratch) {
  ContactBatch *c = data_of(group, batch);
  int count = batch->size;
  prefetch_next(group, batch);
  Float per_time = simd_splat(1 / group->h), zero = {0}, give = give_under_load(group, c, count);
  Float forces[TP_MANIFOLD_POINTS] = {0};
  for (int i = 0; i < count; i++) forces[i] = row_of(c, i, count)->impulse * per_time;

  const Entry *entries = group->entries.items + batch->first;
  Contact unused;
  LaneAddresses stored;
  for (int lane = 0; lane < LANES; lane++)
    stored.at[lane] =
        (char *)(lane < batch->count ? &group->data->graph->contacts.items[entries[lane].id]
                                     : &unused);
  simd_scatter(&stored, offsetof(Contact, normal_force),
               (FourFields){forces[0], forces[1], forces[2], forces[3]});
  simd_scatter(&stored, offsetof(Contact, friction_force),
               quad(vscale(in_world(c, zero, c->slide_1, c->slide_2), per_time),
                    count > 1 ? patch_of(c)->twist * per_time : zero));
  if (batch->rolls)
    simd_scatter(
        &stored, offsetof(Contact, rolling_torque),
        quad(vscale(rolling_of(c, batch)->impulse, per_time), rolling_of(c, batch)->reach));

  // Bounces are worked out from the separations that the step began with, and add to the impulse.
  for (int lane = 0; lane < batch->count && group->is_last_substep; lane++) {
    Contact *contact = (Contact *)stored.at[lane];
    contact->impulse = c->total[lane] + (group->job.has_restitution ? contact->impulse : 0);
    for (int i = 0; i < count; i++)
      contact->points[i].separation = row_of(c, i, count)->separation[lane];
    note_error(group, entries[lane], give[lane]);
    log_touch(contact, scratch);
  }
}
