// An edit: one change to a running world. A scene and its edits, each stamped with the step after
// which it was made, reproduce a run exactly.
#ifndef SIM_EDIT_H
#define SIM_EDIT_H

#include "sim/live_scene.h"

typedef enum EditKind {
  EDIT_SET_BODY,
  EDIT_SET_JOINT,
  EDIT_REMOVE_BODY,
  EDIT_REMOVE_JOINT,
  EDIT_SETTINGS,
  EDIT_GRAB,
  EDIT_MOVE_GRAB,
  EDIT_RELEASE_GRAB,
} EditKind;

// The arguments are those of the functions under "Edits" in sim.h.
typedef struct Edit {
  EditKind kind;
  uint64_t step;
  uint32_t id;
  bool keep_motion, hold_rotation;
  union {
    const SceneBody *body; // shared values, of which the edit holds a reference
    const SceneJoint *joint;
    tp_settings settings;
    tp_vec3 point;
    tp_pose target;
  };
} Edit;

// An edit that the engine refuses changes nothing, and leaves a notice.
void apply_edit(LiveScene *live, const Edit *edit);
size_t edit_bytes(const Edit *edit);
void free_edit(Edit *edit);

#endif
