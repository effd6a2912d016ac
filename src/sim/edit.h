// An edit is one change to a running world. A scene and its edits reproduce a run exactly, because
// each edit records the step after which it was made.
#ifndef SIM_EDIT_H
#define SIM_EDIT_H

#include "sim/scene_instance.h"

typedef enum EditKind {
  EDIT_SET_BODY,
  EDIT_SET_SOFT,
  EDIT_SET_JOINT,
  EDIT_REMOVE_BODY,
  EDIT_REMOVE_JOINT,
  EDIT_SET_FORCE,
  EDIT_REMOVE_FORCE,
  EDIT_SETTINGS,
  EDIT_GRAB,
  EDIT_MOVE_GRAB,
  EDIT_RELEASE_GRAB,
  EDIT_KEYS,
  EDIT_CONTROLS,
} EditKind;

// The arguments are those of the functions under "Edits" in sim.h.
typedef struct Edit {
  EditKind kind;
  uint64_t step;
  uint32_t id;
  bool keep_motion, hold_rotation;
  union {
    const SceneBody *body; // The edit holds a reference to what these point to (ref_count.h).
    const SceneJoint *joint;
    const SceneSoft *soft;
    const SceneForce *force;
    tp_settings settings;
    tp_vec3 point;
    int node; // It stands in place of `point` if the body that is grabbed is soft.
    tp_pose target;
    KeySet keys;
    const Controls *controls; // It holds a reference to these too.
  };
} Edit;

// An edit that the engine refuses changes nothing, and leaves a notice.
void apply_edit(SceneInstance *instance, const Edit *edit);
size_t edit_bytes(const Edit *edit);
void free_edit(Edit *edit);

#endif
