// A scene instance is a world that was built from a scene, and an up-to-date snapshot of that
// world.
//
// The two buffers are filled from this snapshot. A step updates only the bodies that the engine
// reports as moved, so sleeping and static bodies cost nothing.
#ifndef SIM_LIVE_SCENE_H
#define SIM_LIVE_SCENE_H

#include "sim/snapshot.h"

// A zeroed instance has no world yet.
typedef struct LiveScene {
  tp_world *world;
  Snapshot snapshot; // It will next be published under the serial that it has now.
  // These two map an id to its latest slot. They and `moved` are stb_ds arrays.
  int *body_slots;
  int *joint_slots;
  int *moved; // the slots that moved in the latest step
  bool lost_joints; // a body was removed, so its joints may be gone too
  TextList notices; // messages for the user; the reader empties the list
} LiveScene;

// Takes ownership of a world that has just been built from the scene, and of the scene's bodies and
// joints.
void live_scene_start(LiveScene *live, tp_world *world, Scene *scene);
// Makes an exact copy, in a new epoch, and gives `to` a world if it has none. Returns false if
// memory ran out.
bool live_scene_copy(LiveScene *to, const LiveScene *from);
size_t live_scene_bytes(const LiveScene *live); // the size of a copy
void live_scene_free(LiveScene *live);

// Each returns a zeroed handle if there is no such body or joint.
tp_body live_body(const LiveScene *live, uint32_t id);
tp_joint live_joint(const LiveScene *live, uint32_t id);

// Call these for every change to the world. Descriptions are reference-counted (ref_count.h).
void note_body(LiveScene *live, tp_body body, const SceneBody *description);
void note_joint(LiveScene *live, tp_joint joint, const SceneJoint *description);
void note_body_removed(LiveScene *live, tp_body body);
void note_step(LiveScene *live);

void add_notice(LiveScene *live, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Completes the snapshot, copies what is new in it, and moves on to the next serial.
void live_scene_publish(LiveScene *live, Snapshot *to);

// These take ownership of the value, and return a reference-counted one.
const SceneBody *share_body(SceneBody body);
const SceneJoint *share_joint(SceneJoint joint);

#endif
