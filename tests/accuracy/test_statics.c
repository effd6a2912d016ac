// The limits of statics, from both sides: at 95% of a limit a thing stands, and at 105% it falls.
// Sleep is on, so an engine that sleeps through the slow start of a fall fails here too.
#include "accuracy/everyday.h"

#include <stdio.h>

#define FALLEN 0.2f // sizes: a body that has moved this far has left its place for good

// Builds something at `share` of its limit, runs it, and returns the most sizes that a body moved.
typedef float Structure(float size, float share, Random *random);

static float sizes_moved(tp_world *world, float size, float seconds) {
  float moved = greatest_move(world, seconds, FALLEN * size);
  tp_destroy_world(world);
  return moved / size;
}

static void try_both_sides(const char *what, const char *formula, Structure *structure, int count,
                           double limit, Random random) {
  Trials stands = {.limit = limit}, falls = {.limit = 0};
  for (int n = 0; n < count; n++) {
    float size = trial_size(n, &random);
    Random same = random;
    trial(&stands, absolute(0, structure(size, 0.95f, &same)), "95%%, size %g", size);
    trial(&falls, at_least(FALLEN, structure(size, 1.05f, &random)), "105%%, size %g", size);
  }
  char title[160];
  snprintf(title, sizeof title, "%s, 5 mm to 10 m: stands at 95%% (sizes moved)", what);
  record_trials(title, formula, stands);
  snprintf(title, sizeof title, "%s, 5 mm to 10 m: falls at 105%% (sizes moved)", what);
  record_trials(title, formula, falls);
}

// A block on a slope that falls towards the block's +z, and faces in any direction.
static float block_on_slope(vec3s edges, float size, float tangent, float friction,
                            Random *random) {
  versors heading = turn_about(Y_AXIS, uniform(random, 0, 2 * GLM_PIf));
  versors frame = compose(heading, turn_about(X_AXIS, atanf(tangent)));
  tp_world *world = open_world(DOWN, true);
  tp_body_def slope = one_in(random, 2) ? fixed(tp_plane(), ZERO) : ground();
  put_turned(world, with_friction(slope, friction), frame);
  put_turned(world, with_friction(solid_box(edges, vec(0, edges.y / 2, 0)), friction), frame);
  return sizes_moved(world, size, long_enough(30, size));
}

static float tipping_block(float size, float share, Random *random) {
  float width = uniform(random, 0.25f, 0.6f) * size;
  return block_on_slope(vec(0.7f * size, size, width), size, share * width / size, 1, random);
}

static void a_block_tips_when_its_weight_passes_its_edge(void) {
  try_both_sides("Block tipping on a slope", "tan θ = width / height", tipping_block, 8, 0.02,
                 (Random){1});
}

static float sliding_block(float size, float share, Random *random) {
  float friction = uniform(random, 0.2f, 1);
  return block_on_slope(vec(size, size / 4, size), size, share * friction, friction, random);
}

static void a_block_slides_past_the_angle_of_friction(void) {
  try_both_sides("Block sliding on a slope", "tan θ = μ", sliding_block, 8, 0.02, (Random){2});
}

// The lowest joint carries the most height, so the wall tips there, as one piece.
static float tipping_wall(float size, float share, Random *random) {
  int rows = 5 + below(random, 4);
  float slope = atanf(share * BRICK.z / (rows * BRICK.y));
  tp_world *world = open_world(tilted_gravity(slope, Z_AXIS), true);
  put(world, ground());
  build_wall(world, rows, 3, size);
  return sizes_moved(world, size, long_enough(30, size));
}

static void a_wall_tips_as_one_block_would(void) {
  try_both_sides("Brick wall tipping on a slope", "tan θ = thickness / height", tipping_wall, 4,
                 0.05, (Random){3});
}

// The k-th brick from the top juts out by share L / 2k. The centre of mass of the bricks above any
// edge is then (1 - share) L / 2 inside that edge.
static tp_world *overhang(float size, float share, int count) {
  tp_world *world = open_world(DOWN, true);
  put(world, fixed(tp_box(4 * size, 5 * size, 5 * size), scale(vec(-2, -2.5f, 0), size)));
  vec3s brick = scale(BRICK, size / BRICK.x);
  float end = 0;
  for (int i = 0; i < count; i++) {
    end += share * size / 2 / (count - i);
    put(world, solid_box(brick, vec(end - size / 2, (i + 0.5f) * brick.y, 0)));
  }
  return world;
}

static float any_overhang(float size, float share, Random *random) {
  return sizes_moved(overhang(size, share, 4 + below(random, 7)), size, long_enough(30, size));
}

static void bricks_overhang_by_the_harmonic_series(void) {
  record("Ten bricks at 90% of the greatest overhang (lengths moved)", "L Σ 1 / 2k",
         absolute(0, sizes_moved(overhang(BRICK.x, 0.9f, 10), BRICK.x, 10)), 0.05);
  try_both_sides("Overhang of 4 to 10 bricks", "L Σ 1 / 2k", any_overhang, 5, 0.05, (Random){4});
}

// A semicircle of flat-sided stones. `ratio` is its thickness over the radius of its middle line.
static tp_world *arch(float radius, float ratio, int count) {
  tp_world *world = open_world(DOWN, true);
  put(world, with_friction(ground(), 1));
  for (int i = 0; i < count; i++) {
    float middle = GLM_PIf * (i + 0.5f) / count;
    vec3s center = vec(radius * cosf(middle), radius * sinf(middle), 0), points[8];
    for (int k = 0; k < COUNT(points); k++) {
      float angle = GLM_PIf * (i + k % 2) / count, r = 1 + (k & 2 ? ratio : -ratio) / 2;
      vec3s corner = vec(r * cosf(angle), r * sinf(angle), k & 4 ? 0.15f : -0.15f);
      points[k] = sub(scale(corner, radius), center);
    }
    tp_shape stone;
    OK(tp_hull(points, COUNT(points), &stone));
    put(world, with_friction(solid(stone, center), 1));
  }
  return world;
}

// Half of an arch of an even count leans on the other half with a level thrust, at best at the top
// of the crown. That thrust must be enough to stop the stones above any joint from turning inwards
// about its inner edge, yet must not turn the whole half outwards about the outer edge of its foot.
static bool arch_can_stand(double ratio, int count) {
  double inner = 1 - ratio / 2, outer = 1 + ratio / 2, wedge = GLM_PI / count;
  double centroid =
      2.0 / 3 * cos(wedge / 2) * (pow(outer, 3) - pow(inner, 3)) / (outer * outer - inner * inner);
  double moment = 0, least_thrust = 0; // in units of one stone's weight, about the centre
  int half = count / 2;
  for (int stones = 1; stones <= half; stones++) {
    double joint = stones * wedge; // from the crown
    moment += centroid * sin(joint - wedge / 2);
    double thrust = (stones * inner * sin(joint) - moment) / (outer - inner * cos(joint));
    least_thrust = fmax(least_thrust, thrust);
  }
  return least_thrust <= (half * outer - moment) / outer;
}

static float least_arch_ratio(int count) {
  double falls = 0.01, stands = 0.5;
  while (stands - falls > 1e-6) {
    double middle = (falls + stands) / 2;
    *(arch_can_stand(middle, count) ? &stands : &falls) = middle;
  }
  return (float)stands;
}

// The size is a stone's longest edge, which is its depth. The distance moved is in radii.
static float any_arch(float size, float share, Random *random) {
  int count = 12 + 2 * below(random, 4);
  float radius = size / 0.3f;
  return sizes_moved(arch(radius, least_arch_ratio(count) / share, count), radius,
                     long_enough(20, radius));
}

static void an_arch_needs_its_least_thickness(void) {
  assert_near(least_arch_ratio(1000), 0.1075, 1e-4); // Milankovitch's value for a smooth arch
  record("Arch 7% thicker than the least (radii moved)", "t / R = 0.1075",
         absolute(0, sizes_moved(arch(1, 0.115f, 18), 1, 10)), 0.02);
  try_both_sides("Arch of 12 to 18 stones", "the line of thrust fits", any_arch, 4, 0.02,
                 (Random){5});
}

// The wall is smooth. Moments about the foot give its push, which the floor's friction must match.
static float ladder(float size, float share, Random *random) {
  float angle = glm_rad(uniform(random, 40, 60)), thickness = buildable(size / 20);
  float friction = (1 / tanf(angle) - thickness / size) / 2 / share;
  vec3s up = vec(-cosf(angle), sinf(angle), 0), out = vec(sinf(angle), cosf(angle), 0);
  vec3s foot = vec(size * cosf(angle), 0, 0);
  tp_body_def def = solid_box(vec(size, thickness, 0.3f * size),
                              add_scaled(add_scaled(foot, up, size / 2), out, thickness / 2));
  def.rotation = turn_about(Z_AXIS, -angle);

  tp_world *world = open_world(DOWN, true);
  put(world, with_friction(ground(), friction));
  put(world, with_friction(fixed(tp_box(size, 2 * size, size), vec(-size / 2, size, 0)), 0));
  put(world, with_friction(def, friction));
  return sizes_moved(world, size, long_enough(30, size));
}

static void a_ladder_needs_friction_at_its_foot(void) {
  try_both_sides("Ladder against a smooth wall", "μ = (cot θ − t / L) / 2", ladder, 8, 0.02,
                 (Random){6});
}

// The share of its energy above standing upright that a block keeps as it rocks on to its other
// edge. Angular momentum about that edge is conserved (Housner, 1963).
static Reading rocking_block(float height) {
  float width = buildable(height / 5), alpha = atanf(width / height), lean = 0.8f * alpha;
  vec3s edge = vec(width / 2, 0, 0);
  versors rotation = turn_about(Z_AXIS, -lean);
  tp_body_def def = solid_box(vec(width, height, 2 * width),
                              add(edge, rotate(rotation, vec(-width / 2, height / 2, 0))));
  def.rotation = rotation;
  tp_world *world = open_world(DOWN, true);
  put(world, with_friction(ground(), 1));
  tp_body block = put(world, with_friction(def, 1));

  Motion start = motion_of(world);
  double upright = start.mass * G * height / 2, kept = 0, furthest = 0;
  for (int step = 0; step < steps_in(3 * sqrtf(height)); step++) {
    run_steps(world, 1);
    float back = state_of(world, block).pose.rotation.z;
    if (back <= furthest) continue;
    furthest = back;
    kept = (motion_of(world).energy - upright) / (start.energy - upright);
  }
  tp_destroy_world(world);
  return relative(pow(1 - 1.5 * pow(sinf(alpha), 2), 2), kept);
}

static void a_rocking_block_loses_energy_at_each_edge(void) {
  const char *formula = "(1 − 1.5 sin² α)²";
  record("Rocking block, 20 cm (share of energy kept)", formula, rocking_block(0.2f), 0.05);
  Trials trials = {.limit = 0.05};
  Random random = {7};
  for (int n = 0; n < 6; n++) {
    float size = trial_size(n, &random);
    trial(&trials, rocking_block(size), "size %g", size);
  }
  record_trials("Rocking block, 5 mm to 10 m (share of energy kept)", formula, trials);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(a_block_tips_when_its_weight_passes_its_edge),
      EXPERIMENT(a_block_slides_past_the_angle_of_friction),
      EXPERIMENT(a_wall_tips_as_one_block_would),
      EXPERIMENT(bricks_overhang_by_the_harmonic_series),
      EXPERIMENT(an_arch_needs_its_least_thickness),
      EXPERIMENT(a_ladder_needs_friction_at_its_foot),
      EXPERIMENT(a_rocking_block_loses_energy_at_each_edge),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
