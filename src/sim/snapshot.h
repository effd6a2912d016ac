// A snapshot holds everything that a frame needs to know about the simulation after one step.
//
// The physics thread fills snapshots, and the render thread reads its own copy of one (view.h). A
// snapshot holds references to the names and meshes that it points to, so they stay valid.
#ifndef SIM_SNAPSHOT_H
#define SIM_SNAPSHOT_H

#include "physics/topple_plugin.h"
#include "physics/topple_sensors.h"
#include "scene/scene.h"
#include "sim/dirty_tracker.h"
#include "sim/soft_snapshot.h"

// These are the properties of a body that change only with an edit.
typedef struct SnapshotBody {
  tp_body handle; // Its index is the slot. Its generation is 0 if the slot is empty.
  uint32_t id;    // the scene's id (see sim.h)
  tp_body_type type;
  bool is_sensor, is_conveyor;
  tp_shape shape;               // with its scale applied
  const SceneBody *description; // name, colour, visual mesh and material, as last edited
} SnapshotBody;

// This is the state of a body, which changes in every step while it is awake.
typedef struct Motion {
  tp_pose previous, current; // They are equal if the body is new, teleported or asleep.
  tp_vec3 velocity, angular_velocity;
  int island; // -1 if none
  uint16_t substeps;
  bool asleep;
} Motion;

typedef struct SnapshotJoint {
  tp_joint handle; // as in SnapshotBody
  uint32_t id;
  // It has the handles of the two bodies, and frames in their local coordinates.
  tp_joint_def def;
  const SceneJoint *description;
} SnapshotJoint;

// A snapshot has room for this many contacts of the watched body, which is more than a panel lists.
enum { WATCHED_CONTACTS = 32 };

// These are the details of the body and the joint that sim_watch() chose.
typedef struct Watched {
  uint32_t body_id, joint_id; // 0 if none was chosen, or it is gone
  tp_body_state state;
  tp_mass mass;
  int contact_count; // the total; only the first WATCHED_CONTACTS are stored
  tp_contact contacts[WATCHED_CONTACTS];
  tp_joint_state joint;
  uint32_t soft_id; // It stands in place of `body_id` if the chosen body is soft.
  tp_soft_state soft;
} Watched;

// Wall times are in seconds, from os_now().
typedef struct Timing {
  double deadline;  // when the latest step was due
  double published; // when it was finished
  double cost;      // how long a step usually takes
  double lateness;  // the worst recent time from a deadline to the end of its step
  double pace;      // simulated seconds that physics achieves per wall second
  double dropped;   // wall seconds dropped so far because the backlog was full
  double backlog;   // wall seconds that physics still has to catch up
  bool behind;      // steps take longer than their period
  bool paused;
} Timing;

// This is the range of steps that a rewind can reach.
typedef struct HistoryRange {
  uint64_t first, last;
  double first_time, last_time; // simulated s
  size_t bytes, budget;         // the memory used by keyframes and edits, and its limit
  int keyframes;
} HistoryRange;

// The window measures this many expectations, so that a snapshot has a fixed size. `topple check`
// has no limit.
enum { MAX_TRACKED_EXPECTATIONS = 32 };

// The window shows the times of this many sensors, so that a snapshot has a fixed size.
enum { MAX_SHOWN_SENSORS = 32 };

typedef struct ShownSensor {
  tp_body body;
  tp_sensor_reading reading;
} ShownSensor;

typedef struct SimInfo {
  tp_stats stats;   // .steps and .time are those of the `current` poses
  double step;      // s from the `previous` poses to the `current` ones
  tp_totals totals; // zero unless paused or sim_measure() is on
  bool mid_step;    // sim_advance() has stopped between stages
  tp_settings settings;
  int workers, lanes;
  tp_budget_report budget;
  const char *plugins[TP_ALGORITHM_KINDS]; // tp_plugin_name() of each kind
  uint32_t grabbed_id;                     // the body that the mouse joint holds, or 0
  Watched watched;
  // There is one for each expectation of the scene, in the same order.
  SampleAccumulator accumulators[MAX_TRACKED_EXPECTATIONS];
  int sensor_count;
  ShownSensor sensors[MAX_SHOWN_SENSORS];
  Timing timing;
  HistoryRange history;
  uint64_t commands; // how many have been executed; see sim_commands_sent()
} SimInfo;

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
  SnapshotSoft *soft;      // an stb_ds array
  const ForceList *forces; // It is reference-counted, and may be NULL: see snapshot_forces().
  SimInfo info;
  const struct DebugResult *debug; // the result of sim_request_debug(), or NULL

  DirtyTracker body_changes, motion_changes, joint_changes;
} Snapshot;

static inline bool snapshot_has_slot(const Snapshot *snapshot, int slot) {
  return slot >= 0 && slot < snapshot->body_slots && snapshot->bodies[slot].handle.generation != 0;
}

static inline ForceList snapshot_forces(const Snapshot *snapshot) {
  return snapshot->forces ? *snapshot->forces : (ForceList){0};
}

// Each returns a slot, or -1 if there is no such body or joint. The last two use a linear search.
int snapshot_slot_of(const Snapshot *snapshot, tp_body body);
int snapshot_find_body(const Snapshot *snapshot, uint32_t id);
int snapshot_find_joint(const Snapshot *snapshot, uint32_t id);

// These update the reference counts, and mark the slot as changed at the snapshot's serial. A
// zeroed value empties the slot.
void snapshot_put_body(Snapshot *snapshot, int slot, SnapshotBody body);
void snapshot_put_joint(Snapshot *snapshot, int slot, SnapshotJoint joint);

// Makes `to` equal to `from`. The cost grows with what has changed since `to`'s serial.
void snapshot_copy(Snapshot *to, const Snapshot *from);
void snapshot_free(Snapshot *snapshot);

#endif
