// Copying and freeing whole scenes. The key tables say which members are strings.
#ifndef SCENE_KEYS_COPY_H
#define SCENE_KEYS_COPY_H

#include "scene/model/scene_data.h"

Scene *copy_scene(const Scene *scene);
Scene *copy_scene_without_bodies(const Scene *scene); // Joints and forces are left out too.
void free_scene(Scene *scene);                        // accepts NULL

Expectation copy_expectation(const Expectation *expectation);
void free_expectation(Expectation *expectation);

#endif
