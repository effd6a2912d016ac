// --set gives the scene that editing the file would.
#include "scene/scenes.h"

static const char base[] =
    "bodies:\n"
    "- &a {name: a.b, shape: box, size: 2, density: 5, position: &p [1, 2, 3]}\n"
    "- {<<: *a, name: c, position: *p, repeat: {count: [1, 2, 1], step: 4}}\n"
    "- {name: t, shape: compound, parts: [{shape: box}, {shape: sphere}]}\n"
    "joints: [{name: j, type: hinge, a: t}]\n";

static Scene *with(const char *first, const char *second, Diagnostics *diagnostics) {
  LoadOptions options = {0};
  add_text(&options.set, first);
  if (second) add_text(&options.set, second);
  Scene *scene = parse_scene(base, strlen(base), "s.yaml", &options, diagnostics);
  free_text_list(&options.set);
  return scene;
}

// Compares the overridden scene with the base text after the same change is made to that text.
static void assert_as_edit(const char *first, const char *second, const char *old,
                           const char *new) {
  Diagnostics diagnostics = {0};
  const char *at = strstr(base, old);
  char *text = format_text("%.*s%s%s", (int)(at - base), base, new, at + strlen(old));
  assert_same_scene(must_be_loaded(with(first, second, &diagnostics), &diagnostics),
                    accepted(text));
  free(text);
}

TEST(world_keys_can_be_set_whole_or_in_part) {
  assert_as_edit("rate=10", "world.rate=120", "", "world: {rate: 120}\n");
  assert_as_edit("gravity=[1, 2, 3]", "gravity.y=7", "", "world: {gravity: [1, 7, 3]}\n");
  assert_as_edit("gravity=1,2,3", NULL, "", "world: {gravity: [1, 2, 3]}\n");
  assert_as_edit("gravity.x=1", NULL, "", "world: {gravity: [1, -9.81, 0]}\n");
}

TEST(keys_of_named_entries_can_be_set) {
  assert_as_edit("c.repeat.count.y=20", NULL, "[1, 2, 1]", "[1, 20, 1]");
  assert_as_edit("t.color=#102030", "t.velocity.z=2", "name: t",
                 "name: t, color: '#102030', velocity: [0, 0, 2]");
  assert_as_edit("t.parts.1.radius=3", NULL, "sphere", "sphere, radius: 3");
  assert_as_edit("j.limits.high=90", "j.motor={speed: 1, max_force: 2}", "a: t",
                 "a: t, limits: [-.inf, 90], motor: {speed: 1, max_force: 2}");
}

TEST(what_an_alias_shares_is_not_changed) {
  assert_as_edit("c.position.y=9", "c.size.x=1", "*p", "[1, 9, 3], size: [1, 2, 2]");
  Diagnostics diagnostics = {0};
  Scene *scene =
      must_be_loaded(with("a.b.position.x=7", "a.b.friction=0", &diagnostics), &diagnostics);
  assert_near(scene->bodies[0].def.position.x, 7, 0);
  assert_near(scene->bodies[1].def.position.x, 1, 0);
  assert_near(scene->bodies[1].def.friction, 0.6, 1e-7);
  free_scene(scene);
}

TEST(an_override_displaces_keys_that_it_excludes) {
  assert_as_edit("c.mass=3", "c.shape=sphere", "name: c", "name: c, mass: 3, shape: sphere");
}

TEST(a_bad_override_is_named) {
  const char *cases[][2] = {{"rate", "KEY=VALUE"},
                            {"rate=", "KEY=VALUE"},
                            {"rat=1", "mean 'rate'?"},
                            {"rate=0", "from 1 to 10000"},
                            {"cc.mass=1", "mean 'c'?"},
                            {"c.mas=1", "mean 'mass'?"},
                            {"c.mass=1,5", "decimal comma"},
                            {"c.1.mass=1", "one copy"},
                            {"gravity.w=1", "use x, y or z"},
                            {"rate.x=1", "no part"},
                            {"gravity=[1, 2", "not closed"},
                            {"t.parts.2.radius=1", "no part"}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    Diagnostics diagnostics = {0};
    assert_null(with(cases[i][0], NULL, &diagnostics));
    char *start = format_text("--set %s: ", cases[i][0]);
    assert_one_diagnostic(&diagnostics, start, cases[i][1]);
    free(start);
  }
}

TEST(settings_alone_take_only_world_keys) {
  tp_settings settings = tp_default_settings();
  assert_true(set_world_key(&settings, "Solver=PGS", NULL));
  assert_false(set_world_key(&settings, "gravity=[1, x, 3]", NULL));
  assert_false(set_world_key(&settings, "ball.mass=1", NULL));
  assert_false(set_world_key(&settings, "view.paused=1", NULL));
  assert_int_equal(settings.solver, TP_PGS);
  assert_near(settings.gravity.x, 0, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(world_keys_can_be_set_whole_or_in_part),
      cmocka_unit_test(keys_of_named_entries_can_be_set),
      cmocka_unit_test(what_an_alias_shares_is_not_changed),
      cmocka_unit_test(an_override_displaces_keys_that_it_excludes),
      cmocka_unit_test(a_bad_override_is_named),
      cmocka_unit_test(settings_alone_take_only_world_keys),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
