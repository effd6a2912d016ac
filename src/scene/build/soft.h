// Putting a scene's soft bodies into a world, and copying their state back.
#ifndef SCENE_BUILD_SOFT_H
#define SCENE_BUILD_SOFT_H

#include "scene/model/soft.h"

// Finds a body of the world by its id in the scene. It gives a zeroed handle if the body is gone.
typedef struct BodyFinder {
  tp_body (*find)(const void *context, uint32_t id);
  const void *context;
} BodyFinder;

// Adds the body with its motion and its pins. After an error the world is as it was.
tp_status start_soft_body(tp_world *world, const SceneSoft *soft, BodyFinder bodies,
                          tp_soft *handle);
// Pins nodes at the places where they are now. A pin whose body is gone is left out.
tp_status add_soft_pins(tp_world *world, tp_soft handle, const SceneSoft *soft, BodyFinder bodies);

// Returns the indices of the elements that have torn, as an stb_ds array.
int *torn_elements(const tp_world *world, tp_soft handle);

// These are for a world that is built from the scene, in which soft body i is in slot i.
bool build_soft_bodies(tp_world *world, const Scene *scene, Diagnostics *diagnostics);
void capture_soft_bodies(Scene *scene, const tp_world *world);

#endif
