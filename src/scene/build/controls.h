// Giving a world the values that its scene's controls ask for while some keys are held.
//
// The values of the held controls add up, so opposite keys cancel. Their sum takes the place of the
// scene's own value, which comes back when they are all released.
#ifndef SCENE_BUILD_CONTROLS_H
#define SCENE_BUILD_CONTROLS_H

#include "scene/build/world.h"

// `own` is the joint as the scene describes it.
void control_joint(tp_world *world, tp_joint handle, const SceneJoint *own,
                   const Controls *controls, KeySet keys);
void control_push(tp_world *world, tp_force handle, const SceneForce *own, const Controls *controls,
                  KeySet keys);
void control_character(tp_world *world, tp_body handle, const SceneBody *own,
                       const Controls *controls, KeySet keys);

// Does that for everything that the controls of a scene name.
void apply_controls(tp_world *world, const Scene *scene, const SceneHandles *handles, KeySet keys);

#endif
