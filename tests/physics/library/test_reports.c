// Which bodies collide, and what a step reports of them.
#include "physics/library/fixture.h"

WORLD_TEST(two_bodies_collide_only_if_each_mask_has_the_others_group) {
  tp_body crates[4];
  for (unsigned i = 0; i < 4; i++) {
    tp_body_def shelf = of_type(TP_STATIC, crate_at(3.0f * i, -1, 0)),
                crate = crate_at(3.0f * i, 0, 0);
    shelf.group = 1u << 31;
    crate.group = 1 | 4;
    shelf.mask = i & 1 ? 4 : 2;
    crate.mask = i & 2 ? shelf.group : ~shelf.group;
    add_body(world, shelf);
    crates[i] = add_body(world, crate);
  }
  run(world, 60);
  for (int i = 0; i < 4; i++) assert_int_equal(position_now(world, crates[i]).y > -0.01f, i == 3);
}

WORLD_TEST(a_change_of_mask_reaches_bodies_that_sleep_on_one_another) {
  add_floor(world);
  tp_body lower = add_body(world, crate_at(0, 0.5f, 0));
  tp_body_def def = crate_at(0, 1.5f, 0);
  def.group = 2;
  tp_body upper = add_body(world, def);
  run(world, 90);
  def = def_now(world, lower);
  def.mask = 1;
  assert_ok(tp_set_body(world, lower, &def));
  run(world, 90);
  assert_near(position_now(world, upper).y, 0.5, 0.01);
  def.mask = 3;
  assert_ok(tp_set_body(world, lower, &def));
  run(world, 180);
  assert_true(length(sub(position_now(world, upper), position_now(world, lower))) > 0.99f);
}

typedef struct Listener {
  tp_body ghost, warned_of;
  int questions, warnings;
} Listener;

static bool unless_ghost(void *context, tp_body a, tp_body b) {
  Listener *listener = context;
  listener->questions++;
  return !same_body(a, listener->ghost) && !same_body(b, listener->ghost);
}

static void note_warning(void *context, tp_body body, const char *message) {
  Listener *listener = context;
  listener->warnings += message[0] != 0;
  listener->warned_of = body;
}

WORLD_TEST(the_callback_is_asked_once_for_each_pair) {
  add_floor(world);
  tp_body solid = add_body(world, crate_at(0, 0.5f, 0));
  Listener listener = {.ghost = add_body(world, crate_at(5, 0.5f, 0))};
  tp_set_callbacks(world, &(tp_callbacks){&listener, unless_ghost, NULL});
  assert_ok(tp_set_workers(world, 2));
  run(world, 60);
  assert_near(position_now(world, solid).y, 0.5, 0.005);
  assert_near(state_now(world, listener.ghost).velocity.y, -G, 1e-3);
  assert_int_equal(listener.questions, 2);
}

WORLD_TEST(a_body_that_leaves_the_world_is_retired_with_a_warning) {
  Listener listener = {0};
  tp_set_callbacks(world, &(tp_callbacks){&listener, NULL, note_warning});
  tp_body_def def = crate_at(0, 10 - TP_MAX_COORDINATE, 0);
  def.velocity.y = -50;
  tp_body body = add_body(world, def);
  int retired = 0;
  for (int step = 0, count; step < 60; step++) {
    run(world, 1);
    const tp_body *bodies = tp_retired_bodies(world, &count);
    retired += count;
    if (count) assert_true(same_body(bodies[0], body));
  }
  assert_true(retired == 1 && listener.warnings == 1 && same_body(listener.warned_of, body));
  assert_false(tp_body_exists(world, body));
}

typedef struct EventLog {
  tp_contact_event events[8];
  int count;
} EventLog;

static void run_and_log(tp_world *world, int steps, EventLog *log) {
  for (int count; steps > 0; steps--) {
    run(world, 1);
    const tp_contact_event *events = tp_contact_events(world, &count);
    assert_true(log->count + count <= 8);
    for (int i = 0; i < count; i++) log->events[log->count++] = events[i];
  }
}

WORLD_TEST(a_bounce_begins_and_ends_one_contact_with_its_impulse) {
  tp_body ground = add_floor(world);
  tp_body_def def = weightless(crate_at(2, 1.53f, 0));
  def.shape = tp_sphere(0.5f);
  def.mass = 3;
  def.restitution = 0.5f;
  def.velocity.y = -4;
  tp_body ball = add_body(world, def);
  EventLog log = {0};
  run_and_log(world, 15, &log); // it lands after 15.45 steps
  assert_int_equal(log.count, 0);
  run_and_log(world, 30, &log);
  assert_int_equal(log.count, 2);
  tp_contact_event hit = log.events[0];
  assert_true(hit.began && !log.events[1].began);
  assert_true(same_body(hit.a, ground) ? same_body(hit.b, ball) : same_body(hit.a, ball));
  assert_near_vector(hit.normal, vec(0, same_body(hit.a, ground) ? 1 : -1, 0), 1e-5);
  assert_near_vector(hit.point, vec(2, 0, 0), 0.04);
  assert_near(hit.impulse, 3 * 4 * (1 + 0.5), 0.1);
}

WORLD_TEST(a_contact_lasts_through_sleep_and_ends_with_its_body) {
  add_floor(world);
  tp_body crate = add_body(world, crate_at(0, 0.5f, 0));
  EventLog log = {0};
  run_and_log(world, 90, &log);
  assert_true(state_now(world, crate).asleep);
  assert_ok(tp_wake(world, crate));
  run_and_log(world, 5, &log);
  assert_true(log.count == 1 && log.events[0].began);
  assert_ok(tp_remove_body(world, crate));
  run_and_log(world, 5, &log);
  assert_true(log.count == 2 && !log.events[1].began);
  assert_true(same_body(log.events[1].a, crate) || same_body(log.events[1].b, crate));
}

WORLD_TEST(a_near_miss_is_no_contact) {
  add_body(world, of_type(TP_STATIC, crate_at(0, 0, 0)));
  tp_body_def def = weightless(crate_at(-3, 1.01f, 0));
  def.velocity.x = 6;
  add_body(world, def);
  EventLog log = {0};
  run_and_log(world, 60, &log);
  assert_int_equal(log.count, 0);
}

WORLD_TEST(the_contacts_of_a_body_carry_the_weight_above_them) {
  tp_body ground = add_floor(world);
  tp_body lower = add_body(world, crate_at(0, 0.5f, 0));
  add_body(world, crate_at(0, 1.5f, 0));
  run(world, 120);
  tp_contact contact;
  assert_int_equal(tp_get_contacts(world, (tp_body){0}, NULL, 0), 2);
  assert_int_equal(tp_get_contacts(world, lower, &contact, 1), 2);
  assert_int_equal(tp_get_contacts(world, ground, &contact, 1), 1);
  float force = 0;
  for (int i = 0; i < contact.manifold.point_count; i++) force += contact.normal_force[i];
  assert_near(force, 2 * G, 0.02 * G);
  assert_true(contact.asleep && !contact.slipping);
}

// A renderer that hears only of the moved bodies must still end up with every pose.
WORLD_TEST(the_moved_list_keeps_a_copy_of_the_poses_exact) {
  enum { COUNT = 12 };
  tp_pose poses[COUNT] = {tp_get_pose(world, add_floor(world))};
  for (int i = 1; i < COUNT; i++) {
    tp_body_def def = of_type(i == 1 ? TP_KINEMATIC : TP_DYNAMIC, crate_at(3 * i, 0.5f * i, 0));
    poses[i] = tp_get_pose(world, add_body(world, def));
  }
  assert_ok(tp_move_to(world, tp_body_at(world, 1), IDENTITY_POSE, 1));
  int count = 0;
  for (int step = 0; step < 200; step++) {
    run(world, 1);
    const tp_body *moved = tp_moved_bodies(world, &count);
    for (int i = 0; i < count; i++) poses[moved[i].index] = tp_get_pose(world, moved[i]);
    for (int i = 0; i < COUNT; i++) {
      tp_pose pose = tp_get_pose(world, tp_body_at(world, i));
      assert_near_vector(poses[i].position, pose.position, 0);
      assert_memory_equal(&poses[i].rotation, &pose.rotation, sizeof pose.rotation);
    }
  }
  assert_int_equal(count, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_A_WORLD(two_bodies_collide_only_if_each_mask_has_the_others_group),
      IN_A_WORLD(a_change_of_mask_reaches_bodies_that_sleep_on_one_another),
      IN_A_WORLD(the_callback_is_asked_once_for_each_pair),
      IN_A_WORLD(a_body_that_leaves_the_world_is_retired_with_a_warning),
      IN_A_WORLD(a_bounce_begins_and_ends_one_contact_with_its_impulse),
      IN_A_WORLD(a_contact_lasts_through_sleep_and_ends_with_its_body),
      IN_A_WORLD(a_near_miss_is_no_contact),
      IN_A_WORLD(the_contacts_of_a_body_carry_the_weight_above_them),
      IN_A_WORLD(the_moved_list_keeps_a_copy_of_the_poses_exact),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
