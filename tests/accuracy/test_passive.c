// A fixed floor can only take energy from a body. Heights are measured from the floor.
#include "accuracy/everyday.h"

#include <stdio.h>

enum { FLOOR_SIZES = 48 }; // the floor reaches this many sizes from the origin

// The most energy that a body has on a floor, as a multiple of its first.
static Reading greatest_energy(tp_body_def floor, tp_body_def def, float size, float seconds) {
  tp_world *world = open_world(DOWN, true);
  put(world, floor);
  tp_body body = put(world, def);
  double first = motion_of(world).energy, greatest = first;
  for (int step = 0; step < steps_in(seconds); step++) {
    run_steps(world, 1);
    greatest = fmax(greatest, motion_of(world).energy);
    vec3s center = state_of(world, body).center;
    bool at_edge = hypotf(center.x, center.z) > (FLOOR_SIZES - 2) * size;
    if (is_asleep(world) || (at_edge && floor.shape.type != TP_PLANE)) break;
    if (center.y < 0) greatest = INFINITY; // falling through the floor is no way to pass
  }
  tp_destroy_world(world);
  return at_most(1, greatest / first);
}

static void a_spun_coin_gains_no_energy(void) {
  const float radius = 0.0116f, thickness = 0.0023f;
  const struct {
    float spin, degrees;
  } spins[] = {{30, 10}, {45, 20}, {60, 2}, {60, 10}, {100, 2}, {150, 10}};
  Trials trials = {.limit = 0.05};
  for (int n = 0; n < COUNT(spins); n++) {
    float lean = glm_rad(spins[n].degrees);
    tp_body_def coin = solid(tp_cylinder(radius, thickness),
                             vec(0, radius * cosf(lean) + thickness / 2 * sinf(lean), 0));
    coin.rotation = turn_about(X_AXIS, GLM_PI_2f + lean);
    coin.angular_velocity.y = spins[n].spin;
    trial(&trials, greatest_energy(fixed(tp_plane(), ZERO), coin, 2 * radius, 10),
          "spin %g, lean %g degrees", spins[n].spin, spins[n].degrees);
  }
  record_trials("Coin spun on its edge at 30 to 150 rad/s (energy / first)", "≤ 1", trials);
}

typedef enum Thing { COIN, ROD, FLAKE, TOP, EGG, THINGS } Thing;

// Each is `size` long or across, and stands on its edge or its end when it is not rotated.
static tp_body_def upright(Thing thing, float size, Random *random) {
  float thin = buildable(size * log_uniform(random, 0.02f, 0.1f));
  tp_body_def def = solid(tp_box(size, 0.7f * size, thin), ZERO);
  if (thing == COIN) {
    def.shape = tp_cylinder(size / 2, thin);
    def.rotation = turn_about(X_AXIS, GLM_PI_2f);
  }
  if (thing == ROD) def.shape = tp_capsule(thin, size - 2 * thin);
  if (thing == TOP) def.shape = top_shape(size);
  if (thing == EGG) def.shape = pebble_shape(scale(vec(0.35f, 0.5f, 0.35f), size), 100, random);
  return def;
}

// A thing is either spun nearly upright on the floor, or tossed from a little above it.
static tp_body_def set_going(Thing thing, float size, bool tossed, Random *random) {
  tp_body_def def = upright(thing, size, random);
  def.friction = uniform(random, 0.1f, 1);
  vec3s lean = any_point(random, 0.2f);
  def.rotation = tossed ? any_rotation(random) : compose(rotation_by(lean), def.rotation);
  float spin = log_uniform(random, 1, 10) / time_unit(size);
  def.angular_velocity = scale(tossed ? any_direction(random) : Y_AXIS, spin);
  def.position = any_point(random, size);
  def.position.y = -tp_shape_bounds(&def.shape, (tp_pose){ZERO, def.rotation}).lower.y;
  if (tossed) {
    def.position.y += uniform(random, 0, size);
    def.velocity = any_point(random, size / time_unit(size));
    def.restitution = fmaxf(0, uniform(random, -0.5f, 0.8f));
  }
  return def;
}

static tp_body_def floor_of(tp_shape_type type, float size) {
  float reach = FLOOR_SIZES * size;
  if (type == TP_BOX) return fixed(tp_box(2 * reach, size, 2 * reach), vec(0, -size / 2, 0));
  return fixed(type == TP_MESH ? flat_mesh(-reach, 2 * size, FLOOR_SIZES) : tp_plane(), ZERO);
}

static void nothing_that_is_spun_or_tossed_gains_energy(void) {
  const char *const names[THINGS] = {"Coins", "Rods", "Flakes", "Tops", "Eggs"};
  const tp_shape_type floors[] = {TP_PLANE, TP_BOX, TP_MESH};
  Random random = {1};
  for (Thing thing = 0; thing < THINGS; thing++) {
    Trials trials = {.limit = 0.01};
    for (int f = 0; f < COUNT(floors); f++)
      for (int n = 0; n < 8; n++) {
        float size = trial_size(n / 2, &random);
        bool tossed = n % 2;
        tp_body_def def = set_going(thing, size, tossed, &random);
        trial(&trials, greatest_energy(floor_of(floors[f], size), def, size, 30 * time_unit(size)),
              "size %g, %s on a %s", size, tossed ? "tossed" : "spun", shape_name(floors[f]));
      }
    char title[120];
    snprintf(title, sizeof title, "%s of 5 mm to 10 m on a plane, box or mesh (energy / first)",
             names[thing]);
    record_trials(title, "≤ 1", trials);
  }
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(a_spun_coin_gains_no_energy),
      EXPERIMENT(nothing_that_is_spun_or_tossed_gains_energy),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
