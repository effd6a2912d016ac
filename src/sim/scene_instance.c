#include "sim/scene_instance.h"

#include "base/lists.h"
#include "sim/ref_count.h"

// One step leaves at most this many notices, so that a heap that falls out of the world does not
// list every body.
enum { MAX_NOTICES = 8 };

// All scenes share one counter, so that serials and epochs never repeat.
static uint64_t next_serial(void) {
  static atomic_uint_least64_t latest;
  return atomic_fetch_add(&latest, 1) + 1;
}

static void drop_body(void *body) { free_scene_body(body); }
static void drop_joint(void *joint) { free_scene_joint(joint); }
static void drop_force(void *force) { free(((SceneForce *)force)->name); }
static void drop_forces(void *forces) { free_forces(forces); }

const SceneBody *ref_counted_body(SceneBody body) {
  return ref_create(&body, sizeof body, drop_body);
}

const SceneJoint *ref_counted_joint(SceneJoint joint) {
  return ref_create(&joint, sizeof joint, drop_joint);
}

const SceneForce *ref_counted_force(SceneForce force) {
  return ref_create(&force, sizeof force, drop_force);
}

static void drop_controls(void *controls) { free_controls(controls); }

const Controls *ref_counted_controls(Controls controls) {
  return ref_create(&controls, sizeof controls, drop_controls);
}

void add_notice(SceneInstance *instance, const char *format, ...) {
  if (instance->notices.count >= MAX_NOTICES) return;
  va_list values;
  va_start(values, format);
  char *text = format_text_list(format, values);
  va_end(values);
  add_text(&instance->notices, text);
  free(text);
}

// ---- Finding by id ------------------------------------------------------------------------------

tp_body instance_body(const SceneInstance *instance, uint32_t id) {
  if (id == 0 || id >= arrlenu(instance->body_slots)) return (tp_body){0};
  const SnapshotBody *body = &instance->snapshot.bodies[instance->body_slots[id]];
  return body->id == id ? body->handle : (tp_body){0};
}

tp_joint instance_joint(const SceneInstance *instance, uint32_t id) {
  if (id == 0 || id >= arrlenu(instance->joint_slots)) return (tp_joint){0};
  const SnapshotJoint *joint = &instance->snapshot.joints[instance->joint_slots[id]];
  bool found = joint->id == id && tp_joint_exists(instance->world, joint->handle);
  return found ? joint->handle : (tp_joint){0};
}

tp_force instance_force(const SceneInstance *instance, uint32_t id) {
  const ForceList *forces = instance->snapshot.forces;
  int index = forces ? force_index(forces, id) : -1;
  bool found = index >= 0 && tp_force_exists(instance->world, forces->items[index].handle);
  return found ? forces->items[index].handle : (tp_force){0};
}

// ---- Keeping the snapshot up to date ------------------------------------------------------------

static void note_motion(SceneInstance *instance, tp_body body) {
  tp_body_state state;
  if (tp_get_state(instance->world, body, &state) != TP_OK) return;
  instance->snapshot.motions[body.index] = (Motion){.previous = state.previous,
                                                    .current = state.pose,
                                                    .velocity = state.velocity,
                                                    .angular_velocity = state.angular_velocity,
                                                    .island = state.island,
                                                    .substeps = (uint16_t)state.substeps,
                                                    .asleep = state.asleep};
  dirty_mark(&instance->snapshot.motion_changes, (int)body.index, instance->snapshot.serial);
}

void note_body(SceneInstance *instance, tp_body body, const SceneBody *description) {
  tp_body_def def;
  if (tp_get_body(instance->world, body, &def) != TP_OK) return;
  snapshot_put_body(&instance->snapshot, (int)body.index,
                    (SnapshotBody){.handle = body,
                                   .id = description->id,
                                   .type = def.type,
                                   .is_sensor = description->roles.is_sensor,
                                   .is_conveyor = is_conveyor(&description->roles),
                                   .shape = description->def.shape,
                                   .description = description});
  arrextend(instance->body_slots, description->id + 1);
  instance->body_slots[description->id] = (int)body.index;
  note_motion(instance, body);
}

void note_joint(SceneInstance *instance, tp_joint joint, const SceneJoint *description) {
  SnapshotJoint noted = {.handle = joint, .id = description->id, .description = description};
  if (tp_get_joint(instance->world, joint, &noted.def) != TP_OK) return;
  snapshot_put_joint(&instance->snapshot, (int)joint.index, noted);
  arrextend(instance->joint_slots, description->id + 1);
  instance->joint_slots[description->id] = (int)joint.index;
}

// Readers may hold the present list, so it is replaced and not changed. This takes ownership.
static void replace_forces(SceneInstance *instance, ForceList forces) {
  for (int i = forces.count - 1; i >= 0; i--) {
    tp_force_def def;
    if (tp_get_force(instance->world, forces.items[i].handle, &def) == TP_OK)
      forces.items[i].running_scale = def.scale;
    else
      remove_force(&forces, forces.items[i].id);
  }
  ref_release(instance->snapshot.forces);
  instance->snapshot.forces = ref_create(&forces, sizeof forces, drop_forces);
}

void note_force(SceneInstance *instance, tp_force force, const SceneForce *description) {
  ForceList present = snapshot_forces(&instance->snapshot), forces = copy_forces(&present);
  int index = add_force(&forces, description);
  forces.items[index].handle = force;
  replace_forces(instance, forces);
}

// Finds out whether a force has been removed, or a push scaled.
static void follow_forces(SceneInstance *instance) {
  ForceList forces = snapshot_forces(&instance->snapshot);
  bool changed = false;
  for (int i = 0; i < forces.count && !changed; i++) {
    tp_force_def def;
    changed = tp_get_force(instance->world, forces.items[i].handle, &def) != TP_OK ||
              def.scale != forces.items[i].running_scale;
  }
  if (changed) replace_forces(instance, copy_forces(&forces));
}

void note_body_removed(SceneInstance *instance, tp_body body) {
  snapshot_put_body(&instance->snapshot, (int)body.index, (SnapshotBody){0});
  instance->lost_joints = true;
}

static void note_broken_joints(SceneInstance *instance) {
  int count;
  const tp_joint_break *breaks = tp_broken_joints(instance->world, &count);
  for (int i = 0; i < count; i++) {
    const SceneJoint *joint = instance->snapshot.joints[breaks[i].joint.index].description;
    add_notice(instance, "%s%s broke under %.4g N and %.4g N m", joint->name ? "" : "A ",
               joint->name ? joint->name : tp_describe_joint(joint->def.type)->name,
               breaks[i].force, breaks[i].torque);
    instance->lost_joints = true;
  }
}

void note_step(SceneInstance *instance) {
  Snapshot *snapshot = &instance->snapshot;
  // A body that moved in the previous step is now at rest, unless the engine lists it again.
  for (int i = 0; i < arrlen(instance->moved); i++) {
    Motion *motion = &snapshot->motions[instance->moved[i]];
    motion->previous = motion->current;
    dirty_mark(&snapshot->motion_changes, instance->moved[i], snapshot->serial);
  }
  arrclear(instance->moved);

  int count;
  const tp_body *bodies = tp_moved_bodies(instance->world, &count);
  for (int i = 0; i < count; i++) {
    note_motion(instance, bodies[i]);
    arrput(instance->moved, (int)bodies[i].index);
  }
  bodies = tp_retired_bodies(instance->world, &count);
  for (int i = 0; i < count; i++) note_body_removed(instance, bodies[i]);
  note_broken_joints(instance);

  note_soft_step(instance);
  tp_stats stats = tp_get_stats(instance->world);
  snapshot->info.step = stats.time - snapshot->info.stats.time;
  snapshot->info.stats = stats;
}

static void forget_lost_joints(SceneInstance *instance) {
  Snapshot *snapshot = &instance->snapshot;
  for (int slot = 0; slot < snapshot->joint_slots; slot++)
    if (snapshot->joints[slot].id &&
        !tp_joint_exists(instance->world, snapshot->joints[slot].handle))
      snapshot_put_joint(snapshot, slot, (SnapshotJoint){0});
  instance->lost_joints = false;
}

// Marks every slot as changed, with a serial that is later than any that a reader has seen.
static void begin_epoch(Snapshot *snapshot) {
  snapshot->epoch = snapshot->edited = snapshot->serial = next_serial();
  for (int slot = 0; slot < snapshot->body_slots; slot++) {
    dirty_mark(&snapshot->body_changes, slot, snapshot->serial);
    dirty_mark(&snapshot->motion_changes, slot, snapshot->serial);
  }
  for (int slot = 0; slot < snapshot->joint_slots; slot++)
    dirty_mark(&snapshot->joint_changes, slot, snapshot->serial);
}

static void read_sensors(const tp_world *world, SimInfo *info) {
  int count = tp_sensor_count(world);
  info->sensor_count = count < MAX_SHOWN_SENSORS ? count : MAX_SHOWN_SENSORS;
  for (int i = 0; i < info->sensor_count; i++) {
    info->sensors[i].body = tp_sensor_at(world, i);
    tp_read_sensor(world, info->sensors[i].body, &info->sensors[i].reading);
  }
}

void scene_instance_publish(SceneInstance *instance, Snapshot *to) {
  Snapshot *snapshot = &instance->snapshot;
  if (instance->lost_joints) forget_lost_joints(instance);
  follow_forces(instance);
  if (snapshot->epoch == 0) begin_epoch(snapshot);

  SimInfo *info = &snapshot->info;
  info->stats = tp_get_stats(instance->world);
  info->settings = tp_get_settings(instance->world);
  info->workers = tp_get_workers(instance->world);
  info->lanes = tp_get_lanes(instance->world);
  read_sensors(instance->world, info);
  info->budget = tp_get_budget_report(instance->world);
  for (int kind = 0; kind < TP_ALGORITHM_KINDS; kind++)
    info->plugins[kind] = tp_plugin_name(instance->world, kind);
  int grabbed = snapshot_slot_of(snapshot, tp_grabbed_body(instance->world));
  info->grabbed_id = grabbed < 0 ? 0 : snapshot->bodies[grabbed].id;
  tp_soft held = tp_grabbed_soft(instance->world);
  for (int i = 0; held.generation && i < arrlen(snapshot->soft); i++)
    if (snapshot->soft[i].handle.index == held.index)
      info->grabbed_id = snapshot->soft[i].description->id;

  snapshot_copy(to, snapshot);
  snapshot->serial = next_serial();
}

// ---- Life cycle ---------------------------------------------------------------------------------

void scene_instance_start(SceneInstance *instance, tp_world *world, Scene *scene) {
  *instance = (SceneInstance){.world = world};
  instance->snapshot.run = instance->snapshot.serial = next_serial();
  instance->controls = ref_counted_controls(copy_controls(&scene->controls));
  instance->snapshot.info.step = 1.0 / scene->settings.rate;
  note_soft_bodies(instance, scene);

  for (int i = 0; i < scene->body_count; i++) {
    const SceneBody *body = ref_counted_body(scene->bodies[i]);
    scene->bodies[i] = (SceneBody){0};
    note_body(instance, tp_body_at(world, i), body);
    ref_release(body);
  }
  for (int i = 0; i < scene->joint_count; i++) {
    const SceneJoint *joint = ref_counted_joint(scene->joints[i]);
    scene->joints[i] = (SceneJoint){0};
    note_joint(instance, tp_joint_at(world, i), joint);
    ref_release(joint);
  }
  ForceList forces = copy_forces(&scene->forces);
  for (int i = 0; i < forces.count; i++) forces.items[i].handle = tp_force_at(world, i);
  replace_forces(instance, forces);
}

static void copy_slots(int **to, const int *from) {
  arrclear(*to);
  for (int i = 0; i < arrlen(from); i++) arrput(*to, from[i]);
}

bool scene_instance_copy(SceneInstance *to, const SceneInstance *from) {
  if (!to->world) to->world = tp_create_world();
  if (!to->world || tp_copy_world(to->world, from->world) != TP_OK) return false;
  snapshot_free(&to->snapshot);
  snapshot_copy(&to->snapshot, &from->snapshot);
  ref_release(to->snapshot.debug);
  to->snapshot.debug = NULL;
  to->snapshot.epoch = 0; // It gets an epoch when it is published.
  copy_slots(&to->body_slots, from->body_slots);
  copy_slots(&to->joint_slots, from->joint_slots);
  copy_slots(&to->moved, from->moved);
  to->lost_joints = from->lost_joints;
  ref_retain(from->controls);
  ref_release(to->controls);
  to->controls = from->controls;
  to->keys = from->keys;
  return true;
}

size_t scene_instance_bytes(const SceneInstance *instance) {
  if (!instance->world) return 0;
  size_t body = sizeof(SnapshotBody) + sizeof(Motion) + 2 * sizeof(uint64_t) + 2 * sizeof(int);
  size_t joint = sizeof(SnapshotJoint) + sizeof(uint64_t) + sizeof(int);
  return sizeof *instance + tp_world_bytes(instance->world) + body * instance->snapshot.body_slots +
         joint * instance->snapshot.joint_slots;
}

void scene_instance_free(SceneInstance *instance) {
  if (instance->world) tp_destroy_world(instance->world);
  snapshot_free(&instance->snapshot);
  arrfree(instance->body_slots);
  arrfree(instance->joint_slots);
  arrfree(instance->moved);
  ref_release(instance->controls);
  free_text_list(&instance->notices);
  *instance = (SceneInstance){0};
}
