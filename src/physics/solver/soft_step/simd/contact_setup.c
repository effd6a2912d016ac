// Copying the world's contacts into a batch as a step begins, and back as it ends.
#include "physics/solver/soft_step/simd/contact_motion.h"

size_t OWN(contact_batch_bytes)(const Batch *batch) {
  return surface_offset(batch) + (batch->has_moving_surface ? sizeof(SurfacePart) : 0);
}

// ---- Geometry

// Duff et al., "Building an Orthonormal Basis, Revisited", 2017.
SIMD_INLINE void choose_tangent(ContactBatch *c) {
  Vec n = c->normal;
  Float sign = simd_select(n.z < 0, simd_splat(-1), simd_splat(1));
  Float a = -1 / (sign + n.z), b = n.x * n.y * a;
  c->tangent_1 = (Vec){1 + sign * n.x * n.x * a, sign * b, -sign * n.x};
}

// Friction acts where the load is. The points that are nearest to touching also get a small weight,
// which decides while there is no load yet. Each point's w is its separation.
SIMD_INLINE Vec center_of_pressure(const FourFields points[], const Float forces[],
                                   const Mask used[], int count) {
  const float small = 0.01f;
  Float total = forces[0], nearest = points[0].w;
  for (int i = 1; i < count; i++) {
    total += forces[i];
    nearest = simd_select(used[i], simd_min(nearest, points[i].w), nearest);
  }
  Float per_force = inverse_or_zero(total);
  Float per_gap = inverse_or_zero(small * vlength(vsub(xyz(points[1]), xyz(points[0]))));
  Vec sum = {0};
  Float weights = {0};
  for (int i = 0; i < count; i++) {
    Float nearness = simd_max(1 - (points[i].w - nearest) * per_gap, simd_splat(0));
    Float weight = simd_zero_unless(used[i], forces[i] * per_force + small * nearness);
    sum = vadd_scaled(sum, xyz(points[i]), weight);
    weights += weight;
  }
  return vscale(sum, inverse_or_zero(weights));
}

SIMD_INLINE void place_points(ContactBatch *c, const FourFields points[], const Mask used[],
                              Float twist_fraction, int count) {
  for (int i = 0; i < count; i++) {
    Vec d = vsub(xyz(points[i]), c->arm_b);
    PointPlace *place = &manifold_of(c)->points[i].place;
    Float u1 = place->lever_1 = simd_zero_unless(used[i], vdot(d, tangent_2(c)));
    Float u2 = place->lever_2 = simd_zero_unless(used[i], -vdot(d, c->tangent_1));
    place->radius =
        simd_select(used[i], twist_fraction * simd_sqrt(u1 * u1 + u2 * u2), simd_splat(-1));
  }
}

static void prepare_rims(const Workspace *work, const ContactBatch *c, FollowingPart *part,
                         Mask on_rim) {
  Mask b_holds = part->a_slides > 0;
  Vec outward = vselect(b_holds, vscale(c->normal, simd_splat(-1)), c->normal);
  Vec arm = vselect(b_holds, c->arm_b, c->arm_a), tangent = {0};
  Float radius = {0};
  for (int lane = 0; lane < LANES; lane++) {
    if (!on_rim[lane]) continue;
    const SolverBody *holder = (SolverBody *)(b_holds[lane] ? c->b : c->a).at[lane];
    Rim rim = rim_at(work, (int)(holder - work->slots.items), vec_in_lane(&arm, lane),
                     vec_in_lane(&outward, lane));
    tangent.x[lane] = rim.tangent.x;
    tangent.y[lane] = rim.tangent.y;
    tangent.z[lane] = rim.tangent.z;
    radius[lane] = rim.curvature_radius;
  }
  part->rim = vscale(tangent, radius);
  part->rim_lever = vcross(tangent, outward);
}

// Only a contact that touches follows its bodies. A speculative one may have been found for poses
// that they have yet to reach.
SIMD_INLINE void prepare_following(const Workspace *work, const Batch *batch, ContactBatch *c,
                                   FourFields kind, int count) {
  FollowingPart *part = following_of(c, batch);
  Float touching_gap = 1e-3f * simd_min(vlength(c->arm_a), vlength(c->arm_b));
  Mask touches = {0};
  for (int i = 0; i < count; i++) {
    const NormalRow *row = row_of(c, i, count);
    touches |= (row->impulse > 0) | ((row->start < touching_gap) & (row->mass > 0));
  }

  Mask holder = (Mask)kind.x;
  for (int lane = 0; lane < batch->count; lane++)
    if (!(work->constraints.items[batch->first + lane].traits & CONTACT_FOLLOWS_BODIES))
      holder[lane] = HELD_BY_NEITHER;
  Mask a_holds = touches & (holder == HELD_BY_A), b_holds = touches & (holder == HELD_BY_B);
  part->a_slides = simd_zero_unless(b_holds, simd_splat(1));
  part->b_slides = simd_zero_unless(a_holds, simd_splat(1));
  Mask on_rim = (a_holds | b_holds) & (kind.y == ON_RIM);
  part->any_rim = simd_any(on_rim);
  if (part->any_rim) prepare_rims(work, c, part, on_rim);
  Float rounding = simd_zero_unless(~on_rim, kind.y);
  Vec core = vselect(a_holds, vadd_scaled(c->arm_a, c->normal, -rounding),
                     vadd_scaled(c->arm_b, c->normal, rounding));
  part->core = vselect((a_holds | b_holds) & (rounding >= 0), core, (Vec){0});

  // The first sub-step takes its curvature from the shifts of one sub-step earlier.
  find_shifts(part, gather_velocity(&c->a), gather_velocity(&c->b), &part->shift_a, &part->shift_b);
  part->shift_a = vscale(part->shift_a, simd_splat(-work->h));
  part->shift_b = vscale(part->shift_b, simd_splat(-work->h));
  part->next_a = part->next_b = (Vec){0};
}

// ---- Effective masses

// One direction at the contact's centre, and what a unit impulse along it does to the bodies.
typedef struct Direction {
  Vec linear, moment_a, moment_b;
  Vec sliding, turning_a, turning_b;
} Direction;

SIMD_INLINE Direction make_direction(const ContactBatch *c, const Masses *m, Vec linear) {
  Vec moment_a = vcross(c->arm_a, linear), moment_b = vcross(c->arm_b, linear);
  return (Direction){linear,
                     moment_a,
                     moment_b,
                     vmul(vadd(m->a.inverse_mass, m->b.inverse_mass), linear),
                     vtimes(&m->a.inverse_inertia, moment_a),
                     vtimes(&m->b.inverse_inertia, moment_b)};
}

SIMD_INLINE Float coupling(const Direction *p, const Direction *q) {
  return vdot(p->linear, q->sliding) + vdot(p->moment_a, q->turning_a) +
         vdot(p->moment_b, q->turning_b);
}

// The relative angular velocity that a unit impulse along a direction gives. Because K is
// symmetric, the same three numbers are the speeds along that direction that unit moments give.
SIMD_INLINE Vec turning_from(const ContactBatch *c, const Direction *d) {
  Vec turning = vadd(d->turning_a, d->turning_b);
  return (Vec){vdot(turning, c->normal), vdot(turning, c->tangent_1), vdot(turning, tangent_2(c))};
}

SIMD_INLINE SymMatrix angular_response(const Masses *m) {
  return symmetric_sum(&m->a.inverse_inertia, &m->b.inverse_inertia);
}

// A locked body's response may be nothing but rounding error, which must not be inverted.
SIMD_INLINE Float mass_for(Float response, Float typical) {
  return simd_zero_unless(response > DEPENDENT_ROW * typical, 1 / response);
}

SIMD_INLINE void find_manifold_masses(ContactBatch *c, const Masses *m, const Direction along[3],
                                      Float normal_response, int count) {
  ManifoldPart *part = manifold_of(c);
  Vec from_normal = turning_from(c, &along[0]);
  Vec from_1 = turning_from(c, &along[1]), from_2 = turning_from(c, &along[2]);
  SymMatrix angular = angular_response(m);
  Vec tilt_1 = vtimes(&angular, c->tangent_1), tilt_2 = vtimes(&angular, tangent_2(c));
  Float k11 = vdot(tilt_1, c->tangent_1), k12 = vdot(tilt_1, tangent_2(c));
  Float k22 = vdot(tilt_2, tangent_2(c));

  part->from_tilt_1 = (Vec){from_1.y, from_2.y, vdot(tilt_1, c->normal)};
  part->from_tilt_2 = (Vec){from_1.z, from_2.z, vdot(tilt_2, c->normal)};
  part->twist_from_normal = from_normal.x;
  part->slide_from_twist_1 = from_1.x;
  part->slide_from_twist_2 = from_2.x;
  part->twist_response = vdot(c->normal, vtimes(&angular, c->normal));
  part->twist_mass = mass_for(part->twist_response, k11 + k22);

  for (int i = 0; i < count; i++) {
    PointPlace *place = &part->points[i].place;
    Float u1 = place->lever_1, u2 = place->lever_2;
    // This is the response of (Vn, W1, W2) to a unit impulse at the point.
    Vec response = {normal_response + from_normal.y * u1 + from_normal.z * u2,
                    from_normal.y + k11 * u1 + k12 * u2, from_normal.z + k12 * u1 + k22 * u2};
    for (int j = 0; j < i; j++)
      *coupling_of(c, i, j, count) = response.x + response.y * part->points[j].place.lever_1 +
                                     response.z * part->points[j].place.lever_2;
    part->points[i].row.mass = simd_zero_unless(
        place->radius >= 0,
        mass_for(response.x + response.y * u1 + response.z * u2, c->slide_response));
  }
}

SIMD_INLINE Float largest_diagonal(const SymMatrix *m) {
  return simd_max(m->xx, simd_max(m->yy, m->zz));
}

SIMD_INLINE Mask is_immovable(const Mass *m) {
  Vec linear = m->inverse_mass;
  return linear.x + linear.y + linear.z + largest_diagonal(&m->inverse_inertia) == 0;
}

// Friction has one mass for all directions, because two would bend the path of a sliding body.
SIMD_INLINE void find_masses(const Workspace *work, const Batch *batch, ContactBatch *c) {
  Masses gathered, *kept = (Masses *)((char *)c + masses_offset(batch));
  Masses *m = batch->isotropic ? &gathered : kept;
  m->a = gather_mass(work, &c->a);
  m->b = gather_mass(work, &c->b);
  c->is_stiff = is_immovable(&m->a) | is_immovable(&m->b);
  if (batch->isotropic)
    *(FourFields *)kept = (FourFields){m->a.inverse_mass.x, m->a.inverse_inertia.xx,
                                       m->b.inverse_mass.x, m->b.inverse_inertia.xx};

  Direction along[3] = {make_direction(c, m, c->normal), make_direction(c, m, c->tangent_1),
                        make_direction(c, m, tangent_2(c))};
  Float normal_response = coupling(&along[0], &along[0]);
  c->slide_response = simd_max(coupling(&along[1], &along[1]), coupling(&along[2], &along[2])) +
                      simd_abs(coupling(&along[1], &along[2]));
  c->slide_mass = mass_for(c->slide_response, normal_response);
  c->slide_from_normal_1 = coupling(&along[1], &along[0]);
  c->slide_from_normal_2 = coupling(&along[2], &along[0]);
  if (batch->size == 1)
    row_of(c, 0, 1)->mass = mass_for(normal_response, c->slide_response);
  else
    find_manifold_masses(c, m, along, normal_response, batch->size);
  if (batch->follows_bodies) {
    Float mass = simd_max(c->slide_mass, row_of(c, 0, batch->size)->mass);
    following_of(c, batch)->sensitivity_a = mass * largest_diagonal(&m->a.inverse_inertia);
    following_of(c, batch)->sensitivity_b = mass * largest_diagonal(&m->b.inverse_inertia);
  }
  if (!batch->has_rolling_resistance) return;
  SymMatrix k = angular_response(m);
  Float xy = simd_abs(k.xy), xz = simd_abs(k.xz), yz = simd_abs(k.yz);
  rolling_of(c, batch)->mass =
      inverse_or_zero(simd_max(k.xx + xy + xz, simd_max(k.yy + xy + yz, k.zz + xz + yz)));
}

// ---- Overlap

// The part of a point's overlap that its load explains. The result is negative for a gap.
SIMD_INLINE Float deflection_of(const Workspace *work, const ContactBatch *c,
                                const NormalRow *row) {
  Float time =
      select_softness(c, compliance_time(work->static_contact), compliance_time(work->contact));
  return simd_min(-row->separation, time * row->impulse * inverse_or_zero(row->mass));
}

// A spring is shown only enough of the remaining overlap to remove it at the recovery rate. So the
// force stays the same when an island gets more sub-steps, although the spring is stiffer at once.
SIMD_INLINE void defer_overlap(const Workspace *work, ContactBatch *c, int count) {
  Float deferred_fraction =
      simd_max(1 - RECOVERY_RATE * inverse_or_zero(SOFTNESS(work, c, bias_rate)), simd_splat(0));
  for (int i = 0; i < count; i++) {
    NormalRow *row = row_of(c, i, count);
    Float excess = -row->separation - deflection_of(work, c, row);
    row->deferred = excess * deferred_fraction;
  }
}

// ---- The two passes

static void prepare_surface(const Workspace *work, const Batch *batch,
                            const LaneAddresses *stored) {
  ContactBatch *c = data_of(work, batch);
  Vec slip = {0};
  for (int lane = 0; lane < batch->count; lane++) {
    vec3s own = awake_surface_slip(work->data->bodies, work->data->graph,
                                   (const Contact *)stored->at[lane]);
    slip.x[lane] = own.x, slip.y[lane] = own.y, slip.z[lane] = own.z;
  }
  *surface_of(c, batch) = (SurfacePart){vdot(slip, c->tangent_1), vdot(slip, tangent_2(c))};
}

SIMD_INLINE Float choose_friction(const Batch *batch, ContactBatch *c, Float kinetic, Float at_rest,
                                  Float slip_speed) {
  if (!simd_any(kinetic != at_rest)) return kinetic;
  Vec slip =
      vsub(at_arm(gather_velocity(&c->b), c->arm_b), at_arm(gather_velocity(&c->a), c->arm_a));
  if (batch->has_moving_surface) {
    const SurfacePart *surface = surface_of(c, batch);
    slip = vadd(slip, in_world(c, simd_splat(0), surface->slide_1, surface->slide_2));
  }
  slip = vcross(c->normal, slip);
  return simd_select(vdot(slip, slip) > slip_speed * slip_speed, kinetic, at_rest);
}

// Contacts lie anywhere in memory, so those of the next batch are fetched during this one.
SIMD_INLINE void prefetch_next(const Workspace *work, const Batch *batch, bool with_edges) {
  if (batch + 1 == work->batches.items + work->batches.count || batch[1].kind > POINT_CONTACTS)
    return;
  size_t bytes = offsetof(Contact, points) + batch[1].size * sizeof(ContactPoint);
  const SolverConstraint *constraints = work->constraints.items + batch[1].first;
  for (int lane = 0; lane < batch[1].count; lane++) {
    prefetch(&work->data->graph->contacts.items[constraints[lane].id], bytes);
    if (with_edges) prefetch(&work->data->graph->edges.items[constraints[lane].edge], 1);
  }
}

void OWN(prepare_contacts)(const Workspace *work, const Batch *batch) {
  int count = batch->size;
  ContactBatch *c = data_of(work, batch);
  const SolverConstraint *constraints = work->constraints.items + batch->first;
  prefetch_next(work, batch, false);
  LaneAddresses stored;
  for (int lane = 0; lane < LANES; lane++)
    stored.at[lane] =
        (char *)&work->data->graph->contacts.items[constraints[lane < batch->count ? lane : 0].id];
  find_slots(work, batch, &c->a, &c->b);

  Float h = simd_splat(work->h);
  FourFields normal = simd_gather(&stored, offsetof(Contact, normal));
  FourFields offset = simd_gather(&stored, offsetof(Contact, offset));
  FourFields loads = simd_gather(&stored, offsetof(Contact, normal_force));
  FourFields kind = simd_gather(&stored, offsetof(Contact, holder));
  Float forces[TP_MANIFOLD_POINTS] = {loads.x, loads.y, loads.z, loads.w};
  FourFields points[TP_MANIFOLD_POINTS];
  Mask used[TP_MANIFOLD_POINTS], counts = {0};
  if (count > 1) counts = (Mask)simd_gather(&stored, offsetof(Contact, point_count)).x;
  for (int i = 0; i < count; i++) {
    points[i] =
        simd_gather(&stored, (ptrdiff_t)(offsetof(Contact, points) + i * sizeof(ContactPoint)));
    used[i] = counts > i;
    if (i > 0)
      points[i] = with_w(vselect(used[i], xyz(points[i]), xyz(points[0])),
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
  if (batch->has_moving_surface) prepare_surface(work, batch, &stored);
  c->friction = choose_friction(batch, c, normal.w, offset.w, kind.w);
  c->total = simd_splat(0);
  if (batch->has_rolling_resistance) {
    FourFields rolling = simd_gather(&stored, offsetof(Contact, rolling_torque));
    *rolling_of(c, batch) =
        (RollingPart){.resistance = rolling.w,
                      .impulse = vscale(xyz(rolling), simd_zero_unless(rolling.w > 0, h))};
  }
  if (count > 1) {
    place_points(c, points, used, kind.z, count);
    manifold_of(c)->twist = friction.w * h;
  }
  find_masses(work, batch, c);
  if (batch->follows_bodies) prepare_following(work, batch, c, kind, count);
  defer_overlap(work, c, count);
}

void OWN(store_contacts)(const Workspace *work, const Batch *batch, TouchLog *log) {
  ContactBatch *c = data_of(work, batch);
  int count = batch->size;
  prefetch_next(work, batch, true);
  Float per_time = simd_splat(1 / work->h), zero = {0}, deflection = {0};
  Float forces[TP_MANIFOLD_POINTS] = {0};
  Float nearest = simd_splat(INFINITY);
  for (int i = 0; i < count; i++) {
    forces[i] = row_of(c, i, count)->impulse * per_time;
    Float separation = row_of(c, i, count)->separation;
    if (count > 1)
      separation = simd_select(manifold_of(c)->points[i].place.radius >= 0, separation, nearest);
    nearest = simd_min(nearest, separation);
    deflection = simd_max(deflection, deflection_of(work, c, row_of(c, i, count)));
  }

  const SolverConstraint *constraints = work->constraints.items + batch->first;
  Contact unused, *contacts = work->data->graph->contacts.items;
  LaneAddresses stored;
  for (int lane = 0; lane < LANES; lane++)
    stored.at[lane] = (char *)(lane < batch->count ? &contacts[constraints[lane].id] : &unused);
  simd_scatter(&stored, offsetof(Contact, normal_force),
               (FourFields){forces[0], forces[1], forces[2], forces[3]});
  simd_scatter(&stored, offsetof(Contact, friction_force),
               with_w(vscale(in_world(c, zero, c->slide_1, c->slide_2), per_time),
                      count > 1 ? manifold_of(c)->twist * per_time : zero));
  if (batch->has_rolling_resistance) {
    const RollingPart *rolling = rolling_of(c, batch);
    simd_scatter(&stored, offsetof(Contact, rolling_torque),
                 with_w(vscale(rolling->impulse, per_time), rolling->resistance));
  }

  // restitution.c needs the separations of the start of the step until the last sub-step. The
  // impulse may already hold those of bounces, and of earlier collision steps.
  bool adds = work->job.has_restitution || !starts_step(work);
  float dt = work->data->context->dt, weight = dt / (dt + LASTING_TIME);
  Float load = deflection * (per_time * per_time);
  for (int lane = 0; lane < batch->count && work->is_last_substep; lane++) {
    Contact *contact = (Contact *)stored.at[lane];
    contact->impulse = c->total[lane] + (adds ? contact->impulse : 0);
    for (int i = 0; i < count; i++)
      contact->points[i].separation = row_of(c, i, count)->separation[lane];
    record_contact_load(work, constraints[lane], load[lane], weight);
    log_touch_at(contact, nearest[lane], log);
  }
}
