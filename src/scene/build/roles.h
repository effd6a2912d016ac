// The keys of a body that a tp_body_def has no room for, and that have calls of their own.
#ifndef SCENE_BUILD_ROLES_H
#define SCENE_BUILD_ROLES_H

#include "scene/model/scene_data.h"

// Gives a new or an edited body these roles, and takes away any others.
tp_status apply_roles(tp_world *world, tp_body body, const SceneRoles *roles);

#endif
