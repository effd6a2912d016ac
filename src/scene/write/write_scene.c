// Writes a whole scene, leaving out every key that has its default value.
#include "base/memory.h"
#include "base/os/path.h"
#include "scene/model/poses.h"
#include "scene/write/save.h"
#include "scene/write/writer.h"

#include <stdlib.h>
#include <string.h>

// True if the text has several lines, and a YAML literal block (`|`) would preserve it exactly.
static bool fits_block(const char *text) {
  size_t length = strlen(text);
  if (!strchr(text, '\n') || strchr(" \n", *text) || strstr(text, " \n")) return false;
  if (text[length - 1] == ' ' || strcmp(text + length - 2, "\n\n") == 0) return false;
  char *flat = copy_text(text);
  for (char *c = flat; *c; c++)
    if (*c == '\n') *c = ' ';
  char *shown = printable_text(flat);
  bool plain = strlen(shown) == length;
  free(shown);
  free(flat);
  return plain;
}

static void write_prose(FILE *out, const char *text, int indent) {
  if (!fits_block(text)) {
    write_text(out, text);
    return;
  }
  fputs(text[strlen(text) - 1] == '\n' ? "|" : "|-", out);
  while (*text) {
    int length = (int)strcspn(text, "\n");
    fprintf(out, "\n%*s%.*s", length ? indent + 2 : 0, "", length, text);
    text += length + (text[length] == '\n');
  }
}

// Writes one key on each line. The first line starts with `prefix`, and the others are indented to
// match. Returns false if there was nothing to write.
static bool write_lines(Writer *writer, const FieldTable *table, const void *record,
                        const void *defaults, const char *prefix) {
  int indent = (int)strlen(prefix);
  bool any = false;
  for (const Field *field = table->fields; field < table->fields + table->count; field++) {
    if (same_field(field, record, defaults)) continue;
    fprintf(writer->out, "%*s%s: ", indent, any ? "" : prefix, field->name);
    if (field->type == FIELD_TEXT)
      write_prose(writer->out, *(char **)field_address(field, record), indent);
    else
      write_field(writer, field, record, defaults);
    fputc('\n', writer->out);
    any = true;
  }
  return any;
}

// Fills in the labels of the bodies or joints that it joins. Returns false if one is missing.
static bool name_ends(const Scene *scene, JointEntry *entry, char labels[2][BODY_LABEL_SIZE]) {
  const SceneJoint *joint = &entry->joint;
  if (tp_describe_joint(joint->def.type)->is_gear) {
    for (int i = 0; i < 2; i++) {
      int index = scene_joint_index(scene, joint->geared[i]);
      if (index < 0) return false;
      entry->geared[i] = (char *)label_for(scene->joints[index].name, index, labels[i]);
    }
    return true;
  }
  int a = scene_body_index(scene, joint->a), b = scene_body_index(scene, joint->b);
  if (a < 0 || (joint->b && b < 0)) return false;
  entry->a = (char *)body_label(&scene->bodies[a], a, labels[0]);
  entry->b = b < 0 ? NULL : (char *)body_label(&scene->bodies[b], b, labels[1]);
  return true;
}

static void write_joint(Writer *writer, const Scene *scene, const SceneJoint *joint) {
  char labels[2][BODY_LABEL_SIZE];
  JointEntry entry = {.joint = *joint}, defaults = {.joint = default_scene_joint(joint->def.type)};
  if (!name_ends(scene, &entry, labels)) return;
  // The reader computes a frame that is left out, so always write both: NaN differs from any value.
  defaults.joint.def.frame_a.position.x = defaults.joint.def.frame_b.position.x = NAN;
  fputs("  - ", writer->out);
  open_braces(writer);
  write_keys(writer, &joint_fields, (int)joint->def.type, &entry, &defaults);
  close_braces(writer);
  fputc('\n', writer->out);
}

static void write_force(Writer *writer, const Scene *scene, const SceneForce *force) {
  int body = scene_body_index(scene, force->body);
  if (force->body && body < 0) return;
  char label[BODY_LABEL_SIZE];
  ForceEntry entry = {*force,
                      body < 0 ? NULL : (char *)body_label(&scene->bodies[body], body, label)};
  ForceEntry defaults = {.force.def = tp_default_force(force->def.type)};
  fputs("  - ", writer->out);
  open_braces(writer);
  write_keys(writer, &force_fields, (int)force->def.type, &entry, &defaults);
  close_braces(writer);
  fputc('\n', writer->out);
}

static SceneView view_of_known_bodies(const Scene *scene, SceneView view) {
  if (view.select && find_scene_body(scene, view.select) < 0 &&
      find_scene_soft(scene, view.select) < 0)
    view.select = NULL;
  if (view.pair && find_scene_body(scene, view.pair) < 0) view.pair = NULL;
  if (view.follow && find_scene_body(scene, view.follow) < 0) view.follow = NULL;
  return view;
}

static void write_lesson(Writer *writer, const Scene *scene, const TextList *labels) {
  const Lesson *lesson = &scene->lesson;
  if (!lesson->source && lesson->step_count == 0) return;
  fputs("lesson:\n", writer->out);
  write_lines(writer, &lesson_fields, lesson, &(Lesson){0}, "  ");
  if (lesson->step_count) fputs("  steps:\n", writer->out);
  bool overridden = false;
  for (int i = 0; i < lesson->step_count; i++) {
    LessonStep step = lesson->steps[i], defaults = {.view = default_scene_view()};
    if (step.predict && !has_text(labels, step.predict)) step.predict = NULL;
    overridden |= step.set.count > 0;
    if (!overridden) step.view = view_of_known_bodies(scene, step.view);
    if (!write_lines(writer, &step_fields, &step, &defaults, "    - "))
      fputs("    - {}\n", writer->out);
  }
}

void write_scene(const Scene *scene, const char *folder, FILE *out) {
  char *absolute = os_real_path(folder && *folder ? folder : ".");
  Writer writer = {.out = out,
                   .folder = absolute ? absolute : "",
                   .index = index_scene(scene),
                   .split = allocate(scene->entry_count, sizeof(bool))};
  Scene head = *scene, defaults = {.settings = tp_default_settings(), .view = default_scene_view()};
  head.view = view_of_known_bodies(scene, scene->view);
  head.lesson = defaults.lesson;
  head.locked = defaults.locked;
  if (!head.camera.given) head.camera = defaults.camera;
  fprintf(out, "version: %d\n", SCENE_VERSION);
  write_lines(&writer, &scene_fields, &head, &defaults, "");
  write_parameters(&writer, &scene->parameters);

  write_bodies(&writer, scene);
  write_soft_bodies(&writer, scene);
  if (scene->joint_count) fputs("joints:\n", out);
  for (int i = 0; i < scene->joint_count; i++) write_joint(&writer, scene, &scene->joints[i]);
  if (scene->forces.count) fputs("forces:\n", out);
  for (int i = 0; i < scene->forces.count; i++)
    write_force(&writer, scene, &scene->forces.items[i]);
  write_controls(&writer, scene);
  TextList labels = {0};
  write_expectations(&writer, scene, &labels);
  write_locked_keys(&writer, scene);
  write_lesson(&writer, scene, &labels);
  free_text_list(&labels);
  free_scene_index(&writer.index);
  free(writer.split);
  free(absolute);
}
