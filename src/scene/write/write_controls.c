// Writes the `controls` list. A control leaves out whatever has been deleted or has broken, and is
// left out itself if nothing remains for it to act on.
#include "scene/write/writer.h"

#include <stdlib.h>

static TextList joint_labels(const Scene *scene, const Control *control) {
  TextList labels = {0};
  for (int i = 0; i < MAX_CONTROLLED_JOINTS; i++) {
    int index = scene_joint_index(scene, control->joints[i]);
    if (index < 0) continue;
    const SceneJoint *joint = &scene->joints[index];
    if (misfit_of(control, joint->def.type) || lacks_force(control, &joint->def)) continue;
    char buffer[BODY_LABEL_SIZE];
    add_text(&labels, label_for(joint->name, index, buffer));
  }
  return labels;
}

static char *character_label(const Scene *scene, const Control *control) {
  int index = scene_body_index(scene, control->character);
  if (index < 0 || !scene->bodies[index].roles.is_character) return NULL;
  char buffer[BODY_LABEL_SIZE];
  return copy_text(body_label(&scene->bodies[index], index, buffer));
}

// The entry owns its list of joints and the name of its character, and borrows the rest.
static ControlEntry entry_for(const Scene *scene, const Control *control) {
  ControlEntry entry = {*control, .joints = joint_labels(scene, control),
                        .character = character_label(scene, control)};
  Control *kept = &entry.control;
  if (entry.joints.count == 0)
    kept->has_speed = kept->has_target = kept->has_steer = kept->has_max_force = false;
  int push = force_index(&scene->forces, control->push);
  if (push >= 0 && scene->forces.items[push].def.type == TP_PUSH)
    entry.push = scene->forces.items[push].name;
  if (!entry.push) kept->scale = default_control().scale;
  if (!entry.character) {
    kept->walk = default_control().walk;
    kept->jump = false;
  }
  return entry;
}

void write_controls(Writer *writer, const Scene *scene) {
  const ControlEntry defaults = {.control = default_control()};
  bool any = false;
  for (int i = 0; i < scene->controls.count; i++) {
    ControlEntry entry = entry_for(scene, &scene->controls.items[i]);
    if (entry.joints.count == 0 && !entry.push && !entry.character) continue;
    fputs(any ? "  - " : "controls:\n  - ", writer->out);
    any = true;
    open_braces(writer);
    write_keys(writer, &control_fields, -1, &entry, &defaults);
    close_braces(writer);
    fputc('\n', writer->out);
    free_text_list(&entry.joints);
    free(entry.character);
  }
}
