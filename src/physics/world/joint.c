// Adding, changing and removing a joint, and reading its state. The folder joints/ says what each
// type asks of its bodies.
#include "physics/topple_bodies.h"
#include "physics/world/world.h"

static bool is_live_joint(const tp_world *world, int index) {
  return world->graph.joints.items[index].generation & 1 && index != world->graph.joints.mouse;
}

Joint *find_joint(const tp_world *world, tp_joint handle) {
  if (handle.index >= (uint32_t)tp_joint_slots(world)) return NULL;
  Joint *joint = &world->graph.joints.items[handle.index];
  return is_live_joint(world, (int)handle.index) && joint->generation == handle.generation ? joint
                                                                                           : NULL;
}

static tp_status missing_joint(const tp_world *world) {
  return world ? TP_NO_SUCH_JOINT : TP_NULL_ARGUMENT;
}

static tp_status check_bodies(const tp_world *world, const tp_joint_def *def) {
  if (!world || !def) return TP_NULL_ARGUMENT;
  if (!find_body(&world->bodies, def->a)) return TP_NO_SUCH_BODY;
  if (def->b.generation == 0 && def->b.index == 0) return TP_OK;
  if (!find_body(&world->bodies, def->b)) return TP_NO_SUCH_BODY;
  return def->a.index == def->b.index ? TP_JOINED_TO_ITSELF : TP_OK;
}

static bool is_gear(const tp_joint_spec *spec) {
  const tp_joint_info *info = tp_describe_joint(spec->def.type);
  return info && info->is_gear;
}

static tp_status check_joint(const tp_world *world, const tp_joint_spec *spec) {
  tp_status status = spec ? check_editable(world) : TP_NULL_ARGUMENT;
  if (!status) status = is_gear(spec) ? check_gear(world, spec) : check_bodies(world, &spec->def);
  return status ? status : joint_check(spec);
}

tp_status tp_place_joint(const tp_world *world, tp_joint_def *def, tp_vec3 anchor, tp_vec3 axis) {
  tp_status status = check_bodies(world, def);
  if (!status)
    status = is_usable(axis) ? check_pose((tp_pose){anchor, NO_ROTATION}) : TP_NOT_FINITE;
  if (status) return status;
  vec3s x = direction_or(axis, ZERO);
  if (length_squared(x) == 0) return TP_ZERO_AXIS;

  // This is the shortest rotation from the world's x axis, so an axis along x leaves y and z
  // unchanged.
  vec3s about = vec(0, -x.z, x.y);
  versors turn =
      rotation_by(scale(direction_or(about, vec(0, 1, 0)), portable_atan2f(length(about), x.x)));
  def->frame_a = pose_to_local(tp_get_pose(world, def->a), (tp_pose){anchor, turn});
  def->frame_b = pose_to_local(tp_get_pose(world, def->b), (tp_pose){anchor, turn});
  return TP_OK;
}

// ---- Connecting a joint to its bodies, and disconnecting it

static void wake_ends(tp_world *world, const Joint *joint) {
  for (int side = 0; side < 2; side++)
    if (joint->ends[side].body != NONE) wake(world, joint->ends[side].body);
}

static void attach(tp_world *world, int index) {
  const Joint *joint = &world->graph.joints.items[index];
  int a = joint->ends[0].body, b = joint->ends[1].body;
  wake_ends(world, joint);
  int pair =
      joint->def.collide || b == NONE ? NONE : pair_between(&world->bodies, &world->pairs, a, b);
  if (pair != NONE)
    remove_pair(&world->context, &world->bodies, &world->pairs, &world->graph, &world->events,
                pair);
  attach_joint(&world->bodies, &world->graph.joints, index);
  add_joint_to_graph(&world->context, &world->bodies, &world->graph, index);
  world->graph.joints.spring_count += joint_stores_energy(&joint->spec);
}

static void count_joint(JointSet *joints, const tp_joint_spec *spec, int change) {
  if (joint_needs_upkeep(spec)) joints->upkeep_count += change;
  if (is_gear(spec)) joints->gear_count += change;
}

// `last_angle` is where the joint's coordinate was before an edit, or NAN.
static void connect(tp_world *world, int index, tp_joint_spec spec, float last_angle) {
  Joint *joint = &world->graph.joints.items[index];
  JointCache cache = {0};
  if (is_gear(&spec)) (void)lay_out_gear(world, &spec, &cache.gearing);
  int a = (int)spec.def.a.index, b = spec.def.b.generation ? (int)spec.def.b.index : NONE;
  *joint = (Joint){.spec = spec,
                   .cache = cache,
                   .ends = {{.body = a}, {.body = b}},
                   .angle = last_angle,
                   .generation = joint->generation,
                   .edge = NONE};
  joint->def.frame_a.rotation = unit_rotation(spec.def.frame_a.rotation);
  joint->def.frame_b.rotation = unit_rotation(spec.def.frame_b.rotation);
  JointFrames frames = joint_frames(&world->bodies, joint);
  joint_resolve_auto(&joint->spec, &frames);
  if (isnan(last_angle)) joint->angle = joint_position(&joint->spec, &frames);
  if (is_gear(&spec)) mesh_gear(&spec, &frames, &joint->cache.gearing);
  count_joint(&world->graph.joints, &spec, 1);

  if (is_suspended(world, joint))
    check_alloc(&world->context, PUSH(world->suspended_joints, index));
  else
    attach(world, index);
}

static void disconnect(tp_world *world, int index) {
  const Joint *joint = &world->graph.joints.items[index];
  if (is_suspended(world, joint)) {
    IntArray *list = &world->suspended_joints;
    for (int i = 0; i < list->count; i++)
      if (list->items[i] == index) list->items[i] = list->items[--list->count];
    return;
  }
  wake_ends(world, joint);
  remove_joint_from_graph(&world->bodies, &world->graph, index);
  detach_joint(&world->bodies, &world->graph.joints, index);
  if (!joint->def.collide && joint->ends[1].body != NONE)
    refilter_pairs(&world->context, world->broad, &world->bounds, &world->pairs,
                   joint->ends[0].body);
  world->graph.joints.spring_count -= joint_stores_energy(&joint->spec);
}

static int add_joint(tp_world *world, const tp_joint_spec *spec) {
  int index = world->graph.joints.first_free;
  if (!RESERVE(world->graph.edges, world->graph.edges.count + 1)) return NONE;
  if (index == NONE) {
    if (!PUSH(world->graph.joints, (Joint){.edge = NONE})) return NONE;
    index = world->graph.joints.count - 1;
  }
  Joint *joint = &world->graph.joints.items[index];
  world->graph.joints.first_free = joint->edge;
  joint->generation = next_generation(&world->joint_generations, index, joint->generation);
  tp_retain_path(spec->path);
  connect(world, index, *spec, NAN);
  return index;
}

static tp_joint_spec spec_with(const tp_joint_def *def) {
  tp_joint_spec spec = tp_default_joint_spec(def->type);
  spec.def = *def;
  return spec;
}

tp_joint add_checked_joint(tp_world *world, const tp_joint_spec *spec) {
  int index = add_joint(world, spec);
  if (index != NONE) world->graph.joints.live_count++;
  return tp_joint_at(world, index);
}

tp_joint tp_add_joint(tp_world *world, const tp_joint_def *def) {
  if (!def) return tp_add_joint_spec(world, NULL);
  tp_joint_spec spec = spec_with(def);
  return tp_add_joint_spec(world, &spec);
}

tp_joint tp_add_joint_spec(tp_world *world, const tp_joint_spec *spec) {
  if (!world) return (tp_joint){0};
  world->last_error = check_joint(world, spec);
  if (!world->last_error && !is_gear(spec) && spec->def.b.generation == 0 &&
      world->has_unread_failure)
    world->last_error = TP_NO_SUCH_BODY;
  if (world->last_error) return (tp_joint){0};
  tp_joint joint = add_checked_joint(world, spec);
  if (!joint.generation) world->last_error = TP_OUT_OF_MEMORY;
  return joint;
}

void remove_joint(tp_world *world, int index) {
  JointSet *joints = &world->graph.joints;
  Joint *joint = &joints->items[index];
  remove_gears_of(world, index);
  disconnect(world, index);
  if (index == joints->mouse)
    joints->mouse = NONE;
  else
    joints->live_count--;
  count_joint(joints, &joint->spec, -1);
  tp_release_path(joint->spec.path);
  joint->spec.path = NULL;
  joint->generation++;
  joint->edge = joints->first_free;
  joints->first_free = index;
}

void remove_joints_of(tp_world *world, int body) {
  const int *first = &world->bodies.items[body].first_joint;
  while (*first != NONE) remove_joint(world, entry_index(*first));
  for (int i = world->suspended_joints.count - 1; i >= 0; i--) {
    if (i >= world->suspended_joints.count) continue; // A joint has taken its gears with it.
    int index = world->suspended_joints.items[i];
    const EdgeNode *ends = world->graph.joints.items[index].ends;
    if (ends[0].body == body || ends[1].body == body) remove_joint(world, index);
  }
}

tp_status tp_remove_joint(tp_world *world, tp_joint joint_id) {
  tp_status status = find_joint(world, joint_id) ? check_editable(world) : missing_joint(world);
  if (status) return status;
  remove_joint(world, (int)joint_id.index);
  return edit_status(world);
}

void redefine_joint(tp_world *world, int index, tp_joint_spec spec) {
  Joint *joint = &world->graph.joints.items[index], old = *joint;
  // A program may set a motor's speed in every step. The joint must then keep its warm start and
  // its count of turns.
  bool goes_on = spec.def.type == old.def.type && !is_gear(&spec) && spec.path == old.spec.path &&
                 spec.closed == old.spec.closed && (int)spec.def.a.index == old.ends[0].body &&
                 (spec.def.b.generation ? (int)spec.def.b.index : NONE) == old.ends[1].body;
  tp_retain_path(spec.path);
  disconnect(world, index);
  count_joint(&world->graph.joints, &old.spec, -1);
  connect(world, index, spec, goes_on ? old.angle : NAN);
  if (goes_on && joint_row_count(&joint->spec) == joint_row_count(&old.spec))
    memcpy(joint->forces, old.forces, sizeof old.forces);
  tp_release_path(old.spec.path);
}

tp_status tp_set_joint_spec(tp_world *world, tp_joint joint_id, const tp_joint_spec *spec) {
  const Joint *joint = find_joint(world, joint_id);
  tp_status status = joint ? check_joint(world, spec) : missing_joint(world);
  if (!joint || status) return status;
  int index = (int)joint_id.index;
  if (is_gear(spec) &&
      (spec->joint_a.index == joint_id.index || spec->joint_b.index == joint_id.index))
    return TP_NOT_GEARABLE;
  redefine_joint(world, index, *spec);
  refit_gears_of(world, index);
  return edit_status(world);
}

tp_status tp_set_joint(tp_world *world, tp_joint joint_id, const tp_joint_def *def) {
  const Joint *joint = find_joint(world, joint_id);
  if (!joint || !def) return tp_set_joint_spec(world, joint_id, NULL);
  tp_joint_spec spec = def->type == joint->def.type ? joint->spec : spec_with(def);
  spec.def = *def;
  return tp_set_joint_spec(world, joint_id, &spec);
}

// ---- Suspending. The joint of a disabled body is in no list that a step visits.

void suspend_joints(tp_world *world, int body) {
  const int *first = &world->bodies.items[body].first_joint;
  while (*first != NONE) {
    int index = entry_index(*first);
    if (index == world->graph.joints.mouse) {
      remove_joint(world, index);
      continue;
    }
    disconnect(world, index);
    Joint *joint = &world->graph.joints.items[index];
    memset(joint->forces, 0, sizeof joint->forces);
    check_alloc(&world->context, PUSH(world->suspended_joints, index));
  }
}

void resume_joints(tp_world *world) {
  IntArray *list = &world->suspended_joints;
  int kept = 0;
  for (int i = 0; i < list->count; i++) {
    if (is_suspended(world, &world->graph.joints.items[list->items[i]]))
      list->items[kept++] = list->items[i];
    else
      attach(world, list->items[i]);
  }
  list->count = kept;
}

// ---- Reading

bool tp_joint_exists(const tp_world *world, tp_joint joint) { return find_joint(world, joint); }
int tp_joint_slots(const tp_world *world) { return world ? world->graph.joints.count : 0; }

tp_joint tp_joint_at(const tp_world *world, int index) {
  if (index < 0 || index >= tp_joint_slots(world) || !is_live_joint(world, index))
    return (tp_joint){0};
  return (tp_joint){(uint32_t)index, world->graph.joints.items[index].generation};
}

tp_status tp_get_joint(const tp_world *world, tp_joint joint_id, tp_joint_def *def) {
  const Joint *joint = find_joint(world, joint_id);
  if (!joint) return missing_joint(world);
  if (!def) return TP_NULL_ARGUMENT;
  *def = joint->def;
  return TP_OK;
}

tp_status tp_get_joint_spec(const tp_world *world, tp_joint joint_id, tp_joint_spec *spec) {
  const Joint *joint = find_joint(world, joint_id);
  if (!joint) return missing_joint(world);
  if (!spec) return TP_NULL_ARGUMENT;
  *spec = joint->spec;
  return TP_OK;
}

void *tp_joint_user_data(const tp_world *world, tp_joint joint_id) {
  const Joint *joint = find_joint(world, joint_id);
  return joint ? joint->def.user_data : NULL;
}

tp_status tp_get_joint_state(const tp_world *world, tp_joint joint_id, tp_joint_state *state) {
  const Joint *joint = find_joint(world, joint_id);
  if (!joint) return missing_joint(world);
  if (!state) return TP_NULL_ARGUMENT;
  const Body *a = find_body(&world->bodies, joint->def.a),
             *b = find_body(&world->bodies, joint->def.b);
  JointFrames frames = joint_frames(&world->bodies, joint);
  Row coordinate = joint_coordinate(&joint->spec, &frames);
  *state =
      (tp_joint_state){.frame_a = pose_to_world(a->pose, joint->def.frame_a),
                       .frame_b = pose_to_world(b ? b->pose : IDENTITY_POSE, joint->def.frame_b),
                       .position = coordinate.error,
                       .speed = dot(coordinate.angular_a, a->angular_velocity) +
                                dot(coordinate.linear_a, a->velocity)};
  if (b)
    state->speed +=
        dot(coordinate.linear_b, b->velocity) + dot(coordinate.angular_b, b->angular_velocity);

  tp_joint_load load = joint_load(&joint->spec, &frames, joint->forces, 0);
  state->force = load.force;
  state->torque = load.torque;
  return TP_OK;
}

tp_status tp_get_joint_loads(const tp_world *world, tp_joint joint_id, tp_joint_load loads[2]) {
  const Joint *joint = find_joint(world, joint_id);
  if (!joint) return missing_joint(world);
  if (!loads) return TP_NULL_ARGUMENT;
  JointFrames frames = joint_frames(&world->bodies, joint);
  for (int side = 0; side < 2; side++) {
    loads[side] = joint_load(&joint->spec, &frames, joint->forces, side);
    loads[side].body = side ? joint->def.b : joint->def.a;
  }
  return TP_OK;
}

// ---- The mouse joint

tp_grab_def tp_default_grab(void) {
  return (tp_grab_def){.hold_rotation = true, .max_acceleration = 200};
}

tp_status tp_grab(tp_world *world, const tp_grab_def *def) {
  if (!def) return TP_NULL_ARGUMENT;
  tp_status status;
  const Body *body = body_to_edit(world, def->body, &status);
  if (body) status = check_pose((tp_pose){def->point, NO_ROTATION});
  if (!body || status) return status;
  if (!is_usable(vec(def->max_acceleration, 0, 0))) return TP_NOT_FINITE;
  if (def->max_acceleration < 0) return TP_BAD_MATERIAL;
  if (is_disabled(world, (int)def->body.index)) return TP_DISABLED;
  if (!is_dynamic(body)) return TP_NOT_DYNAMIC;

  tp_release_grab(world);
  tp_joint_def mouse = mouse_joint(def, body->mass, body->moments.y, body->extent.max_extent);
  mouse.frame_b = pose_to_world(body->pose, mouse.frame_a);
  tp_joint_spec spec = spec_with(&mouse);
  world->graph.joints.mouse = add_joint(world, &spec);
  return world->graph.joints.mouse == NONE ? TP_OUT_OF_MEMORY : edit_status(world);
}

void refit_mouse_joint(tp_world *world, int body, float old_mass) {
  if (world->graph.joints.mouse == NONE) return;
  Joint *mouse = &world->graph.joints.items[world->graph.joints.mouse];
  if (mouse->ends[0].body != body) return;
  const Body *held = &world->bodies.items[body];
  tp_joint_def old = mouse->def;
  tp_grab_def grab = {old.a, old.frame_a.position, old.length > 0, old.motor_max_force / old_mass};
  mouse->def = mouse_joint(&grab, held->mass, held->moments.y, held->extent.max_extent);
  mouse->def.frame_b = old.frame_b;
}

tp_status tp_move_grab(tp_world *world, tp_pose target) {
  if (world && world->graph.joints.mouse == NONE) return TP_NO_SUCH_BODY;
  tp_status status = check_editable(world);
  if (!status) status = check_pose(target);
  if (status) return status;
  Joint *mouse = &world->graph.joints.items[world->graph.joints.mouse];
  mouse->def.frame_b = (tp_pose){target.position, unit_rotation(target.rotation)};
  wake_ends(world, mouse);
  return edit_status(world);
}

// The solver may be using the mouse joint, so a step that is under way is finished first.
void tp_release_grab(tp_world *world) {
  if (!world || world->graph.joints.mouse == NONE) return;
  if (check_unlocked(world)) {
    world->last_error = TP_IN_CALLBACK;
    return;
  }
  if (mid_step(&world->context)) tp_step(world);
  if (world->graph.joints.mouse != NONE) remove_joint(world, world->graph.joints.mouse);
}

tp_body tp_grabbed_body(const tp_world *world) {
  int mouse = world ? world->graph.joints.mouse : NONE;
  return mouse == NONE ? (tp_body){0} : world->graph.joints.items[mouse].def.a;
}
