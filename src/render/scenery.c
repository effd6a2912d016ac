// Moving bodies are drawn as they are. Static ones are judged by their form, so that scenes need no
// hints: a level slab is ground and gets the grid; an upright one is a wall, and turns to glass
// while it stands between the camera and what moves.
#include "render/scenery.h"

#include "render/lists.h"

#include <cglm/struct.h>

#define GROUND_COLOR 0xd9dad8u
#define LANDSCAPE_COLOR 0xb4c7a5u
#define STATIC_COLOR 0xb7c0ccu
#define KINEMATIC_COLOR 0x6d7f9bu
#define SELECTED_COLOR 0xff8f0du
#define GLASS_OPACITY 0.1f
#define X_RAY_OPACITY 0.22f
#define SELECTED_MASK 0xffff0000u // the channels that shaders/outline.frag reads
#define HOVERED_MASK 0xff00ff00u

#define SLAB_RATIO 4.0f // a slab's other edges are at least this many times its thickness
#define UPRIGHT 0.3f    // the most that a wall's normal may point up or down
#define LEVEL 0.9999f   // the least that the ground's normal may point up
#define HIGH_WALL                                                                                  \
  4.0f // in sizes of the typical moving body: a lower wall hides too little to matter
#define TOWERING 16.0f // in the same unit: a higher wall would leave the whole scene in its shadow
#define DWARFING 3.0f  // a static body this many times as large as all that moves is not framed
#define TYPICAL_SAMPLES 32

uint32_t body_color(const SceneBody *body) {
  static const uint32_t palette[] = {0xe8705a, 0x4f9ddb, 0xf2b84b, 0x54b89a,
                                     0x9b82d3, 0xf0915a, 0x8fbf5c, 0xe07fa6};
  if (body->color != NO_COLOR) return body->color;
  if (body->def.type == TP_STATIC) return STATIC_COLOR;
  if (body->def.type == TP_KINEMATIC) return KINEMATIC_COLOR;
  // Neighbours differ, and the shifts keep the rows and layers of a block from lining up in
  // stripes.
  uint32_t shift = 3 * (body->id / 8) + (body->id / 32 * 0x9e3779b9u >> 29);
  return palette[(body->id + 6 + shift) % 8];
}

static const tp_pose unmoved = {.rotation = {{0, 0, 0, 1}}};

vec3s half_extents(const tp_shape *shape) {
  if (shape->type == TP_BOX) return glms_vec3_scale(shape->size, 0.5f);
  if (shape->type == TP_SPHERE) return glms_vec3_broadcast(shape->radius);
  tp_aabb box = tp_shape_bounds(shape, unmoved);
  return glms_vec3_scale(glms_vec3_sub(box.upper, box.lower), 0.5f);
}

int thinnest_axis(vec3s extents) {
  return extents.y <= fminf(extents.x, extents.z) ? 1 : extents.x <= extents.z ? 0 : 2;
}

float middle_extent(vec3s extents) {
  int thinnest = thinnest_axis(extents);
  return fminf(extents.raw[(thinnest + 1) % 3], extents.raw[(thinnest + 2) % 3]);
}

static vec3s axis_of(tp_pose pose, int axis) {
  return glms_quat_rotatev(pose.rotation, (vec3s){{axis == 0, axis == 1, axis == 2}});
}

static bool is_slab(const tp_shape *shape) {
  return shape->type == TP_BOX &&
         middle_extent(shape->size) >= SLAB_RATIO * glms_vec3_min(shape->size);
}

static bool is_ground(const SnapshotBody *body, tp_pose pose) {
  if (body->type != TP_STATIC) return false;
  if (body->shape.type == TP_PLANE) return true;
  if (body->shape.type == TP_MESH) {
    vec3s half = half_extents(&body->shape);
    return 2 * half.y < fminf(half.x, half.z);
  }
  return is_slab(&body->shape) && thinnest_axis(body->shape.size) == 1 &&
         axis_of(pose, 1).y > LEVEL;
}

static const tp_shape *drawn_shape(const SnapshotBody *body) {
  return body->description->visual.geometry ? &body->description->visual : &body->shape;
}

static uint32_t paint_of(const Picture *picture, int slot, uint32_t color) {
  if (picture->tints && picture->tints[slot] != NO_COLOR) color = picture->tints[slot];
  return with_tag(color, slot);
}

// Where the moving bodies are on average, and how large.
typedef struct Crowd {
  vec3s center;
  float size; // m; infinite if nothing moves
} Crowd;

// Descriptions lie scattered in memory, so each is asked for a little before it is read.
static void prefetch_description(const Snapshot *snapshot, int slot) {
  const SceneBody *body = slot < snapshot->body_slots ? snapshot->bodies[slot].description : NULL;
  if (!body) return;
  __builtin_prefetch(&body->id);
  __builtin_prefetch(&body->def.type);
  __builtin_prefetch(&body->visual.geometry);
  __asm__ volatile(""); // or gcc drops the call, as having no effect
}

static Crowd add_moving_bodies(Scenery *scenery, Instances *instances, const Picture *picture) {
  const Snapshot *snapshot = picture->snapshot;
  vec3s positions = {{0, 0, 0}};
  float sizes = 0;
  int count = 0, samples = 0;
  for (int slot = 0; slot < snapshot->body_slots; slot++) {
    const SnapshotBody *body = &snapshot->bodies[slot];
    prefetch_description(snapshot, slot + 16);
    if (!snapshot_has_slot(snapshot, slot)) continue;
    if (body->type == TP_STATIC) {
      arrput(scenery->fixed, slot);
      continue;
    }
    uint32_t paint = paint_of(picture, slot, body_color(body->description));
    add_shape_instance(instances, drawn_shape(body), picture->poses[slot],
                       picture->x_ray ? with_opacity(paint, X_RAY_OPACITY) : paint,
                       picture->x_ray ? 1 << LAYER_GLASS : 1 << LAYER_SOLID | 1 << LAYER_SHADOW);
    if (count++ % (snapshot->body_slots / TYPICAL_SAMPLES + 1) == 0) {
      positions = glms_vec3_add(positions, picture->poses[slot].position);
      sizes += 2 * middle_extent(half_extents(&body->shape));
      samples++;
    }
  }
  if (samples == 0) return (Crowd){.size = INFINITY};
  return (Crowd){glms_vec3_divs(positions, samples), sizes / samples};
}

static vec3s in_frame(tp_pose pose, vec3s point) {
  return glms_quat_rotatev(glms_quat_conjugate(pose.rotation), glms_vec3_sub(point, pose.position));
}

// Whether the camera's target and the crowd are both behind a slab, and the line of sight passes
// through it or close beside it: both near walls of a bin count when it is seen across a corner.
static bool hides_crowd(const Camera *camera, Crowd crowd, vec3s half, tp_pose pose) {
  int thin = thinnest_axis(half);
  vec3s eye = in_frame(pose, camera_eye(camera)), target = in_frame(pose, camera->target);
  float before = eye.raw[thin], behind = target.raw[thin];
  if (before * behind >= 0 || before * in_frame(pose, crowd.center).raw[thin] >= 0) return false;
  if (fabsf(behind) < half.raw[thin]) return false;
  vec3s crossing = glms_vec3_lerp(eye, target, before / (before - behind));
  for (int axis = 0; axis < 3; axis++) {
    bool vertical = fabsf(axis_of(pose, axis).y) > 0.7f;
    if (!vertical) continue;
    if (fabsf(crossing.raw[axis]) > 1.2f * half.raw[axis]) return false;
  }
  return fabsf(behind) < 2 * glms_vec3_max(half) &&
         glms_vec3_norm(target) < 3 * glms_vec3_max(half);
}

static float top_of(const SnapshotBody *body, tp_pose pose) {
  return pose.position.y + (body->shape.type == TP_BOX ? body->shape.size.y / 2 : 0);
}

static bool is_selected(const Picture *picture, int slot) {
  for (int i = 0; i < picture->selected_count; i++)
    if (snapshot_slot_of(picture->snapshot, picture->selected[i]) == slot) return true;
  return false;
}

static void add_static_body(Scenery *scenery, Instances *instances, const Picture *picture,
                            int slot, Crowd crowd, float lowest_ground) {
  const SnapshotBody *body = &picture->snapshot->bodies[slot];
  tp_pose pose = picture->poses[slot];
  uint32_t color = body_color(body->description);
  unsigned layers = 1 << LAYER_SOLID | 1 << LAYER_SHADOW;
  bool may_hide = false;
  if (is_ground(body, pose)) {
    if (body->description->color == NO_COLOR)
      color = body->shape.type == TP_MESH ? LANDSCAPE_COLOR : GROUND_COLOR;
    // Its outline may be out of sight, and a plane has none.
    if (is_selected(picture, slot)) color = blend_colors(color, SELECTED_COLOR, 0.12f);
    // Nothing lies under the lowest ground, and its shadow would fill the whole map.
    bool casts = body->shape.type == TP_MESH || top_of(body, pose) > lowest_ground;
    layers = 1 << LAYER_GROUND | casts << LAYER_SHADOW;
    may_hide = body->shape.type == TP_BOX && instances->frame.eye.y < pose.position.y;
  } else if (is_slab(&body->shape) &&
             fabsf(axis_of(pose, thinnest_axis(body->shape.size)).y) < UPRIGHT) {
    tp_aabb bounds = tp_shape_bounds(&body->shape, pose);
    float height = (bounds.upper.y - bounds.lower.y) / crowd.size;
    if (height > TOWERING) layers = 1 << LAYER_SOLID;
    may_hide = height > HIGH_WALL;
  }

  uint32_t paint = paint_of(picture, slot, color);
  if (may_hide && hides_crowd(&picture->camera, crowd, half_extents(&body->shape), pose)) {
    arrput(scenery->see_through, body->handle);
    layers = 1 << LAYER_GLASS | (layers & 1 << LAYER_SHADOW);
    paint = with_opacity(paint, GLASS_OPACITY);
  }
  add_shape_instance(instances, drawn_shape(body), pose, paint, layers);
}

static void add_static_bodies(Scenery *scenery, Instances *instances, const Picture *picture,
                              Crowd crowd) {
  float lowest_ground = INFINITY;
  for (int i = 0; i < arrlen(scenery->fixed); i++) {
    const SnapshotBody *body = &picture->snapshot->bodies[scenery->fixed[i]];
    tp_pose pose = picture->poses[scenery->fixed[i]];
    if (is_ground(body, pose)) lowest_ground = fminf(lowest_ground, top_of(body, pose));
  }
  for (int i = 0; i < arrlen(scenery->fixed); i++)
    add_static_body(scenery, instances, picture, scenery->fixed[i], crowd, lowest_ground);
}

static void add_outline(Instances *instances, const Picture *picture, tp_body handle,
                        uint32_t mask) {
  int slot = snapshot_slot_of(picture->snapshot, handle);
  if (slot < 0) return;
  const SnapshotBody *body = &picture->snapshot->bodies[slot];
  // The cursor is over the ground most of the time, and the whole picture should not light up.
  if (mask == HOVERED_MASK && is_ground(body, picture->poses[slot])) return;
  if (body->shape.type == TP_PLANE) return;
  add_shape_instance(instances, drawn_shape(body), picture->poses[slot], mask, 1 << LAYER_MASK);
}

void add_scenery(Scenery *scenery, Instances *instances, const Picture *picture) {
  arrclear(scenery->fixed);
  arrclear(scenery->see_through);
  Crowd crowd = add_moving_bodies(scenery, instances, picture);
  add_static_bodies(scenery, instances, picture, crowd);
  add_joint_instances(instances, picture);

  add_outline(instances, picture, picture->hovered, HOVERED_MASK);
  for (int i = 0; i < picture->selected_count; i++)
    add_outline(instances, picture, picture->selected[i], SELECTED_MASK);
  for (int i = 0; picture->marks && i < arrlen(picture->marks->ghosts); i++) {
    const MarkGhost *ghost = &picture->marks->ghosts[i];
    add_shape_instance(instances, &ghost->shape, ghost->pose,
                       with_opacity(ghost->color, ghost->opacity), 1 << LAYER_GLASS);
  }
}

bool is_see_through(const Scenery *scenery, tp_body body) {
  for (int i = 0; i < arrlen(scenery->see_through); i++)
    if (scenery->see_through[i].index == body.index &&
        scenery->see_through[i].generation == body.generation)
      return true;
  return false;
}

void free_scenery(Scenery *scenery) {
  arrfree(scenery->fixed);
  arrfree(scenery->see_through);
}

static void grow_bounds(tp_aabb *bounds, tp_aabb more) {
  bounds->lower = glms_vec3_minv(bounds->lower, more.lower);
  bounds->upper = glms_vec3_maxv(bounds->upper, more.upper);
}

static float longest_edge(tp_aabb box) {
  return glms_vec3_max(glms_vec3_sub(box.upper, box.lower));
}

tp_aabb scene_bounds(const Snapshot *snapshot, const tp_pose *poses) {
  tp_aabb bounds = {glms_vec3_broadcast(INFINITY), glms_vec3_broadcast(-INFINITY)};
  for (int slot = 0; slot < snapshot->body_slots; slot++)
    if (snapshot_has_slot(snapshot, slot) && snapshot->bodies[slot].type != TP_STATIC)
      grow_bounds(&bounds, tp_shape_bounds(&snapshot->bodies[slot].shape, poses[slot]));
  for (int slot = 0; slot < snapshot->joint_slots; slot++) {
    const SnapshotJoint *joint = &snapshot->joints[slot];
    vec3s pivot = joint->def.frame_b.position;
    if (joint->handle.generation && !joint->def.b.generation)
      grow_bounds(&bounds, (tp_aabb){pivot, pivot});
  }

  tp_aabb moving = bounds;
  bool any_move = longest_edge(moving) > 0;
  for (int slot = 0; slot < snapshot->body_slots; slot++) {
    const SnapshotBody *body = &snapshot->bodies[slot];
    if (!snapshot_has_slot(snapshot, slot) || body->type != TP_STATIC) continue;
    bool ground = is_ground(body, poses[slot]);
    if (!(ground && body->shape.type != TP_MESH)) {
      tp_aabb box = tp_shape_bounds(&body->shape, poses[slot]);
      bool towers = is_slab(&body->shape) && box.upper.y - box.lower.y > 2 * longest_edge(moving);
      if (!any_move || (!towers && longest_edge(box) < DWARFING * longest_edge(moving)))
        grow_bounds(&bounds, box);
    }
    // What falls should be seen to land.
    if (ground && any_move &&
        top_of(body, poses[slot]) > moving.lower.y - 100 * longest_edge(moving))
      bounds.lower.y = fminf(bounds.lower.y, top_of(body, poses[slot]));
  }
  return longest_edge(bounds) > 0 ? bounds : (tp_aabb){{{-3, 0, -3}}, {{3, 3, 3}}};
}
