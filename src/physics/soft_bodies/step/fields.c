// The forces on a soft body's nodes from outside it: weight, damping, and the lasting forces that
// name no body.
//
// With u a node's velocity through a fluid, and A the area that it stands for along its normal n:
//
//   cable    -1/2 rho Cd (diameter x length) |v| v         v: the part of u across the cable
//   cloth    -1/2 rho Cd A |u| (u . n) n                   which gives lift as well as drag
//   closed   -1/2 rho Cd A |u . n| u / 2                   as for a rigid body, by its silhouette
//
// These are found 240 times a second. Drag on a light node can stop it in less time than that, so
// each sub-step also resists any change of velocity since, and does so implicitly.
#include "physics/bodies/force_log.h"
#include "physics/forces/laws.h"
#include "physics/soft_bodies/step/island.h"

// The coefficient of drag along a cable or a cloth, as a fraction of that across it.
#define SKIN_FRICTION 0.04f

static float drag_coefficient(const tp_soft_def *def) {
  if (def->drag != TP_AUTO) return def->drag;
  if (def->type == TP_CABLE || def->type == TP_CLOTH) return 1.2f;   // a long cylinder, or a plate
  return def->type == TP_BALLOON || def->radius > 0 ? 0.47f : 1.05f; // a sphere, or a cube
}

static const Force *first_shared(const ForceSet *forces) {
  return has_forces(forces) ? force_at(forces, forces->first_shared) : NULL;
}

#define FOR_EACH_SHARED(force, forces)                                                             \
  for (const Force *force = first_shared(forces); force; force = force_at(forces, force->next))

bool has_changing_fields(const SoftIsland *island) { return first_shared(island->world->forces); }

bool pushes_change(const SoftSurroundings *world) {
  FOR_EACH_SHARED(force, world->forces)
  if (force->def.type == TP_PUSH &&
      push_changes(&force->def, world->forces->time, world->context->dt))
    return true;
  return false;
}

// ---- Air and water

static float top_of(const Force *fluid) {
  return fluid->def.type == TP_AIR ? INFINITY : fluid->def.level;
}

// A node stands for material of some height, which enters the water gradually.
static float node_height(const SoftBody *soft) {
  if (soft->def.type == TP_CABLE) return glm_max(2 * soft->def.radius, soft->cell / 4);
  return soft->def.type == TP_SOLID ? soft->cell : glm_max(soft->def.thickness, soft->cell / 4);
}

static float fraction_in(const Force *fluid, float y, float height) {
  return glm_clamp((top_of(fluid) - y) / height + 0.5f, 0, 1) -
         glm_clamp((fluid->floor - y) / height + 0.5f, 0, 1);
}

// The pressure that a fluid's weight adds at a point. That of air is counted from `center`.
static float pressure_at(const Force *fluid, vec3s gravity, vec3s center, vec3s point) {
  point.y = glm_clamp(point.y, fluid->floor, top_of(fluid));
  center.y = fluid->def.type == TP_AIR ? glm_max(center.y, fluid->floor) : fluid->def.level;
  return fluid->def.density * dot(gravity, sub(point, center));
}

// Returns the drag on a node over 1/2 rho Cd, and the most that this changes for each m/s.
static vec3s drag_on(const Member *member, int node, vec3s u, float *slope) {
  const SoftBody *soft = member->soft;
  float speed = length(u), area = soft->shares.items[node];
  vec3s normal = member->normals.items[node], across;
  if (soft->def.type == TP_SOLID || holds_gas(soft)) {
    *slope = length(normal) * speed;
    return scale(u, -fabsf(dot(normal, u)) / 2);
  }
  if (soft->def.type == TP_CABLE) {
    const vec3s *points = member->points.items;
    vec3s along = direction_or(
        sub(points[smaller_int(node + 1, node_count(soft) - 1)], points[larger_int(node - 1, 0)]),
        ZERO);
    area *= 2 * soft->def.radius;
    across = add_scaled(u, along, -dot(u, along));
    *slope = 2 * area * (length(across) + SKIN_FRICTION * speed);
    return scale(add_scaled(scale(across, length(across)), sub(u, across), SKIN_FRICTION * speed),
                 -area);
  }
  normal = direction_or(normal, ZERO);
  across = scale(normal, dot(u, normal));
  *slope = area * (speed + length(across));
  return scale(add_scaled(across, sub(u, across), SKIN_FRICTION), -area * speed);
}

// Until apply_fields() ends, the first lane of `loss` is the sum of a node's resistances in kg/s.
static void immerse(const SoftIsland *island, Member *member, const Force *fluid) {
  const SoftBody *soft = member->soft;
  vec3s gravity = island->world->context->settings.gravity,
        center = mean_by_mass(soft, member->points.items);
  float height = node_height(soft), density = fluid->def.density;
  float mean_pressure = pressure_at(fluid, gravity, center, center);
  member->outside_pressure += mean_pressure;
  for (int i = 0; i < node_count(soft); i++) {
    vec3s point = member->points.items[i], velocity = vec3_of(member->nodes.velocity[i]);
    float fraction = fraction_in(fluid, point.y, height), slope;
    float displaced = density * soft->shares.items[i] * section_of(&soft->def); // kg
    vec3s force = scale(gravity, -displaced * fraction);
    if (holds_gas(soft)) {
      force = scale(member->normals.items[i],
                    mean_pressure - pressure_at(fluid, gravity, center, point));
      displaced = density * soft->shares.items[i] * height;
    }
    vec3s u = sub(add(velocity, island->frame_velocity), fluid->def.flow);
    float strength = fraction * density * drag_coefficient(&soft->def) / 2;
    force = add_scaled(force, drag_on(member, i, u, &slope), strength);
    force = add_scaled(force, velocity, strength * slope);
    // At the surface buoyancy is a spring. A held force lags, and this viscosity makes up for that.
    float lag =
        fraction > 0 && fraction < 1 ? displaced * length(gravity) / height * SLOW_INTERVAL / 2 : 0;
    member->external[i] += float4_from_vec3(add_scaled(force, island->frame_velocity, -lag));
    member->nodes.loss[i][0] += strength * slope + lag;
  }
}

// ---- Attraction

// Each node is taken to where it will be in the middle of the time for which the force is held.
static void apply_attractor_to(const SoftIsland *island, Member *member,
                               const tp_force_def *attractor) {
  const SoftBody *soft = member->soft;
  float lead = (float)(member->next_fields - island->substep - 1) * island->h / 2;
  for (int i = 0; i < node_count(soft); i++) {
    vec3s velocity = add(vec3_of(member->nodes.velocity[i]), island->frame_velocity);
    vec3s offset = sub(attractor->position, add_scaled(member->points.items[i], velocity, lead));
    float strength = attractor->gm * field_per_metre(length(offset), soft->cell);
    member->external[i] += float4_from_vec3(scale(offset, strength)) * soft->masses.items[i];
  }
}

void apply_fields(const SoftIsland *island, Member *member) {
  const SoftBody *soft = member->soft;
  const ForceSet *forces = island->world->forces;
  vec3s uniform = add(island->world->context->settings.gravity, member->gravitation);
  uniform = add_scaled(uniform, island->frame_velocity, -soft->def.damping);
  FOR_EACH_SHARED(force, forces) {
    if (force->def.type != TP_PUSH) continue;
    double middle = forces->time + (member->next_fields + island->substep) / 2.0 * island->h;
    uniform =
        add_scaled(uniform, force->def.force, tp_push_factor(&force->def, middle) / soft->mass);
  }
  for (int i = 0; i < node_count(soft); i++) {
    member->external[i] = float4_from_vec3(uniform) * soft->masses.items[i];
    member->nodes.loss[i][0] = soft->def.damping * soft->masses.items[i];
  }

  member->outside_pressure = 0;
  if (has_changing_fields(island)) {
    locate_nodes(island, member);
    find_normals(member);
  }
  FOR_EACH_SHARED(force, forces) {
    if (is_fluid(force)) immerse(island, member, force);
    if (force->def.type == TP_ATTRACTOR) apply_attractor_to(island, member, &force->def);
  }

  for (int i = 0; i < node_count(soft); i++) {
    float gain = island->h / soft->masses.items[i], x = gain * member->nodes.loss[i][0];
    float share = damped_share(x);
    member->nodes.gain[i] = simd_splat(gain * share);
    member->nodes.loss[i] = simd_splat(x * share);
  }
}

// ---- Gravitation, for which a soft body is a point mass at its centre

static float gravitational_constant(const ForceSet *forces) {
  float g = 0;
  FOR_EACH_SHARED(force, forces) g += force->def.type == TP_GRAVITATION ? force->def.g : 0;
  return g;
}

static PointMass point_mass_of(const SoftBody *soft, float ahead) {
  vec3s center = mean_by_mass(soft, soft->positions.items);
  return (PointMass){
      .position = add_scaled(center, mean_by_mass(soft, soft->velocities.items), ahead),
      .mass = soft->mass,
      .radius = glms_vec3_max(sub(soft->bounds.upper, soft->bounds.lower)) / 2 + soft->cell / 2};
}

// The field that a unit mass at b makes at a.
static vec3s unit_field(const PointMass *a, vec3s b, float radius) {
  vec3s offset = sub(b, a->position);
  return scale(offset, field_per_metre(length(offset), glm_max(a->radius, radius)));
}

void apply_soft_gravitation(const SoftSurroundings *world, SoftSet *softs) {
  Member *members = softs->scratch->members.items;
  float g = gravitational_constant(world->forces), ahead = world->context->dt / 2;
  for (int i = 0; i < softs->count; i++) {
    members[i].gravitation = ZERO;
    if (g == 0 || !softs->items[i].generation) continue;
    PointMass *own = &members[i].point_mass;
    *own = point_mass_of(&softs->items[i], ahead);
    for (int k = 0; k < i; k++) {
      if (!softs->items[k].generation) continue;
      const PointMass *other = &members[k].point_mass;
      vec3s field = unit_field(own, other->position, other->radius);
      members[i].gravitation = add_scaled(members[i].gravitation, field, g * other->mass);
      members[k].gravitation = add_scaled(members[k].gravitation, field, -g * own->mass);
    }
    for (int k = 0; k < world->bodies->count; k++) {
      Body *body = &world->bodies->items[k];
      if (!feels_forces(body)) continue;
      vec3s field =
          unit_field(own, add_scaled(body->center, body->velocity, ahead), body->extent.min_extent);
      members[i].gravitation = add_scaled(members[i].gravitation, field, g * body->mass);
      if (!is_awake(body)) continue;
      vec3s pull = scale(field, -g * own->mass * body->mass);
      add_force_to(world, body, pull, ZERO);
      log_impulse(world->context, k, TP_FROM_ATTRACTION, NONE, scale(pull, world->context->dt),
                  ZERO);
    }
  }
}

// ---- Potential energy

// Two soft bodies share their energy equally. A rigid body leaves it all to the soft one.
static double gravitation_energy(const SoftSurroundings *world, const SoftSet *softs,
                                 const SoftBody *soft) {
  PointMass own = point_mass_of(soft, 0);
  double sum = 0;
  for (const SoftBody *other = softs->items; other < softs->items + softs->count; other++) {
    if (!other->generation || other == soft) continue;
    PointMass point = point_mass_of(other, 0);
    sum += (double)point.mass / 2 *
           unit_potential(length(sub(point.position, own.position)),
                          glm_max(own.radius, point.radius));
  }
  for (int i = 0; i < world->bodies->count; i++) {
    const Body *body = &world->bodies->items[i];
    if (feels_forces(body))
      sum += (double)body->mass * unit_potential(length(sub(body->center, own.position)),
                                                 glm_max(own.radius, body->extent.min_extent));
  }
  return sum * own.mass;
}

// The energy of buoyancy is the pressure times the volume that displaces the fluid. A balloon's
// volume is shared among its nodes, which is exact only while all of it is in one fluid.
double soft_field_energy(const SoftSurroundings *world, const SoftSet *softs,
                         const SoftBody *soft) {
  vec3s gravity = world->context->settings.gravity;
  float volume = holds_gas(soft) ? enclosed_volume(soft) : 0;
  double energy = 0;
  FOR_EACH_SHARED(force, world->forces) {
    if (force->def.type == TP_GRAVITATION)
      energy += force->def.g * gravitation_energy(world, softs, soft);
    for (int i = 0; i < node_count(soft); i++) {
      vec3s point = soft->positions.items[i];
      double mass = soft->masses.items[i];
      if (force->def.type == TP_ATTRACTOR)
        energy += force->def.gm * mass *
                  unit_potential(length(sub(force->def.position, point)), soft->cell);
      if (is_fluid(force))
        energy += pressure_at(force, gravity, ZERO, point) *
                  (volume > 0 ? volume * mass / soft->mass
                              : soft->shares.items[i] * section_of(&soft->def));
    }
  }
  return energy;
}
