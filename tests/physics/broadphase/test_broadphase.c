// The three broad phases and the tree's searches, against plain loops over every box.
#include "physics/broadphase/broadphase.h"
#include "physics/shapes/shape.h"
#include "support/check.h"
#include "support/random.h"

enum { SLOTS = 250, ALGORITHMS = 3 };

// The same boxes in one broad phase for each algorithm.
typedef struct Boxes {
  BroadPhase *broads[ALGORITHMS];
  tp_aabb box[SLOTS];
  bool present[SLOTS];
  unsigned traits[SLOTS];
  bool known[SLOTS][SLOTS]; // the two overlapped at the previous search
} Boxes;

static Boxes *open_boxes(void) {
  Boxes *boxes = test_calloc(1, sizeof *boxes);
  for (int k = 0; k < ALGORITHMS; k++) boxes->broads[k] = broadphase_create();
  return boxes;
}

static void close_boxes(Boxes *boxes) {
  for (int k = 0; k < ALGORITHMS; k++) broadphase_destroy(boxes->broads[k]);
  test_free(boxes);
}

// On a grid of quarters, so that many boxes only just touch.
static tp_aabb any_box(Random *random) {
  tp_aabb box;
  int most = one_in(random, 30) ? 60 : 10;
  for (int axis = 0; axis < 3; axis++) {
    box.lower.raw[axis] = below(random, 60) / 4.0f;
    box.upper.raw[axis] = box.lower.raw[axis] + below(random, most) / 4.0f;
  }
  return box;
}

static void edit_one(Boxes *boxes, Random *random, bool may_wait) {
  enum { REMOVE, REFRESH, JUMP };
  int body = below(random, SLOTS), edit = below(random, 8);
  bool is_new = !boxes->present[body];
  tp_aabb *box = &boxes->box[body];
  vec3s drift = any_point(random, 0.5f);
  *box = is_new || edit == JUMP ? any_box(random)
         : edit > JUMP          ? (tp_aabb){add(box->lower, drift), add(box->upper, drift)}
                                : *box;
  if (is_new) boxes->traits[body] = one_in(random, 3) ? (unsigned)below(random, 4) : 0;
  boxes->present[body] = is_new || edit != REMOVE;
  for (int other = 0; other < SLOTS && (is_new || edit == REFRESH); other++)
    boxes->known[body][other] = boxes->known[other][body] = false;
  for (int k = 0; k < ALGORITHMS; k++) {
    BroadPhase *broad = boxes->broads[k];
    if (is_new)
      assert_true(broadphase_add(broad, body, *box, boxes->traits[body]));
    else if (edit == REMOVE)
      broadphase_remove(broad, body);
    else if (edit == REFRESH)
      broadphase_refresh(broad, body);
    else if (may_wait && edit % 2)
      broadphase_move_deferred(broad, body, *box);
    else
      broadphase_move(broad, body, *box);
  }
}

static bool most_pairs(const void *context, int a, int b) {
  (void)context;
  return (a + 2 * b) % 7 != 0;
}

static void list_new_pairs(Boxes *boxes, BodyPairArray *pairs) {
  pairs->count = 0;
  for (int a = 0; a < SLOTS; a++)
    for (int b = a + 1; b < SLOTS; b++) {
      bool overlap =
          boxes->present[a] && boxes->present[b] && aabbs_overlap(boxes->box[a], boxes->box[b]);
      if (overlap && !boxes->known[a][b] && !(boxes->traits[a] & boxes->traits[b] & PROXY_STATIC) &&
          !((boxes->traits[a] | boxes->traits[b]) & PROXY_QUERY_ONLY) && most_pairs(NULL, a, b))
        assert_true(PUSH(*pairs, (BodyPair){a, b}));
      boxes->known[a][b] = overlap;
    }
}

static int64_t find(BroadPhase *broad, int algorithm, Pool *pool, BodyPairArray *pairs) {
  int64_t tests;
  assert_true(broadphase_find_pairs(broad, (tp_broadphase)algorithm, pool, most_pairs, NULL, pairs,
                                    &tests));
  return tests;
}

TEST(every_algorithm_reports_exactly_the_new_pairs_in_order) {
  Random random = {1};
  Boxes *boxes = open_boxes();
  Pool *pool = pool_create(3);
  BodyPairArray expected = {0}, found = {0};
  int total = 0;
  for (int round = 0; round < 150; round++) {
    for (int edits = (int)log_uniform(&random, 1, 600); edits > 0; edits--)
      edit_one(boxes, &random, true);
    if (round % 10 == 5) { // a copy goes on as the original would
      BroadPhase *copy = broadphase_create();
      assert_true(broadphase_copy(copy, boxes->broads[0]));
      broadphase_destroy(boxes->broads[0]);
      boxes->broads[0] = copy;
    }
    list_new_pairs(boxes, &expected);
    total += expected.count;
    for (int k = 0; k < ALGORITHMS; k++) {
      find(boxes->broads[k], (k + round / 20) % ALGORITHMS, round % 2 ? pool : NULL, &found);
      assert_int_equal(found.count, expected.count);
      if (found.count) assert_memory_equal(found.items, expected.items, ARRAY_BYTES(found));
    }
    pool_rest(pool);
  }
  assert_true(total > 3000);
  FREE_ARRAY(expected), FREE_ARRAY(found);
  pool_destroy(pool);
  close_boxes(boxes);
}

static bool count_visit(void *context, int body) {
  ((int *)context)[body]++;
  return true;
}

// The interval of the cast that is between the box's sides along every axis; negative for a miss.
static double time_inside(BoxCast cast, tp_aabb box) {
  double enter = 0, leave = cast.limit;
  for (int i = 0; i < 3; i++) {
    double a =
        (box.lower.raw[i] - cast.half_size.raw[i] - cast.origin.raw[i]) / cast.direction.raw[i];
    double b =
        (box.upper.raw[i] + cast.half_size.raw[i] - cast.origin.raw[i]) / cast.direction.raw[i];
    enter = fmax(enter, fmin(a, b));
    leave = fmin(leave, fmax(a, b));
  }
  return leave - enter;
}

TEST(searches_see_each_edit_at_once) {
  Random random = {2};
  Boxes *boxes = open_boxes();
  BroadPhase *broad = boxes->broads[0];
  BodyPairArray pairs = {0};
  for (int round = 0; round < 500; round++) {
    for (int edits = below(&random, 20); edits > 0; edits--) edit_one(boxes, &random, false);
    if (one_in(&random, 5)) find(broad, TP_TREE, NULL, &pairs);
    tp_aabb region = any_box(&random);
    vec3s direction = round % 4 ? any_direction(&random) : vec(0, -1, 0);
    BoxCast cast = {add(region.lower, any_point(&random, 1)), direction, vec(0, round % 2, 0), 8};
    HalfSpace space = {direction, dot(direction, cast.origin)};
    int in_box[SLOTS] = {0}, in_cast[SLOTS] = {0}, in_space[SLOTS] = {0};
    broadphase_query(broad, region, count_visit, in_box);
    broadphase_cast(broad, &cast, count_visit, in_cast);
    broadphase_cull(broad, &space, 1, count_visit, in_space);
    for (int i = 0; i < SLOTS; i++) {
      tp_aabb box = boxes->box[i];
      assert_int_equal(in_box[i], boxes->present[i] && aabbs_overlap(region, box));
      double time = time_inside(cast, box);
      if (fabs(time) > 1e-3) assert_int_equal(in_cast[i], boxes->present[i] && time > 0);
      float depth = space.offset - (dot(direction, add(box.lower, box.upper)) -
                                    dot(absolute(direction), sub(box.upper, box.lower))) /
                                       2;
      if (fabsf(depth) > 1e-3f) assert_int_equal(in_space[i], boxes->present[i] && depth > 0);
    }
  }
  FREE_ARRAY(pairs);
  close_boxes(boxes);
}

TEST(the_tests_that_are_made_follow_the_changes) {
  enum { COUNT = 2000 };
  BodyPairArray pairs = {0};
  for (int algorithm = 0; algorithm < ALGORITHMS; algorithm++) {
    BroadPhase *broad = broadphase_create();
    for (int i = 0; i < COUNT; i++)
      assert_true(broadphase_add(broad, i, aabb_around(vec(i, 0, 0), vec(0.6f, 1, 1)), 0));
    int64_t tests = find(broad, algorithm, NULL, &pairs);
    if (algorithm == TP_BRUTE) assert_int_equal(tests, COUNT * (COUNT - 1) / 2);
    if (algorithm == TP_SWEEP) assert_int_equal(tests, COUNT - 1);
    if (algorithm == TP_TREE) assert_true(tests < 4 * COUNT * log2(COUNT));
    assert_int_equal(find(broad, algorithm, NULL, &pairs), 0);
    broadphase_destroy(broad);
  }
  FREE_ARRAY(pairs);
}

static void note_depth(void *context, tp_aabb box, int depth) {
  (void)box;
  if (depth > *(int *)context) *(int *)context = depth;
}

TEST(a_tree_stays_shallow_whatever_order_its_boxes_arrive_in) {
  enum { COUNT = 20000, IN_A_ROW = 0, IN_ONE_PLACE, EVER_LARGER };
  for (int pattern = IN_A_ROW; pattern <= EVER_LARGER; pattern++) {
    Tree tree = {0};
    for (int i = 0; i < COUNT; i++) {
      float size = pattern == EVER_LARGER ? powf(1.001f, i) / 1000 : 1;
      vec3s center = vec(pattern == IN_A_ROW ? i : size, 0, 0);
      assert_true(tree_insert(&tree, i, aabb_around(center, vec(size, size, size))));
    }
    int deepest = 0;
    tree_walk(&tree, note_depth, &deepest);
    assert_true(deepest < TREE_MAX_HEIGHT);
    int *visits = test_calloc(COUNT, sizeof *visits);
    tree_query(&tree, aabb_around(ZERO, vec(1e9f, 1, 1)), count_visit, visits);
    for (int i = 0; i < COUNT; i++) assert_int_equal(visits[i], 1);
    test_free(visits);
    tree_free(&tree);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_algorithm_reports_exactly_the_new_pairs_in_order),
      cmocka_unit_test(searches_see_each_edit_at_once),
      cmocka_unit_test(the_tests_that_are_made_follow_the_changes),
      cmocka_unit_test(a_tree_stays_shallow_whatever_order_its_boxes_arrive_in),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
