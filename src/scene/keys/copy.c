#include "scene/keys/copy.h"

#include "base/memory.h"
#include "scene/keys/format.h"

#include <stdlib.h>

static void copy_or_free_text(char **text, bool copy) {
  if (!copy) free(*text);
  *text = copy ? copy_text(*text) : NULL;
}

// With `copy` true, replaces each string of a shallow copy with a duplicate, which makes it a deep
// copy. With `copy` false, frees each string.
static void copy_or_free_texts(const FieldTable *table, void *record, bool copy) {
  for (const Field *field = table->fields; field < table->fields + table->count; field++) {
    void *address = field_address(field, record);
    if (field->flags & FIELD_CUSTOM) continue;
    if (field->type == FIELD_RECORD) {
      copy_or_free_texts(field->table, address, copy);
    } else if (field->type == FIELD_TEXT) {
      copy_or_free_text(address, copy);
    } else if (is_text_list(field)) {
      if (copy) *(TextList *)address = copy_text_list(address);
      if (!copy) free_text_list(address);
    }
  }
}

static void copy_or_free_expectation(Expectation *expectation, bool copy) {
  copy_or_free_texts(&expectation_fields, expectation, copy);
  copy_or_free_text(&expectation->from_impact.with, copy);
  copy_or_free_text(&expectation->at_impact.with, copy);
  for (int i = 0; i < EXPECTATION_NUMBERS; i++)
    copy_or_free_text(&expectation->expressions[i], copy);
}

Expectation copy_expectation(const Expectation *expectation) {
  Expectation copy = *expectation;
  copy_or_free_expectation(&copy, true);
  return copy;
}

void free_expectation(Expectation *expectation) { copy_or_free_expectation(expectation, false); }

static void copy_or_free_all_texts(Scene *scene, bool copy) {
  copy_or_free_texts(&scene_fields, scene, copy);
  for (int i = 0; i < scene->lesson.step_count; i++)
    copy_or_free_texts(&step_fields, &scene->lesson.steps[i], copy);
  for (int i = 0; i < scene->expectation_count; i++)
    copy_or_free_expectation(&scene->expectations[i], copy);
}

Scene *copy_scene_without_bodies(const Scene *scene) {
  Scene *copy = duplicate(scene, 1, sizeof *scene);
  copy->path = copy_text(scene->path);
  copy->source = copy_text(scene->source);
  copy->source_folder = copy_text(scene->source_folder);
  copy->parameters = copy_parameters(&scene->parameters);
  copy->forces = (ForceList){.last_id = scene->forces.last_id};
  copy->controls = copy_controls(&scene->controls);
  copy->bodies = NULL;
  copy->joints = NULL;
  copy->body_count = copy->joint_count = 0;
  copy->soft = NULL;
  copy->lesson.steps = duplicate(scene->lesson.steps, scene->lesson.step_count, sizeof(LessonStep));
  copy->expectations =
      duplicate(scene->expectations, scene->expectation_count, sizeof(Expectation));
  copy_or_free_all_texts(copy, true);
  copy->entries = allocate(scene->entry_count, sizeof(BodyEntry));
  for (int i = 0; i < scene->entry_count; i++) copy->entries[i] = copy_entry(&scene->entries[i]);
  return copy;
}

Scene *copy_scene(const Scene *scene) {
  Scene *copy = copy_scene_without_bodies(scene);
  for (int i = 0; i < scene_soft_count(scene); i++) add_scene_soft(copy, &scene->soft[i]);
  for (int i = 0; i < scene->body_count; i++) add_scene_body(copy, &scene->bodies[i]);
  for (int i = 0; i < scene->joint_count; i++) add_scene_joint(copy, &scene->joints[i]);
  copy->forces = copy_forces(&scene->forces);
  return copy;
}

void free_scene(Scene *scene) {
  if (!scene) return;
  copy_or_free_all_texts(scene, false);
  clear_scene(scene);
  clear_scene_soft(scene);
  for (int i = 0; i < scene->entry_count; i++) free_entry(&scene->entries[i]);
  free_parameters(&scene->parameters);
  free_controls(&scene->controls);
  free(scene->path);
  free(scene->source);
  free(scene->source_folder);
  free(scene->lesson.steps);
  free(scene->expectations);
  free(scene->entries);
  free(scene);
}
