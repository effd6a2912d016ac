// Fourteen checks against closed forms, at default settings.
#include "accuracy/textbook.h"

static void free_fall_covers_half_g_t_squared(void) {
  record("Free fall for 2 s (m)", "g t² / 2", free_fall(DOWN, 2), FREE_FALL_LIMIT);
}

static void bounce_reaches_e_squared_h(void) {
  const float heights[] = {1, 2.3f, 5};
  Trials trials = {.limit = BOUNCE_LIMIT};
  for (int i = 0; i < COUNT(heights); i++)
    trial(&trials, first_rebound(0.8f, heights[i], 0.5f, 1, NO_ROTATION), "from %g m", heights[i]);
  record_trials("Rebound at e = 0.8, from 1, 2.3 and 5 m (m)", "e² h", trials);
}

static void elastic_ball_keeps_its_height(void) {
  record("Height of an elastic ball after 30 s (m)", "h", elastic(2, 0.5f, NO_ROTATION),
         ELASTIC_LIMIT);
}

static void cradle_passes_the_speed_to_the_last_ball(void) {
  record("Speed of the last of five balls in a row (m/s)", "v", cradle(5, 1, 2, 0.5f, vec(1, 0, 0)),
         CRADLE_LIMIT);
}

static void stick_below_the_angle_of_friction(void) {
  Trials trials = {.limit = STICK_LIMIT};
  for (int heading = 0; heading <= 45; heading += 45)
    trial(&trials, stick(tp_box(1, 0.5f, 1), 0.6f, glm_rad(heading)), "heading %d", heading);
  record_trials("Creep in 10 s, 1° below the angle of friction (m)", "0", trials);
}

static void slide_stops_where_friction_has_taken_the_energy(void) {
  const float headings[] = {0, 30, 45};
  Trials trials = {.limit = SLIDE_LIMIT};
  for (int i = 0; i < COUNT(headings); i++)
    trial(&trials, slide(tp_box(1, 0.5f, 1), 0.4f, 6, glm_rad(headings[i])), "heading %g",
          headings[i]);
  record_trials("Sliding to a stop, in three directions (m)", "v² / (2 μ g)", trials);
}

static void roll_keeps_five_sevenths_of_a_skid(void) {
  record("Final speed of a skidding ball (m/s)", "5 v / 7", roll(TP_SPHERE, 7, 0.5f, 0),
         ROLL_LIMIT);
}

static void tower_of_thirty_stands(void) {
  record("Top of a crooked tower of 30 cubes, moved in 60 s (m)", "0", tower(30, 1, 0.02f, 60),
         TOWER_LIMIT);
}

static void heavy_cube_rests_on_a_light_one(void) {
  record("100 kg on a 1 kg cube, moved in 10 s (m)", "0", heavy(TP_BOX, 100, 1, 1), HEAVY_LIMIT);
}

static void spin_flips_and_keeps_energy_and_angular_momentum(void) {
  record("Energy or angular momentum after 30 s of tumbling", "constant",
         spin(vec(2, 1, 0.2f), 5, NO_ROTATION), SPIN_LIMIT);
}

static void bullet_stays_on_its_side_of_a_wall(void) {
  const float speeds[] = {50, 120, 300};
  tp_body_def wall = fixed(tp_box(0.05f, 100, 100), ZERO);
  int through = 0;
  for (int i = 0; i < COUNT(speeds); i++)
    through += bullet(tp_sphere(0.05f), speeds[i], wall, NO_ROTATION) +
               bullet(tp_box(0.1f, 0.1f, 0.1f), speeds[i], wall, NO_ROTATION);
  record("Shots of 50 to 300 m/s through a 5 cm wall", "0", absolute(0, through), 0);
}

static void pendulum_keeps_its_energy(void) {
  record("Height of a pendulum's swing after 30 s (m)", "L (1 − cos θ)",
         pendulum(2, glm_rad(60), NO_ROTATION), PENDULUM_LIMIT);
}

static void chain_holds_a_heavy_weight(void) {
  record("Length of 20 links of 1 kg swinging 100 kg (m)", "L", chain(20, 100, 0), CHAIN_LIMIT);
}

static void seams_of_a_mesh_are_not_felt(void) {
  Trials trials = {.limit = SEAMS_LIMIT};
  trial(&trials, seams(TP_BOX, 8, 1, glm_rad(20)), "box");
  trial(&trials, seams(TP_SPHERE, 8, 1, glm_rad(20)), "sphere");
  record_trials("Velocity while gliding over a flat mesh (m/s)", "constant", trials);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(free_fall_covers_half_g_t_squared),
      EXPERIMENT(bounce_reaches_e_squared_h),
      EXPERIMENT(elastic_ball_keeps_its_height),
      EXPERIMENT(cradle_passes_the_speed_to_the_last_ball),
      EXPERIMENT(stick_below_the_angle_of_friction),
      EXPERIMENT(slide_stops_where_friction_has_taken_the_energy),
      EXPERIMENT(roll_keeps_five_sevenths_of_a_skid),
      EXPERIMENT(tower_of_thirty_stands),
      EXPERIMENT(heavy_cube_rests_on_a_light_one),
      EXPERIMENT(spin_flips_and_keeps_energy_and_angular_momentum),
      EXPERIMENT(bullet_stays_on_its_side_of_a_wall),
      EXPERIMENT(pendulum_keeps_its_energy),
      EXPERIMENT(chain_holds_a_heavy_weight),
      EXPERIMENT(seams_of_a_mesh_are_not_felt),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
