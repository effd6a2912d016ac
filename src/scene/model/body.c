// Creating, copying and freeing a SceneBody or a SceneJoint.
#include "scene/model/geometry_asset.h"

#include <stdlib.h>

SceneBody default_scene_body(tp_shape_type type) {
  SceneBody body = {
      .color = NO_COLOR, .def = tp_default_body(), .fluid.drag = TP_AUTO, .entry = -1};
  body.shape = default_scene_shape(type);
  body.roles.character.def = tp_default_character();
  body.def.gravity = tp_default_settings().gravity;
  if (!shape_type_has(type, TP_SHAPE_HAS_VOLUME)) body.def.type = TP_STATIC;
  // This fails for a type that needs an asset, which leaves the default cube in def.shape.
  (void)make_shape(&body.shape, &body.def.shape);
  return body;
}

SceneBody copy_scene_body(const SceneBody *body) {
  SceneBody copy = *body;
  copy.name = copy_text(body->name);
  retain_asset(copy.shape.asset);
  retain_asset(copy.visual_asset);
  tp_retain_shape(&copy.def.shape);
  tp_retain_shape(&copy.visual);
  return copy;
}

void free_scene_body(SceneBody *body) {
  free(body->name);
  release_asset(body->shape.asset);
  release_asset(body->visual_asset);
  tp_release_shape(&body->def.shape);
  tp_release_shape(&body->visual);
  *body = (SceneBody){0};
}

tp_status refresh_scene_body(SceneBody *body) {
  tp_shape shape = {0}, visual = {0};
  SceneShape drawn = {.type = TP_MESH, .scale = body->shape.scale, .asset = body->visual_asset};
  tp_status status = make_shape(&body->shape, &shape);
  if (!status && drawn.asset) status = make_shape(&drawn, &visual);
  if (status) {
    tp_release_shape(&shape);
    return status;
  }
  tp_release_shape(&body->def.shape);
  tp_release_shape(&body->visual);
  body->def.shape = shape;
  body->visual = visual;
  return tp_check_body(&body->def);
}

const char *label_for(const char *name, int index, char buffer[BODY_LABEL_SIZE]) {
  if (name) return name;
  snprintf(buffer, BODY_LABEL_SIZE, "#%d", index);
  return buffer;
}

const char *body_label(const SceneBody *body, int index, char buffer[BODY_LABEL_SIZE]) {
  return label_for(body->name, index, buffer);
}

SceneJoint default_scene_joint(tp_joint_type type) {
  return (SceneJoint){.spec = tp_default_joint_spec(type)};
}

SceneJoint copy_scene_joint(const SceneJoint *joint) {
  SceneJoint copy = *joint;
  copy.name = copy_text(joint->name);
  tp_retain_path(copy.spec.path);
  return copy;
}

void free_scene_joint(SceneJoint *joint) {
  free(joint->name);
  tp_release_path(joint->spec.path);
  *joint = (SceneJoint){0};
}
