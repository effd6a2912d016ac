// What the two files of the Join tool share.
#ifndef UI_TOOLS_JOIN_H
#define UI_TOOLS_JOIN_H

#include "ui/editor.h"

// One end of a joint.
typedef struct JointEnd {
  uint32_t body; // 0 for the world
  tp_pose pose;  // of the body
  bool dynamic;
  vec3s point; // where it was clicked, in the world
} JointEnd;

// ---- join_machines.c

// Acts on any click after the first if the joint is a gear or a path, and on a click that places a
// pulley. Returns false for a click that should join the two ends in the usual way.
bool click_for_machine(Sandbox *sandbox, const JointEnd *first, const JointEnd *second);
// These complete a joint whose bodies and frames are set.
void fit_pulley(const Sandbox *sandbox, const JointEnd *a, const JointEnd *b, SceneJoint *joint);
void fit_wheel(const Sandbox *sandbox, const JointEnd *a, const JointEnd *b, SceneJoint *joint);

#endif
