// Loading a scene file. These functions are in a second library, libtopple-scene, because libtopple
// itself opens no files. Build with `pkg-config --cflags --libs topple-scene`.
//
//   tp_scene *scene = tp_load_scene("level.yaml");
//   fputs(tp_scene_messages(scene), stderr);
//   tp_world *world = tp_scene_world(scene);
//   if (world) tp_apply_impulse(world, tp_scene_body(scene, "ball"), kick, point);
//   tp_destroy_scene(scene);
//
// Unlike libtopple, this library ends the program with a message if memory runs out.
#ifndef TOPPLE_SCENE_H
#define TOPPLE_SCENE_H

#include "topple_forces.h"
#include "topple_soft.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tp_scene tp_scene;

// Reads a file and builds its world. It returns a scene even if that fails, to hold the messages.
// The decimal point of the C locale (LC_NUMERIC) must be a full stop.
tp_scene *tp_load_scene(const char *path);
void tp_destroy_scene(tp_scene *scene); // and its world

// The scene owns the world. It is NULL if the file had an error.
tp_world *tp_scene_world(const tp_scene *scene);
// Errors and warnings, a line for each, as "FILE:LINE:COLUMN: cause". The text may be empty.
const char *tp_scene_messages(const tp_scene *scene);

// The body, joint or force that has this `name` in the file, or a zeroed handle.
tp_body tp_scene_body(const tp_scene *scene, const char *name);
tp_soft tp_scene_soft(const tp_scene *scene, const char *name);
tp_joint tp_scene_joint(const tp_scene *scene, const char *name);
tp_force tp_scene_force(const tp_scene *scene, const char *name);

// Presses or releases a key of the file's `controls`, such as "up". It is false if no control has
// that key.
bool tp_scene_hold_key(tp_scene *scene, const char *key, bool held);

#ifdef __cplusplus
}
#endif
#endif
