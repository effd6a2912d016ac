#include "app/answer_key.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

char *compare_locked_keys(const Scene *scene, const Scene *key) {
  SceneIndex scene_index = index_scene(scene), key_index = index_scene(key);
  char *message = NULL;
  for (int i = 0; i < key->locked.count; i++) {
    const char *name = key->locked.items[i];
    char *found = describe_key(&scene_index, name), *wanted = describe_key(&key_index, name);
    if (!same_text(found, wanted))
      append_text(&message, "%s'%s' is locked at %s, but is %s", message ? "; " : "", name,
                  wanted ? wanted : "nothing", found ? found : "missing");
    free(found);
    free(wanted);
  }
  free_scene_index(&scene_index);
  free_scene_index(&key_index);
  return message;
}

// A parameter that shapes the key's scene, such as a height, takes the file's value, so that the
// formulas describe the file's scene. One that only the expectations use, such as a target or a
// tolerance, keeps the key's value, so that a file cannot choose its own.
static Parameters merge_parameters(const Parameters *own, const Parameters *key) {
  Parameters merged = copy_parameters(key);
  for (int i = 0; i < merged.count; i++) {
    Parameter *parameter = &merged.items[i];
    const Parameter *replacement = find_parameter(own, parameter->name);
    if (!parameter->shapes_scene || !replacement) continue;
    parameter->value = replacement->value;
    free(parameter->expression);
    parameter->expression = NULL;
  }
  // If one has no finite value now, the formulas that use it report that.
  int culprit;
  char *problem = compute_parameters(&merged, &culprit);
  for (int i = 0; problem && i < merged.count; i++)
    if (merged.items[i].expression) merged.items[i].value = NAN;
  free(problem);
  return merged;
}

void adopt_expectations(Scene *scene, const Scene *key) {
  for (int i = 0; i < scene->expectation_count; i++) free_expectation(&scene->expectations[i]);
  scene->expectation_count = key->expectation_count;
  scene->expectations =
      reallocate(scene->expectations, key->expectation_count, sizeof(Expectation));
  for (int i = 0; i < key->expectation_count; i++)
    scene->expectations[i] = copy_expectation(&key->expectations[i]);
  Parameters merged = merge_parameters(&scene->parameters, &key->parameters);
  free_parameters(&scene->parameters);
  scene->parameters = merged;
}
