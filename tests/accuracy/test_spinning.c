// Things that spin and roll on a fixed surface.
#include "accuracy/everyday.h"

// The spin of a top, let go 5 degrees from upright, after a time. Its round tip rolls on one point,
// and nothing resists that.
static Reading top_spin(tp_shape shape, float clearance, float spin, float seconds) {
  tp_world *world = open_world(DOWN, true);
  put(world, fixed(tp_plane(), ZERO));
  tp_body_def def = solid(shape, vec(0, clearance, 0));
  def.rotation = turn_about(Z_AXIS, glm_rad(-5));
  def.angular_velocity = rotate(def.rotation, vec(0, spin, 0));
  tp_body top = put(world, def);
  run_steps(world, steps_in(seconds));
  Reading reading = relative(spin, length(state_of(world, top).angular_velocity));
  tp_destroy_world(world);
  return reading;
}

static void a_top_keeps_its_spin(void) {
  tp_part parts[] = {{tp_cylinder(0.02f, 0.006f), {vec(0, 0.015f, 0), NO_ROTATION}},
                     {tp_capsule(0.001f, 0.015f), {vec(0, 0.0085f, 0), NO_ROTATION}}};
  tp_shape toy;
  OK(tp_compound(parts, COUNT(parts), &toy));
  record("Top of 4 cm after 10 s (rad/s)", "ω", top_spin(toy, 0.0001f, 150, 10), 0.05);

  // A top of this shape is stable above 2 sqrt(m g l I1) / I3, which is under 5 sqrt(g / size).
  Trials trials = {.limit = 0.05};
  Random random = {1};
  for (int n = 0; n < 5; n++) {
    float size = trial_size(n, &random), spin = uniform(&random, 8, 11) / time_unit(size);
    trial(&trials, top_spin(top_shape(size), size / 400, spin, long_enough(80, size)),
          "size %g, spin %g", size, spin);
  }
  record_trials("Top of 5 mm to 10 m after 100 turns or more (rad/s)", "ω", trials);
}

// The inside of a drum whose axis is along z. Its lowest point is the origin.
static tp_shape loop_track(float radius) {
  enum { FACETS = 360 };
  vec3s vertices[2 * FACETS];
  int indices[6 * FACETS];
  for (int i = 0; i < FACETS; i++) {
    float angle = 2 * GLM_PIf * i / FACETS;
    int a = 2 * i, b = 2 * ((i + 1) % FACETS);
    vertices[a] = scale(vec(sinf(angle), 1 - cosf(angle), -1), radius);
    vertices[a + 1] = scale(vec(sinf(angle), 1 - cosf(angle), 1), radius);
    const int facet[] = {a, a + 1, b, a + 1, b + 1, b};
    for (int k = 0; k < COUNT(facet); k++) indices[6 * i + k] = facet[k];
  }
  tp_shape shape;
  OK(tp_mesh(vertices, COUNT(vertices), indices, 2 * FACETS, &shape));
  return shape;
}

// The height that a marble reaches. It rolls in at 110% of the least speed, so it has 21% more
// energy than it needs. The 180 corners on the way up take 4% in all.
static Reading marble_in_loop(float radius) {
  float loop = 12.5f * radius, speed = 1.1f * sqrtf(27 * G * (loop - radius) / 7), highest = 0;
  tp_world *world = open_world(DOWN, true);
  put(world, fixed(loop_track(loop), ZERO));
  tp_body_def def = solid(tp_sphere(radius), vec(0, 1.01f * radius, 0));
  def.velocity.x = speed;
  def.angular_velocity.z = -speed / radius;
  tp_body marble = put(world, def);
  for (int step = 0; step < steps_in(6 * time_unit(loop)); step++) {
    run_steps(world, 1);
    highest = fmaxf(highest, position_of(world, marble).y);
  }
  tp_destroy_world(world);
  return relative(2 * loop - radius, highest);
}

static void a_marble_loops_the_loop(void) {
  record("Marble in a loop 20 cm high (m reached)", "2 R − r", marble_in_loop(0.008f), 0.02);
  Trials trials = {.limit = 0.02};
  Random random = {2};
  for (int n = 0; n < 6; n++) {
    float size = trial_size(n, &random);
    trial(&trials, marble_in_loop(size / 2), "size %g", size);
  }
  record_trials("Ball of 5 mm to 10 m in a loop (m reached)", "2 R − r", trials);
}

static tp_body lay_disc(tp_world *world, float radius, float height, float friction, float speed,
                        float spin) {
  put(world, with_friction(ground(), friction));
  tp_body_def def = solid(tp_cylinder(radius, height), vec(0, height / 2, 0));
  def.velocity.x = speed;
  def.angular_velocity.y = spin;
  return put(world, with_friction(def, friction));
}

// With Coulomb friction at each point of the face, sliding and spinning end together
// (Farkas et al., Physical Review Letters 90, 248302).
static void a_puck_stops_sliding_and_spinning_together(void) {
  const float speed = 1, spin = 80, stopped = 0.005f;
  tp_world *world = open_world(DOWN, true);
  tp_body puck = lay_disc(world, 0.038f, 0.025f, 0.1f, speed, spin);
  double slide_ends = NAN, spin_ends = NAN;
  for (int step = 1; step <= steps_in(5); step++) {
    run_steps(world, 1);
    tp_body_state state = state_of(world, puck);
    double time = (double)step / RATE;
    if (isnan(slide_ends) && state.velocity.x < stopped * speed) slide_ends = time;
    if (isnan(spin_ends) && state.angular_velocity.y < stopped * spin) spin_ends = time;
  }
  Reading reading =
      slide_ends > spin_ends ? relative(slide_ends, spin_ends) : relative(spin_ends, slide_ends);
  record("Puck: the end of its slide and of its spin (s)", "equal", reading, 0.1);
  tp_destroy_world(world);
}

// An even pressure gives a steady torque of 2 mu m g R / 3. A step is long for a small disc, so the
// time is found by extending the line through the start and the first spin below 30%.
static void a_spinning_disc_stops_on_time(void) {
  Trials trials = {.limit = 0.03};
  Random random = {3};
  for (int n = 0; n < 8; n++) {
    float size = trial_size(n, &random), friction = uniform(&random, 0.1f, 0.4f);
    float radius = size / 2, spin = uniform(&random, 3, 6) / time_unit(size), left = 1;
    float expected = 3 * radius * spin / (4 * friction * G);
    tp_world *world = open_world(DOWN, true);
    tp_body disc = lay_disc(world, radius, size / 4, friction, 0, spin);
    int steps = 0;
    for (; left > 0.3f && steps < steps_in(2 * expected); steps++) {
      run_steps(world, 1);
      left = state_of(world, disc).angular_velocity.y / spin;
    }
    trial(&trials, relative(expected, (float)steps / RATE / (1 - left)),
          "size %g, friction %g, spin %g", size, friction, spin);
    tp_destroy_world(world);
  }
  record_trials("Spinning disc of 5 mm to 10 m: time to stop (s)", "3 R ω / 4 μ g", trials);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(a_top_keeps_its_spin),
      EXPERIMENT(a_marble_loops_the_loop),
      EXPERIMENT(a_puck_stops_sliding_and_spinning_together),
      EXPERIMENT(a_spinning_disc_stops_on_time),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
