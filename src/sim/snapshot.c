#include "sim/snapshot.h"

#include "base/lists.h"
#include "sim/ref_count.h"

int snapshot_slot_of(const Snapshot *snapshot, tp_body body) {
  int slot = (int)body.index;
  bool found = snapshot_has_slot(snapshot, slot) &&
               snapshot->bodies[slot].handle.generation == body.generation;
  return found ? slot : -1;
}

int snapshot_find_body(const Snapshot *snapshot, uint32_t id) {
  if (id == 0) return -1;
  // A body that was loaded with the scene is usually still in slot id - 1.
  if (id <= (uint32_t)snapshot->body_slots && snapshot->bodies[id - 1].id == id) return (int)id - 1;
  for (int slot = 0; slot < snapshot->body_slots; slot++)
    if (snapshot->bodies[slot].id == id) return slot;
  return -1;
}

int snapshot_find_joint(const Snapshot *snapshot, uint32_t id) {
  if (id - 1 < (uint32_t)snapshot->joint_slots && snapshot->joints[id - 1].id == id)
    return (int)id - 1;
  for (int slot = 0; id != 0 && slot < snapshot->joint_slots; slot++)
    if (snapshot->joints[slot].id == id) return slot;
  return -1;
}

static void make_room(Snapshot *snapshot, int body_slots, int joint_slots) {
  arrextend(snapshot->bodies, body_slots);
  arrextend(snapshot->motions, body_slots);
  arrextend(snapshot->joints, joint_slots);
  dirty_grow(&snapshot->body_changes, body_slots);
  dirty_grow(&snapshot->motion_changes, body_slots);
  dirty_grow(&snapshot->joint_changes, joint_slots);
  snapshot->body_slots = snapshot->body_changes.count;
  snapshot->joint_slots = snapshot->joint_changes.count;
}

static void store_body(Snapshot *snapshot, int slot, SnapshotBody body, uint64_t serial) {
  ref_retain(body.description);
  ref_release(snapshot->bodies[slot].description);
  snapshot->bodies[slot] = body;
  dirty_mark(&snapshot->body_changes, slot, serial);
}

static void store_joint(Snapshot *snapshot, int slot, SnapshotJoint joint, uint64_t serial) {
  ref_retain(joint.description);
  ref_release(snapshot->joints[slot].description);
  snapshot->joints[slot] = joint;
  dirty_mark(&snapshot->joint_changes, slot, serial);
}

void snapshot_put_body(Snapshot *snapshot, int slot, SnapshotBody body) {
  make_room(snapshot, slot + 1, 0);
  store_body(snapshot, slot, body, snapshot->serial);
  snapshot->edited = snapshot->serial;
}

void snapshot_put_joint(Snapshot *snapshot, int slot, SnapshotJoint joint) {
  make_room(snapshot, 0, slot + 1);
  store_joint(snapshot, slot, joint, snapshot->serial);
  snapshot->edited = snapshot->serial;
}

void snapshot_copy(Snapshot *to, const Snapshot *from) {
  // Serials from different epochs cannot be compared, so we copy everything.
  if (to->epoch != from->epoch) snapshot_free(to);
  make_room(to, from->body_slots, from->joint_slots);

  if (from->edited > to->serial) {
    FOR_EACH_DIRTY_SLOT(slot, &from->body_changes, to->serial) {
      store_body(to, slot, from->bodies[slot], from->body_changes.slots[slot]);
    }
    FOR_EACH_DIRTY_SLOT(slot, &from->joint_changes, to->serial) {
      store_joint(to, slot, from->joints[slot], from->joint_changes.slots[slot]);
    }
  }
  FOR_EACH_DIRTY_SLOT(slot, &from->motion_changes, to->serial) {
    to->motions[slot] = from->motions[slot];
    dirty_mark(&to->motion_changes, slot, from->motion_changes.slots[slot]);
  }

  ref_retain(from->forces);
  ref_release(to->forces);
  to->forces = from->forces;
  copy_soft_list(&to->soft, from->soft);
  ref_retain(from->debug);
  ref_release(to->debug);
  to->debug = from->debug;
  to->info = from->info;
  to->run = from->run;
  to->serial = from->serial;
  to->epoch = from->epoch;
  to->edited = from->edited;
}

void snapshot_free(Snapshot *snapshot) {
  for (int i = 0; i < snapshot->body_slots; i++) ref_release(snapshot->bodies[i].description);
  for (int i = 0; i < snapshot->joint_slots; i++) ref_release(snapshot->joints[i].description);
  ref_release(snapshot->forces);
  free_soft_list(&snapshot->soft);
  ref_release(snapshot->debug);
  arrfree(snapshot->bodies);
  arrfree(snapshot->motions);
  arrfree(snapshot->joints);
  dirty_free(&snapshot->body_changes);
  dirty_free(&snapshot->motion_changes);
  dirty_free(&snapshot->joint_changes);
  *snapshot = (Snapshot){0};
}
