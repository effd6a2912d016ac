// Soft bodies move in exactly the same way for any workers and lanes, and in a copy of the world.
#include "accuracy/soft_lab.h"

// The large cloth is shared among the workers. The far bodies are islands, which get one each.
static tp_world *open_scene(int workers, int lanes) {
  tp_world *world = open_world(DOWN, true);
  OK(tp_set_workers(world, workers));
  OK(tp_set_lanes(world, lanes));
  put(world, ground());
  put(world, body_of(tp_box(0.2f, 0.2f, 0.2f), vec(0.5f, 0.45f, 0)));
  put_soft(world, jelly_at(vec(0, 0.15f, 0), 0.3f, 3, 5e4f));
  tp_soft_def cloth = cloth_at(vec(0, 0.32f, 0), 2, 46, 2e4f);
  cloth.break_strain = 0.1f;
  pin_at(world, put_soft(world, cloth), vec(1, 0.32f, 1), WORLD);
  put_soft(world, cable_between(vec(4, 0.05f, 0), vec(5, 0.3f, 0), 21, 0.01f, 1e6f));
  tp_soft_def balloon = tp_default_soft(TP_BALLOON);
  balloon.position = vec(-4, 0.52f, 0);
  balloon.cells[0] = 3;
  put_soft(world, balloon);
  return world;
}

static uint64_t hash_after_a_run(int workers, int lanes, bool through_a_copy) {
  tp_world *world = open_scene(workers, lanes);
  run_steps(world, 8);
  if (through_a_copy) {
    tp_world *copy = tp_create_world();
    OK(tp_copy_world(copy, world));
    tp_destroy_world(world);
    world = copy;
  }
  uint64_t halfway = tp_hash(world);
  run_steps(world, 8);
  uint64_t hash = tp_hash(world);
  assert_true(hash != halfway);
  tp_destroy_world(world);
  return hash;
}

TEST(workers_lanes_and_copies_change_no_result) {
  uint64_t expected = hash_after_a_run(1, 4, false);
  assert_true(hash_after_a_run(2, 8, false) == expected);
  assert_true(hash_after_a_run(3, 16, true) == expected);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(workers_lanes_and_copies_change_no_result)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
