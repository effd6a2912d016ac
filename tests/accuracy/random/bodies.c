// Random floors and bodies.
#include "accuracy/random/script.h"
#include "physics/topple_bodies.h"
#include "physics/topple_character.h"
#include "physics/topple_sensors.h"

#include <stdio.h>

void log_action(const RunningScript *running, const char *format, ...) {
  if (!running->verbose) return;
  printf("step %3d: ", (int)tp_get_stats(running->world).steps);
  va_list values;
  va_start(values, format);
  vprintf(format, values);
  va_end(values);
  putchar('\n');
  fflush(stdout);
}

#define XYZ(v) (v).x, (v).y, (v).z

void log_body(const RunningScript *running, const char *verb, int number, const tp_body_def *def) {
  const char *const types[] = {"dynamic", "static", "kinematic"};
  tp_aabb box = tp_shape_bounds(&def->shape, IDENTITY_POSE);
  log_action(running,
             "%s body %d: %s %s, %g x %g x %g, mass %g, friction %g, rolling %g, restitution %g, "
             "lock %u\n"
             "    position [%g, %g, %g], quaternion [%g, %g, %g, %g],\n"
             "    velocity [%g, %g, %g], angular_velocity [%g, %g, %g]",
             verb, number, types[def->type], shape_name(def->shape.type),
             XYZ(sub(box.upper, box.lower)), def->mass, def->friction, def->rolling_friction,
             def->restitution, def->lock, XYZ(def->position), XYZ(def->rotation), def->rotation.w,
             XYZ(def->velocity), XYZ(def->angular_velocity));
}

// Each floor's top is y = 0, and reaches further than a body that is not wild can travel.
void add_floor(RunningScript *running, Random *random) {
  int kind = below(random, 3);
  tp_body_def floor = kind == 0   ? fixed(tp_plane(), ZERO)
                      : kind == 1 ? fixed(tp_box(800, 0.2f, 800), vec(0, -0.1f, 0))
                                  : fixed(flat_mesh(-400, 100, 8), ZERO);
  log_action(running, "lay a floor: %s", shape_name(floor.shape.type));
  put(running->world, floor);
}

static tp_shape any_convex(Random *random, float size) {
  vec3s extent = glms_vec3_adds(any_point(random, 0.4f * size), 0.6f * size), points[20];
  switch (below(random, 5)) {
  case 0:
    return tp_sphere(extent.x / 2);
  case 1:
    return tp_capsule(extent.x / 3, extent.y);
  case 2:
    return tp_box(extent.x, extent.y, extent.z);
  case 3:
    return tp_cylinder(extent.x / 2, extent.y);
  default: {
    int count = 6 + below(random, COUNT(points) - 5);
    for (int i = 0; i < count; i++)
      points[i] = glms_vec3_mul(any_direction(random), scale(extent, 0.6f));
    tp_shape hull;
    return tp_hull(points, count, &hull) == TP_OK ? hull : tp_sphere(size / 2);
  }
  }
}

// A coin, a rod, a flake, a top, an egg or a marble.
static tp_shape any_thin_or_round(Random *random, float size) {
  float thin = buildable(size * log_uniform(random, 0.02f, 0.2f));
  switch (below(random, 6)) {
  case 0:
    return tp_cylinder(size / 2, thin);
  case 1:
    return tp_capsule(thin, size - 2 * thin);
  case 2:
    return tp_box(size, thin, uniform(random, 0.4f, 1) * size);
  case 3:
    return top_shape(size);
  case 4:
    return pebble_shape(scale(vec(0.35f, 0.5f, 0.35f), size), 60, random);
  default:
    return tp_sphere(size / 2);
  }
}

tp_shape any_shape(const RunningScript *running, Random *random) {
  if (running->small) return any_thin_or_round(random, running->size);
  bool extreme = running->difficulty == WILD && one_in(random, 3);
  float size = extreme ? log_uniform(random, 0.04f, 30) : log_uniform(random, 0.3f, 1.8f);
  if (!one_in(random, 6)) return any_convex(random, size);
  tp_part parts[4];
  int count = 1 + below(random, COUNT(parts));
  for (int i = 0; i < count; i++) {
    parts[i].shape = any_convex(random, 0.7f * size);
    parts[i].pose.position = any_point(random, 0.3f * size);
    parts[i].pose.rotation = any_rotation(random);
  }
  tp_shape compound;
  OK(tp_compound(parts, count, &compound));
  for (int i = 0; i < count; i++) tp_release_shape(&parts[i].shape);
  return compound;
}

static void give_wild_attributes(Random *random, tp_body_def *def) {
  if (one_in(random, 3)) def->mass = log_uniform(random, 1e-4f, 1e6f);
  if (one_in(random, 6)) def->type = TP_KINEMATIC;
  if (one_in(random, 5)) def->lock = below(random, 64);
  if (one_in(random, 6)) def->friction = log_uniform(random, 1, 100);
  if (one_in(random, 8)) def->mask = below(random, 4);
  def->group = 1 + below(random, 3);
  def->has_gravity = one_in(random, 6);
  def->gravity = any_point(random, 30);
  def->has_center_of_mass = one_in(random, 6);
  def->center_of_mass = any_point(random, 0.5f);
}

void give_any_attributes(const RunningScript *running, Random *random, tp_body_def *def) {
  def->type = one_in(random, 12) ? TP_STATIC : TP_DYNAMIC;
  def->mass = running->small ? 500 * powf(running->size, 3) : log_uniform(random, 0.5f, 50);
  def->friction = fmaxf(0, uniform(random, -0.2f, 1.2f));
  def->static_friction = one_in(random, 5) ? 1.3f * def->friction : TP_AUTO;
  def->rolling_friction = fmaxf(0, uniform(random, -0.4f, 0.1f));
  def->restitution = glm_clamp_zo(uniform(random, -1.2f, 1.2f));
  def->damping = fmaxf(0, uniform(random, -8, 2));
  def->angular_damping = fmaxf(0, uniform(random, -8, 2));
  def->can_sleep = !one_in(random, 8);
  if (running->difficulty == WILD) give_wild_attributes(random, def);
}

static float radius_of(const tp_shape *shape) {
  tp_aabb box = tp_shape_bounds(shape, IDENTITY_POSE);
  return length(glms_vec3_maxv(negate(box.lower), box.upper));
}

// Close together, so that bodies meet. Only a wild one may start in the floor.
vec3s any_place(const RunningScript *running, Random *random, const tp_shape *shape) {
  if (running->small) {
    vec3s place = any_point(random, running->size);
    place.y = fabsf(place.y) + radius_of(shape);
    return place;
  }
  vec3s place = any_point(random, 1.5f);
  place.y = 1.5f * place.y + 2.25f + (running->difficulty == WILD ? -0.5f : radius_of(shape));
  return place;
}

// A calm body overlaps nothing, and a rough one nothing that could pin it to the floor.
bool has_room(const RunningScript *running, const tp_body_def *def, tp_body ignore) {
  if (running->difficulty == WILD) return true;
  tp_filter filter = tp_default_filter();
  filter.ignore = ignore;
  tp_body found[SCRIPT_BODIES + 1];
  int count = tp_overlap_shape(running->world, &def->shape, (tp_pose){def->position, def->rotation},
                               &filter, found, COUNT(found));
  for (int i = 0; i < count; i++)
    if (running->difficulty == CALM || def->type == TP_STATIC ||
        def_of(running->world, found[i]).type == TP_STATIC)
      return false;
  return true;
}

// Only sticking adds no energy, and only a wild body may be a sensor that falls through the floor.
// None is sticky there, because welds to kinematic bodies contradict each other and are very slow.
static void give_any_role(RunningScript *running, Random *random, int number) {
  tp_world *world = running->world;
  tp_body body = running->bodies[number];
  int role = below(random, 12);
  if (role == 0 && running->difficulty != WILD) {
    log_action(running, "make body %d sticky", number);
    OK(tp_set_sticky(world, body, true));
  } else if (role <= 2 && running->difficulty == WILD) {
    log_action(running, "make body %d a sensor", number);
    OK(tp_set_sensor(world, body, true));
  } else if (role == 3 && running->difficulty != CALM) {
    vec3s velocity = any_point(random, 3);
    log_action(running, "give body %d the surface velocity [%g, %g, %g]", number, XYZ(velocity));
    OK(tp_set_surface_velocity(world, body, velocity));
  } else if (role == 4 && running->difficulty != CALM) {
    tp_character_def def = tp_default_character();
    vec3s walk = any_point(random, 1);
    log_action(running, "make body %d a character that walks [%g, %g, %g]", number, XYZ(walk));
    OK(tp_set_character(world, body, &def));
    OK(tp_steer_character(world, body, walk, one_in(random, 2)));
  }
}

void add_any_body(RunningScript *running, Random *random, int number) {
  tp_body_def def = body_of(any_shape(running, random), ZERO);
  if (running->has_roles && def.shape.type == TP_CYLINDER && one_in(random, 2))
    def.shape =
        tp_cone(def.shape.radius, def.shape.length, below(random, 2) * def.shape.radius / 2);
  give_any_attributes(running, random, &def);
  def.position = any_place(running, random, &def.shape);
  if (!one_in(random, 4)) def.rotation = any_rotation(random);
  float speed = log_uniform(random, 0.1f, running->difficulty == WILD ? 300 : 40);
  float spin = log_uniform(random, 0.1f, running->difficulty == WILD ? 100 : 20);
  if (running->small) {
    speed = log_uniform(random, 0.1f, 2) * running->size / time_unit(running->size);
    spin = log_uniform(random, 0.5f, 10) / time_unit(running->size);
  }
  if (def.type != TP_STATIC && (running->small || one_in(random, 2))) {
    def.velocity = scale(any_direction(random), speed);
    def.angular_velocity = scale(any_direction(random), spin);
  }
  if (has_room(running, &def, (tp_body){0})) {
    log_body(running, "add", number, &def);
    running->bodies[number] = put(running->world, def);
    if (running->has_roles) give_any_role(running, random, number);
  } else {
    tp_release_shape(&def.shape);
  }
}
