// Each point of a contact has three rows: one along the normal n, and two of friction along
// tangents t. For any such direction d, with lever arms ra and rb from the centres to the point:
//
//   C' = d . (vb + wb x rb - va - wa x ra)         J = [-d, -(ra x d), d, rb x d]
//
//   row        target for J v                               impulse
//   normal     -gap / h, so that a gap may just close;      at least 0
//              or restitution x the speed of approach
//   friction   0, or what cancels a conveyor's motion       within friction x the normal's
//
// Two separate bounds allow a square of friction forces, where Coulomb's law allows a circle.
// Aligning the first tangent with the predicted slip makes up for that, so that a sliding body
// slows equally in every direction.
#include "physics/solver/reference/reference_step.h"

#define OVERLAP_SLOP_FRACTION 0.003f // of an edge's size: see add_contact_corrections()
#define MIN_TWIST_RADIUS 1e-4f       // m: a smaller manifold is a point, and resists no twist

static void add_row(System *system, tp_row row) { system->rows.items[system->rows.count++] = row; }

static tp_row along(tp_row row, const Contact *contact, int point, vec3s direction) {
  Row jacobian = contact_row(contact, contact->points[point].arm, direction);
  row.linear = jacobian.linear_b;
  row.angular_a = jacobian.angular_a;
  row.angular_b = jacobian.angular_b;
  return row;
}

static vec3s relative_velocity(const tp_solver_body *a, const tp_solver_body *b,
                               const Contact *contact, int point) {
  vec3s arm_b = contact->points[point].arm, arm_a = add(arm_b, contact->offset);
  return sub(add(b->velocity, cross(b->angular_velocity, arm_b)),
             add(a->velocity, cross(a->angular_velocity, arm_a)));
}

// Returns the direction of the part of `wanted` that is at right angles to the normal, or
// `fallback` if that part is too short.
static vec3s tangent_along(vec3s wanted, float least, vec3s normal, vec3s fallback) {
  vec3s across = cross(normal, cross(wanted, normal));
  return length(across) > fmaxf(least, PARALLEL_AXES_SINE * length(wanted))
             ? direction_or(across, fallback)
             : fallback;
}

// ---- A contact stores friction as one force and one torque about its centre of pressure

typedef struct Pressure {
  float fractions[TP_MANIFOLD_POINTS]; // each point's fraction of the normal force
  vec3s around[TP_MANIFOLD_POINTS];    // n x (point - centre): how a twist moves each point
  float spread;                        // m^2: the sum of fraction x |around|^2
} Pressure;

static Pressure find_pressure(const Contact *contact) {
  Pressure pressure = {0};
  float total = total_normal_force(contact);
  if (!(total > 0)) return pressure;
  vec3s center = ZERO;
  for (int i = 0; i < contact->point_count; i++) {
    pressure.fractions[i] = contact->normal_force[i] / total;
    center = add_scaled(center, contact->points[i].arm, pressure.fractions[i]);
  }
  for (int i = 0; i < contact->point_count; i++) {
    pressure.around[i] = cross(contact->normal, sub(contact->points[i].arm, center));
    pressure.spread += pressure.fractions[i] * length_squared(pressure.around[i]);
  }
  return pressure;
}

static vec3s friction_at(const Contact *contact, const Pressure *pressure, int point) {
  vec3s force = contact->friction_force;
  if (pressure->spread > MIN_TWIST_RADIUS * MIN_TWIST_RADIUS)
    force = add_scaled(force, pressure->around[point], contact->twist_torque / pressure->spread);
  return scale(force, pressure->fractions[point]);
}

// ---- Rows

static float normal_target(const SolverData *data, const Contact *contact, float gap, float before,
                           float predicted) {
  float closing = -fmaxf(gap, 0) / data->context->dt;
  bool bounces = contact->restitution > 0 && predicted < closing &&
                 before < -data->context->settings.bounce_threshold;
  return bounces ? -contact->restitution * before : closing;
}

// Rolling resistance works like sliding friction, with torques about three axes in place of forces.
static void add_rolling_rows(tp_row row, const Contact *contact, vec3s angular_velocity,
                             vec3s impulse, System *system) {
  vec3s n = contact->normal;
  vec3s first = tangent_along(angular_velocity, contact->slip_speed, n, perpendicular(n));
  const vec3s axes[3] = {first, cross(n, first), n};
  for (int k = 0; k < 3; k++) {
    row.angular_a = negate(axes[k]);
    row.angular_b = axes[k];
    row.friction = contact->rolling_resistance;
    row.impulse = dot(impulse, axes[k]);
    add_row(system, row);
  }
}

// The point that is solved first takes too much of the load. If that were the same corner all the
// way up a stack, the stack would lean. Neighbouring contacts differ in colour, so those of an odd
// colour are solved in reverse order.
static void reverse_points(Contact *contact) {
  const Contact before = *contact;
  for (int i = 0, last = contact->point_count - 1; i <= last; i++) {
    contact->points[i] = before.points[last - i];
    contact->normal_force[i] = before.normal_force[last - i];
  }
}

void add_contact_rows(const SolverData *data, const ConstraintEdge *edge, System *system) {
  Contact *contact = &data->graph->contacts.items[edge->id];
  if (edge->color % 2) reverse_points(contact);
  const float h = data->context->dt;
  const vec3s n = contact->normal;
  const int first = system->rows.count;
  const tp_row blank = {.a = system_index(data->bodies, edge->a),
                        .b = system_index(data->bodies, edge->b)};
  // The BodySet still has the velocities from the start of the step. The system has the predicted
  // ones.
  const tp_solver_body a = solver_body(data->bodies, edge->a),
                       b = solver_body(data->bodies, edge->b);
  const tp_solver_body *bodies = system->bodies.items;

  for (int i = 0; i < contact->point_count; i++) {
    tp_row row = along(blank, contact, i, n);
    row.target =
        normal_target(data, contact, contact->points[i].separation,
                      dot(n, relative_velocity(&a, &b, contact, i)), row_rate(&row, bodies));
    row.high = INFINITY;
    row.normal_row = NONE;
    row.impulse = contact->normal_force[i] * h;
    add_row(system, row);
  }

  Pressure pressure = find_pressure(contact);
  vec3s surface = awake_surface_slip(data->bodies, data->graph, contact);
  for (int i = 0; i < contact->point_count; i++) {
    vec3s slip = add(relative_velocity(&a, &b, contact, i), surface);
    bool slips = length(cross(slip, n)) > contact->slip_speed;
    vec3s force = friction_at(contact, &pressure, i);
    vec3s predicted =
        add(relative_velocity(&bodies[blank.a], &bodies[blank.b], contact, i), surface);
    vec3s tangent = tangent_along(predicted, 0, n, perpendicular(n));
    // A point at rest would slip in the direction of the friction that it carries.
    if (!slips) tangent = tangent_along(force, 0, n, tangent);
    const vec3s tangents[2] = {tangent, cross(n, tangent)};
    for (int k = 0; k < 2; k++) {
      tp_row row = along(blank, contact, i, tangents[k]);
      row.normal_row = first + i;
      if (contact->traits & CONTACT_SURFACE_MOVES) row.target = -dot(surface, tangents[k]);
      row.friction = slips ? contact->friction : contact->static_friction;
      row.impulse = dot(force, tangents[k]) * h;
      add_row(system, row);
    }
  }

  for (int i = 0; i < contact->point_count && contact->rolling_resistance > 0; i++) {
    tp_row row = blank;
    row.normal_row = first + i;
    add_rolling_rows(row, contact, sub(b.angular_velocity, a.angular_velocity),
                     scale(contact->rolling_torque, pressure.fractions[i] * h), system);
  }
}

// A small overlap, the slop, is not corrected. Otherwise every sway of a stack would lift it, and
// so make it sway more.
void add_contact_corrections(const SolverData *data, const Block *block, ReferenceSolver *solver) {
  const Contact *contact = &data->graph->contacts.items[block->edge.id];
  for (int i = 0; i < contact->point_count; i++)
    add_correction(data, solver, block->first + i, contact->points[i].separation,
                   OVERLAP_SLOP_FRACTION * block->edge.size, MAX_DEPENETRATION_SPEED);
}

void store_contact_forces(const SolverData *data, const Block *block, const tp_row *rows) {
  Contact *contact = &data->graph->contacts.items[block->edge.id];
  const float rate = data->context->settings.rate;
  const int points = contact->point_count;
  contact->impulse = 0;
  for (int i = 0; i < points; i++) {
    contact->normal_force[i] = rows[i].impulse * rate;
    contact->impulse += rows[i].impulse;
  }

  Pressure pressure = find_pressure(contact);
  contact->friction_force = contact->rolling_torque = ZERO;
  contact->twist_torque = 0;
  for (int i = points; i < 3 * points; i++) {
    vec3s force = scale(rows[i].linear, rows[i].impulse * rate);
    contact->friction_force = add(contact->friction_force, force);
    contact->twist_torque += dot(pressure.around[(i - points) / 2], force);
  }
  for (int i = 3 * points; i < block->count; i++)
    contact->rolling_torque =
        add_scaled(contact->rolling_torque, rows[i].angular_b, rows[i].impulse * rate);
}

void advance_separations(const SolverData *data, const Block *block,
                         const ReferenceSolver *solver) {
  Contact *contact = &data->graph->contacts.items[block->edge.id];
  for (int i = 0; i < contact->point_count; i++) {
    const tp_row *row = &solver->velocities.rows.items[block->first + i];
    float rate = row_rate(row, solver->velocities.bodies.items) +
                 row_rate(row, solver->corrections.bodies.items);
    contact->points[i].separation += rate * data->context->dt;
  }
}
