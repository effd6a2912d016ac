// The little geometry that reading and writing poses needs.
#ifndef SCENE_POSES_H
#define SCENE_POSES_H

#include "scene/model/scene.h"

#include <math.h>

#define DEGREE (M_PI / 180) // rad
#define UNMOVED ((tp_pose){.rotation.w = 1})

static inline tp_pose body_pose(const SceneBody *body) {
  return (tp_pose){body->def.position, body->def.rotation};
}

tp_pose pose_from_frame(tp_pose frame, tp_pose local); // gives the pose in the world
tp_pose pose_in_frame(tp_pose frame, tp_pose world);   // and back
versors rotation_of_x_to(vec3s axis);                  // by the shortest way

// Tells -0 from 0, as the hash of a world does.
bool same_floats(const float *a, const float *b, int count);

#endif
