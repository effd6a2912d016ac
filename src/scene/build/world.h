// Building a world from a scene, and copying the world's state back into the scene.
#ifndef SCENE_BUILD_WORLD_H
#define SCENE_BUILD_WORLD_H

#include "scene/model/scene_data.h"

// The world's handle for each body and joint of the scene, by index.
typedef struct SceneHandles {
  tp_body *bodies;
  tp_joint *joints;
} SceneHandles;

// In the new world, body i, joint i and force i of the scene are in slot i. `handles` may be NULL.
// Returns NULL after adding an error to `diagnostics`.
tp_world *build_world(const Scene *scene, SceneHandles *handles, Diagnostics *diagnostics);
void free_scene_handles(SceneHandles *handles);

// Copies a body's pose and velocities from the world. A body that has not moved keeps its pose
// exactly as the file wrote it.
void capture_body(SceneBody *body, const tp_world *world, tp_body handle);
// Does the same for every body, and copies the settings. It removes the bodies and joints that the
// world no longer has.
void capture_world(Scene *scene, const tp_world *world, const SceneHandles *handles);

// Warns of bodies that start deep inside one another, in a world that has just been built.
void warn_of_overlaps(const Scene *scene, const tp_world *world, Diagnostics *diagnostics);

#endif
