// Moving bodies are drawn as they are. The look of a static body depends on what it is classified
// as (static_bodies.h). Ground gets the grid, and a high wall turns to glass while it stands
// between the camera and the moving bodies.
#include "render/instance_builder.h"

#include "base/lists.h"
#include "render/role_visuals.h"
#include "render/static_bodies.h"

#include <cglm/struct.h>

// Colours are 0xRRGGBB. Static bodies are muted, so that the moving ones stand out.
#define GROUND_COLOR 0xd9dad8u
#define LANDSCAPE_COLOR 0xb4c7a5u
#define STATIC_COLOR 0xb7c0ccu
#define KINEMATIC_COLOR 0x6d7f9bu
#define SENSOR_COLOR 0x2bb3c0u
#define BELT_COLOR 0x4a515cu
#define SELECTED_COLOR 0xff8f0du
#define GLASS_OPACITY 0.1f   // of a see-through wall: just enough to show that it is there
#define SENSOR_OPACITY 0.25f // of a sensor that is empty
#define BLOCKED_OPACITY 0.6f // and of one that has a body in it

// In units of the size of a typical moving body.
#define MIN_GLASS_WALL_HEIGHT 4.0f    // a lower wall hides too little to be worth turning to glass
#define MAX_CASTING_WALL_HEIGHT 16.0f // a higher wall would leave the whole scene in its shadow

#define SAMPLED_BODIES 32    // enough to estimate the centroid and size of the moving bodies
#define PREFETCH_DISTANCE 16 // slots: far enough ahead to hide the delay of a cache miss

uint32_t body_color(const SceneBody *body) {
  static const uint32_t palette[] = {0xe8705a, 0x4f9ddb, 0xf2b84b, 0x54b89a,
                                     0x9b82d3, 0xf0915a, 0x8fbf5c, 0xe07fa6};
  if (body->color != NO_COLOR) return body->color;
  if (body->roles.is_sensor) return SENSOR_COLOR;
  if (body->def.type != TP_DYNAMIC && is_conveyor(&body->roles)) return BELT_COLOR;
  if (body->def.type == TP_STATIC) return STATIC_COLOR;
  if (body->def.type == TP_KINEMATIC) return KINEMATIC_COLOR;
  // Consecutive bodies get different colours. The shift changes every 8 and every 32 bodies, so
  // that the rows and layers of a block do not line up in stripes.
  uint32_t shift = 3 * (body->id / 8) + (body->id / 32 * 0x9e3779b9u >> 29);
  return palette[(body->id + 6 + shift) % 8];
}

static const tp_shape *drawn_shape(const SnapshotBody *body) {
  return body->description->visual.geometry ? &body->description->visual : &body->shape;
}

static uint32_t tagged_color(const FrameInput *picture, int slot, uint32_t color) {
  if (picture->tints && picture->tints[slot] != NO_COLOR) color = picture->tints[slot];
  return with_edge_tag(color, slot);
}

// Averages over a sample of the moving bodies.
typedef struct MovingBodies {
  vec3s centroid;
  float typical_size; // m; infinite if nothing moves
} MovingBodies;

// The descriptions of bodies are scattered in memory, so each is prefetched before it is read.
static void prefetch_description(const Snapshot *snapshot, int slot) {
  const SceneBody *body = slot < snapshot->body_slots ? snapshot->bodies[slot].description : NULL;
  if (!body) return;
  __builtin_prefetch(&body->id);
  __builtin_prefetch(&body->def.type);
  __builtin_prefetch(&body->visual.geometry);
  __asm__ volatile(""); // without this, gcc removes the call because it has no side effect
}

static void add_sensor(Instances *instances, const FrameInput *picture, int slot) {
  const SnapshotBody *body = &picture->snapshot->bodies[slot];
  const tp_sensor_reading *reading = shown_reading(picture->snapshot, body->handle);
  float opacity = reading && reading->inside > 0 ? BLOCKED_OPACITY : SENSOR_OPACITY;
  add_shape_instance(instances, drawn_shape(body), picture->poses[slot],
                     with_opacity(body_color(body->description), opacity), 1 << LAYER_GLASS);
}

static MovingBodies add_moving_bodies(InstanceBuilder *builder, Instances *instances,
                                      const FrameInput *picture) {
  const Snapshot *snapshot = picture->snapshot;
  vec3s positions = {{0, 0, 0}};
  float sizes = 0;
  int count = 0, samples = 0;
  for (int slot = 0; slot < snapshot->body_slots; slot++) {
    const SnapshotBody *body = &snapshot->bodies[slot];
    prefetch_description(snapshot, slot + PREFETCH_DISTANCE);
    if (!snapshot_has_slot(snapshot, slot)) continue;
    if (body->is_sensor) {
      add_sensor(instances, picture, slot);
      continue;
    }
    if (body->type == TP_STATIC) {
      arrput(builder->static_slots, slot);
      continue;
    }
    uint32_t packed_color = tagged_color(picture, slot, body_color(body->description));
    add_shape_instance(instances, drawn_shape(body), picture->poses[slot],
                       picture->x_ray ? with_opacity(packed_color, X_RAY_OPACITY) : packed_color,
                       picture->x_ray ? 1 << LAYER_GLASS : 1 << LAYER_SOLID | 1 << LAYER_SHADOW);
    if (count++ % (snapshot->body_slots / SAMPLED_BODIES + 1) == 0) {
      positions = glms_vec3_add(positions, picture->poses[slot].position);
      sizes += 2 * middle_extent(half_extents(&body->shape));
      samples++;
    }
  }
  for (int i = 0; i < arrlen(picture->soft); i++, samples++) {
    tp_aabb bounds = picture->soft[i].bounds;
    positions = glms_vec3_add(positions, glms_vec3_center(bounds.lower, bounds.upper));
    sizes += middle_extent(glms_vec3_sub(bounds.upper, bounds.lower));
  }
  if (samples == 0) return (MovingBodies){.typical_size = INFINITY};
  return (MovingBodies){glms_vec3_divs(positions, samples), sizes / samples};
}

static vec3s to_local(tp_pose pose, vec3s point) {
  return glms_quat_rotatev(glms_quat_conjugate(pose.rotation), glms_vec3_sub(point, pose.position));
}

// A slab hides the moving bodies if they and the camera's target are both behind it, and the line
// of sight passes through it or beside it. So both near walls of a bin count when it is seen across
// a corner.
static bool hides_moving_bodies(const Camera *camera, MovingBodies moving, vec3s half,
                                tp_pose pose) {
  int thin = thinnest_axis(half);
  vec3s eye = to_local(pose, camera_eye(camera)), target = to_local(pose, camera->target);
  float before = eye.raw[thin], behind = target.raw[thin];
  if (before * behind >= 0 || before * to_local(pose, moving.centroid).raw[thin] >= 0) return false;
  if (fabsf(behind) < half.raw[thin]) return false;
  vec3s crossing = glms_vec3_lerp(eye, target, before / (before - behind));
  // The line of sight must not pass well above or below the slab.
  for (int axis = 0; axis < 3; axis++) {
    bool vertical = fabsf(axis_of(pose, axis).y) > 0.7f;
    if (!vertical) continue;
    if (fabsf(crossing.raw[axis]) > 1.2f * half.raw[axis]) return false;
  }
  // The target must be close behind the slab, compared with the size of the slab.
  return fabsf(behind) < 2 * glms_vec3_max(half) &&
         glms_vec3_norm(target) < 3 * glms_vec3_max(half);
}

static bool is_selected(const FrameInput *picture, int slot) {
  for (int i = 0; i < picture->selected_count; i++)
    if (snapshot_slot_of(picture->snapshot, picture->selected[i]) == slot) return true;
  return false;
}

static void add_static_body(InstanceBuilder *builder, Instances *instances,
                            const FrameInput *picture, int slot, MovingBodies moving,
                            float lowest_ground) {
  const SnapshotBody *body = &picture->snapshot->bodies[slot];
  tp_pose pose = picture->poses[slot];
  uint32_t color = body_color(body->description);
  unsigned layers = 1 << LAYER_SOLID | 1 << LAYER_SHADOW;
  bool may_hide = false;
  if (is_ground(body, pose)) {
    if (body->description->color == NO_COLOR)
      color = body->shape.type == TP_MESH ? LANDSCAPE_COLOR : GROUND_COLOR;
    // Selected ground is tinted, because its outline may be out of sight and a plane has none.
    if (is_selected(picture, slot)) color = blend_colors(color, SELECTED_COLOR, 0.12f);
    // The lowest ground casts no shadow: nothing is under it, and it would fill the whole shadow
    // map.
    bool casts = body->shape.type == TP_MESH || ground_height(body, pose) > lowest_ground;
    layers = 1 << LAYER_GROUND | casts << LAYER_SHADOW;
    may_hide = body->shape.type == TP_BOX && instances->frame.eye.y < pose.position.y;
  } else if (is_wall(&body->shape, pose)) {
    tp_aabb bounds = tp_shape_bounds(&body->shape, pose);
    float height = (bounds.upper.y - bounds.lower.y) / moving.typical_size;
    if (height > MAX_CASTING_WALL_HEIGHT) layers = 1 << LAYER_SOLID;
    may_hide = height > MIN_GLASS_WALL_HEIGHT;
  }

  uint32_t packed_color = tagged_color(picture, slot, color);
  if (may_hide && hides_moving_bodies(&picture->camera, moving, half_extents(&body->shape), pose)) {
    arrput(builder->see_through, body->handle);
    layers = 1 << LAYER_GLASS | (layers & 1 << LAYER_SHADOW);
    packed_color = with_opacity(packed_color, GLASS_OPACITY);
  }
  add_shape_instance(instances, drawn_shape(body), pose, packed_color, layers);
}

static void add_static_bodies(InstanceBuilder *builder, Instances *instances,
                              const FrameInput *picture, MovingBodies moving) {
  float lowest_ground = INFINITY;
  for (int i = 0; i < arrlen(builder->static_slots); i++) {
    const SnapshotBody *body = &picture->snapshot->bodies[builder->static_slots[i]];
    tp_pose pose = picture->poses[builder->static_slots[i]];
    if (is_ground(body, pose)) lowest_ground = fminf(lowest_ground, ground_height(body, pose));
  }
  for (int i = 0; i < arrlen(builder->static_slots); i++)
    add_static_body(builder, instances, picture, builder->static_slots[i], moving, lowest_ground);
}

static void add_outline(Instances *instances, const FrameInput *picture, tp_body handle,
                        uint32_t mask) {
  int slot = snapshot_slot_of(picture->snapshot, handle);
  if (slot < 0) return;
  const SnapshotBody *body = &picture->snapshot->bodies[slot];
  // The cursor is over the ground most of the time, and the whole picture should not light up.
  if (mask == HOVERED_MASK && is_ground(body, picture->poses[slot])) return;
  if (body->shape.type == TP_PLANE) return;
  add_shape_instance(instances, drawn_shape(body), picture->poses[slot], mask, 1 << LAYER_MASK);
}

void build_instances(InstanceBuilder *builder, Instances *instances, const FrameInput *picture) {
  arrclear(builder->static_slots);
  arrclear(builder->see_through);
  MovingBodies moving = add_moving_bodies(builder, instances, picture);
  add_static_bodies(builder, instances, picture, moving);
  add_joint_instances(instances, picture);
  add_force_instances(instances, picture);

  add_outline(instances, picture, picture->hovered, HOVERED_MASK);
  for (int i = 0; i < picture->selected_count; i++)
    add_outline(instances, picture, picture->selected[i], SELECTED_MASK);
  for (int i = 0; picture->debug_draw && i < arrlen(picture->debug_draw->shapes); i++) {
    const DebugShape *shape = &picture->debug_draw->shapes[i];
    add_shape_instance(instances, &shape->shape, shape->pose,
                       with_opacity(shape->color, shape->opacity),
                       1 << (shape->opacity < 1 ? LAYER_GLASS : LAYER_SOLID));
  }
}

bool is_see_through(const InstanceBuilder *builder, tp_body body) {
  for (int i = 0; i < arrlen(builder->see_through); i++)
    if (builder->see_through[i].index == body.index &&
        builder->see_through[i].generation == body.generation)
      return true;
  return false;
}

void free_instance_builder(InstanceBuilder *builder) {
  arrfree(builder->static_slots);
  arrfree(builder->see_through);
}
