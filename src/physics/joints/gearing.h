// How a gear finds the coordinates of its two joints from its own two frames: see gear.c.
#ifndef JOINTS_GEARING_H
#define JOINTS_GEARING_H

#include "physics/topple_joints.h"

typedef enum GearLayout {
  GEAR_IDLE,      // it couples nothing at present
  GEAR_DIRECT,    // its two bodies are the only ones of its joints that can move
  GEAR_ON_CARRIER // both joints are on a third body that moves
} GearLayout;

typedef enum FrameOwner { ON_A, ON_B, ON_WORLD } FrameOwner;

enum { WATCH_ORIGIN = 3 }; // in place of an axis

typedef struct GearedJoint {
  // Direct: its frames a and b, each relative to one of the gear's frames or to the world.
  tp_pose frames[2];
  FrameOwner owners[2];
  bool is_hinge;
  // On a carrier:
  bool is_reversed; // the carrier is its body a
  int watched;      // the axis of the other joint's frame from which a hinge takes its bearing
} GearedJoint;

typedef struct Gearing {
  GearedJoint joints[2];
  GearLayout layout;
  float constant; // the value at which it holds position a + ratio x position b
} Gearing;

#endif
