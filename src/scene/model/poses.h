// Conversions between poses and frames, for reading and writing scenes.
#ifndef SCENE_POSES_H
#define SCENE_POSES_H

#include "scene/model/scene_data.h"

#include <math.h>

#define DEGREE (GLM_PI / 180) // one degree, in radians
#define POSE_IDENTITY ((tp_pose){.rotation.w = 1})

static inline tp_pose body_pose(const SceneBody *body) {
  return (tp_pose){body->def.position, body->def.rotation};
}

tp_pose pose_from_frame(tp_pose frame, tp_pose local); // from the frame to the world
tp_pose pose_in_frame(tp_pose frame, tp_pose world);   // from the world to the frame
versors rotation_of_x_to(vec3s axis); // the smallest rotation that takes +x to `axis`
// Turns a frame about its x axis until its y axis is nearest to `up`. It is false if `up` is along
// x.
bool turn_y_towards(versors *rotation, vec3s up);

// Unlike ==, this distinguishes -0 from 0, because a world's state hash does.
bool same_floats(const float *a, const float *b, int count);

#endif
