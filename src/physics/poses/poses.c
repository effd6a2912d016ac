// Moving the bodies at the end of a step, in three passes:
//
//   1. Workers move the dynamic bodies, except for those that might tunnel.
//   2. One thread moves each of those as far as its first impact (ccd/motion_clamping.c).
//   3. The kinematic bodies move last, because pass 2 must find them where they started.
#include "physics/poses/poses.h"
#include "physics/base/checks.h"
#include "physics/ccd/ccd.h"
#include "physics/islands/sleep.h"

enum { GRAIN = 128 }; // bodies: a smaller task costs more to hand to a worker than to do

// The bits of a body's outcome.
enum {
  LEFT_FAT_BOX = 1,
  OUT_OF_BOUNDS = 2,
  STOPPED = 4,
  CANNOT_SLEEP = 8,
  KINEMATIC = 16,     // it waits for pass 3
  NEEDS_CLAMPING = 32 // it waits for pass 2
};

// ---- One body

void move_body(Body *body) {
  body->previous = body->pose;
  body->center = add(body->center, body->delta_position);
  // Adding zero turns -0 into +0. Which of the two the solver gives may depend on its SIMD width.
  body->velocity = add(body->velocity, ZERO);
  body->angular_velocity = add(body->angular_velocity, ZERO);
  versors q = compose(body->delta_rotation, body->pose.rotation);
  float correction = 1 / sqrtf(quat_dot(q, q));
  for (int i = 0; i < 4; i++) body->pose.rotation.raw[i] = q.raw[i] * correction + 0.0f;
  body->pose.position = sub(body->center, rotate(body->pose.rotation, body->local_center));
  if (!is_isotropic(body)) update_inverse_inertia(body);
}

static int move_dynamic(const StepContext *context, Body *body) {
  move_body(body);
  body->has_force = false;
  return update_rest_time(context, body) ? 0 : CANNOT_SLEEP;
}

void set_kinematic_motion(const StepContext *context, Body *body) {
  body->delta_position = scale(body->velocity, context->dt);
  body->delta_rotation = rotation_by(scale(body->angular_velocity, context->dt));
}

static int move_kinematic(const StepContext *context, const BodySet *bodies, Body *body) {
  set_kinematic_motion(context, body);
  bool still = body->target_steps == NONE && length_squared(body->velocity) == 0 &&
               length_squared(body->angular_velocity) == 0;
  move_body(body);
  if (body->target_steps > 0 && --body->target_steps == 0) {
    body->pose = input_of(bodies, body)->target;
    body->center = to_world(body->pose, body->local_center);
    body->velocity = body->angular_velocity = ZERO;
    body->target_steps = NONE;
  }
  return still ? STOPPED : 0;
}

bool is_in_bounds(const Body *body) {
  vec3s p = absolute(body->pose.position);
  return p.x <= TP_MAX_COORDINATE && p.y <= TP_MAX_COORDINATE && p.z <= TP_MAX_COORDINATE &&
         is_usable(body->velocity) && is_usable(body->angular_velocity);
}

static uint8_t finish_move(const Body *body, Bounds *bounds, int outcome) {
  if (!is_in_bounds(body)) return OUT_OF_BOUNDS | CANNOT_SLEEP;
  refit_bounds(body, bounds);
  return (uint8_t)(outcome | (bounds->left_fat_box ? LEFT_FAT_BOX : 0));
}

// ---- The passes

typedef struct PoseTask {
  const StepContext *context;
  BodySet *bodies;
  BoundsSet *bounds;
  MoveSet *moves;
} PoseTask;

static void move_dynamic_bodies(void *argument, int first, int end, int worker) {
  (void)worker;
  const PoseTask task = *(PoseTask *)argument;
  for (int i = first; i < end; i++) {
    Body *body = visit_awake(task.bodies, i, offsetof(Body, def), true);
    Bounds *bounds = visit_awake_bounds(task.bodies, task.bounds, i);
    uint8_t outcome;
    if (!is_dynamic(body))
      outcome = KINEMATIC;
    else if (task.context->settings.ccd && needs_clamping(body))
      outcome = NEEDS_CLAMPING;
    else
      outcome = finish_move(body, bounds, move_dynamic(task.context, body));
    task.moves->moved.items[i] = body_handle(task.bodies, task.bodies->awake.items[i]);
    task.moves->outcomes.items[i] = outcome;
    task.moves->has_moved.items[i] = !(outcome & (KINEMATIC | NEEDS_CLAMPING));
  }
}

// These bodies are few, and each is swept against the others, so they move one at a time.
static void move_clamped_bodies(const PoseTask *task, const ClampingInput *input) {
  MoveSet *moves = task->moves;
  for (int i = 0; i < moves->outcomes.count; i++) {
    if (moves->outcomes.items[i] != NEEDS_CLAMPING) continue;
    int index = task->bodies->awake.items[i];
    Body *body = &task->bodies->items[index];
    clamp_motion(input, body, &moves->narrow);
    moves->outcomes.items[i] =
        finish_move(body, &task->bounds->items[index], move_dynamic(task->context, body));
    moves->has_moved.items[i] = true;
  }
}

// A body that is out of bounds is about to be removed, so it does not count as moved.
static void list_departures(const StepContext *context, MoveSet *moves) {
  int kept = 0;
  for (int i = 0; i < moves->moved.count; i++) {
    tp_body body = moves->moved.items[i];
    bool out_of_bounds = moves->outcomes.items[i] & OUT_OF_BOUNDS;
    if (out_of_bounds || moves->outcomes.items[i] & STOPPED)
      check_alloc(context, PUSH(moves->departures, (Departure){(int)body.index, out_of_bounds}));
    if (out_of_bounds)
      check_alloc(context, PUSH(moves->out_of_bounds, body));
    else
      moves->moved.items[kept++] = body;
  }
  moves->moved.count = kept;
}

void update_poses(const StepContext *context, const PairSet *pairs, const JointSet *joints,
                  BodySet *bodies, BoundsSet *bounds, BroadPhase *broad, IslandSet *islands,
                  MoveSet *moves) {
  int count = bodies->awake.count;
  moves->out_of_bounds.count = moves->departures.count = 0;
  if (!check_alloc(context, RESIZE(moves->outcomes, count) && RESIZE(moves->has_moved, count) &&
                                RESIZE(moves->moved, count)))
    return;
  PoseTask task = {context, bodies, bounds, moves};
  pool_for(context->pool, count, GRAIN, move_dynamic_bodies, &task);
  move_clamped_bodies(&task, &(ClampingInput){context, bodies, pairs, joints, broad,
                                              moves->has_moved.items, false});

  int all_outcomes = 0;
  for (int i = 0; i < count; i++) {
    int index = bodies->awake.items[i];
    Body *body = &bodies->items[index];
    uint8_t outcome = moves->outcomes.items[i];
    if (outcome & KINEMATIC)
      outcome = moves->outcomes.items[i] =
          finish_move(body, &bounds->items[index], move_kinematic(context, bodies, body));
    else if (outcome & CANNOT_SLEEP)
      islands->items[islands->island_of.items[index]].cannot_sleep = true;
    if (outcome & LEFT_FAT_BOX) broadphase_move(broad, index, bounds->items[index].fat);
    all_outcomes |= outcome;
  }
  if (all_outcomes & (OUT_OF_BOUNDS | STOPPED)) list_departures(context, moves);
}

// ---- Copying and freeing

bool move_set_reserve_copy(MoveSet *to, const MoveSet *from) {
  return RESERVE(to->moved, from->moved.count) &&
         RESERVE(to->out_of_bounds, from->out_of_bounds.count);
}

void move_set_copy(MoveSet *to, const MoveSet *from) {
  (void)COPY_ARRAY(to->moved, from->moved);
  (void)COPY_ARRAY(to->out_of_bounds, from->out_of_bounds);
}

size_t move_set_bytes(const MoveSet *moves) {
  return ARRAY_BYTES(moves->moved) + ARRAY_BYTES(moves->out_of_bounds);
}

void move_set_free(MoveSet *moves) {
  narrow_scratch_free(&moves->narrow);
  FREE_ARRAY(moves->moved);
  FREE_ARRAY(moves->out_of_bounds);
  FREE_ARRAY(moves->departures);
  FREE_ARRAY(moves->outcomes);
  FREE_ARRAY(moves->has_moved);
}
