// A world for each test of the public interface, and short ways to fill it.
#ifndef LIBRARY_FIXTURE_H
#define LIBRARY_FIXTURE_H

#include "support/check.h"

#define G 9.81f
#define DT (1.0f / 60)

static inline int open_fixture(void **state) { return (*state = tp_create_world()) ? 0 : -1; }
static inline int close_fixture(void **state) { return tp_destroy_world(*state), 0; }

// Defines a test whose argument is a new world, and lists it.
#define WORLD_TEST(name)                                                                           \
  static void name##_in(tp_world *world);                                                          \
  static void name(void **state) { name##_in(*state); }                                            \
  static void name##_in(tp_world *world)
#define IN_A_WORLD(name) cmocka_unit_test_setup_teardown(name, open_fixture, close_fixture)

// Of 1 m and 1 kg.
static inline tp_body_def crate_at(float x, float y, float z) {
  tp_body_def def = tp_default_body();
  def.position = vec(x, y, z);
  def.mass = 1;
  return def;
}

static inline tp_body_def weightless(tp_body_def def) {
  def.has_gravity = true;
  def.gravity = ZERO;
  return def;
}

static inline tp_body_def of_type(tp_body_type type, tp_body_def def) {
  def.type = type;
  return def;
}

static inline tp_body add_body(tp_world *world, tp_body_def def) {
  tp_body body = tp_add_body(world, &def);
  assert_true(tp_body_exists(world, body));
  return body;
}

static inline tp_body add_floor(tp_world *world) {
  tp_body_def def = of_type(TP_STATIC, tp_default_body());
  def.shape = tp_plane();
  return add_body(world, def);
}

static inline void run(tp_world *world, int steps) {
  while (steps-- > 0) assert_ok(tp_step(world));
}

static inline tp_body_state state_now(const tp_world *world, tp_body body) {
  tp_body_state state = {0};
  assert_ok(tp_get_state(world, body, &state));
  return state;
}

static inline tp_body_def def_now(const tp_world *world, tp_body body) {
  tp_body_def def = {0};
  assert_ok(tp_get_body(world, body, &def));
  return def;
}

static inline vec3s position_now(const tp_world *world, tp_body body) {
  return state_now(world, body).pose.position;
}

static inline bool same_body(tp_body a, tp_body b) {
  return a.index == b.index && a.generation == b.generation;
}

#endif
