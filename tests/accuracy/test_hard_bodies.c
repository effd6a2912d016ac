// Single bodies and shapes at their extremes: fast spin, inertia, rays and degenerate geometry.
#include "accuracy/lab.h"
#include "support/random.h"

static tp_body spinning_plank(tp_world *world, vec3s axis) {
  tp_body_def def = body_of(tp_box(0.1f, 0.5f, 2), ZERO);
  def.angular_velocity = scale(glms_vec3_normalize(axis), 50);
  return put(world, def);
}

static void a_fast_spin_keeps_its_energy(void) {
  tp_world *world = open_world(ZERO, true);
  spinning_plank(world, vec(1, 1, 1));
  double start = motion_of(world).energy;
  Reading worst = {0};
  for (int i = 0; i < 60 * RATE; i++) {
    run_steps(world, 1);
    worst = worse(worst, relative(start, motion_of(world).energy));
  }
  tp_destroy_world(world);
  record("Energy of a plank at 50 rad/s on a diagonal, for 60 s (J)", "constant", worst, 0.01);
}

static void a_spin_about_the_major_axis_stays_there(void) {
  tp_world *world = open_world(ZERO, true);
  tp_body plank = spinning_plank(world, vec(1, 0.001f, 0.001f));
  float widest = 0;
  for (int i = 0; i < 60 * RATE; i++) {
    run_steps(world, 1);
    vec3s axis = rotate(state_of(world, plank).pose.rotation, vec(1, 0, 0));
    widest = fmaxf(widest, glm_deg(atan2f(hypotf(axis.y, axis.z), axis.x)));
  }
  tp_destroy_world(world);
  record("Its wander from the major axis, from 0.08° off it (°)", "0", absolute(0, widest), 1);
}

static void three_cubes_have_the_inertia_of_one_box(void) {
  tp_part parts[3];
  for (int i = 0; i < 3; i++) parts[i] = (tp_part){tp_box(1, 1, 1), {vec(0, i, 0), NO_ROTATION}};
  tp_shape column;
  OK(tp_compound(parts, 3, &column));
  tp_mass mass = tp_shape_mass(&column, 1);
  tp_release_shape(&column);
  Reading worst = {0};
  for (int row = 0; row < 3; row++)
    for (int col = 0; col < 3; col++)
      worst = worse(worst, absolute(row != col ? 0
                                    : row == 1 ? 0.5
                                               : 2.5,
                                    mass.inertia.raw[col][row]));
  record("Inertia of three cubes in a column (kg m²)", "(2.5, 0.5, 2.5)", worst, 1e-5);
}

static void rays_from_inside_or_along_a_face_follow_one_rule(void) {
  Trials trials = {.limit = 0};
  for (int type = 0; type < TP_SHAPE_TYPES; type++) {
    tp_shape shape = shape_of(type, 1);
    bool sheet = type == TP_PLANE || type == TP_MESH;
    tp_hit hit;
    vec3s inside = vec(0, sheet ? -0.1f : 0.35f, 0);
    int breaches = tp_shape_ray(&shape, IDENTITY_POSE, (tp_ray){inside, vec(0.1f, 1, 0), 10}, &hit);
    if (type != TP_SPHERE && type != TP_CAPSULE) {
      tp_ray along = {vec(-2, sheet ? 0 : 0.5f, 0.1f), vec(1, 0, 0), 10};
      // It runs along the top, so it meets a solid at the edge of the side that faces it.
      bool met = tp_shape_ray(&shape, IDENTITY_POSE, along, &hit);
      breaches += sheet ? met : !met || !(hit.normal.x < -0.5f && hit.distance < 2);
    }
    trial(&trials, absolute(0, breaches), "%s", shape_name(type));

    assert_true(tp_shape_ray(&shape, IDENTITY_POSE, (tp_ray){vec(0, 3, 0), DOWN, 10}, &hit));
    assert_true(fabsf(hit.distance - (sheet ? 3 : 2.5f)) < 1e-5f && hit.normal.y > 0.9999f);
    tp_release_shape(&shape);
  }
  record_trials("Rays from inside a shape, or along its face, that break the rule", "0", trials);
}

static void flat_hulls_are_refused_and_slivers_in_a_mesh_are_not(void) {
  const vec3s flat[3][4] = {
      {{{0, 0, 0}}, {{1, 1, 0}}, {{0, 0, 1}}, {{1, 1, 1}}},
      {{{0, 0, 0}}, {{1, 1, 1}}, {{2, 2, 2}}, {{3, 3, 3}}},
      {{{1, 2, 3}}, {{1, 2, 3}}, {{1, 2, 3}}, {{1, 2, 3}}},
  };
  tp_shape shape;
  int refused = 0;
  for (int i = 0; i < COUNT(flat); i++) refused += tp_hull(flat[i], 4, &shape) == TP_FLAT_HULL;
  record("Hulls refused, of coplanar, collinear and repeated points", "3", absolute(3, refused), 0);

  const vec3s corners[] = {{{-3, 0, -2}}, {{0, 0, 4}}, {{3, 0, -2}}, {{0, 0, 0}}, {{0, 0, 2}}};
  OK(tp_mesh(corners, 5, (int[]){0, 1, 2, 3, 3, 3, 3, 4, 1, 0, 3, 3}, 4, &shape));
  tp_world *world = open_world(DOWN, true);
  put(world, fixed(shape, ZERO));
  tp_body box = put(world, cube(0, 1, 0));
  run_steps(world, 2 * RATE);
  record("Height of a cube on a mesh with zero-area triangles (m)", "0.5",
         absolute(0.5, position_of(world, box).y), 0.01);
  tp_destroy_world(world);
}

static void thin_flakes_stay_on_top_of_a_mesh(void) {
  enum { SIDE = 20, CORNERS = 12 };
  Random random = {1};
  tp_world *world = open_world(DOWN, true);
  put(world, fixed(flat_mesh(-20, 2, 30), ZERO));
  tp_body flakes[SIDE * SIDE];
  for (int i = 0; i < COUNT(flakes); i++) {
    vec3s half = vec(uniform(&random, 0.008f, 0.02f), 0.2f, 0.06f), corners[CORNERS];
    for (int k = 0; k < CORNERS; k++) corners[k] = glms_vec3_mul(half, any_point(&random, 1));
    tp_shape shape;
    OK(tp_hull(corners, CORNERS, &shape));
    int row = i / SIDE;
    tp_body_def def = body_of(shape, vec(i % SIDE, uniform(&random, 0.5f, 3), row));
    def.rotation = any_rotation(&random);
    def.friction = 0.9f;
    flakes[i] = put(world, def);
  }
  run_steps(world, 3 * RATE);
  int through = 0;
  for (int i = 0; i < COUNT(flakes); i++) through += state_of(world, flakes[i]).center.y < 0;
  tp_destroy_world(world);
  record("Of 400 flakes under 4 cm thick dropped on a mesh, those beneath it", "0",
         absolute(0, through), 0);
}

// The hull rests on vertices near its middle, which the four widest contact points would miss.
static void a_flake_with_a_rounded_belly_stops_rocking(void) {
  const vec3s corners[] = {{{-0.0047f, -0.0163f, -0.0227f}}, {{-0.0094f, -0.0815f, 0.0474f}},
                           {{-0.01f, 0.112f, -0.0141f}},     {{-0.0054f, -0.0084f, 0.0112f}},
                           {{-0.0044f, 0.0024f, -0.0522f}},  {{0.0125f, 0.1112f, 0.0489f}},
                           {{0.0019f, -0.0017f, -0.0408f}},  {{-0.0066f, 0.0452f, 0.0324f}},
                           {{-0.0128f, 0.1113f, -0.0399f}},  {{0.0148f, 0.0268f, 0.0136f}},
                           {{-0.0107f, -0.0453f, 0.0189f}},  {{0.0044f, -0.0885f, -0.0556f}}};
  tp_shape shape;
  OK(tp_hull(corners, COUNT(corners), &shape));
  tp_body_def def = body_of(shape, vec(0, 0.0122f, 0));
  def.rotation = (versors){{-0.0269f, 0.2181f, 0.7380f, -0.6380f}};
  def.friction = 0.9f;
  tp_world *world = open_world(DOWN, true);
  put(world, ground());
  tp_body flake = put(world, def);
  run_steps(world, 5 * RATE);
  assert_true(state_of(world, flake).asleep);
  tp_destroy_world(world);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(a_fast_spin_keeps_its_energy),
      EXPERIMENT(a_spin_about_the_major_axis_stays_there),
      EXPERIMENT(three_cubes_have_the_inertia_of_one_box),
      EXPERIMENT(rays_from_inside_or_along_a_face_follow_one_rule),
      EXPERIMENT(thin_flakes_stay_on_top_of_a_mesh),
      EXPERIMENT(a_flake_with_a_rounded_belly_stops_rocking),
      EXPERIMENT(flat_hulls_are_refused_and_slivers_in_a_mesh_are_not),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
