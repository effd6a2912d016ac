// What a test needs to ask any type of joint for its rows, without a world.
#ifndef TESTS_VALID_JOINT_H
#define TESTS_VALID_JOINT_H

#include "physics/joints/kind.h"

static const JointCache empty_cache;

// The defaults of a type, with a path if it needs one. All share a helix that is never released.
static inline tp_joint_spec valid_joint(tp_joint_type type) {
  static tp_path *helix;
  vec3s points[12];
  for (int i = 0; i < 12; i++) points[i] = vec(cosf(0.5f * i), 0.2f * i, sinf(0.5f * i));
  if (!helix) tp_create_path(points, 12, &helix);
  tp_joint_spec spec = tp_default_joint_spec(type);
  if (tp_describe_joint(type) && tp_describe_joint(type)->has_path) spec.path = helix;
  return spec;
}

#endif
