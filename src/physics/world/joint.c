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

static tp_status check_joint(const tp_world *world, const tp_joint_def *def) {
  tp_status status = check_editable(world);
  if (!status) status = check_bodies(world, def);
  return status ? status : joint_check(def);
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
  world->graph.joints.spring_count += joint_stores_energy(&joint->def);
}

static void connect(tp_world *world, int index, const tp_joint_def *def) {
  Joint *joint = &world->graph.joints.items[index];
  int a = (int)def->a.index, b = def->b.generation ? (int)def->b.index : NONE;
  *joint = (Joint){.def = *def,
                   .ends = {{.body = a}, {.body = b}},
                   .angle = NAN,
                   .generation = joint->generation,
                   .edge = NONE};
  joint->def.frame_a.rotation = unit_rotation(def->frame_a.rotation);
  joint->def.frame_b.rotation = unit_rotation(def->frame_b.rotation);
  JointFrames frames = joint_frames(&world->bodies, joint);
  joint_resolve_auto(&joint->def, &frames);
  joint->angle = joint_position(&joint->def, &frames);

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
  world->graph.joints.spring_count -= joint_stores_energy(&joint->def);
}

static int add_joint(tp_world *world, const tp_joint_def *def) {
  int index = world->graph.joints.first_free;
  if (!RESERVE(world->graph.edges, world->graph.edges.count + 1)) return NONE;
  if (index == NONE) {
    if (!PUSH(world->graph.joints, (Joint){.edge = NONE})) return NONE;
    index = world->graph.joints.count - 1;
  }
  Joint *joint = &world->graph.joints.items[index];
  world->graph.joints.first_free = joint->edge;
  joint->generation = next_generation(&world->joint_generations, index, joint->generation);
  connect(world, index, def);
  return index;
}

tp_joint tp_add_joint(tp_world *world, const tp_joint_def *def) {
  if (!world) return (tp_joint){0};
  world->last_error = check_joint(world, def);
  if (!world->last_error && def->b.generation == 0 && world->has_unread_failure)
    world->last_error = TP_NO_SUCH_BODY;
  if (world->last_error) return (tp_joint){0};
  int index = add_joint(world, def);
  if (index == NONE)
    world->last_error = TP_OUT_OF_MEMORY;
  else
    world->graph.joints.live_count++;
  return tp_joint_at(world, index);
}

void remove_joint(tp_world *world, int index) {
  disconnect(world, index);
  if (index == world->graph.joints.mouse)
    world->graph.joints.mouse = NONE;
  else
    world->graph.joints.live_count--;
  world->graph.joints.items[index].generation++;
  world->graph.joints.items[index].edge = world->graph.joints.first_free;
  world->graph.joints.first_free = index;
}

void remove_joints_of(tp_world *world, int body) {
  const int *first = &world->bodies.items[body].first_joint;
  while (*first != NONE) remove_joint(world, entry_index(*first));
  for (int i = world->suspended_joints.count - 1; i >= 0; i--) {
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

tp_status tp_set_joint(tp_world *world, tp_joint joint_id, const tp_joint_def *def) {
  Joint *joint = find_joint(world, joint_id);
  tp_status status = joint ? check_joint(world, def) : missing_joint(world);
  if (!joint || status) return status;

  Joint old = *joint;
  disconnect(world, (int)joint_id.index);
  connect(world, (int)joint_id.index, def);
  // A program may set a motor's speed in every step. The joint must then keep its warm start and
  // its count of turns.
  if (def->type == old.def.type && joint->ends[0].body == old.ends[0].body &&
      joint->ends[1].body == old.ends[1].body) {
    joint->angle = old.angle;
    if (joint_row_count(&joint->def) == joint_row_count(&old.def))
      for (int row = 0; row < MAX_JOINT_ROWS; row++) joint->forces[row] = old.forces[row];
  }
  return edit_status(world);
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
  Row coordinate = joint_coordinate(&joint->def, &frames);
  *state =
      (tp_joint_state){.frame_a = pose_to_world(a->pose, joint->def.frame_a),
                       .frame_b = pose_to_world(b ? b->pose : IDENTITY_POSE, joint->def.frame_b),
                       .position = coordinate.error,
                       .speed = dot(coordinate.angular_a, a->angular_velocity) +
                                dot(coordinate.linear_a, a->velocity)};
  if (b)
    state->speed +=
        dot(coordinate.linear_b, b->velocity) + dot(coordinate.angular_b, b->angular_velocity);

  Row rows[MAX_JOINT_ROWS];
  joint_rows(&joint->def, &frames, rows);
  for (int i = 0; i < joint_row_count(&joint->def); i++) {
    state->force = add_scaled(state->force, rows[i].linear_a, joint->forces[i]);
    state->torque = add_scaled(state->torque, rows[i].angular_a, joint->forces[i]);
  }
  state->torque = sub(state->torque, cross(frames.arm_a, state->force));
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
  world->graph.joints.mouse = add_joint(world, &mouse);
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
