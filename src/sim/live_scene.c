#include "sim/live_scene.h"

#include "sim/lists.h"
#include "sim/shared.h"

// One step leaves at most this many notices, so that a heap that falls out of the world does not
// list every body.
enum { MOST_NOTICES = 8 };

// All scenes share one counter, so that serials and epochs never repeat.
static uint64_t next_serial(void) {
  static atomic_uint_least64_t latest;
  return atomic_fetch_add(&latest, 1) + 1;
}

static void drop_body(void *body) { free_scene_body(body); }
static void drop_joint(void *joint) { free_scene_joint(joint); }

const SceneBody *share_body(SceneBody body) { return shared_create(&body, sizeof body, drop_body); }

const SceneJoint *share_joint(SceneJoint joint) {
  return shared_create(&joint, sizeof joint, drop_joint);
}

void add_notice(LiveScene *live, const char *format, ...) {
  if (live->notices.count >= MOST_NOTICES) return;
  va_list values;
  va_start(values, format);
  char *text = format_text_list(format, values);
  va_end(values);
  add_text(&live->notices, text);
  free(text);
}

// ---- Finding by id ------------------------------------------------------------------------------

tp_body live_body(const LiveScene *live, uint32_t id) {
  if (id == 0 || id >= arrlenu(live->body_slots)) return (tp_body){0};
  const SnapshotBody *body = &live->snapshot.bodies[live->body_slots[id]];
  return body->id == id ? body->handle : (tp_body){0};
}

tp_joint live_joint(const LiveScene *live, uint32_t id) {
  if (id == 0 || id >= arrlenu(live->joint_slots)) return (tp_joint){0};
  const SnapshotJoint *joint = &live->snapshot.joints[live->joint_slots[id]];
  bool found = joint->id == id && tp_joint_exists(live->world, joint->handle);
  return found ? joint->handle : (tp_joint){0};
}

// ---- Keeping the snapshot up to date ------------------------------------------------------------

static void note_motion(LiveScene *live, tp_body body) {
  tp_body_state state;
  if (tp_get_state(live->world, body, &state) != TP_OK) return;
  live->snapshot.motions[body.index] = (Motion){.previous = state.previous,
                                                .current = state.pose,
                                                .velocity = state.velocity,
                                                .angular_velocity = state.angular_velocity,
                                                .island = state.island,
                                                .substeps = (uint16_t)state.substeps,
                                                .asleep = state.asleep};
  changes_mark(&live->snapshot.motion_changes, (int)body.index, live->snapshot.serial);
}

void note_body(LiveScene *live, tp_body body, const SceneBody *description) {
  tp_body_def def;
  if (tp_get_body(live->world, body, &def) != TP_OK) return;
  snapshot_put_body(&live->snapshot, (int)body.index,
                    (SnapshotBody){.handle = body,
                                   .id = description->id,
                                   .type = def.type,
                                   .shape = description->def.shape,
                                   .description = description});
  LENGTHEN(live->body_slots, description->id + 1);
  live->body_slots[description->id] = (int)body.index;
  note_motion(live, body);
}

void note_joint(LiveScene *live, tp_joint joint, const SceneJoint *description) {
  SnapshotJoint noted = {.handle = joint, .id = description->id, .description = description};
  if (tp_get_joint(live->world, joint, &noted.def) != TP_OK) return;
  snapshot_put_joint(&live->snapshot, (int)joint.index, noted);
  LENGTHEN(live->joint_slots, description->id + 1);
  live->joint_slots[description->id] = (int)joint.index;
}

void note_body_removed(LiveScene *live, tp_body body) {
  snapshot_put_body(&live->snapshot, (int)body.index, (SnapshotBody){0});
  live->lost_joints = true;
}

void note_step(LiveScene *live) {
  Snapshot *snapshot = &live->snapshot;
  // A body that moved in the previous step is now at rest, unless the engine lists it again.
  for (int i = 0; i < arrlen(live->moved); i++) {
    Motion *motion = &snapshot->motions[live->moved[i]];
    motion->previous = motion->current;
    changes_mark(&snapshot->motion_changes, live->moved[i], snapshot->serial);
  }
  EMPTY(live->moved);

  int count;
  const tp_body *bodies = tp_moved_bodies(live->world, &count);
  for (int i = 0; i < count; i++) {
    note_motion(live, bodies[i]);
    arrput(live->moved, (int)bodies[i].index);
  }
  bodies = tp_retired_bodies(live->world, &count);
  for (int i = 0; i < count; i++) note_body_removed(live, bodies[i]);

  tp_stats stats = tp_get_stats(live->world);
  snapshot->figures.step = stats.time - snapshot->figures.stats.time;
  snapshot->figures.stats = stats;
}

static void forget_lost_joints(LiveScene *live) {
  Snapshot *snapshot = &live->snapshot;
  for (int slot = 0; slot < snapshot->joint_slots; slot++)
    if (snapshot->joints[slot].id && !tp_joint_exists(live->world, snapshot->joints[slot].handle))
      snapshot_put_joint(snapshot, slot, (SnapshotJoint){0});
  live->lost_joints = false;
}

// Marks every slot as changed, with a serial that is later than any that a reader has seen.
static void begin_epoch(Snapshot *snapshot) {
  snapshot->epoch = snapshot->edited = snapshot->serial = next_serial();
  for (int slot = 0; slot < snapshot->body_slots; slot++) {
    changes_mark(&snapshot->body_changes, slot, snapshot->serial);
    changes_mark(&snapshot->motion_changes, slot, snapshot->serial);
  }
  for (int slot = 0; slot < snapshot->joint_slots; slot++)
    changes_mark(&snapshot->joint_changes, slot, snapshot->serial);
}

void live_scene_publish(LiveScene *live, Snapshot *to) {
  Snapshot *snapshot = &live->snapshot;
  if (live->lost_joints) forget_lost_joints(live);
  if (snapshot->epoch == 0) begin_epoch(snapshot);

  Figures *figures = &snapshot->figures;
  figures->stats = tp_get_stats(live->world);
  figures->settings = tp_get_settings(live->world);
  figures->workers = tp_get_workers(live->world);
  figures->lanes = tp_get_lanes(live->world);
  for (int kind = 0; kind < TP_ALGORITHM_KINDS; kind++)
    figures->plugins[kind] = tp_plugin_name(live->world, kind);
  int grabbed = snapshot_slot_of(snapshot, tp_grabbed_body(live->world));
  figures->grabbed_id = grabbed < 0 ? 0 : snapshot->bodies[grabbed].id;

  snapshot_copy(to, snapshot);
  snapshot->serial = next_serial();
}

// ---- Life cycle ---------------------------------------------------------------------------------

void live_scene_start(LiveScene *live, tp_world *world, Scene *scene) {
  *live = (LiveScene){.world = world};
  live->snapshot.run = live->snapshot.serial = next_serial();
  live->snapshot.figures.step = 1.0 / scene->settings.rate;

  for (int i = 0; i < scene->body_count; i++) {
    const SceneBody *body = share_body(scene->bodies[i]);
    scene->bodies[i] = (SceneBody){0};
    note_body(live, tp_body_at(world, i), body);
    shared_release(body);
  }
  for (int i = 0; i < scene->joint_count; i++) {
    const SceneJoint *joint = share_joint(scene->joints[i]);
    scene->joints[i] = (SceneJoint){0};
    note_joint(live, tp_joint_at(world, i), joint);
    shared_release(joint);
  }
}

static void copy_slots(int **to, const int *from) {
  EMPTY(*to);
  for (int i = 0; i < arrlen(from); i++) arrput(*to, from[i]);
}

bool live_scene_copy(LiveScene *to, const LiveScene *from) {
  if (!to->world) to->world = tp_create_world();
  if (!to->world || tp_copy_world(to->world, from->world) != TP_OK) return false;
  snapshot_free(&to->snapshot);
  snapshot_copy(&to->snapshot, &from->snapshot);
  shared_release(to->snapshot.findings);
  to->snapshot.findings = NULL;
  to->snapshot.epoch = 0; // It gets an epoch when it is published.
  copy_slots(&to->body_slots, from->body_slots);
  copy_slots(&to->joint_slots, from->joint_slots);
  copy_slots(&to->moved, from->moved);
  to->lost_joints = from->lost_joints;
  return true;
}

size_t live_scene_bytes(const LiveScene *live) {
  if (!live->world) return 0;
  size_t body = sizeof(SnapshotBody) + sizeof(Motion) + 2 * sizeof(uint64_t) + 2 * sizeof(int);
  size_t joint = sizeof(SnapshotJoint) + sizeof(uint64_t) + sizeof(int);
  return sizeof *live + tp_world_bytes(live->world) + body * live->snapshot.body_slots +
         joint * live->snapshot.joint_slots;
}

void live_scene_free(LiveScene *live) {
  if (live->world) tp_destroy_world(live->world);
  snapshot_free(&live->snapshot);
  arrfree(live->body_slots);
  arrfree(live->joint_slots);
  arrfree(live->moved);
  free_text_list(&live->notices);
  *live = (LiveScene){0};
}
