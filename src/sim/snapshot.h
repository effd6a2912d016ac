// Everything that a frame needs to know about the simulation, as one step left it.
//
// The physics thread fills snapshots and the render thread reads its own copy of one (view.h).
// Whatever a snapshot points to, such as names and meshes, lives as long as the snapshot names it.
#ifndef SIM_SNAPSHOT_H
#define SIM_SNAPSHOT_H

#include "physics/topple_plugin.h"
#include "scene/model/scene.h"
#include "sim/changes.h"

// What a body is. This changes only with an edit.
typedef struct SnapshotBody {
  tp_body handle; // its index is the slot; the generation is 0 where the slot is empty
  uint32_t id;    // see sim.h
  tp_body_type type;
  tp_shape shape;               // scaled
  const SceneBody *description; // name, colour, visual mesh and material, as last edited
} SnapshotBody;

// Where a body is. This changes with every step in which it is awake.
typedef struct Motion {
  tp_pose previous, current; // equal if it is new, teleported or asleep
  tp_vec3 velocity, angular_velocity;
  int island; // -1 if none
  uint16_t substeps;
  bool asleep;
} Motion;

typedef struct SnapshotJoint {
  tp_joint handle; // as for a body
  uint32_t id;
  tp_joint_def def; // with the handles of its bodies, and its frames in theirs
  const SceneJoint *description;
} SnapshotJoint;

enum { WATCHED_CONTACTS = 32 };

// More about the one body and the one joint that sim_watch() chose.
typedef struct Watched {
  uint32_t body_id, joint_id; // 0 if none was chosen, or it is gone
  tp_body_state state;
  tp_mass mass;
  int contact_count; // in all; only the first WATCHED_CONTACTS are here
  tp_contact contacts[WATCHED_CONTACTS];
  tp_joint_state joint;
} Watched;

// Wall times are in seconds, by clock_now().
typedef struct Timing {
  double deadline;  // when the latest step was due
  double published; // when it was finished
  double cost;      // what a step usually takes
  double lateness;  // the recent worst wait from a deadline to the end of its step
  double pace;      // simulated seconds that physics is managing per wall second
  double dropped;   // wall seconds given up so far, for being too far behind
  double owed;      // wall seconds by which physics is behind and still means to catch up
  bool behind;      // steps take longer than their period
  bool paused;
} Timing;

// The steps that a rewind can reach.
typedef struct Span {
  uint64_t first, last;
  double first_time, last_time; // simulated s
  size_t bytes, budget; // taken by keyframes and recorded edits, and the most that they may take
  int keyframes;
} Span;

enum { FIGURE_METERS = 32 };

typedef struct Figures {
  tp_stats stats;   // .steps and .time are those of the `current` poses
  double step;      // s from the `previous` poses to the `current` ones
  tp_totals totals; // zero, unless paused or sim_measure() is on
  bool mid_step;    // sim_advance() has stopped between stages
  tp_settings settings;
  int workers, lanes;
  const char *plugins[TP_ALGORITHM_KINDS]; // tp_plugin_name() of each kind
  uint32_t grabbed_id;                     // 0 if none
  Watched watched;
  Meter meters[FIGURE_METERS]; // of the expectations of the scene that was played, in their order
  Timing timing;
  Span history;
  uint64_t commands; // how many of those sent have taken effect; see sim_commands_sent()
} Figures;

// A zeroed snapshot is empty.
typedef struct Snapshot {
  uint64_t run;    // changes at a restart or a load
  uint64_t serial; // grows with every snapshot that is published
  uint64_t epoch;  // changes when time jumps: at a restart, a load or a rewind
  uint64_t edited; // the serial at which a body or joint was last added, changed or removed

  int body_slots, joint_slots;
  SnapshotBody *bodies; // by slot
  Motion *motions;      // by slot
  SnapshotJoint *joints;
  Figures figures;
  const struct Findings *findings; // what sim_inquire() asked for (findings.h), or NULL

  Changes body_changes, motion_changes, joint_changes;
} Snapshot;

static inline bool snapshot_has_slot(const Snapshot *snapshot, int slot) {
  return slot >= 0 && slot < snapshot->body_slots && snapshot->bodies[slot].handle.generation != 0;
}

// Each gives a slot, or -1 if there is no such body or joint. The last two search the whole array.
int snapshot_slot_of(const Snapshot *snapshot, tp_body body);
int snapshot_find_body(const Snapshot *snapshot, uint32_t id);
int snapshot_find_joint(const Snapshot *snapshot, uint32_t id);

// These keep the counts of references, and mark the slot as changed at the snapshot's serial.
// A zeroed value empties the slot.
void snapshot_put_body(Snapshot *snapshot, int slot, SnapshotBody body);
void snapshot_put_joint(Snapshot *snapshot, int slot, SnapshotJoint joint);

// Makes `to` equal to `from`, at a cost that grows with what changed since `to`'s serial.
void snapshot_copy(Snapshot *to, const Snapshot *from);
void snapshot_free(Snapshot *snapshot);

#endif
