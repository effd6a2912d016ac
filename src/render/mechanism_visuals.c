// Draws the joints that reach beyond their two anchors: a rope over pulleys, the wire of a path,
// and the teeth or the belt of a gear.
#include "render/joint_visuals.h"

enum { ARC_SEGMENTS = 6 };        // in a quarter of a circle
enum { MAX_STRANDS = 8 };         // A block and tackle of more strands is drawn with one.
enum { WIRE_SEGMENTS = 12 };      // between two points of a path
enum { MAX_WIRE_SEGMENTS = 400 }; // in all, unless it has more points than that
enum { PINION_TEETH = 12, MAX_TEETH = 240 };

#define Y_AXIS ((vec3s){{0, 1, 0}})

// A circle, with the two unit vectors at which its angle is 0 and a quarter turn.
typedef struct Circle {
  vec3s center, u, v;
  float radius;
} Circle;

static vec3s on_circle(Circle circle, float angle, float radius) {
  return along(along(circle.center, circle.u, radius * cosf(angle)), circle.v,
               radius * sinf(angle));
}

static void add_arc(Instances *instances, Circle circle, int quarters, float radius,
                    uint32_t color) {
  float step = GLM_PI_2f / ARC_SEGMENTS;
  for (int i = 0; i < quarters * ARC_SEGMENTS; i++)
    add_rod_instance(instances, on_circle(circle, step * i, circle.radius),
                     on_circle(circle, step * (i + 1), circle.radius), radius, color);
}

// The direction of the part of `vector` that is at right angles to the unit vector `axis`.
static vec3s across(vec3s vector, vec3s axis) {
  vec3s part = along(vector, axis, -glms_vec3_dot(vector, axis));
  bool is_along = glms_vec3_norm(part) <= 1e-3f * glms_vec3_norm(vector);
  return glms_vec3_normalize(is_along ? glms_vec3_ortho(axis) : part);
}

// ---- Pulleys

static void add_sheave(Instances *instances, Circle rim, float thickness) {
  vec3s axle = glms_vec3_cross(rim.u, rim.v);
  add_rod_instance(instances, along(rim.center, axle, -thickness),
                   along(rim.center, axle, thickness), rim.radius, with_edge_tag(STEEL, 0));
  add_rod_instance(instances, along(rim.center, axle, -2 * thickness),
                   along(rim.center, axle, 2 * thickness), rim.radius / 4, with_edge_tag(BRASS, 1));
}

// The rope leaves each sheave at a point of `via`, so the sheaves lie between the two. If those
// are close together, the sheaves merge into one.
void add_pulleys(Instances *instances, const SnapshotJoint *joint, JointEnd a, JointEnd b,
                 float thickness) {
  const tp_joint_spec *spec = &joint->description->spec;
  const vec3s *via = spec->via;
  float gap = glms_vec3_distance(via[0], via[1]), rope = 0.6f * thickness;
  float body_radius = thickness / THICKNESS_FRACTION;
  float radius = gap < 6 * body_radius ? gap / 2 : body_radius;
  vec3s span = gap > 0 ? glms_vec3_divs(glms_vec3_sub(via[1], via[0]), gap) : a.axis;
  vec3s up = across(Y_AXIS, span), tops[2];
  for (int i = 0; i < 2; i++) {
    vec3s outward = i ? span : glms_vec3_negate(span);
    Circle rim = {along(via[i], outward, -radius), outward, up, radius};
    if (i == 0 || 2 * radius < gap) add_sheave(instances, rim, thickness);
    add_arc(instances, rim, 1, rope, with_edge_tag(HEMP, 2));
    tops[i] = along(rim.center, up, radius);
  }
  add_rod_instance(instances, tops[0], tops[1], rope, with_edge_tag(HEMP, 2));

  float at_b = glms_vec3_distance(via[1], b.anchor);
  add_rope(instances, via[0], a.anchor, joint->def.length - spec->ratio * at_b, rope);
  bool is_tackle = spec->ratio == roundf(spec->ratio) && spec->ratio <= MAX_STRANDS;
  int strands = is_tackle ? (int)spec->ratio : 1;
  for (int i = 0; i < strands; i++) {
    float offset = 6 * rope * ((float)i - (float)(strands - 1) / 2);
    add_rod_instance(instances, along(via[1], span, offset), along(b.anchor, span, offset), rope,
                     with_edge_tag(HEMP, 2));
  }
  for (int i = 0; i < 2 && strands > 1; i++) { // the two blocks
    vec3s at = i ? b.anchor : via[1];
    float half = 3 * rope * (float)strands;
    add_rod_instance(instances, along(at, span, -half), along(at, span, half), 3 * thickness,
                     with_edge_tag(BRASS, 1));
  }
  add_joint_ball(instances, a.anchor, 1.8f * thickness, BRASS);
  add_joint_ball(instances, b.anchor, 1.8f * thickness, BRASS);
}

// ---- Paths

void add_wire(Instances *instances, const tp_joint_spec *spec, JointEnd b, float thickness) {
  int count;
  tp_path_points(spec->path, &count);
  int segments = glm_max(count, glm_min(count * WIRE_SEGMENTS, MAX_WIRE_SEGMENTS));
  float length = tp_path_length(spec->path, spec->closed);
  vec3s last = b.anchor;
  for (int i = 0; i <= segments; i++) {
    vec3s local = tp_point_on_path(spec->path, spec->closed, length * (float)i / (float)segments);
    vec3s next = glms_vec3_add(b.anchor, glms_quat_rotatev(b.rotation, local));
    if (i > 0) add_rod_instance(instances, last, next, 1.5f * thickness, with_edge_tag(STEEL, 0));
    if (!spec->closed && i % segments == 0) add_joint_ball(instances, next, 3 * thickness, BRASS);
    last = next;
  }
}

// ---- Gears

// The part of a geared joint that moves, and the direction in which its coordinate grows.
typedef struct GearedEnd {
  JointEnd end;
  vec3s forward;
  bool turns;
} GearedEnd;

static bool find_geared_end(const FrameInput *picture, uint32_t id, GearedEnd *geared) {
  int slot = snapshot_find_joint(picture->snapshot, id);
  if (slot < 0) return false;
  const tp_joint_def *def = &picture->snapshot->joints[slot].def;
  JointEnd a = drawn_end(picture, def->a, def->frame_a),
           b = drawn_end(picture, def->b, def->frame_b);
  *geared = (GearedEnd){a.moves ? a : b, a.moves ? a.axis : glms_vec3_negate(b.axis),
                        tp_describe_joint(def->type)->coordinate == TP_COORDINATE_ANGLE};
  return a.moves || b.moves;
}

// The angle, on the circle, of a mark on the wheel.
static float phase_of(Circle circle, JointEnd wheel) {
  vec3s mark = glms_quat_rotatev(wheel.rotation, Y_AXIS);
  return atan2f(glms_vec3_dot(mark, circle.v), glms_vec3_dot(mark, circle.u));
}

static void add_teeth(Instances *instances, Circle pitch, int count, float phase) {
  float spacing = 2 * GLM_PIf / (float)count, size = 0.22f * spacing * pitch.radius;
  for (int i = 0; i < count; i++) {
    float angle = phase + spacing * (float)i;
    add_rod_instance(instances, on_circle(pitch, angle, pitch.radius - 2 * size),
                     on_circle(pitch, angle, pitch.radius + size), size, with_edge_tag(BRASS, 1));
  }
  pitch.radius -= 2 * size;
  add_arc(instances, pitch, 4, size, with_edge_tag(BRASS, 1));
}

static void add_belt(Instances *instances, const Circle circles[2], float gap, float thickness) {
  float tangent = acosf((circles[0].radius - circles[1].radius) / gap);
  for (int i = 0; i < 2; i++) {
    float angle = i ? tangent : -tangent;
    add_arc(instances, circles[i], 4, thickness, with_edge_tag(HEMP, 2));
    add_rod_instance(instances, on_circle(circles[0], angle, circles[0].radius),
                     on_circle(circles[1], angle, circles[1].radius), thickness,
                     with_edge_tag(HEMP, 2));
  }
}

// Two wheels on parallel axles, of which the second is `ratio` times as large. They mesh if they
// turn opposite ways, and otherwise have a belt. Returns false if they cannot be drawn so.
static bool add_wheels(Instances *instances, GearedEnd small, GearedEnd large, float ratio,
                       float thickness) {
  vec3s axle = small.forward, offset = glms_vec3_sub(large.end.anchor, small.end.anchor);
  vec3s u = across(offset, axle), v = glms_vec3_cross(axle, u);
  float gap = glms_vec3_dot(offset, u), alignment = glms_vec3_dot(axle, large.forward);
  float teeth = roundf(PINION_TEETH * fabsf(ratio)), radius = gap / (1 + fabsf(ratio));
  if (fabsf(alignment) < 0.99f || radius < thickness || teeth > MAX_TEETH) return false;
  Circle circles[2] = {{small.end.anchor, u, v, radius}, {large.end.anchor, u, v, gap - radius}};
  if (alignment * ratio < 0) {
    float fit = fminf(fminf(small.end.radius / radius, large.end.radius / (gap - radius)), 1);
    for (int i = 0; i < 2; i++) circles[i].radius *= fit;
    add_belt(instances, circles, gap, thickness);
    return true;
  }
  // The large wheel's teeth are placed by the small one's, so that they always mesh.
  float phase = phase_of(circles[0], small.end);
  add_teeth(instances, circles[0], PINION_TEETH, phase);
  add_teeth(instances, circles[1], (int)teeth, GLM_PIf + (GLM_PIf - PINION_TEETH * phase) / teeth);
  return true;
}

// A pinion's radius is the travel of its rack for each radian.
static bool add_pinion(Instances *instances, GearedEnd pinion, float radius) {
  if (radius > 4 * pinion.end.radius) return false;
  vec3s u = across(Y_AXIS, pinion.forward);
  Circle pitch = {pinion.end.anchor, u, glms_vec3_cross(pinion.forward, u), radius};
  add_teeth(instances, pitch, 2 * PINION_TEETH, phase_of(pitch, pinion.end));
  return true;
}

// A coupling that no simple gear could make is drawn as a rod between the two joints.
void add_gears(Instances *instances, const FrameInput *picture, const SceneJoint *gear) {
  GearedEnd a, b;
  if (!find_geared_end(picture, gear->geared[0], &a) ||
      !find_geared_end(picture, gear->geared[1], &b))
    return;
  float ratio = gear->spec.ratio;
  float thickness = THICKNESS_FRACTION * fminf(a.end.radius, b.end.radius);
  bool drawn = false;
  if (a.turns && b.turns)
    drawn = fabsf(ratio) >= 1 ? add_wheels(instances, a, b, ratio, thickness)
                              : add_wheels(instances, b, a, 1 / ratio, thickness);
  else if (a.turns || b.turns)
    drawn = add_pinion(instances, a.turns ? a : b, fabsf(a.turns ? 1 / ratio : ratio));
  if (!drawn)
    add_rod_instance(instances, a.end.anchor, b.end.anchor, thickness, with_edge_tag(BRASS, 1));
}
