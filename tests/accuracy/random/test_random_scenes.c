// A sample of the random scenes. `make soak` plays many more, and explains a failure.
#include "accuracy/random/script.h"

// Only the scenes that are replayed start threads. They are slow, so every other one is taken.
#ifdef __SANITIZE_THREAD__
enum { STRIDE = 2 * REPLAY_EVERY };
#else
enum { STRIDE = 1 };
#endif

static void play_seeds(uint32_t first, uint32_t count) {
  int failures = 0;
  for (uint32_t seed = first; seed < first + count; seed += STRIDE) {
    Outcome outcome = play((Script){.seed = seed});
    if (outcome == PASSED) continue;
    failures++;
    print_message("%s: make soak ARGS='explain %u'\n", outcome_text(outcome), seed);
  }
  assert_int_equal(failures, 0);
}

TEST(random_scenes_stay_sound) { play_seeds(0, 120); }
TEST(small_random_scenes_stay_sound) { play_seeds(FIRST_SMALL_SEED, 80); }
TEST(random_scenes_with_forces_stay_sound) { play_seeds(FIRST_FORCE_SEED, 24); }
TEST(random_mechanisms_stay_sound) { play_seeds(FIRST_MECHANISM_SEED, 40); }
TEST(random_scenes_with_roles_stay_sound) { play_seeds(FIRST_ROLE_SEED, 24); }
TEST(random_scenes_with_soft_bodies_stay_sound) { play_seeds(FIRST_SOFT_SEED, 15); }
TEST(a_hull_gains_no_energy_as_it_lands) { play_seeds(4485, 1); }
TEST(a_mechanism_with_long_levers_gains_no_energy) { play_seeds(5525, 1); }
TEST(a_joint_with_friction_gains_no_energy_as_it_breaks) { play_seeds(1000268, 1); }

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_scenes_stay_sound),
      cmocka_unit_test(small_random_scenes_stay_sound),
      cmocka_unit_test(random_scenes_with_forces_stay_sound),
      cmocka_unit_test(random_mechanisms_stay_sound),
      cmocka_unit_test(random_scenes_with_roles_stay_sound),
      cmocka_unit_test(random_scenes_with_soft_bodies_stay_sound),
      cmocka_unit_test(a_hull_gains_no_energy_as_it_lands),
      cmocka_unit_test(a_mechanism_with_long_levers_gains_no_energy),
      cmocka_unit_test(a_joint_with_friction_gains_no_energy_as_it_breaks),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
