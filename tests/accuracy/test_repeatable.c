// A result must not depend on workers, lanes or unrelated bodies, and a copy must give the same
// one. A world that has settled must also allocate nothing.
#include "accuracy/lab.h"
#include "support/random.h"

#include <stdatomic.h>

// The linker sends the engine's calls here (--wrap). qsort is counted as it allocates inside.
static atomic_int allocations;
// NOLINTBEGIN(bugprone-reserved-identifier)
#define COUNTED(type, name, parameters, arguments, allocates)                                      \
  type __real_##name parameters;                                                                   \
  type __wrap_##name parameters;                                                                   \
  type __wrap_##name parameters {                                                                  \
    allocations += allocates;                                                                      \
    return __real_##name arguments;                                                                \
  }
typedef int Compare(const void *, const void *);
COUNTED(void *, malloc, (size_t size), (size), 1)
COUNTED(void *, calloc, (size_t count, size_t size), (count, size), 1)
COUNTED(void *, realloc, (void *old, size_t size), (old, size), 1)
COUNTED(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size), 1)
COUNTED(void, qsort, (void *items, size_t count, size_t size, Compare *compare),
        (items, count, size, compare), count *size >= 1024)
// NOLINTEND(bugprone-reserved-identifier)

// Bodies of every shape that fall on one another, some bouncing and some joined.
static void add_heap(tp_world *world, int side, vec3s base, uint64_t seed) {
  Random random = {seed};
  tp_body last = {0};
  for (int i = 0; i < side * side * 4; i++) {
    int x = i % side, y = i / (side * side), z = i / side % side;
    tp_body_def def = body_of(shape_of(movable_shapes[below(&random, 6)], 0.7f),
                              add_scaled(base, vec(x, y + 0.6f, z), 1.25f));
    def.rotation = any_rotation(&random);
    def.mass = log_uniform(&random, 1, 20);
    def.restitution = i % 5 ? 0 : 0.6f;
    tp_body body = put(world, def);
    if (x > 0 && i % 4 == 1)
      join(world, joint_at(world, below(&random, TP_DISTANCE), body, last,
                           add(def.position, vec(-0.6f, 0, 0)), vec(0, 0, 1)));
    last = body;
  }
}

static tp_world *heap_on_a_mesh(int side) {
  tp_world *world = open_world(DOWN, true);
  put(world, fixed(flat_mesh(-20, 2, 25), ZERO));
  add_heap(world, side, ZERO, 1);
  return world;
}

static void add_wall(tp_world *world, int base, float z) {
  for (int row = 0; row < base; row++)
    for (int i = 0; i < base - row; i++) put(world, cube(i + row / 2.0f, row + 0.5f, z));
}

static void workers_and_lanes_change_no_bit(void) {
  const int ways[][2] = {{1, 4}, {2, 8}, {3, 16}, {5, 4}};
  uint64_t hashes[COUNT(ways)];
  for (int i = 0; i < COUNT(ways); i++) {
    tp_world *world = heap_on_a_mesh(7);
    add_wall(world, 16, -5);
    OK(tp_set_workers(world, ways[i][0]));
    OK(tp_set_lanes(world, ways[i][1]));
    uint64_t start = tp_hash(world);
    run_steps(world, 80);
    hashes[i] = tp_hash(world);
    tp_destroy_world(world);
    assert_int_not_equal(hashes[i], start);
    assert_int_equal(hashes[i], hashes[0]);
  }
}

// A tower, a heavy cube on a light one, and a loaded chain. Their contacts last: in a heap that
// churns, other bodies change the order in which new contacts are coloured, and so the last bits.
static void add_hard_islands(tp_world *world) {
  for (int n = 0; n < 12; n++) put(world, cube(-20 + 0.02f * sinf(7 * n), n + 0.5f, 0));
  put(world, cube(0, 0.5f, 0));
  tp_body_def load = cube(0.1f, 1.5f, 0);
  load.mass = 100;
  put(world, load);
  tp_body last = {0};
  for (int n = 0; n < 8; n++) {
    tp_body_def link = body_of(tp_box(0.5f, 0.1f, 0.1f), vec(10.25f + 0.5f * n, 9, 0));
    link.mass = n == 7 ? 20 : 1;
    tp_body next = put(world, link);
    join(world, joint_at(world, TP_BALL, next, last, vec(10 + 0.5f * n, 9, 0), vec(1, 0, 0)));
    last = next;
  }
}

static void an_island_takes_no_notice_of_unrelated_bodies(void) {
  tp_world *worlds[2];
  for (int i = 0; i < 2; i++) {
    worlds[i] = open_world(DOWN, true);
    put(worlds[i], ground());
  }
  // The crowd comes both before and after the island, so that its slots and batches all differ.
  add_wall(worlds[1], 20, 30);
  int first[] = {tp_body_slots(worlds[0]), tp_body_slots(worlds[1])};
  for (int i = 0; i < 2; i++) add_hard_islands(worlds[i]);
  int count = tp_body_slots(worlds[0]) - first[0];
  add_heap(worlds[1], 4, vec(40, 0, -40), 3);

  for (int step = 0; step < 2 * RATE; step++) {
    for (int i = 0; i < 2; i++) run_steps(worlds[i], 1);
    for (int n = 0; n < count; n++) {
      tp_body_state alone = state_of(worlds[0], tp_body_at(worlds[0], first[0] + n));
      tp_body_state crowded = state_of(worlds[1], tp_body_at(worlds[1], first[1] + n));
      if (!same_state(alone, crowded) || alone.substeps != crowded.substeps)
        fail_msg("body %d differs after step %d", n, step + 1);
    }
  }
  for (int i = 0; i < 2; i++) tp_destroy_world(worlds[i]);
}

// Steps with a removal and an addition on the way, so that free lists matter too.
static uint64_t play_on(tp_world *world) {
  run_steps(world, 20);
  OK(tp_remove_body(world, tp_body_at(world, 5)));
  put(world, cube(1, 8, 1));
  run_steps(world, 40);
  return tp_hash(world);
}

static void a_copy_and_a_restored_world_step_to_the_same_bits(void) {
  tp_world *world = heap_on_a_mesh(3), *copy = heap_on_a_mesh(2);
  add_wall(world, 4, -5);
  run_steps(copy, 30);
  for (int round = 0; round < 4; round++) {
    OK(tp_copy_world(copy, world));
    assert_int_equal(tp_hash(copy), tp_hash(world));
    uint64_t first = play_on(world);
    OK(tp_copy_world(world, copy));
    assert_int_equal(play_on(world), first);
    assert_int_equal(play_on(copy), first);
  }
  tp_destroy_world(world);
  tp_destroy_world(copy);
}

static void a_steady_step_allocates_nothing(void) {
  for (int workers = 1; workers <= 2; workers++) {
    tp_world *world = open_world(DOWN, false);
    OK(tp_set_workers(world, workers));
    put(world, fixed(flat_mesh(-20, 2, 25), ZERO));
    add_wall(world, 16, 0);
    for (int i = 0; i < COUNT(movable_shapes); i++)
      put(world, body_of(shape_of(movable_shapes[i], 1), vec(3 * i, 0.5f, 5)));
    join(world, tether(TP_DISTANCE, put(world, cube(2, 9, 10)), (tp_body){0}, vec(0, 9, 10)));
    run_steps(world, 2 * RATE);
    assert_true(allocations > 0);
    // A worker thread allocates its memory on its first task, whenever the system schedules that.
    for (int spell = 0; allocations > 0 && spell < (workers > 1 ? 20 : 1); spell++) {
      allocations = 0;
      run_steps(world, 2 * RATE);
    }
    assert_int_equal(allocations, 0);
    tp_destroy_world(world);
  }
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(workers_and_lanes_change_no_bit),
      EXPERIMENT(an_island_takes_no_notice_of_unrelated_bodies),
      EXPERIMENT(a_copy_and_a_restored_world_step_to_the_same_bits),
      EXPERIMENT(a_steady_step_allocates_nothing),
  };
#ifdef __SANITIZE_THREAD__ // the rest start few threads or none
  cmocka_set_skip_filter("a*");
#endif
  return RUN_EXPERIMENTS(tests, argc, argv);
}
