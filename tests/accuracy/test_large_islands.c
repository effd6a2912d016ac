// A body behaves the same however many others are in its island.
#include "accuracy/everyday.h"

#define PAVING_TOP (2 * BRICK.y)

// The centre of a paving brick. The upper layer is one brick shorter, and covers the lower's gaps.
static vec3s paving_brick(int side, int layer, int i, int k) {
  float shift = (layer - side) / 2.0f, gap = 0.002f;
  return vec((i + shift) * (BRICK.x + gap), (layer + 0.5f) * BRICK.y,
             (k + shift) * (BRICK.z + gap));
}

static tp_world *open_paved_world(vec3s gravity, int side) {
  tp_world *world = open_world(gravity, true);
  put(world, ground());
  for (int layer = 0; layer < 2; layer++)
    for (int i = 0; i < side - layer; i++)
      for (int k = 0; k < side - layer; k++) {
        tp_body_def def = solid_box(BRICK, paving_brick(side, layer, i, k));
        def.density = 1900;
        put(world, def);
      }
  return world;
}

static void dice_stand_on_paving(void) {
  const float edge = 0.016f;
  tp_world *world = open_paved_world(DOWN, 24);
  tp_body top = {0};
  for (int i = 0; i < 8; i++) {
    vec3s place = scale(vec(0.02f * sinf(7.0f * i), i + 0.5f, 0.02f * cosf(5.0f * i)), edge);
    place.y += PAVING_TOP;
    top = put(world, solid_box(vec(edge, edge, edge), place));
  }
  record("Eight dice stacked on 1,105 paving bricks (edges moved)", "0",
         absolute(0, distance_moved(world, top, steps_in(4)) / edge), 0.25);
  tp_destroy_world(world);
}

// Each block has a brick to itself. Every other block is too narrow to stand on this slope.
static void small_blocks_on_paving_tip_at_the_same_slope(void) {
  const float tangent = 0.3f, heights[] = {0.005f, 0.012f, 0.03f};
  const int side = 16;
  tp_world *world = open_paved_world(tilted_gravity(atanf(tangent), X_AXIS), side);
  tp_body blocks[2 * COUNT(heights)];
  vec3s starts[COUNT(blocks)];
  for (int i = 0; i < COUNT(blocks); i++) {
    float height = heights[i / 2], share = i % 2 ? 1.05f : 0.95f;
    starts[i] = paving_brick(side, 1, side / 2, 2 + 2 * i);
    starts[i].y = PAVING_TOP + height / 2;
    blocks[i] = put(world, solid_box(vec(tangent * height / share, height, height), starts[i]));
  }
  run_steps(world, steps_in(1.5f));

  Trials stands = {.limit = 0.05}, falls = {.limit = 0};
  for (int i = 0; i < COUNT(blocks); i++) {
    float height = heights[i / 2];
    float moved = length(sub(position_of(world, blocks[i]), starts[i])) / height;
    if (i % 2)
      trial(&falls, at_least(0.2, moved), "105%%, height %g", height);
    else
      trial(&stands, absolute(0, moved), "95%%, height %g", height);
  }
  const char *formula = "tan θ = width / height";
  record_trials("Blocks of 5 to 30 mm on 481 bricks: stand at 95% (sizes moved)", formula, stands);
  record_trials("Blocks of 5 to 30 mm on 481 bricks: fall at 105% (sizes moved)", formula, falls);
  tp_destroy_world(world);
}

static float wall_moves(int rows, int bricks_in_row, float slope) {
  tp_world *world = open_world(tilted_gravity(slope, Z_AXIS), true);
  put(world, ground());
  build_wall(world, rows, bricks_in_row, BRICK.x);
  float moved = greatest_move(world, 4, BRICK.x);
  tp_destroy_world(world);
  return moved;
}

static void a_plumb_wall_stands(void) {
  record("Plumb brick wall, 1.95 m by 5.3 m (m moved)", "0", absolute(0, wall_moves(30, 25, 0)),
         0.03);
}

static void a_wall_stands_on_a_slight_slope(void) {
  float slope = atanf(0.1f * BRICK.z / (20 * BRICK.y));
  record("Brick wall, 1.3 m by 8.5 m, on a tenth of its tipping slope (m moved)", "0",
         absolute(0, wall_moves(20, 40, slope)), 0.03);
}

static void a_wall_keeps_its_height(void) {
  const int rows = 20;
  tp_world *world = open_world(DOWN, true);
  put(world, ground());
  tp_body top = build_wall(world, rows, 40, BRICK.x);
  run_steps(world, steps_in(4));
  record("Height of a brick wall of 20 rows of 40 (m)", "rows × brick",
         relative(rows * BRICK.y, position_of(world, top).y + BRICK.y / 2), 0.01);
  tp_destroy_world(world);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(dice_stand_on_paving),    EXPERIMENT(small_blocks_on_paving_tip_at_the_same_slope),
      EXPERIMENT(a_plumb_wall_stands),     EXPERIMENT(a_wall_stands_on_a_slight_slope),
      EXPERIMENT(a_wall_keeps_its_height),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
