// Rigid bars that are joined rigidly keep their shape.
#include "accuracy/everyday.h"

static vec3s on_parabola(float along, float span, float sag) {
  return vec((along - 0.5f) * span, -4 * sag * along * (1 - along), 0);
}

// The bridge is built on the curve in which it hangs, and its planks cannot stretch.
static void a_plank_bridge_keeps_its_sag(void) {
  enum { PLANKS = 20 };
  const float span = 6, sag = 0.15f;
  tp_world *world = open_world(DOWN, true);
  tp_body last = WORLD, middle = {0};
  for (int i = 0; i < PLANKS; i++) {
    vec3s from = on_parabola((float)i / PLANKS, span, sag);
    tp_body_def def = bar(from, on_parabola((i + 1.0f) / PLANKS, span, sag), 0.03f);
    def.shape.size.z = 0.8f;
    def.mass = 3;
    def.damping = 1;
    tp_body plank = put(world, def);
    pin(world, plank, last, from);
    last = plank;
    if (i == PLANKS / 2) middle = plank;
  }
  pin(world, last, WORLD, on_parabola(1, span, sag));
  run_steps(world, steps_in(8));
  vec3s lowest = to_world(state_of(world, middle).pose, vec(-span / PLANKS / 2, 0, 0));
  record("Sag of a bridge of 20 hinged planks, 6 m across (m)", "as built",
         relative(sag, -lowest.y), 0.1);
  tp_destroy_world(world);
}

// The most that any bar of a cantilever moves while it is awake, as a share of the whole length.
static Reading welded_beam(int count, float size, float seconds) {
  tp_world *world = open_world(DOWN, false);
  tp_body last = WORLD;
  for (int i = 0; i < count; i++) {
    tp_body next =
        put(world, solid_box(vec(size, size / 5, size / 5), vec((i + 0.5f) * size, 0, 0)));
    join(world, joint_at(world, TP_FIXED, next, last, vec(i * size, 0, 0), X_AXIS));
    last = next;
  }
  float moved = greatest_move(world, seconds, INFINITY);
  tp_destroy_world(world);
  return absolute(0, moved / (count * size));
}

static void a_welded_beam_stays_straight(void) {
  record("Cantilever of 12 welded bars, 6 m long (sag / length)", "0", welded_beam(12, 0.5f, 20),
         0.01);
  Trials trials = {.limit = 0.01};
  Random random = {1};
  for (int n = 0; n < 4; n++) {
    float size = trial_size(n, &random);
    int count = 20 + below(&random, 11);
    trial(&trials, welded_beam(count, size, long_enough(15, size)), "%d bars of %g", count, size);
  }
  record_trials("Cantilever of 20 to 30 welded bars of 5 mm to 10 m (sag / length)", "0", trials);
}

// A point at which bars meet. Each bar is pinned to the first one that reached it, or to the world.
typedef struct Node {
  vec3s point;
  bool anchored;
  tp_body first;
  tp_joint latest;
} Node;

static void add_member(tp_world *world, Node *a, Node *b, float thickness) {
  tp_body member = put(world, bar(a->point, b->point, thickness));
  Node *ends[] = {a, b};
  for (int i = 0; i < 2; i++)
    if (ends[i]->anchored || tp_body_exists(world, ends[i]->first))
      ends[i]->latest = pin(world, member, ends[i]->first, ends[i]->point);
    else
      ends[i]->first = member;
}

//   wall o---o---o      Moments about the upper pin give the level force at the lower one:
//          \ | \ |      the weight, times the distance to the centre of mass, over the height.
//   wall o---o---o
static void a_truss_carries_its_weight(void) {
  enum { BAYS = 5 };
  Trials sags = {.limit = 0.01}, forces = {.limit = 0.02};
  Random random = {2};
  for (int n = 0; n < 4; n++) {
    float size = trial_size(n, &random);
    tp_world *world = open_world(DOWN, false);
    Node lower[BAYS + 1], upper[BAYS + 1];
    for (int i = 0; i <= BAYS; i++) {
      lower[i] = (Node){.point = vec(i * size, 0, 0), .anchored = i == 0};
      upper[i] = (Node){.point = vec(i * size, size, 0), .anchored = i == 0};
      if (i == 0) continue;
      add_member(world, &lower[i - 1], &lower[i], size / 15);
      add_member(world, &upper[i - 1], &upper[i], size / 15);
      add_member(world, &upper[i - 1], &lower[i], size / 15);
      add_member(world, &lower[i], &upper[i], size / 15);
    }
    double moment = 0;
    for (int i = 0; i < tp_body_slots(world); i++) {
      tp_mass mass;
      OK(tp_get_mass(world, tp_body_at(world, i), &mass));
      moment += mass.mass * G * position_of(world, tp_body_at(world, i)).x;
    }
    float moved = greatest_move(world, long_enough(10, size), INFINITY);
    tp_joint_state support;
    OK(tp_get_joint_state(world, lower[0].latest, &support));
    trial(&sags, absolute(0, moved / (BAYS * size)), "sag, size %g", size);
    trial(&forces, relative(moment / size, support.force.x), "force, size %g", size);
    tp_destroy_world(world);
  }
  record_trials("Pinned truss, bars of 5 mm to 10 m (sag / length)", "0", sags);
  record_trials("Pinned truss, bars of 5 mm to 10 m: force at its foot (N)", "Σ m g x / h", forces);
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      EXPERIMENT(a_plank_bridge_keeps_its_sag),
      EXPERIMENT(a_welded_beam_stays_straight),
      EXPERIMENT(a_truss_carries_its_weight),
  };
  return RUN_EXPERIMENTS(tests, argc, argv);
}
