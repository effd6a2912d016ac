// Bodies that ride on something that turns about the y axis.
#include "accuracy/everyday.h"

#define THROWN 1.0f // sizes: a rider that has slipped this far has lost its hold

// A carrier turns at a steady rate. It is kinematic, or else a motor drives it.
static tp_body add_carrier(tp_world *world, tp_body_def def, float rate, bool kinematic) {
  def.angular_velocity.y = rate;
  if (kinematic) def.type = TP_KINEMATIC;
  tp_body carrier = put(world, def);
  tp_mass mass;
  OK(tp_get_mass(world, carrier, &mass));
  // The motor could bring the carrier up to speed within a radian.
  float torque = mass.inertia.m11 * rate * rate;
  if (!kinematic) add_motor(world, carrier, def.position, Y_AXIS, rate, torque);
  return carrier;
}

static tp_body_def turntable(float size) {
  return solid(tp_cylinder(7.5f * size, 0.75f * size), vec(0, -0.375f * size, 0));
}

// Starts a rider at rest on a carrier. Returns the most that it slips, seen from the carrier.
static float greatest_slip(tp_body_def carrier_def, bool kinematic, tp_body_def rider_def,
                           float rate, float seconds, float enough) {
  tp_world *world = open_world(DOWN, true);
  tp_body carrier = add_carrier(world, carrier_def, rate, kinematic);
  rider_def.angular_velocity.y = rate;
  rider_def.velocity = cross(rider_def.angular_velocity, rider_def.position);
  tp_body rider = put(world, rider_def);
  vec3s seat = sub(rider_def.position, carrier_def.position);
  float slip = 0;
  for (int step = 0; step < steps_in(seconds) && slip <= enough; step++) {
    run_steps(world, 1);
    vec3s place = to_local(state_of(world, carrier).pose, position_of(world, rider));
    slip = fmaxf(slip, length(sub(place, seat)));
  }
  tp_destroy_world(world);
  return slip;
}

static void a_cube_rides_a_record(void) {
  const float edge = 0.02f;
  tp_body_def rider = solid_box(vec(edge, edge, edge), vec(0.1f, edge / 2, 0));
  record("Cube on a record at 33 rpm, on a fifth of its friction (m slipped)", "0",
         absolute(0, greatest_slip(turntable(edge), false, rider, 3.49f, 3, edge)), 0.003);
}

// Returns the sizes slipped by a rider that needs `share` of the friction that it has.
typedef float Ride(float size, float friction, float share, bool kinematic);

static float turntable_ride(float size, float friction, float share, bool kinematic) {
  float radius = 5 * size, rate = sqrtf(share * friction * G / radius);
  tp_body_def rider = solid_box(vec(size, size / 2, size), vec(radius, size / 4, 0));
  return greatest_slip(with_friction(turntable(size), friction), kinematic,
                       with_friction(rider, friction), rate, 60 * time_unit(size), THROWN * size) /
         size;
}

// The rotor has two facing walls and no floor. A wall presses the rider into its circle, and the
// friction of that wall carries the rider's weight.
static float rotor_ride(float size, float friction, float share, bool kinematic) {
  float radius = 5 * size, rate = sqrtf(G / (share * friction * radius)), thickness = size / 4;
  float wall_x = radius + thickness / 2 + size / 2;
  tp_shape wall = tp_box(size, 6 * size, 4 * size), rotor;
  tp_part walls[] = {{wall, {vec(wall_x, 0, 0), NO_ROTATION}},
                     {wall, {vec(-wall_x, 0, 0), NO_ROTATION}}};
  OK(tp_compound(walls, COUNT(walls), &rotor));
  tp_body_def rider = solid_box(vec(thickness, size, size), vec(radius, 0, 0));
  return greatest_slip(with_friction(solid(rotor, ZERO), friction), kinematic,
                       with_friction(rider, friction), rate, 40 * time_unit(size), THROWN * size) /
         size;
}

// Each size is tried on both kinds of carrier.
static void try_rides(Ride *ride, Random random, Trials *stays, Trials *slips) {
  for (int n = 0; n < 4; n++) {
    float size = trial_size(n, &random), friction = uniform(&random, 0.3f, 0.9f);
    for (int kinematic = 0; kinematic < 2; kinematic++) {
      trial(stays, absolute(0, ride(size, friction, 0.95f, kinematic)),
            "95%%, size %g, friction %g, kinematic %d", size, friction, kinematic);
      trial(slips, at_least(THROWN, ride(size, friction, 1.05f, kinematic)),
            "105%%, size %g, friction %g, kinematic %d", size, friction, kinematic);
    }
  }
}

static void a_turntable_holds_a_rider_up_to_its_friction(void) {
  Trials stays = {.limit = 0.15}, slips = {.limit = 0};
  try_rides(turntable_ride, (Random){1}, &stays, &slips);
  record_trials("Turntable rider, 5 mm to 10 m: stays at 95% (sizes)", "ω² r = μ g", stays);
  record_trials("Turntable rider, 5 mm to 10 m: slips at 105% (sizes)", "ω² r = μ g", slips);
}

static void a_rotor_holds_a_rider_on_its_wall(void) {
  Trials stays = {.limit = 0.15}, slips = {.limit = 0};
  try_rides(rotor_ride, (Random){2}, &stays, &slips);
  record_trials("Rotor rider, 5 mm to 10 m: stays at 95% (sizes)", "g = μ ω² r", stays);
  record_trials("Rotor rider, 5 mm to 10 m: slips at 105% (sizes)", "g = μ ω² r", slips);
}

// A solid ball that rolls on a turntable has the acceleration (2 / 7) Omega x v, so it goes round a
// circle at 2 / 7 of the table's rate. This one starts on a circle about the table's own axis.
static void a_ball_circles_on_a_turntable(void) {
  Trials rates = {.limit = 0.02}, radii = {.limit = 0.05};
  Random random = {3};
  for (int n = 0; n < 6; n++) {
    float size = trial_size(n, &random), rate = uniform(&random, 0.4f, 0.8f) / time_unit(size);
    float orbit = 3 * size, expected = 2 * rate / 7;
    tp_world *world = open_world(DOWN, true);
    add_carrier(world, turntable(size), rate, n % 3 == 2);
    tp_body_def def = solid(tp_sphere(size / 2), vec(orbit, size / 2, 0));
    def.velocity.z = -expected * orbit;
    def.angular_velocity.x = (rate - expected) * orbit / (size / 2);
    tp_body ball = put(world, def);

    int steps = steps_in(2 * GLM_PIf / expected);
    double turned = 0;
    for (int step = 0; step < steps; step++) {
      vec3s from = position_of(world, ball);
      run_steps(world, 1);
      vec3s to = position_of(world, ball);
      turned += atan2f(cross(from, to).y, from.x * to.x + from.z * to.z);
    }
    vec3s end = position_of(world, ball);
    trial(&rates, relative(expected, turned * RATE / steps), "rate, size %g", size);
    trial(&radii, relative(orbit, hypotf(end.x, end.z)), "radius, size %g", size);
    tp_destroy_world(world);
  }
  record_trials("Ball of 5 mm to 10 m on a turntable: its orbit (rad/s)", "2 Ω / 7", rates);
  record_trials("Ball of 5 mm to 10 m on a turntable: radius after one orbit (m)", "r", radii);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(a_cube_rides_a_record),
      EXPERIMENT(a_turntable_holds_a_rider_up_to_its_friction),
      EXPERIMENT(a_rotor_holds_a_rider_on_its_wall),
      EXPERIMENT(a_ball_circles_on_a_turntable),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
