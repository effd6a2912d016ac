// Draws the lasting forces: a sun for an attractor, arrows for a push, and streaks that drift with
// the wind or the current. The surface of water is a pass of the renderer.
#include "render/instance_builder.h"

#include "base/lists.h"
#include "sim/debug_data.h"

#include <cglm/struct.h>

#define SUN_COLOR 0xffc933u
#define PUSH_COLOR 0xf2571fu
#define WIND_COLOR 0x4f7fb8u
#define CURRENT_COLOR 0xffffffu

// In units of the camera's distance from its target.
#define SUN_RADIUS 0.016f
#define ARROW_THICKNESS 0.0028f
#define ARROW_LENGTH 0.09f // outside its body, for the strongest push of the scene
#define STREAK_LENGTH 0.035f

enum { STREAKS = 70, ARC_SEGMENTS = 16, BARBS = 4 };

static vec3s along(vec3s from, vec3s direction, float distance) {
  return glms_vec3_add(from, glms_vec3_scale(direction, distance));
}

static vec3s across(vec3s direction) {
  return glms_vec3_crossn(direction, fabsf(direction.y) < 0.9f ? GLMS_YUP : GLMS_XUP);
}

// ---- Pushes

static void add_arrow(Instances *instances, vec3s from, vec3s to, float thickness) {
  uint32_t color = with_edge_tag(PUSH_COLOR, 3);
  vec3s direction = glms_vec3_normalize(glms_vec3_sub(to, from)), side = across(direction);
  vec3s neck = along(to, direction, -7 * thickness);
  add_rod_instance(instances, from, to, thickness, color);
  for (int i = 0; i < BARBS; i++, side = glms_vec3_cross(direction, side))
    add_rod_instance(instances, along(neck, side, 3.5f * thickness), to, thickness, color);
}

// The arc runs anticlockwise as seen from the tip of the axis.
static void add_arc(Instances *instances, vec3s center, vec3s axis, float radius, float angle,
                    float thickness) {
  vec3s u = across(axis), v = glms_vec3_cross(axis, u), last = along(center, u, radius);
  for (int i = 1; i <= ARC_SEGMENTS; i++) {
    float turn = angle * (float)i / ARC_SEGMENTS;
    vec3s next = along(along(center, u, radius * cosf(turn)), v, radius * sinf(turn));
    if (i == ARC_SEGMENTS)
      add_arrow(instances, last, next, thickness);
    else
      add_rod_instance(instances, last, next, thickness, with_edge_tag(PUSH_COLOR, 3));
    last = next;
  }
}

// The distance from a point in the shape's frame to where a direction leaves its bounding box.
static float distance_out(const tp_shape *shape, vec3s point, vec3s direction) {
  tp_aabb box = tp_shape_bounds(shape, (tp_pose){.rotation = glms_quat_identity()});
  float distance = INFINITY;
  for (int i = 0; i < 3; i++)
    if (direction.raw[i] != 0)
      distance =
          fminf(distance, ((direction.raw[i] > 0 ? box.upper : box.lower).raw[i] - point.raw[i]) /
                              direction.raw[i]);
  return fmaxf(distance, 0);
}

// A free-body diagram draws its body's pushes itself, to its own scale.
static bool is_in_diagram(const Snapshot *snapshot, int slot) {
  const BodyDiagram *diagrams = snapshot->debug ? snapshot->debug->diagrams : NULL;
  for (int i = 0; i < arrlen(diagrams); i++)
    if (snapshot_slot_of(snapshot, diagrams[i].forces.body) == slot) return true;
  return false;
}

// `strongest` has the greatest force and the greatest torque among the scene's pushes.
static void add_push(Instances *instances, const FrameInput *picture, const SceneForce *push,
                     vec2s strongest) {
  int slot = snapshot_find_body(picture->snapshot, push->body);
  tp_force_def def = push->def;
  def.scale = push->running_scale;
  float factor = glm_clamp(tp_push_factor(&def, picture->snapshot->info.stats.time), -2, 2);
  if (slot < 0 || factor == 0 || picture->snapshot->bodies[slot].type != TP_DYNAMIC) return;

  const tp_body_def *body = &picture->snapshot->bodies[slot].description->def;
  tp_pose pose = picture->poses[slot];
  vec3s center =
      body->has_center_of_mass ? body->center_of_mass : tp_shape_mass(&body->shape, 1).center;
  versors axes = def.local ? pose.rotation : glms_quat_identity();
  vec3s force = glms_vec3_scale(glms_quat_rotatev(axes, def.force), factor);
  vec3s torque = glms_vec3_scale(glms_quat_rotatev(axes, def.torque), factor);
  float thickness = ARROW_THICKNESS * picture->camera.distance;
  if (glms_vec3_norm(force) > 0 && !is_in_diagram(picture->snapshot, slot)) {
    vec3s point = def.has_at ? def.at : center, direction = glms_vec3_normalize(force);
    vec3s from = glms_vec3_add(pose.position, glms_quat_rotatev(pose.rotation, point));
    float inside = distance_out(&body->shape, point,
                                glms_quat_rotatev(glms_quat_conjugate(pose.rotation), direction));
    float outside = ARROW_LENGTH * picture->camera.distance * glms_vec3_norm(force) / strongest.x;
    add_arrow(instances, from, along(from, direction, inside + outside), thickness);
  }
  if (glms_vec3_norm(torque) > 0)
    add_arc(instances, glms_vec3_add(pose.position, glms_quat_rotatev(pose.rotation, center)),
            glms_vec3_normalize(torque), 1.5f * glms_vec3_max(half_extents(&body->shape)),
            fminf(1.5f * GLM_PIf * glms_vec3_norm(torque) / strongest.y, 1.9f * GLM_PIf),
            thickness);
}

// ---- Wind and current

// The streaks fill a cube around the camera's target, and one that leaves it enters on the other
// side. They are spread by multiples of three irrational numbers, which fill a cube evenly.
static void add_streaks(Instances *instances, const FrameInput *picture,
                        const tp_force_def *fluid) {
  static const double spread[3] = {0.8191725134, 0.6710436067, 0.5497004779};
  const Camera *camera = &picture->camera;
  bool is_water = fluid->type == TP_WATER;
  vec3s flow = {{fluid->flow.x, is_water ? 0 : fluid->flow.y, fluid->flow.z}};
  if (glms_vec3_norm(flow) == 0) return;
  // The edge changes only in steps, so that the streaks stay where they are during a zoom.
  double edge = exp2(ceil(log2((double)camera->distance)));
  float length = STREAK_LENGTH * camera->distance;
  vec3s direction = glms_vec3_normalize(flow), side = across(direction);
  if (!is_water) side = glms_vec3_crossn(direction, camera_forward(camera));
  uint32_t color = with_edge_tag(is_water ? CURRENT_COLOR : WIND_COLOR, 4);
  for (int i = 0; i < STREAKS; i++) {
    vec3s tip;
    for (int k = 0; k < 3; k++) {
      double drifted = i * spread[k] * edge + flow.raw[k] * picture->snapshot->info.stats.time;
      tip.raw[k] = camera->target.raw[k] + (float)remainder(drifted - camera->target.raw[k], edge);
    }
    if (is_water) tip.y = fluid->level + length / 20;
    vec3s neck = along(tip, direction, -length / 4);
    add_hairline_instance(instances, along(tip, direction, -length), tip, color);
    add_hairline_instance(instances, along(neck, side, length / 8), tip, color);
    add_hairline_instance(instances, along(neck, side, -length / 8), tip, color);
  }
}

void add_force_instances(Instances *instances, const FrameInput *picture) {
  ForceList forces = snapshot_forces(picture->snapshot);
  vec2s strongest = {0};
  for (int i = 0; i < forces.count; i++) {
    strongest.x = fmaxf(strongest.x, glms_vec3_norm(forces.items[i].def.force));
    strongest.y = fmaxf(strongest.y, glms_vec3_norm(forces.items[i].def.torque));
  }

  for (int i = 0; i < forces.count; i++) {
    const tp_force_def *def = &forces.items[i].def;
    if (def->type == TP_PUSH) add_push(instances, picture, &forces.items[i], strongest);
    if (def->type == TP_AIR || def->type == TP_WATER) add_streaks(instances, picture, def);
    if (def->type != TP_ATTRACTOR) continue;
    tp_shape sun = tp_sphere(SUN_RADIUS * picture->camera.distance);
    add_shape_instance(instances, &sun, (tp_pose){def->position, glms_quat_identity()},
                       with_edge_tag(SUN_COLOR, 5), 1 << LAYER_SOLID);
  }
}
