// A scene instance is a world that was built from a scene, and an up-to-date snapshot of that
// world.
//
// The two buffers are filled from this snapshot. A step updates only the bodies that the engine
// reports as moved, so sleeping and static bodies cost nothing.
#ifndef SIM_SCENE_INSTANCE_H
#define SIM_SCENE_INSTANCE_H

#include "sim/snapshot.h"

// A zeroed instance has no world yet.
typedef struct SceneInstance {
  tp_world *world;
  Snapshot snapshot; // It will next be published under the serial that it has now.
  // These two map an id to its latest slot. They and `moved` are stb_ds arrays.
  int *body_slots;
  int *joint_slots;
  int *moved;               // the slots that moved in the latest step
  bool lost_joints;         // some joints of the snapshot may be gone from the world
  const Controls *controls; // reference-counted
  KeySet keys;              // those that are held
  TextList notices;         // messages for the user; the reader empties the list
} SceneInstance;

// Takes ownership of a world that has just been built from the scene, and of the scene's bodies and
// joints.
void scene_instance_start(SceneInstance *instance, tp_world *world, Scene *scene);
// Makes an exact copy, in a new epoch, and gives `to` a world if it has none. Returns false if
// memory ran out.
bool scene_instance_copy(SceneInstance *to, const SceneInstance *from);
size_t scene_instance_bytes(const SceneInstance *instance); // the size of a copy
void scene_instance_free(SceneInstance *instance);

// Each returns a zeroed handle if there is no such body, joint or force.
tp_body instance_body(const SceneInstance *instance, uint32_t id);
tp_joint instance_joint(const SceneInstance *instance, uint32_t id);
tp_force instance_force(const SceneInstance *instance, uint32_t id);

// Call these for every change to the world. Descriptions are reference-counted (ref_count.h).
void note_body(SceneInstance *instance, tp_body body, const SceneBody *description);
void note_joint(SceneInstance *instance, tp_joint joint, const SceneJoint *description);
void note_force(SceneInstance *instance, tp_force force, const SceneForce *description);
void note_body_removed(SceneInstance *instance, tp_body body);
void note_step(SceneInstance *instance);

void add_notice(SceneInstance *instance, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Completes the snapshot, copies what is new in it, and moves on to the next serial.
void scene_instance_publish(SceneInstance *instance, Snapshot *to);

// These take ownership of the value, and return a reference-counted one.
const SceneBody *ref_counted_body(SceneBody body);
const SceneJoint *ref_counted_joint(SceneJoint joint);
const SceneForce *ref_counted_force(SceneForce force);
const Controls *ref_counted_controls(Controls controls);

#endif
