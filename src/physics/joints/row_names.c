// Names for the rows of a joint, as tp_joint_rows() reports them.
#include "physics/joints/kind.h"

#include <stdio.h>

// The name says what the row does, and which axis of frame b it is nearest to.
static void name_after_axis(const JointFrames *frames, const Row *row, char *name, size_t size) {
  bool is_angle = is_angle_row(row);
  vec3s direction = unrotate(frames->b.rotation, is_angle ? row->angular_a : row->linear_a);
  int axis = 0;
  for (int i = 1; i < 3; i++)
    if (fabsf(direction.raw[i]) > fabsf(direction.raw[axis])) axis = i;

  const char *action = "lock";
  if (row->kind == ROW_LIMIT) action = direction.raw[axis] > 0 ? "min" : "max";
  if (row->kind == ROW_SPRING) action = "spring";
  snprintf(name, size, "%s %s %c", action, is_angle ? "about" : "along", "xyz"[axis]);
}

// Friction is a motor whose speed is zero, and it comes before the joint's own motor.
static bool is_friction(const tp_joint_spec *spec, const Row *rows, int index) {
  return spec->friction > 0 && (index == 0 || rows[index - 1].kind != ROW_MOTOR);
}

void joint_row_name(const tp_joint_spec *spec, const JointFrames *frames, const Row *rows,
                    int index, char *name, size_t size) {
  const JointKind *kind = joint_kind(&spec->def);
  const char *own_name = kind->row_name ? kind->row_name(spec, index) : NULL;
  if (index < POINT_ROWS && joint_has_point(spec))
    snprintf(name, size, "point %c", "xyz"[index]);
  else if (own_name)
    snprintf(name, size, "%s", own_name);
  else if (rows[index].kind == ROW_MOTOR)
    snprintf(name, size, "%s", is_friction(spec, rows, index) ? "friction" : "motor");
  else
    name_after_axis(frames, &rows[index], name, size);
}
