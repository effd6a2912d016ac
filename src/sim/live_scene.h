// A scene that has come alive: a world, and a snapshot of it that is kept up to date.
//
// The snapshot is the original from which the two buffers are filled. A step touches only the
// bodies that the engine says have moved, so those that sleep or are static cost nothing.
#ifndef SIM_LIVE_SCENE_H
#define SIM_LIVE_SCENE_H

#include "sim/snapshot.h"

// A zeroed one has no world yet.
typedef struct LiveScene {
  tp_world *world;
  Snapshot snapshot; // its serial is the one that it will next be published under
  int *body_slots;   // by id: where that body was last put. All three are stb_ds arrays
  int *joint_slots;
  int *moved;       // slots, in the latest step
  bool lost_joints; // a body was removed, and took its joints with it
  TextList notices; // for the user; whoever reads them empties the list
} LiveScene;

// Takes over a world that has just been built from the scene, and the scene's bodies and joints.
void live_scene_start(LiveScene *live, tp_world *world, Scene *scene);
// An exact copy, in a new epoch. `to` gets a world if it has none. False if memory ran out.
bool live_scene_copy(LiveScene *to, const LiveScene *from);
size_t live_scene_bytes(const LiveScene *live); // what a copy takes
void live_scene_free(LiveScene *live);

// Each gives a zeroed handle if there is no such body or joint.
tp_body live_body(const LiveScene *live, uint32_t id);
tp_joint live_joint(const LiveScene *live, uint32_t id);

// Tell it of every change to the world. Descriptions are shared values (shared.h).
void note_body(LiveScene *live, tp_body body, const SceneBody *description);
void note_joint(LiveScene *live, tp_joint joint, const SceneJoint *description);
void note_body_removed(LiveScene *live, tp_body body);
void note_step(LiveScene *live);

void add_notice(LiveScene *live, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Completes the snapshot, copies what is new in it, and moves on to the next serial.
void live_scene_publish(LiveScene *live, Snapshot *to);

// These take the value over, and give a shared one.
const SceneBody *share_body(SceneBody body);
const SceneJoint *share_joint(SceneJoint joint);

#endif
