// A scene's `controls`: what each key of the keyboard does while it is held.
#ifndef SCENE_CONTROLS_H
#define SCENE_CONTROLS_H

#include "physics/topple.h"

// These are the keys that the editor has no shortcut for. The list ends with NULL.
extern const char *const control_key_names[];
enum { CONTROL_KEYS = 10 };
typedef uint32_t KeySet; // a bit for each of control_key_names

enum { MAX_CONTROLS = 256, MAX_CONTROLLED_JOINTS = 16 }; // the second for each control

typedef struct Control {
  char *name, *label; // either may be NULL
  int key;            // an index of control_key_names
  bool held;          // It acts as if its key were always held.

  uint32_t joints[MAX_CONTROLLED_JOINTS]; // ids, and then zeros
  bool has_speed, has_target, has_steer, has_max_force;
  float speed, max_force;
  float target; // degrees or m, whichever its joint has
  float steer;  // radians

  uint32_t push; // an id, or 0
  float scale;

  uint32_t character; // the id of a body, or 0
  tp_vec3 walk;
  bool jump;
} Control;

typedef struct Controls {
  Control *items;
  int count;
} Controls;

static inline Control default_control(void) { return (Control){.scale = 1}; }
Controls copy_controls(const Controls *controls);
void free_controls(Controls *controls);

static inline bool is_held(const Control *control, KeySet keys) {
  return control->held || keys >> control->key & 1;
}
bool controls_joint(const Control *control, uint32_t id);
// Returns why the control cannot drive a joint of this type, or NULL if it can.
const char *misfit_of(const Control *control, tp_joint_type type);
// Would it ask for a speed or a target from a motor that has no force?
bool lacks_force(const Control *control, const tp_joint_def *def);

#endif
