// Every query of a world, against a loop over all of its bodies.
#include "support/check.h"
#include "support/specimen.h"

enum { BODIES = 120 };
#define REACH 6.0f
#define UNSURE 2e-3f // m: nearer to touching than this, either answer is right

typedef struct Jumble {
  Random random;
  tp_world *world;
  Specimen specimens[BODIES];
  tp_body bodies[BODIES];
} Jumble;

// Bodies of every shape and type, in groups 0 to 3, above one tilted plane.
static int open_jumble(void **state) {
  Jumble *jumble = *state = test_calloc(1, sizeof *jumble);
  Random *random = &jumble->random;
  jumble->world = tp_create_world();
  for (int i = 0; i < BODIES; i++) {
    tp_shape_type type = (tp_shape_type)(i % TP_SHAPE_TYPES);
    if (type == TP_PLANE && i > TP_SHAPE_TYPES) type = TP_BOX;
    Specimen *specimen = &jumble->specimens[i];
    *specimen = make_specimen(random, type, any_point(random, REACH), 1.2f);
    if (type == TP_PLANE)
      specimen->pose = (tp_pose){vec(0, -REACH, 0), rotation_by(vec(0.2f, 0, 0))};
    tp_body_def def = tp_default_body();
    def.shape = specimen->shape;
    def.type = type == TP_PLANE || type == TP_MESH ? TP_STATIC : (tp_body_type)below(random, 3);
    def.group = 1u << below(random, 4);
    jumble->bodies[i] = tp_add_body(jumble->world, &def);
    assert_ok(tp_set_pose(jumble->world, jumble->bodies[i], specimen->pose));
    specimen->pose = tp_get_pose(jumble->world, jumble->bodies[i]);
  }
  return 0;
}

static int close_jumble(void **state) {
  Jumble *jumble = *state;
  tp_destroy_world(jumble->world);
  for (int i = 0; i < BODIES; i++) tp_release_shape(&jumble->specimens[i].shape);
  test_free(jumble);
  return 0;
}

static tp_pose any_pose(Random *random) {
  vec3s position = any_point(random, REACH);
  return (tp_pose){position, any_rotation(random)};
}

static int by_distance(const void *first, const void *second) {
  const tp_hit *a = first, *b = second;
  return (a->distance > b->distance) - (a->distance < b->distance);
}

static void assert_same_hit(tp_hit hit, tp_hit expected) {
  assert_memory_equal(&hit.body, &expected.body, sizeof hit.body);
  assert_near(hit.distance, expected.distance, 1e-5);
  assert_near_vector(hit.point, expected.point, 1e-5);
  assert_near_vector(hit.normal, expected.normal, 1e-5);
}

static bool is_odd(void *context, tp_body body) {
  (void)context;
  return body.index % 2;
}

static void rays_find_the_accepted_bodies_from_near_to_far(void **state) {
  Jumble *jumble = *state;
  Random *random = &jumble->random;
  int total = 0;
  for (int trial = 0; trial < 3000; trial++) {
    tp_ray ray = {any_point(random, REACH), .length = trial % 2 ? INFINITY : 6};
    ray.direction = any_point(random, 3);
    tp_filter filter = tp_default_filter();
    if (trial % 3 == 1) filter.mask = (uint32_t)below(random, 16);
    if (trial % 5 == 1) filter.ignore = jumble->bodies[TP_PLANE];
    if (trial % 7 == 1) filter.accept = is_odd;

    tp_hit expected[BODIES], hits[BODIES];
    int count = 0;
    for (int i = 0; i < BODIES; i++) {
      tp_body_def def;
      assert_ok(tp_get_body(jumble->world, jumble->bodies[i], &def));
      if (!(def.group & filter.mask) || (trial % 5 == 1 && i == TP_PLANE) ||
          (filter.accept && i % 2 == 0))
        continue;
      if (tp_shape_ray(&def.shape, jumble->specimens[i].pose, ray, &expected[count]))
        expected[count++].body = jumble->bodies[i];
    }
    qsort(expected, (size_t)count, sizeof *expected, by_distance);
    int capacity = below(random, 5);
    assert_int_equal(tp_cast_ray_all(jumble->world, ray, &filter, hits, capacity), count);
    for (int i = 0; i < count && i < capacity; i++) assert_same_hit(hits[i], expected[i]);
    assert_int_equal(tp_cast_ray(jumble->world, ray, &filter, hits), count > 0);
    if (count) assert_same_hit(hits[0], expected[0]);
    total += count;
  }
  assert_true(total > 1000);
}

// Checks a query's answer against each body's distance from the region. Returns the count.
static int check_overlaps(const tp_body *found, int count, const float distances[BODIES]) {
  int next = 0;
  for (int i = 0; i < BODIES; i++) {
    bool is_found = next < count && (int)found[next].index == i;
    next += is_found;
    if (fabsf(distances[i]) > UNSURE && is_found != (distances[i] < 0))
      fail_msg("body %d, at %g m, was%s found", i, distances[i], is_found ? "" : " not");
  }
  assert_int_equal(next, count);
  return count;
}

static void points_and_spheres_find_what_is_within_their_radius(void **state) {
  Jumble *jumble = *state;
  int total = 0;
  for (int trial = 0; trial < 1000; trial++) {
    vec3s center = any_point(&jumble->random, REACH);
    float radius = trial % 2 ? 0 : log_uniform(&jumble->random, 0.01f, 6), distances[BODIES];
    for (int i = 0; i < BODIES; i++)
      distances[i] = signed_distance(&jumble->specimens[i], center) - radius;
    tp_body found[BODIES], first[5];
    int count = tp_overlap_sphere(jumble->world, center, radius, NULL, found, BODIES);
    total += check_overlaps(found, count, distances);
    assert_int_equal(tp_overlap_sphere(jumble->world, center, radius, NULL, first, 5), count);
    assert_memory_equal(first, found, sizeof *first * (size_t)(count < 5 ? count : 5));
    if (radius == 0)
      check_overlaps(found, tp_overlap_point(jumble->world, center, NULL, found, BODIES),
                     distances);
  }
  assert_true(total > 1000);
}

// From the contact manifolds, which are found by other algorithms than overlaps are. A mesh
// collides by its front alone, so it is left to the test of spheres.
static void measure_by_collision(const Jumble *jumble, const tp_shape *shape, tp_pose pose,
                                 float distances[BODIES]) {
  for (int i = 0; i < BODIES; i++) {
    const Specimen *specimen = &jumble->specimens[i];
    tp_manifold manifolds[32];
    int count = tp_collide(&specimen->shape, specimen->pose, shape, pose, 0.1f, manifolds, 32);
    distances[i] = 0.1f;
    for (int m = 0; m < count && m < 32; m++)
      for (int p = 0; p < manifolds[m].point_count; p++)
        distances[i] = fminf(distances[i], manifolds[m].points[p].separation);
    if (specimen->shape.type == TP_MESH) distances[i] = 0;
  }
}

static void boxes_and_shapes_find_what_they_collide_with(void **state) {
  Jumble *jumble = *state;
  Random *random = &jumble->random;
  const tp_world *world = jumble->world;
  static const tp_shape_type types[] = {TP_BOX, TP_CAPSULE, TP_CYLINDER, TP_HULL, TP_COMPOUND};
  int total = 0;
  for (int trial = 0; trial < 300; trial++) {
    Specimen s = make_specimen(random, types[trial % 5], any_point(random, REACH), 3);
    if (trial % 10 == 0) s.pose.rotation = NO_ROTATION;
    float distances[BODIES];
    measure_by_collision(jumble, &s.shape, s.pose, distances);
    tp_body found[BODIES];
    int count = trial % 10 == 0
                    ? tp_overlap_aabb(world, tp_shape_bounds(&s.shape, s.pose), NULL, found, BODIES)
                : trial % 5 == 0 ? tp_overlap_box(world, s.pose, s.shape.size, NULL, found, BODIES)
                                 : tp_overlap_shape(world, &s.shape, s.pose, NULL, found, BODIES);
    total += check_overlaps(found, count, distances);
    tp_release_shape(&s.shape);
  }
  assert_true(total > 500);
}

static void a_frustum_finds_what_the_hull_of_its_corners_finds(void **state) {
  Jumble *jumble = *state;
  Random *random = &jumble->random;
  int total = 0;
  for (int trial = 0; trial < 150; trial++) {
    tp_frustum view = {.pose = any_pose(random), .aspect = 1.5f, .near_distance = trial % 3};
    view.field_of_view = log_uniform(random, 0.02f, 2);
    view.far_distance = uniform(random, 3, 12);
    vec3s corners[8];
    float y = tanf(view.field_of_view / 2), x = y * view.aspect, distances[BODIES];
    for (int i = 0; i < 8; i++)
      corners[i] = scale(vec(i & 1 ? x : -x, i & 2 ? y : -y, -1),
                         i & 4 ? view.near_distance : view.far_distance);
    tp_shape hull;
    assert_ok(tp_hull(corners, 8, &hull));
    measure_by_collision(jumble, &hull, view.pose, distances);
    tp_release_shape(&hull);
    tp_body found[BODIES];
    total += check_overlaps(found, tp_overlap_frustum(jumble->world, view, NULL, found, BODIES),
                            distances);
  }
  assert_true(total > 300);
}

static void a_region_may_be_far_larger_than_the_world(void **state) {
  Jumble *jumble = *state;
  float above[BODIES], ahead[BODIES];
  for (int i = 0; i < BODIES; i++) {
    const Specimen *specimen = &jumble->specimens[i];
    tp_aabb box = tp_shape_bounds(&specimen->shape, specimen->pose);
    bool tight = specimen->shape.type != TP_MESH;
    above[i] = tight ? 1 - box.upper.y : 0;
    ahead[i] = tight ? box.lower.z - 1 : 0;
  }
  tp_body found[BODIES];
  tp_aabb sky = {vec(-FLT_MAX, 1, -FLT_MAX), vec(FLT_MAX, FLT_MAX, FLT_MAX)};
  check_overlaps(found, tp_overlap_aabb(jumble->world, sky, NULL, found, BODIES), above);
  tp_frustum view = {{vec(0, 0, 21), NO_ROTATION}, 1.5f, 1, 20, 1e30f};
  check_overlaps(found, tp_overlap_frustum(jumble->world, view, NULL, found, BODIES), ahead);
}

static float clearance(const Jumble *jumble, vec3s point) {
  float least = INFINITY;
  for (int i = 0; i < BODIES; i++)
    if (jumble->specimens[i].shape.type != TP_MESH)
      least = fminf(least, signed_distance(&jumble->specimens[i], point));
  return least;
}

static bool is_solid(void *context, tp_body body) {
  return ((const Jumble *)context)->specimens[body.index].shape.type != TP_MESH;
}

static void a_swept_sphere_stops_one_radius_from_the_first_solid(void **state) {
  Jumble *jumble = *state;
  tp_filter solids = {.mask = UINT32_MAX, .accept = is_solid, .context = jumble};
  int total = 0;
  for (int trial = 0; trial < 200; trial++) {
    vec3s start = any_point(&jumble->random, REACH), way = any_direction(&jumble->random);
    float radius = log_uniform(&jumble->random, 0.02f, 1);
    tp_hit hit = {.distance = 5};
    bool found = tp_sweep_sphere(jumble->world, start, radius, scale(way, 5), &solids, &hit);
    if (clearance(jumble, start) < radius) {
      // A shallower overlap than 6 mm may count as resting, which does not stop a sweep.
      if (clearance(jumble, start) < radius - 0.006f) assert_true(found && hit.distance == 0);
      continue;
    }
    for (float t = 0, room = 0; t < hit.distance;) {
      room = clearance(jumble, add_scaled(start, way, t)) - radius;
      assert_true(room > -UNSURE);
      t += room + 10 * UNSURE;
    }
    if (!found) continue;
    const Specimen *struck = &jumble->specimens[hit.body.index];
    vec3s end = add_scaled(start, way, hit.distance);
    assert_near(signed_distance(struck, end), radius, UNSURE);
    assert_near(signed_distance(struck, hit.point), 0, UNSURE);
    assert_near_vector(add_scaled(hit.point, hit.normal, radius), end, 5 * UNSURE);
    total++;
  }
  assert_true(total > 50);
}

static void a_swept_shape_stops_at_the_nearest_of_all_bodies(void **state) {
  Jumble *jumble = *state;
  Random *random = &jumble->random;
  int total = 0;
  for (int trial = 0; trial < 100; trial++) {
    tp_shape_type type = trial % 6 > TP_HULL ? TP_COMPOUND : (tp_shape_type)(trial % 6);
    Specimen s = make_specimen(random, type, any_point(random, REACH), 0.5f);
    vec3s travel = any_point(random, 6);
    float nearest = INFINITY;
    tp_hit hit;
    for (const Specimen *other = jumble->specimens; other < jumble->specimens + BODIES; other++)
      if (tp_shape_sweep(&s.shape, s.pose, travel, &other->shape, other->pose, &hit))
        nearest = fminf(nearest, hit.distance);
    assert_int_equal(tp_sweep_shape(jumble->world, &s.shape, s.pose, travel, NULL, &hit),
                     isfinite(nearest));
    if (isfinite(nearest)) assert_near(hit.distance, nearest, 1e-5);
    total += nearest > 0 && isfinite(nearest);
    tp_release_shape(&s.shape);
  }
  assert_true(total > 20);
}

static void arguments_that_make_no_sense_find_nothing(void **state) {
  const tp_world *world = ((Jumble *)*state)->world;
  vec3s high = vec(0, 50, 0), down = vec(0, -100, 0), bad = vec(NAN, 0, 0), big = vec(99, 99, 99);
  assert_true(tp_cast_ray(world, (tp_ray){high, down, INFINITY}, NULL, NULL));
  assert_false(tp_cast_ray(world, (tp_ray){bad, down, INFINITY}, NULL, NULL));
  assert_false(tp_cast_ray(world, (tp_ray){high, ZERO, INFINITY}, NULL, NULL));
  assert_false(tp_cast_ray(world, (tp_ray){high, down, NAN}, NULL, NULL));
  assert_false(tp_cast_ray(world, (tp_ray){high, down, -1}, NULL, NULL));
  assert_false(tp_cast_ray(NULL, (tp_ray){high, down, INFINITY}, NULL, NULL));
  assert_false(tp_sweep_sphere(world, high, -1, down, NULL, NULL));
  assert_false(tp_sweep_sphere(world, high, 1, bad, NULL, NULL));
  assert_false(tp_sweep_shape(world, NULL, IDENTITY_POSE, down, NULL, NULL));
  assert_int_equal(tp_overlap_sphere(world, ZERO, 99, NULL, NULL, -1), BODIES);
  assert_int_equal(tp_overlap_sphere(world, ZERO, INFINITY, NULL, NULL, 0), 0);
  assert_int_equal(tp_overlap_point(world, bad, NULL, NULL, 0), 0);
  assert_int_equal(tp_overlap_aabb(world, (tp_aabb){big, negate(big)}, NULL, NULL, 0), 0);
  assert_int_equal(tp_overlap_box(world, (tp_pose){0}, big, NULL, NULL, 0), 0);
  tp_frustum views[] = {{IDENTITY_POSE, 60, 1, 0, 9},
                        {IDENTITY_POSE, 1, 0, 0, 9},
                        {IDENTITY_POSE, 1, 1, 9, 1},
                        {IDENTITY_POSE, 1, 1, 0, NAN}};
  for (int i = 0; i < 4; i++)
    assert_int_equal(tp_overlap_frustum(world, views[i], NULL, NULL, 0), 0);
}

// Collisions throw bodies further than their bounds foresaw.
static void queries_keep_up_with_a_world_that_runs(void **state) {
  Jumble *jumble = *state;
  tp_world *world = jumble->world;
  for (int step = 0; step < 40; step++) {
    vec3s throw = any_point(&jumble->random, 80);
    tp_set_velocity(world, jumble->bodies[below(&jumble->random, BODIES)], throw, ZERO);
    assert_ok(tp_step(world));
    for (int i = 0; i < BODIES; i++) {
      const Specimen *specimen = &jumble->specimens[i];
      if (specimen->shape.type > TP_HULL) continue;
      tp_aabb box = tp_shape_bounds(&specimen->shape, tp_get_pose(world, jumble->bodies[i]));
      // A thin slice off one side of its bounds still holds some of the body.
      int axis = step % 3;
      if (step % 2)
        box.upper.raw[axis] = box.lower.raw[axis] + UNSURE;
      else
        box.lower.raw[axis] = box.upper.raw[axis] - UNSURE;
      tp_body found[BODIES];
      int count = tp_overlap_aabb(world, box, NULL, found, BODIES), k = 0;
      while (k < count && (int)found[k].index != i) k++;
      if (k == count) fail_msg("body %d was not found after step %d", i, step);
    }
  }
}

#define IN_A_JUMBLE(test) cmocka_unit_test_setup_teardown(test, open_jumble, close_jumble)

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_A_JUMBLE(rays_find_the_accepted_bodies_from_near_to_far),
      IN_A_JUMBLE(points_and_spheres_find_what_is_within_their_radius),
      IN_A_JUMBLE(boxes_and_shapes_find_what_they_collide_with),
      IN_A_JUMBLE(a_frustum_finds_what_the_hull_of_its_corners_finds),
      IN_A_JUMBLE(a_region_may_be_far_larger_than_the_world),
      IN_A_JUMBLE(a_swept_sphere_stops_one_radius_from_the_first_solid),
      IN_A_JUMBLE(a_swept_shape_stops_at_the_nearest_of_all_bodies),
      IN_A_JUMBLE(arguments_that_make_no_sense_find_nothing),
      IN_A_JUMBLE(queries_keep_up_with_a_world_that_runs),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
