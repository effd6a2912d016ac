// Soft bodies on joints, conveyors, terrain and other special rigid bodies.
#include "accuracy/soft_lab.h"
#include "physics/topple_bodies.h"
#include "physics/topple_free_body.h"
#include "physics/topple_joints.h"
#include "physics/topple_parts.h"
#include "physics/topple_sensors.h"

#define JELLY_MASS 8.0f // kg
#define TRAY_MASS 2.0f

// A slab whose underside is at this height.
static tp_soft put_jelly(tp_world *world, float y) {
  tp_soft_def def = jelly_at(vec(0, y + 0.051f, 0), 0.3f, 2, 2e5f);
  def.size.y = 0.1f;
  def.mass = JELLY_MASS;
  return put_soft(world, def);
}

// Its top is at y = 0.
static tp_body put_tray(tp_world *world) {
  tp_body_def def = body_of(tp_box(0.6f, 0.1f, 0.6f), vec(0, -0.05f, 0));
  def.mass = TRAY_MASS;
  def.lock = TP_LOCK_RX | TP_LOCK_RY | TP_LOCK_RZ;
  return put(world, def);
}

// The mean over half a second, once the first jolt has passed.
static vec3s acceleration_of(tp_world *world, tp_soft soft) {
  run_for(world, 0.3f);
  vec3s before = soft_state(world, soft).velocity;
  run_for(world, 0.5f);
  return scale(sub(soft_state(world, soft).velocity, before), 2);
}

static void jelly_rides_on_a_pulley_a_gear_and_a_path(void) {
  const float load = JELLY_MASS + TRAY_MASS;
  for (int n = 0; n < 3; n++) {
    tp_world *world = open_world(DOWN, true);
    tp_soft jelly = put_jelly(world, 0);
    tp_body tray = put_tray(world);
    tp_body_def ball = body_of(tp_sphere(0.5f), vec(3, 0, 0));
    ball.mass = 6;
    tp_body other = put(world, ball);
    if (n == 0) {
      tp_joint_spec pulley = tp_default_joint_spec(TP_PULLEY);
      pulley.def = tether(TP_PULLEY, tray, other, ZERO);
      pulley.via[0] = vec(0, 30, 0);
      pulley.via[1] = vec(3, 30, 0);
      join_spec(world, pulley);
      record("Acceleration of jelly on Atwood's machine (m/s²)", "g (M − m) / (M + m)",
             relative(G * (load - 6) / (load + 6), -acceleration_of(world, jelly).y), 0.01);
    } else if (n == 1) {
      tp_joint_spec gear = tp_default_joint_spec(TP_GEAR);
      gear.joint_a = join_spec(world, spec_at(world, TP_SLIDER, tray, WORLD, Y_AXIS));
      gear.joint_b = join_spec(world, spec_at(world, TP_HINGE, other, WORLD, Z_AXIS));
      gear.ratio = 0.2f;
      join_spec(world, gear);
      record("On a rack that turns a flywheel (m/s²)", "g M / (M + I / r²)",
             relative(G * load / (load + 0.6 / 0.04), -acceleration_of(world, jelly).y), 0.01);
    } else {
      tp_joint_spec path = tp_default_joint_spec(TP_PATH);
      path.def.a = tray;
      OK(tp_create_path((vec3s[]){vec(-12, 4.95f, 0), vec(12, -5.05f, 0)}, 2, &path.path));
      join_spec(world, path);
      record("On a tray that slides down a wire (m/s²)", "g sin θ",
             relative(G * 5 / 13, length(acceleration_of(world, jelly))), 0.01);
    }
    tp_destroy_world(world);
  }
}

static void jelly_weighs_on_a_spring_and_on_a_suspension(void) {
  Trials sags = {.limit = 0.01}, forces = {.limit = 0.01};
  for (int n = 0; n < 2; n++) {
    tp_world *world = open_world(DOWN, false);
    put_jelly(world, 0);
    tp_body tray = put_tray(world);
    tp_joint_spec spec = spec_at(world, n ? TP_WHEEL : TP_SLIDER, tray, WORLD, n ? X_AXIS : Y_AXIS);
    spec.spring = (tp_joint_spring){.stiffness = 2000, .damping = 200};
    join_spec(world, spec);
    OK(tp_log_forces(world, &tray, 1));
    run_for(world, 1.5f);
    trial(&sags, relative((JELLY_MASS + TRAY_MASS) * G / 2000, -0.05 - position_of(world, tray).y),
          "trial %d", n);
    tp_free_body diagram;
    assert_true(tp_get_free_body(world, tray, &diagram));
    double pressing = 0;
    for (int i = 0; i < diagram.force_count; i++)
      if (diagram.forces[i].origin == TP_FROM_SOFT_BODY) pressing -= diagram.forces[i].force.y;
    trial(&forces, relative(JELLY_MASS * G, pressing), "trial %d", n);
    tp_destroy_world(world);
  }
  record_trials("Sag of a sprung tray under jelly (m)", "(M + m) g / k", sags);
  record_trials("The jelly's force in the tray's free-body diagram (N)", "m g", forces);
}

static void heavy_jelly_swings_on_a_light_rod(void) {
  Trials gains = {.limit = 0.002}, gaps = {.limit = 0.002};
  for (int n = 0; n < 3; n++) {
    tp_world *world = open_world(DOWN, true);
    tp_body_def bar = body_of(tp_box(1, 0.04f, 0.04f), vec(0.5f, 0, 0));
    bar.mass = 10 * powf(0.1f, (float)n);
    tp_body rod = put(world, bar);
    pin(world, rod, WORLD, ZERO);
    tp_soft_def def = jelly_at(vec(1.15f, -0.15f, 0), 0.3f, 2, 2e5f);
    def.mass = JELLY_MASS;
    pin_at(world, put_soft(world, def), X_AXIS, rod);
    double before = total_energy(world), gain = 0, gap = 0;
    for (int step = 0; step < 2 * RATE; step++) {
      run_steps(world, 1);
      gain = fmax(gain, total_energy(world) - before);
      gap = fmax(gap, length(to_world(state_of(world, rod).pose, vec(-0.5f, 0, 0))));
    }
    trial(&gains, absolute(0, gain / ((JELLY_MASS + bar.mass / 2) * G)), "%g kg", bar.mass);
    trial(&gaps, absolute(0, gap), "%g kg", bar.mass);
    tp_destroy_world(world);
  }
  record_trials("Energy gained by jelly on a rod down to 1/80 of its mass, over its swing's", "0",
                gains);
  record_trials("The gap at the rod's hinge (m)", "0", gaps);
}

// The damper lowers the load gently, so the joint never carries more than its weight.
static void a_load_on_a_cable_breaks_a_joint(void) {
  for (int n = 0; n < 2; n++) {
    tp_world *world = open_world(DOWN, true);
    tp_body tray = put_tray(world);
    tp_body_def load = body_of(tp_sphere(0.05f), vec(0, -1, 0));
    load.mass = 8;
    load.damping = 40;
    tp_soft_def def = cable_between(vec(0, -0.11f, 0), load.position, 5, 0.002f, 1e8f);
    tp_soft cable = put_soft(world, def);
    pin_at(world, cable, def.from, tray);
    pin_at(world, cable, def.to, put(world, load));
    tp_joint_spec weld = spec_at(world, TP_FIXED, tray, WORLD, X_AXIS);
    weld.break_force = (n ? 0.95f : 1.05f) * (load.mass + TRAY_MASS) * G;
    tp_joint joint = join_spec(world, weld);
    run_for(world, 1.5f);
    record(n ? "Does it if it is 5% too weak?"
             : "Does a load on a cable break a joint that is 5% stronger?",
           "(M + m) g", absolute(n, !tp_joint_exists(world, joint)), 0);
    tp_destroy_world(world);
  }
}

static void a_conveyor_carries_jelly_with_or_without_a_tray(void) {
  Trials trials = {.limit = 0.02};
  for (int n = 0; n < 2; n++) {
    tp_world *world = open_world(DOWN, true);
    tp_body belt = put(world, with_friction(fixed(tp_plane(), vec(0, n ? -0.1f : 0, 0)), 0.15f));
    if (n) put_tray(world);
    tp_soft jelly = put_jelly(world, 0);
    run_for(world, 1.5f);
    assert_true(tp_soft_is_asleep(world, jelly));
    OK(tp_set_surface_velocity(world, belt, vec(3, 0, 0)));
    trial(&trials, relative(0.3 * G, acceleration_of(world, jelly).x), "trial %d", n);
    run_for(world, 0.7f);
    assert_near(soft_state(world, jelly).velocity.x, 3, 0.01);
    tp_destroy_world(world);
  }
  record_trials("Acceleration of jelly that slips on a conveyor (m/s²)", "μ g", trials);
}

static void jelly_falls_through_a_sensor(void) {
  tp_world *world = open_world(DOWN, true);
  OK(tp_set_sensor(world, put(world, fixed(tp_box(2, 1, 2), vec(0, -1, 0))), true));
  record("Acceleration of jelly through a sensor (m/s²)", "g",
         relative(G, -acceleration_of(world, put_jelly(world, 0)).y), 1e-4);
  tp_destroy_world(world);
}

static void jelly_slides_down_terrain_with_the_friction_of_its_triangles(void) {
  enum { SIDE = 9, TRIANGLES = 2 * (SIDE - 1) * (SIDE - 1) };
  float heights[SIDE * SIDE] = {0};
  tp_shape plain, icy;
  OK(tp_heightfield(heights, SIDE, SIDE, vec(4, 1, 4), &plain));
  tp_triangles mesh = tp_shape_triangles(&plain);
  tp_material materials[TRIANGLES];
  for (int i = 0; i < TRIANGLES; i++) { // Only a strip along the x axis is icy.
    float z = 0;
    for (int k = 0; k < 3; k++) z += mesh.vertices[mesh.indices[3 * i + k]].z / 3;
    materials[i] = tp_default_material();
    if (fabsf(z) < 0.5f) materials[i].friction = 0.15f;
  }
  OK(tp_shape_with_materials(&plain, materials, TRIANGLES, &icy));
  tp_release_shape(&plain);
  tp_world *world = open_world(tilted_gravity(0.5f, X_AXIS), true);
  put(world, fixed(icy, ZERO));
  record("Acceleration of jelly down an icy strip of terrain (m/s²)", "g (sin θ − μ cos θ)",
         relative(G * (sin(0.5) - 0.3 * cos(0.5)), acceleration_of(world, put_jelly(world, 0)).x),
         0.02);
  tp_destroy_world(world);
}

static void a_cloth_hangs_on_the_point_of_a_cone(void) {
  tp_world *world = open_world(DOWN, true);
  put(world, fixed(tp_cone(0.4f, 1, 0), vec(0.01f, -0.5f, 0.02f)));
  tp_soft_def def = cloth_at(vec(0, 0.05f, 0), 0.9f, 7, 1e6f); // It has no node at its centre.
  def.damping = 3;
  put_soft(world, def);
  run_for(world, 2);
  tp_soft_hit hit;
  assert_true(
      tp_cast_soft_ray(world, (tp_ray){vec(0.01f, 1, 0.02f), negate(Y_AXIS), 2}, 1, 0, &hit));
  record("Depth of a cloth below the point of a cone (m)", "0", absolute(0, fmin(hit.point.y, 0)),
         0.001);
  tp_destroy_world(world);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(jelly_rides_on_a_pulley_a_gear_and_a_path),
      EXPERIMENT(jelly_weighs_on_a_spring_and_on_a_suspension),
      EXPERIMENT(heavy_jelly_swings_on_a_light_rod),
      EXPERIMENT(a_load_on_a_cable_breaks_a_joint),
      EXPERIMENT(a_conveyor_carries_jelly_with_or_without_a_tray),
      EXPERIMENT(jelly_falls_through_a_sensor),
      EXPERIMENT(jelly_slides_down_terrain_with_the_friction_of_its_triangles),
      EXPERIMENT(a_cloth_hangs_on_the_point_of_a_cone),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
