// What can be measured of a body, a joint or the world.
#include "base/keywords.h"
#include "base/memory.h"
#include "physics/topple_math.h"
#include "physics/topple_sensors.h"
#include "scene/measure/expectation.h"
#include "scene/model/poses.h"

#include <cglm/struct.h>
#include <stdlib.h>

// Indices into quantities[]. A vector's x, y and z come before its magnitude.
enum {
  POSITION = 0,
  QUATERNION = 3,
  VELOCITY = 7,
  ANGULAR_VELOCITY = 10,
  SPEED = 13,
  SPIN,
  DISTANCE,
  TILT,
  ASLEEP,
  CONTACT_FORCE,
  KINETIC,
  POTENTIAL,
  ENERGY,
  MOMENTUM,
  ANGULAR_MOMENTUM = MOMENTUM + 4,
  ANGLE = ANGULAR_MOMENTUM + 4,
  LENGTH,
  FORCE,
  TORQUE,
  BODIES,
  AWAKE,
  PAIRS,
  CONTACTS,
  ISLANDS,
  BOUNDS_TESTS,
  OVERLAP,
  INSIDE,
  ENTRIES,
  ENTERED,
  BLOCKED,
  INTERVAL,
  STRAIN, // This and the rest are of soft bodies only.
  ELASTIC,
  TORN,
  BOTTOM,
  TOP,
  VOLUME,
  PRESSURE,
  PIN_FORCE,
  QUANTITIES
};

#define AXES(prefix, unit, what, of)                                                               \
  {prefix "x", unit, what " along x", of}, {prefix "y", unit, what " along y", of}, {              \
    prefix "z", unit, what " along z", of                                                          \
  }
#define OF_BOTH (OF_BODY | OF_WORLD)

const Quantity quantities[] = {
    AXES("", "m", "position of the origin", OF_BODY),
    AXES("q", "", "quaternion", OF_BODY),
    {"qw", "", "quaternion's real part", OF_BODY},
    AXES("v", "m/s", "velocity", OF_BODY),
    AXES("w", "rad/s", "angular velocity", OF_BODY),
    {"speed", "m/s", "magnitude of the velocity", OF_BODY},
    {"spin", "rad/s", "magnitude of the angular velocity", OF_BODY},
    {"distance", "m", "distance of the body's origin from the world's origin", OF_BODY},
    {"tilt", "degrees", "angle between the body's y axis and the world's", OF_BODY},
    {"asleep", "", "1 if it sleeps, otherwise 0", OF_BODY},
    {"contact_force", "N", "sum of the normal forces on it", OF_BODY},
    {"kinetic", "J", "kinetic energy of translation and rotation", OF_BOTH},
    {"potential", "J",
     "of gravity (zero at the origin), attraction and buoyancy; the world's includes springs",
     OF_BOTH},
    {"energy", "J", "kinetic plus potential", OF_BOTH},
    AXES("momentum_", "kg m/s", "momentum", OF_BOTH),
    {"momentum", "kg m/s", "magnitude of the momentum", OF_BOTH},
    AXES("angular_momentum_", "kg m²/s", "angular momentum", OF_BOTH),
    {"angular_momentum", "kg m²/s",
     "magnitude of the angular momentum, about a body's centre of mass or the world's origin",
     OF_BOTH},
    {"angle", "degrees", "of a hinge or a wheel, or the twist of a cone-twist", OF_JOINT},
    {"length", "m", "of a rod, rope, pulley or spring, or the travel on a slider or a path",
     OF_JOINT},
    {"force", "N", "magnitude of the joint's force on body a", OF_JOINT},
    {"torque", "N m", "magnitude of the joint's torque on body a", OF_JOINT},
    {"bodies", "", "number of bodies", OF_WORLD},
    {"awake", "", "number of bodies that are awake", OF_WORLD},
    {"pairs", "", "number of pairs whose bounds overlap", OF_WORLD},
    {"contacts", "", "number of contacts among awake bodies", OF_WORLD},
    {"islands", "", "number of awake islands", OF_WORLD},
    {"bounds_tests", "", "tests that the broad phase made in a step", OF_WORLD},
    {"overlap", "m", "the deepest overlap", OF_WORLD},
    {"inside", "", "number of bodies in a sensor", OF_BODY},
    {"entries", "", "number of times that a body has entered a sensor", OF_BODY},
    {"entered", "s", "when a body last entered a sensor", OF_BODY},
    {"blocked", "s", "time for which the latest body to leave a sensor was in it", OF_BODY},
    {"interval", "s", "time between the latest two entries into a sensor", OF_BODY},
    {"strain", "", "largest strain in a soft body, or the strain at a node", OF_BODY},
    {"elastic", "J", "energy in a soft body's material and gas", OF_BODY},
    {"torn", "", "number of a soft body's elements that have torn", OF_BODY},
    {"bottom", "m", "y of a soft body's lowest node", OF_BODY},
    {"top", "m", "y of a soft body's highest node", OF_BODY},
    {"volume", "m³", "volume inside a soft solid or a balloon", OF_BODY},
    {"pressure", "Pa", "pressure in a balloon, above the atmosphere's", OF_BODY},
    {"pin_force", "N", "magnitude of the total force on a soft body's pins", OF_BODY},
    {"time", "s", "simulated time", OF_BOTH | OF_JOINT},
    AXES("a", "m/s²", "mean acceleration in the latest step", OF_BODY),
};
// clang-format on

const int quantity_count = QUANTITIES;
_Static_assert(sizeof quantities / sizeof *quantities == QUANTITIES + TIMED_QUANTITIES,
               "a row for each quantity");

int find_quantity(const char *name) {
  for (int i = 0; i < quantity_count; i++)
    if (same_word(quantities[i].name, name)) return i;
  return -1;
}

static double component_or_size(vec3s vector, int index) {
  return index < 3 ? vector.raw[index] : glms_vec3_norm(vector);
}

static double total(tp_totals totals, int quantity) {
  if (quantity == KINETIC) return totals.kinetic;
  if (quantity == POTENTIAL) return totals.potential;
  if (quantity == ENERGY) return totals.kinetic + totals.potential;
  if (quantity < ANGULAR_MOMENTUM) return component_or_size(totals.momentum, quantity - MOMENTUM);
  return component_or_size(totals.angular_momentum, quantity - ANGULAR_MOMENTUM);
}

static tp_totals body_totals(const tp_world *world, tp_body body, const tp_body_state *state) {
  tp_body_def def;
  tp_mass mass;
  if (tp_get_body(world, body, &def) || tp_get_mass(world, body, &mass)) return (tp_totals){0};
  vec3s gravity = def.has_gravity ? def.gravity : tp_get_settings(world).gravity;
  versors rotation = state->pose.rotation;
  vec3s spin = tp_quat_unrotate(rotation, state->angular_velocity);
  vec3s angular = glms_mat3_mulv(mass.inertia, spin);
  vec3s linear = glms_vec3_scale(state->velocity, mass.mass);
  return (tp_totals){.kinetic = 0.5 * glms_vec3_dot(linear, state->velocity) +
                                0.5 * glms_vec3_dot(angular, spin),
                     .potential = -(double)mass.mass * glms_vec3_dot(gravity, state->center) +
                                  tp_force_potential(world, body),
                     .momentum = linear,
                     .angular_momentum = tp_quat_rotate(rotation, angular)};
}

static double contact_force(const tp_world *world, tp_body body) {
  int count = tp_get_contacts(world, body, NULL, 0);
  tp_contact *contacts = allocate(count, sizeof *contacts);
  tp_get_contacts(world, body, contacts, count);
  double sum = 0;
  for (int i = 0; i < count; i++)
    for (int k = 0; k < contacts[i].manifold.point_count; k++) sum += contacts[i].normal_force[k];
  free(contacts);
  return sum;
}

static double of_sensor(const tp_world *world, tp_body body, int quantity) {
  tp_sensor_reading reading;
  if (tp_read_sensor(world, body, &reading) != TP_OK) return NAN;
  const double values[] = {reading.inside, reading.entries, reading.entered, reading.blocked,
                           reading.interval};
  return values[quantity - INSIDE];
}

static double of_body(const tp_world *world, tp_body body, int quantity) {
  if (quantity >= INSIDE && quantity <= INTERVAL) return of_sensor(world, body, quantity);
  tp_body_state state;
  if (tp_get_state(world, body, &state) != TP_OK) return NAN;
  versors q = state.pose.rotation;
  if (quantity < QUATERNION) return state.pose.position.raw[quantity - POSITION];
  if (quantity < VELOCITY) return q.raw[quantity - QUATERNION];
  if (quantity < ANGULAR_VELOCITY) return state.velocity.raw[quantity - VELOCITY];
  if (quantity < SPEED) return state.angular_velocity.raw[quantity - ANGULAR_VELOCITY];
  if (quantity == SPEED) return glms_vec3_norm(state.velocity);
  if (quantity == SPIN) return glms_vec3_norm(state.angular_velocity);
  if (quantity == DISTANCE) return glms_vec3_norm(state.pose.position);
  if (quantity == TILT) return 2 * tp_atan2(tp_hypot(q.x, q.z), tp_hypot(q.y, q.w)) / DEGREE;
  if (quantity == ASLEEP) return state.asleep;
  if (quantity == CONTACT_FORCE) return contact_force(world, body);
  return total(body_totals(world, body, &state), quantity);
}

bool body_has_quantity(BodyPart part, int quantity) {
  if (quantity >= QUANTITIES) return true; // time and acceleration
  if (part == RIGID_BODY) return quantity < STRAIN;
  if (quantity < QUATERNION || (quantity >= VELOCITY && quantity < ANGULAR_VELOCITY) ||
      quantity == SPEED || quantity == DISTANCE || quantity == STRAIN)
    return true;
  return part == SOFT_BODY &&
         (quantity == ASLEEP || quantity > STRAIN || (quantity >= KINETIC && quantity < ANGLE));
}

static double of_point(vec3s position, vec3s velocity, int quantity) {
  if (quantity < QUATERNION) return position.raw[quantity - POSITION];
  if (quantity < SPEED) return velocity.raw[quantity - VELOCITY];
  return glms_vec3_norm(quantity == SPEED ? velocity : position);
}

static double pin_force(const tp_world *world, tp_soft soft) {
  int count = tp_get_soft_pins(world, soft, NULL, 0);
  tp_soft_pin *pins = allocate(count, sizeof *pins);
  tp_get_soft_pins(world, soft, pins, count);
  vec3s sum = {{0, 0, 0}};
  for (int i = 0; i < count; i++) sum = glms_vec3_add(sum, pins[i].force);
  free(pins);
  return glms_vec3_norm(sum);
}

static double of_soft_state(const tp_world *world, tp_soft soft, const tp_soft_state *state,
                            int quantity) {
  if (!body_has_quantity(SOFT_BODY, quantity)) return NAN;
  if (quantity == ASLEEP) return state->asleep;
  if (quantity < KINETIC) return of_point(state->center, state->velocity, quantity);
  if (quantity < STRAIN)
    return total((tp_totals){state->kinetic, state->potential,
                             glms_vec3_scale(state->velocity, state->mass),
                             state->angular_momentum},
                 quantity);
  if (quantity == PIN_FORCE) return pin_force(world, soft);
  const double values[] = {state->max_strain,     state->elastic,        state->torn,
                           state->bounds.lower.y, state->bounds.upper.y, state->volume,
                           state->pressure};
  return values[quantity - STRAIN];
}

static double of_node(const tp_world *world, tp_soft soft, int node, int quantity) {
  tp_soft_nodes nodes = tp_get_soft_nodes(world, soft);
  if (node >= nodes.count || !body_has_quantity(SOFT_NODE, quantity)) return NAN;
  if (quantity != STRAIN) return of_point(nodes.positions[node], nodes.velocities[node], quantity);
  float *strains = allocate(nodes.count, sizeof *strains);
  tp_get_soft_strains(world, soft, strains, nodes.count);
  double strain = strains[node];
  free(strains);
  return strain;
}

static double of_soft(const tp_world *world, Subject subject, int quantity) {
  if (subject.has_node) return of_node(world, subject.soft, subject.node, quantity);
  tp_soft_state state;
  if (tp_get_soft_state(world, subject.soft, &state) != TP_OK) return NAN;
  return of_soft_state(world, subject.soft, &state, quantity);
}

void measure_soft_body(const tp_world *world, tp_soft soft, float *values, int count) {
  tp_soft_state state;
  if (tp_get_soft_state(world, soft, &state) != TP_OK) return;
  for (int i = 0; i < count && i < QUANTITIES; i++)
    if (quantities[i].of & OF_BODY) values[i] = (float)of_soft_state(world, soft, &state, i);
}

static double of_joint(const tp_world *world, tp_joint joint, int quantity) {
  tp_joint_state state;
  if (tp_get_joint_state(world, joint, &state) != TP_OK) return NAN;
  if (quantity == ANGLE) return state.position / DEGREE;
  if (quantity == LENGTH) return state.position;
  return glms_vec3_norm(quantity == FORCE ? state.force : state.torque);
}

static double of_world(const tp_world *world, int quantity) {
  if (quantity < BODIES) return total(tp_get_totals(world), quantity);
  tp_stats stats = tp_get_stats(world);
  const double values[] = {stats.bodies,         stats.awake,   stats.pairs,
                           stats.contacts,       stats.islands, (double)stats.bounds_tests,
                           stats.deepest_overlap};
  return values[quantity - BODIES];
}

double measure_quantity(const tp_world *world, Subject subject, int quantity) {
  unsigned of = subject.body.generation || subject.soft.generation ? OF_BODY
                : subject.joint.generation                         ? OF_JOINT
                                                                   : OF_WORLD;
  if (quantity < 0 || quantity >= QUANTITIES || !(quantities[quantity].of & of)) return NAN;
  if (subject.soft.generation) return of_soft(world, subject, quantity);
  if (of == OF_BODY && !body_has_quantity(RIGID_BODY, quantity)) return NAN;
  if (of == OF_BODY) return of_body(world, subject.body, quantity);
  return of == OF_JOINT ? of_joint(world, subject.joint, quantity) : of_world(world, quantity);
}

void measure_world(const tp_world *world, float *values, int count) {
  tp_totals totals = tp_get_totals(world);
  for (int i = 0; i < count; i++)
    values[i] = (float)(i >= KINETIC && i < ANGLE ? total(totals, i)
                                                  : measure_quantity(world, (Subject){0}, i));
}
