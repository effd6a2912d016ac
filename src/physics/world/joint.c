// A joint's life: adding, changing and removing it, and reading its state. The hand is one too.
// What each kind of joint asks of its bodies is in joints/.
#include "physics/world/world.h"

static bool is_live_joint(const tp_world *world, int index) {
  return world->joints.items[index].generation & 1 && index != world->ledger.grab;
}

Joint *find_joint(const tp_world *world, tp_joint handle) {
  if (handle.index >= (uint32_t)world->joints.count) return NULL;
  Joint *joint = &world->joints.items[handle.index];
  return is_live_joint(world, (int)handle.index) && joint->generation == handle.generation ? joint
                                                                                           : NULL;
}

JointFrames joint_frames(const tp_world *world, const Joint *joint) {
  const Body *a = &world->bodies.items[joint->ends[0].body];
  tp_pose local_a = joint->def.frame_a, local_b = joint->def.frame_b;
  JointFrames frames = {.last_angle = joint->angle};
  frames.arm_a = rotate(a->pose.rotation, sub(local_a.position, a->local_center));
  frames.a = (tp_pose){frames.arm_a, compose(a->pose.rotation, local_a.rotation)};
  if (joint->ends[1].body == NONE) {
    frames.b = (tp_pose){sub(local_b.position, a->center), local_b.rotation};
    return frames;
  }
  const Body *b = &world->bodies.items[joint->ends[1].body];
  frames.arm_b = rotate(b->pose.rotation, sub(local_b.position, b->local_center));
  frames.b = (tp_pose){add(sub(b->center, a->center), frames.arm_b),
                       compose(b->pose.rotation, local_b.rotation)};
  return frames;
}

static tp_status check_bodies(const tp_world *world, const tp_joint_def *def) {
  if (!find_body(world, def->a)) return TP_NO_SUCH_BODY;
  if (def->b.generation == 0 && def->b.index == 0) return TP_OK;
  if (!find_body(world, def->b)) return TP_NO_SUCH_BODY;
  return def->a.index == def->b.index ? TP_JOINED_TO_ITSELF : TP_OK;
}

static tp_status check_joint(const tp_world *world, const tp_joint_def *def) {
  tp_status status = mid_step(world) ? TP_MID_STEP : check_bodies(world, def);
  return status ? status : joint_check(def);
}

tp_status tp_place_joint(const tp_world *world, tp_joint_def *def, tp_vec3 anchor, tp_vec3 axis) {
  tp_status status = check_bodies(world, def);
  if (!status)
    status = is_usable(axis) ? check_pose((tp_pose){anchor, NO_ROTATION}) : TP_NOT_FINITE;
  if (status) return status;
  vec3s x = direction_or(axis, ZERO);
  if (length_squared(x) == 0) return TP_ZERO_AXIS;

  // The shortest turn from the world's x axis, so that an axis along x leaves y and z as they are.
  vec3s about = vec(0, -x.z, x.y);
  versors turn = rotation_by(scale(direction_or(about, vec(0, 1, 0)), atan2f(length(about), x.x)));
  def->frame_a = pose_to_local(tp_get_pose(world, def->a), (tp_pose){anchor, turn});
  def->frame_b = pose_to_local(tp_get_pose(world, def->b), (tp_pose){anchor, turn});
  return TP_OK;
}

// ---- Connecting a joint to its bodies, and parting them

static void wake_ends(tp_world *world, const Joint *joint) {
  for (int side = 0; side < 2; side++)
    if (joint->ends[side].body != NONE) wake_body(world, joint->ends[side].body);
}

static void connect(tp_world *world, int index, const tp_joint_def *def) {
  Joint *joint = &world->joints.items[index];
  int a = (int)def->a.index, b = def->b.generation ? (int)def->b.index : NONE;
  *joint = (Joint){.def = *def,
                   .ends = {{.body = a}, {.body = b}},
                   .angle = NAN,
                   .generation = joint->generation,
                   .link = NONE};
  joint->def.frame_a.rotation = unit_rotation(def->frame_a.rotation);
  joint->def.frame_b.rotation = unit_rotation(def->frame_b.rotation);
  JointFrames frames = joint_frames(world, joint);
  bool has_length = def->type == TP_DISTANCE || def->type == TP_ROPE || def->type == TP_SPRING;
  if (has_length && def->length == TP_AUTO)
    joint->def.length = length(sub(frames.b.position, frames.a.position));
  joint->angle = joint_position(&joint->def, &frames);

  wake_ends(world, joint);
  int pair = def->collide || b == NONE ? NONE : pair_between(world, a, b);
  if (pair != NONE) remove_pair(world, pair);
  attach_joint(world, index);
  plug_joint(world, index);
  world->ledger.springs += def->type == TP_SPRING;
}

static void disconnect(tp_world *world, int index) {
  const Joint *joint = &world->joints.items[index];
  wake_ends(world, joint);
  unplug_joint(world, index);
  detach_joint(world, index);
  if (!joint->def.collide && joint->ends[1].body != NONE) reoffer_pairs(world, joint->ends[0].body);
  world->ledger.springs -= joint->def.type == TP_SPRING;
}

static int add_joint(tp_world *world, const tp_joint_def *def) {
  int index = world->ledger.free_joint;
  if (!RESERVE(world->links, world->links.count + 1)) return NONE;
  if (index == NONE) {
    if (!PUSH(world->joints, (Joint){.link = NONE})) return NONE;
    index = world->joints.count - 1;
  }
  world->ledger.free_joint = world->joints.items[index].link;
  world->joints.items[index].generation++;
  connect(world, index, def);
  return index;
}

tp_joint tp_add_joint(tp_world *world, const tp_joint_def *def) {
  world->last_error = check_joint(world, def);
  if (world->last_error) return (tp_joint){0};
  int index = add_joint(world, def);
  if (index == NONE)
    world->last_error = TP_OUT_OF_MEMORY;
  else
    world->ledger.stats.joints++;
  return tp_joint_at(world, index);
}

void remove_joint(tp_world *world, int index) {
  disconnect(world, index);
  if (index == world->ledger.grab)
    world->ledger.grab = NONE;
  else
    world->ledger.stats.joints--;
  world->joints.items[index].generation++;
  world->joints.items[index].link = world->ledger.free_joint;
  world->ledger.free_joint = index;
}

tp_status tp_remove_joint(tp_world *world, tp_joint joint_id) {
  if (!find_joint(world, joint_id)) return TP_NO_SUCH_JOINT;
  if (mid_step(world)) return TP_MID_STEP;
  remove_joint(world, (int)joint_id.index);
  return edit_status(world);
}

tp_status tp_set_joint(tp_world *world, tp_joint joint_id, const tp_joint_def *def) {
  Joint *joint = find_joint(world, joint_id);
  tp_status status = joint ? check_joint(world, def) : TP_NO_SUCH_JOINT;
  if (!joint || status) return status;

  Joint old = *joint;
  disconnect(world, (int)joint_id.index);
  connect(world, (int)joint_id.index, def);
  // A motor whose speed is set in every step must keep its load and its count of turns.
  if (def->type == old.def.type && joint->ends[0].body == old.ends[0].body &&
      joint->ends[1].body == old.ends[1].body) {
    joint->angle = old.angle;
    if (joint_row_count(&joint->def) == joint_row_count(&old.def))
      for (int row = 0; row < MAX_JOINT_ROWS; row++) joint->forces[row] = old.forces[row];
  }
  return edit_status(world);
}

// ---- Reading

bool tp_joint_exists(const tp_world *world, tp_joint joint) { return find_joint(world, joint); }
int tp_joint_slots(const tp_world *world) { return world->joints.count; }

tp_joint tp_joint_at(const tp_world *world, int index) {
  if (index < 0 || index >= world->joints.count || !is_live_joint(world, index))
    return (tp_joint){0};
  return (tp_joint){(uint32_t)index, world->joints.items[index].generation};
}

tp_status tp_get_joint(const tp_world *world, tp_joint joint_id, tp_joint_def *def) {
  const Joint *joint = find_joint(world, joint_id);
  if (joint) *def = joint->def;
  return joint ? TP_OK : TP_NO_SUCH_JOINT;
}

tp_status tp_get_joint_state(const tp_world *world, tp_joint joint_id, tp_joint_state *state) {
  const Joint *joint = find_joint(world, joint_id);
  if (!joint) return TP_NO_SUCH_JOINT;
  const Body *a = find_body(world, joint->def.a), *b = find_body(world, joint->def.b);
  JointFrames frames = joint_frames(world, joint);
  Row coordinate = joint_coordinate(&joint->def, &frames);
  *state =
      (tp_joint_state){.frame_a = pose_to_world(a->pose, joint->def.frame_a),
                       .frame_b = pose_to_world(b ? b->pose : IDENTITY_POSE, joint->def.frame_b),
                       .position = coordinate.error,
                       .speed = dot(coordinate.angular_a, a->angular_velocity) -
                                dot(coordinate.linear, a->velocity)};
  if (b)
    state->speed +=
        dot(coordinate.linear, b->velocity) + dot(coordinate.angular_b, b->angular_velocity);

  Row rows[MAX_JOINT_ROWS];
  joint_rows(&joint->def, &frames, rows);
  for (int i = 0; i < joint_row_count(&joint->def); i++) {
    state->force = add_scaled(state->force, rows[i].linear, -joint->forces[i]);
    state->torque = add_scaled(state->torque, rows[i].angular_a, joint->forces[i]);
  }
  state->torque = sub(state->torque, cross(frames.arm_a, state->force));
  return TP_OK;
}

// ---- The hand

tp_grab_def tp_default_grab(void) {
  return (tp_grab_def){.hold_rotation = true, .max_acceleration = 200};
}

tp_status tp_grab(tp_world *world, const tp_grab_def *def) {
  tp_status status;
  const Body *body = body_to_edit(world, def->body, &status);
  if (body) status = check_pose((tp_pose){def->point, NO_ROTATION});
  if (!body || status) return status;
  if (!is_usable(vec(def->max_acceleration, 0, 0))) return TP_NOT_FINITE;
  if (def->max_acceleration < 0) return TP_BAD_MATERIAL;
  if (!is_dynamic(body)) return TP_NOT_DYNAMIC;

  tp_release_grab(world);
  tp_joint_def hand = grab_joint(def, body->mass, body->moments.y, body->extent.outer);
  hand.frame_b = pose_to_world(body->pose, hand.frame_a);
  world->ledger.grab = add_joint(world, &hand);
  return world->ledger.grab == NONE ? TP_OUT_OF_MEMORY : edit_status(world);
}

void refit_hand(tp_world *world, int body, float old_mass) {
  if (world->ledger.grab == NONE) return;
  Joint *hand = &world->joints.items[world->ledger.grab];
  if (hand->ends[0].body != body) return;
  const Body *held = &world->bodies.items[body];
  tp_joint_def old = hand->def;
  tp_grab_def grab = {old.a, old.frame_a.position, old.length > 0, old.motor_max_force / old_mass};
  hand->def = grab_joint(&grab, held->mass, held->moments.y, held->extent.outer);
  hand->def.frame_b = old.frame_b;
}

tp_status tp_move_grab(tp_world *world, tp_pose target) {
  if (world->ledger.grab == NONE) return TP_NO_SUCH_BODY;
  tp_status status = mid_step(world) ? TP_MID_STEP : check_pose(target);
  if (status) return status;
  Joint *hand = &world->joints.items[world->ledger.grab];
  hand->def.frame_b = (tp_pose){target.position, unit_rotation(target.rotation)};
  wake_ends(world, hand);
  return edit_status(world);
}

// The solver may be using the hand, so a step that is under way is finished first.
void tp_release_grab(tp_world *world) {
  if (world->ledger.grab != NONE && mid_step(world)) tp_step(world);
  if (world->ledger.grab != NONE) remove_joint(world, world->ledger.grab);
}

tp_body tp_grabbed_body(const tp_world *world) {
  int hand = world->ledger.grab;
  return hand == NONE ? (tp_body){0} : world->joints.items[hand].def.a;
}
