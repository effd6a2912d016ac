// The textbook's experiments again, within the same limits, with sizes, speeds, masses, counts,
// directions and shapes drawn at random from a fixed seed.
#include "accuracy/textbook.h"
#include "support/random.h"

static float any_heading(Random *r) { return uniform(r, 0, 2 * GLM_PIf); }
static float any_mass(Random *r) { return log_uniform(r, 0.001f, 10000); }

// Something low and flat-bottomed, which slides rather than tips.
static tp_shape slab(int n, float width) {
  if (n % 3 == 0) return tp_box(width, width / 2, width);
  if (n % 3 == 1) return tp_cylinder(width / 2, width / 3);
  tp_shape hull = shape_of(TP_HULL, width), low;
  OK(tp_scale_shape(&hull, vec(1, 0.3f, 1), &low));
  tp_release_shape(&hull);
  return low;
}

static void free_fall_under_any_gravity(void) {
  Trials trials = {.limit = FREE_FALL_LIMIT};
  Random random = {1}, *r = &random;
  for (int n = 0; n < 10; n++) {
    float g = uniform(r, 1, 30);
    int seconds = 2 + below(r, 4);
    trial(&trials, free_fall(scale(any_direction(r), g), seconds), "g %g, %d s", g, seconds);
  }
  record_trials("Free fall: g from 1 to 30, any direction (m)", "g t² / 2", trials);
}

static void bounce_from_any_height(void) {
  Trials trials = {.limit = BOUNCE_LIMIT};
  Random random = {2}, *r = &random;
  for (int n = 0; n < 60; n++) {
    float e = uniform(r, 0.4f, 1), height = log_uniform(r, 0.4f, 10);
    float radius = log_uniform(r, 0.02f, 2), mass = any_mass(r);
    trial(&trials, first_rebound(e, height, radius, mass, any_rotation(r)),
          "e %g, height %g, radius %g, mass %g", e, height, radius, mass);
  }
  record_trials("Rebound: e from 0.4, 0.4 to 10 m, radius 2 cm to 2 m (m)", "e² h", trials);
}

static void elastic_ball_of_any_size(void) {
  Trials trials = {.limit = ELASTIC_LIMIT};
  Random random = {3}, *r = &random;
  for (int n = 0; n < 8; n++) {
    float height = log_uniform(r, 0.2f, 8), radius = log_uniform(r, 0.02f, 2);
    trial(&trials, elastic(height, radius, any_rotation(r)), "height %g, radius %g", height,
          radius);
  }
  record_trials("Elastic ball after 30 s: 0.2 to 8 m, radius 2 cm to 2 m (m)", "h", trials);
}

static void cradle_of_any_length_with_one_or_two_raised(void) {
  Trials trials = {.limit = CRADLE_LIMIT};
  Random random = {4}, *r = &random;
  for (int n = 0; n < 40; n++) {
    int count = 3 + below(r, 8), raised = 1 + n % 2;
    float speed = log_uniform(r, 0.5f, 10), radius = log_uniform(r, 0.01f, 1);
    trial(&trials, cradle(count, raised, speed, radius, any_direction(r)),
          "%d of %d, speed %g, radius %g", raised, count, speed, radius);
  }
  record_trials("Cradle: 1 or 2 of 3 to 10 balls, 0.5 to 10 m/s (m/s)", "v", trials);
}

static void balls_collide_at_any_offset(void) {
  Trials velocity = {.limit = 0.01}, momenta = {.limit = 0.01};
  Random random = {5}, *r = &random;
  for (int n = 0; n < 40; n++) {
    float mass = any_mass(r), ratio = log_uniform(r, 0.05f, 20), speed = log_uniform(r, 1, 30);
    float offset = uniform(r, -0.8f, 0.8f), e = uniform(r, 0.2f, 1);
    Collision result = oblique_collision(mass, mass * ratio, speed, offset, e, any_rotation(r));
    trial(&velocity, result.velocity, "ratio %g, speed %g, offset %g, e %g", ratio, speed, offset,
          e);
    trial(&momenta, worse(result.momentum, result.angular_momentum), "momenta of trial %d", n);
  }
  record_trials("Oblique collision: 1 to 30 m/s, masses to 20:1 (m/s)", "j = (1 + e) m v·n",
                velocity);
  record_trials("Oblique collision: momentum and angular momentum", "constant", momenta);
}

static void stick_in_any_direction(void) {
  Trials trials = {.limit = STICK_LIMIT};
  Random random = {6}, *r = &random;
  for (int n = 0; n < 15; n++) {
    float width = log_uniform(r, 0.1f, 3), friction = uniform(r, 0.15f, 1);
    trial(&trials, stick(slab(n, width), friction, any_heading(r)),
          "slab %d, width %g, friction %g", n % 3, width, friction);
  }
  record_trials("Creep: box, cylinder, hull; μ from 0.15 to 1 (m)", "0", trials);
}

static void slide_in_any_direction(void) {
  Trials trials = {.limit = SLIDE_LIMIT};
  Random random = {7}, *r = &random;
  for (int n = 0; n < 24; n++) {
    float width = log_uniform(r, 0.1f, 3), friction = uniform(r, 0.1f, 0.8f);
    float speed = friction * G * uniform(r, 0.75f, 3);
    trial(&trials, slide(slab(n, width), friction, speed, any_heading(r)),
          "slab %d, width %g, friction %g, speed %g", n % 3, width, friction, speed);
  }
  record_trials("Sliding: box, cylinder, hull; μ from 0.1 to 0.8 (m)", "v² / (2 μ g)", trials);
}

static void roll_of_spheres_and_cylinders(void) {
  Trials trials = {.limit = ROLL_LIMIT};
  Random random = {8}, *r = &random;
  for (int n = 0; n < 20; n++) {
    tp_shape_type type = n % 2 ? TP_CYLINDER : TP_SPHERE;
    float speed = uniform(r, 1, 12), radius = log_uniform(r, 0.1f, 2);
    trial(&trials, roll(type, speed, radius, any_heading(r)), "%s, speed %g, radius %g",
          shape_name(type), speed, radius);
  }
  record_trials("Skidding sphere or cylinder: 1 to 12 m/s (m/s)", "v / (1 + I / m r²)", trials);
}

static void tower_of_twenty_stands_for_a_minute(void) {
  record("Top of a straight stack of 20 cubes, moved in 60 s (m)", "0", tower(20, 1, 0, 60),
         TOWER_LIMIT);
}

static void tower_of_any_height_and_edge(void) {
  Trials trials = {.limit = TOWER_LIMIT};
  Random random = {9}, *r = &random;
  for (int n = 0; n < 6; n++) {
    bool small = n % 3 == 0;
    int count = small ? 8 + below(r, 8) : 15 + below(r, 16);
    float edge = small ? log_uniform(r, 0.1f, 0.5f) : log_uniform(r, 0.5f, 4);
    trial(&trials, tower(count, edge, 0.02f, 15), "%d cubes of %g m", count, edge);
  }
  record_trials("Towers: up to 15 cubes from 0.1 m, or 30 from 0.5 m (edges)", "0", trials);
}

static void heavy_load_of_any_shape_and_size(void) {
  const tp_shape_type types[] = {TP_BOX, TP_CYLINDER, TP_HULL};
  Trials trials = {.limit = HEAVY_LIMIT};
  Random random = {10}, *r = &random;
  for (int n = 0; n < 12; n++) {
    float ratio = uniform(r, 10, 150), edge = log_uniform(r, 0.5f, 4);
    trial(&trials, heavy(types[n % 3], ratio, edge, any_mass(r)), "%s, ratio %g, edge %g",
          shape_name(types[n % 3]), ratio, edge);
  }
  record_trials("Heavy on light: up to 150:1, 0.5 to 4 m (edges)", "0", trials);
}

static void spin_of_any_box(void) {
  Trials trials = {.limit = SPIN_LIMIT};
  Random random = {11}, *r = &random;
  for (int n = 0; n < 10; n++) {
    float middle = log_uniform(r, 0.05f, 3), rate = uniform(r, 3, 25);
    float longest = middle * uniform(r, 1.5f, 4), shortest = middle * uniform(r, 0.1f, 0.6f);
    trial(&trials, spin(vec(longest, middle, shortest), rate, any_rotation(r)),
          "%g x %g x %g at %g rad/s", longest, middle, shortest, rate);
  }
  record_trials("Tumbling boxes: 3 to 25 rad/s, energy or angular momentum", "constant", trials);
}

static void bullet_of_any_shape_at_any_wall(void) {
  const char *const walls[] = {"static", "kinematic", "dynamic", "mesh"};
  Trials trials = {.limit = 0};
  Random random = {12}, *r = &random;
  for (int n = 0; n < 96; n++) {
    tp_shape_type type = movable_shapes[n % 6];
    int kind = n / 6 % 4;
    float size = log_uniform(r, 0.02f, 0.5f), speed = log_uniform(r, 20, 500);
    float thickness = uniform(r, 0.01f, 0.1f);
    tp_body_def wall = body_of(tp_box(thickness, 100, 100), ZERO);
    wall.type = kind == 1 ? TP_KINEMATIC : kind == 2 ? TP_DYNAMIC : TP_STATIC;
    wall.mass = 100;
    if (kind == 3) {
      wall.shape = flat_mesh(-50, 10, 10);
      wall.rotation = rotation_by(vec(0, 0, GLM_PI_2f));
    }
    trial(&trials, absolute(0, bullet(shape_of(type, size), speed, wall, any_rotation(r))),
          "%s of %g m at %g m/s, %s wall of %g m", shape_name(type), size, speed, walls[kind],
          thickness);
  }
  record_trials("Shots through a wall: every shape, 20 to 500 m/s", "0", trials);
}

static void pendulum_of_any_length_and_swing(void) {
  Trials trials = {.limit = PENDULUM_LIMIT};
  Random random = {13}, *r = &random;
  for (int n = 0; n < 10; n++) {
    float length = log_uniform(r, 0.5f, 4), degrees = uniform(r, 10, 110);
    trial(&trials, pendulum(length, glm_rad(degrees), any_rotation(r)), "%g m from %g degrees",
          length, degrees);
  }
  record_trials("Pendulums: 0.5 to 4 m, 10° to 110° (m)", "L (1 − cos θ)", trials);
}

static void chain_of_any_length_and_load(void) {
  Trials trials = {.limit = CHAIN_LIMIT};
  Random random = {14}, *r = &random;
  for (int n = 0; n < 6; n++) {
    int links = 5 + below(r, 26);
    float ratio = uniform(r, 10, 100);
    trial(&trials, chain(links, ratio, any_heading(r)), "%d links, ratio %g", links, ratio);
  }
  record_trials("Chains: 5 to 30 links, up to 100:1 (m)", "L", trials);
}

static void seams_under_any_shape(void) {
  Trials trials = {.limit = SEAMS_LIMIT};
  Random random = {15}, *r = &random;
  for (int n = 0; n < 12; n++) {
    tp_shape_type type = movable_shapes[n % 6];
    float speed = uniform(r, 4, 20), cell = log_uniform(r, 0.5f, 4), degrees = uniform(r, 0, 90);
    trial(&trials, seams(type, speed, cell, glm_rad(degrees)), "%s at %g m/s, cell %g, heading %g",
          shape_name(type), speed, cell, degrees);
  }
  record_trials("Gliding over a mesh: every shape, 4 to 20 m/s (m/s)", "constant", trials);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(free_fall_under_any_gravity),
      EXPERIMENT(bounce_from_any_height),
      EXPERIMENT(elastic_ball_of_any_size),
      EXPERIMENT(cradle_of_any_length_with_one_or_two_raised),
      EXPERIMENT(balls_collide_at_any_offset),
      EXPERIMENT(stick_in_any_direction),
      EXPERIMENT(slide_in_any_direction),
      EXPERIMENT(roll_of_spheres_and_cylinders),
      EXPERIMENT(tower_of_twenty_stands_for_a_minute),
      EXPERIMENT(tower_of_any_height_and_edge),
      EXPERIMENT(heavy_load_of_any_shape_and_size),
      EXPERIMENT(spin_of_any_box),
      EXPERIMENT(bullet_of_any_shape_at_any_wall),
      EXPERIMENT(pendulum_of_any_length_and_swing),
      EXPERIMENT(chain_of_any_length_and_load),
      EXPERIMENT(seams_under_any_shape),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
