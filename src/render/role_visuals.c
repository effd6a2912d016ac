#include "render/role_visuals.h"

#include "render/renderer.h"

#include <cglm/struct.h>
#include <stdlib.h>

#define ARROW_COLOR 0xf2c94cu
#define PLANE_REACH 12.0f  // m each way from a plane's origin, over which its arrows are drawn
#define PLANE_SPACING 2.0f // m between them
#define MAX_ARROWS 40      // along a belt, or across it
#define MIN_ARROWS 4       // along a belt
// These are fractions of the spacing of the arrows.
#define ARM_LENGTH 0.32f
#define ARM_WIDTH 0.06f
#define ARM_THICKNESS 0.006f

// ---- Sensors

const tp_sensor_reading *shown_reading(const Snapshot *snapshot, tp_body sensor) {
  for (int i = 0; i < snapshot->info.sensor_count; i++)
    if (snapshot->info.sensors[i].body.index == sensor.index)
      return &snapshot->info.sensors[i].reading;
  return NULL;
}

// As a photogate's timer does, it shows when the beam was last broken, and for how long.
static void add_sensor_label(DebugDrawList *list, const View *view, const ShownSensor *sensor) {
  int slot = snapshot_slot_of(&view->snapshot, sensor->body);
  if (slot < 0) return;
  const SnapshotBody *body = &view->snapshot.bodies[slot];
  const tp_sensor_reading *reading = &sensor->reading;
  char buffer[BODY_LABEL_SIZE];
  char *text = format_text("%.16s", body_label(body->description, (int)body->id - 1, buffer));
  if (reading->entries > 0) append_text(&text, ": at %.4f s", reading->entered);
  if (reading->inside == 0 && !isnan(reading->blocked))
    append_text(&text, " for %#.4g ms", 1000 * reading->blocked);

  vec3s at = view->poses[slot].position;
  if (body->shape.type != TP_PLANE) at.y = tp_shape_bounds(&body->shape, view->poses[slot]).upper.y;
  add_debug_label(list, at, text, body_color(body->description));
  free(text);
}

// ---- Conveyors. The arrows lie on the side of the body that faces most nearly up.

// Everything but `pose` is in the body's frame.
typedef struct Belt {
  const tp_shape *shape;
  tp_pose pose;
  vec3s along, across, up;
  float top;     // m along `up`: above the whole body
  float spacing; // m between arrows
} Belt;

static vec3s upper_side(versors rotation) {
  vec3s up = glms_quat_rotatev(glms_quat_conjugate(rotation), (vec3s){{0, 1, 0}}),
        side = {{0, 0, 0}};
  vec3s sizes = glms_vec3_abs(up);
  int axis = sizes.y >= fmaxf(sizes.x, sizes.z) ? 1 : sizes.x > sizes.z ? 0 : 2;
  side.raw[axis] = copysignf(1, up.raw[axis]);
  return side;
}

// One arm of an arrow is dropped onto the surface, and left out if it is beyond the edge.
static void add_arm(DebugDrawList *list, const Belt *belt, vec3s tip, float side) {
  float length = ARM_LENGTH * belt->spacing, width = ARM_WIDTH * belt->spacing;
  vec3s back = glms_vec3_normalize(glms_vec3_sub(glms_vec3_scale(belt->across, side), belt->along));
  tp_hit ends[2];
  for (int i = 0; i < 2; i++) {
    vec3s above = glms_vec3_muladds(belt->up, belt->top, glms_vec3_muladds(back, i * length, tip));
    tp_ray ray = {above, glms_vec3_negate(belt->up), INFINITY};
    if (!tp_shape_ray(belt->shape, (tp_pose){.rotation = glms_quat_identity()}, ray, &ends[i]))
      return;
  }
  mat3s axes = {.col = {glms_vec3_normalize(glms_vec3_sub(ends[1].point, ends[0].point))}};
  axes.col[2] = glms_vec3_normalize(glms_vec3_cross(axes.col[0], ends[0].normal));
  axes.col[1] = glms_vec3_cross(axes.col[2], axes.col[0]);
  vec3s middle =
      glms_quat_rotatev(belt->pose.rotation, glms_vec3_center(ends[0].point, ends[1].point));
  tp_pose pose = {glms_vec3_add(belt->pose.position, middle),
                  glms_quat_mul(belt->pose.rotation, glms_mat3_quat(axes))};
  tp_shape arm = tp_box(length + width, ARM_THICKNESS * belt->spacing, width);
  add_debug_shape(list, &arm, pose, ARROW_COLOR, 1);
}

static void add_belt_arrows(DebugDrawList *list, const View *view, int slot) {
  const SnapshotBody *body = &view->snapshot.bodies[slot];
  bool is_plane = body->shape.type == TP_PLANE;
  Belt belt = {.shape = &body->shape, .pose = view->poses[slot]};
  belt.up = is_plane ? (vec3s){{0, 1, 0}} : upper_side(belt.pose.rotation);
  vec3s across = glms_vec3_cross(body->description->roles.surface_velocity, belt.up);
  float speed = glms_vec3_norm(across);
  if (!(speed > 0)) return;
  belt.across = glms_vec3_divs(across, speed);
  belt.along = glms_vec3_cross(belt.up, belt.across);

  // These are its bounds with x along the belt and y up.
  versors axes = glms_mat3_quat((mat3s){.col = {belt.along, belt.up, belt.across}});
  tp_aabb box = {{{-PLANE_REACH, 0, -PLANE_REACH}}, {{PLANE_REACH, 0, PLANE_REACH}}};
  if (!is_plane)
    box = tp_shape_bounds(belt.shape, (tp_pose){.rotation = glms_quat_conjugate(axes)});
  vec3s size = glms_vec3_sub(box.upper, box.lower);
  belt.spacing = is_plane ? PLANE_SPACING : fminf(size.z, size.x / MIN_ARROWS);
  belt.spacing = fmaxf(belt.spacing, fmaxf(size.x, size.z) / MAX_ARROWS);
  if (!(belt.spacing > 0)) return;
  belt.top = box.upper.y + belt.spacing;

  int rows = (int)fmaxf(roundf(size.z / belt.spacing), 1);
  float first = box.lower.x + (float)fmod(speed * view->render_time.time, belt.spacing);
  for (int row = 0; row < rows; row++)
    for (int i = 0; first + i * belt.spacing < box.upper.x; i++) {
      vec3s tip = glms_vec3_scale(belt.across, box.lower.z + (row + 0.5f) * size.z / rows);
      tip = glms_vec3_muladds(belt.along, first + i * belt.spacing, tip);
      add_arm(list, &belt, tip, -1);
      add_arm(list, &belt, tip, 1);
    }
}

void add_role_visuals(DebugDrawList *list, const View *view) {
  const Snapshot *snapshot = &view->snapshot;
  for (int i = 0; i < snapshot->info.sensor_count; i++)
    add_sensor_label(list, view, &snapshot->info.sensors[i]);
  for (int slot = 0; slot < snapshot->body_slots; slot++)
    if (snapshot->bodies[slot].is_conveyor) add_belt_arrows(list, view, slot);
}
