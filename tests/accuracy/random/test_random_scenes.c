// A sample of the random scenes. `make soak` plays many more, and explains a failure.
#include "accuracy/random/script.h"

// Only the scenes that are replayed start threads. They are slow, so every other one is taken.
#ifdef __SANITIZE_THREAD__
enum { STRIDE = 2 * REPLAY_EVERY };
#else
enum { STRIDE = 1 };
#endif

TEST(random_scenes_stay_sound) {
  int failures = 0;
  for (uint32_t seed = 0; seed < 120; seed += STRIDE) {
    Outcome outcome = play((Script){.seed = seed});
    if (outcome == PASSED) continue;
    failures++;
    print_message("%s: make soak ARGS='explain %u'\n", outcome_text(outcome), seed);
  }
  assert_int_equal(failures, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(random_scenes_stay_sound)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
