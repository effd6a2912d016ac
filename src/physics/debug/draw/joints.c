// Overlays of one joint: its frames, what it allows, and where it stands within that.
#include "physics/debug/draw/pen.h"
#include "physics/joints/parts.h"

#define AT_LIMIT 0.01f // radians, or of the size drawn: this near to a limit, the pointer turns red

typedef struct Sketch {
  const Canvas *canvas;
  const tp_joint_def *def;
  tp_pose a, b; // the frames, in the world
  JointFrames frames;
  Pen on_a, on_b;
  float size; // m
} Sketch;

static Sketch begin_sketch(const Canvas *canvas, const Joint *joint) {
  const tp_world *world = canvas->world;
  const Body *body = &world->bodies.items[joint->ends[0].body];
  JointFrames frames = joint_frames(&world->bodies, joint);
  return (Sketch){.canvas = canvas,
                  .def = &joint->def,
                  .a = {add(frames.a.position, body->center), frames.a.rotation},
                  .b = {add(frames.b.position, body->center), frames.b.rotation},
                  .frames = frames,
                  .on_a = pen_for(canvas, joint->ends[0].body, CYAN),
                  .on_b = pen_for(canvas, joint->ends[1].body, ORANGE),
                  .size = 0.6f * fminf(body->extent.outer, 2 * canvas->size)};
}

static uint32_t pointer_color(float value, tp_range range, float near) {
  return value < range.low + near || value > range.high - near ? RED : CYAN;
}

// A dial about one of b's axes. Its arc is the range, and the pointer is the angle.
static void draw_angle(const Sketch *sketch, int axis, tp_range range, float angle) {
  if (is_locked(range)) return;
  vec3s center = sketch->b.position;
  // It is turned so that the pointer follows a's centre, as a door's would follow the door.
  vec3s n = frame_axis(sketch->b, axis),
        to_center = unrotate(sketch->a.rotation, sketch->frames.arm_a);
  to_center.raw[axis] = 0;
  vec3s u = length(to_center) > AT_LIMIT * sketch->size
                ? rotate(sketch->b.rotation, scale(to_center, -sketch->size / length(to_center)))
                : scale(frame_axis(sketch->b, axis + 1), sketch->size);
  vec3s v = cross(n, u);
  float from = fmaxf(range.low, fminf(range.high, angle + GLM_PIf) - 2 * GLM_PIf);
  pen_arc(sketch->on_b, center, u, v, from, range.high);

  const float marks[3] = {range.low, range.high, angle};
  for (int i = 0; i < 3; i++) {
    if (isinf(marks[i])) continue;
    Pen pen = i < 2 ? sketch->on_b : in_color(sketch->on_b, pointer_color(angle, range, AT_LIMIT));
    vec3s spoke = add(scale(u, cosf(marks[i])), scale(v, sinf(marks[i])));
    pen_line(pen, center, add_scaled(center, spoke, i < 2 ? 1 : 1.25f));
  }
}

// A rail along one of b's axes, with a ring at each stop.
static void draw_travel(const Sketch *sketch, int axis, tp_range range) {
  if (is_locked(range)) return;
  float travel = along_axis_row(&sketch->frames, axis).error;
  vec3s n = frame_axis(sketch->b, axis), origin = sketch->b.position;
  float low = isinf(range.low) ? fminf(travel, range.high) - 3 * sketch->size : range.low;
  float high = isinf(range.high) ? fmaxf(travel, range.low) + 3 * sketch->size : range.high;
  pen_line(sketch->on_b, add_scaled(origin, n, low), add_scaled(origin, n, high));
  float ring = 0.3f * sketch->size;
  if (isfinite(range.low)) pen_circle(sketch->on_b, add_scaled(origin, n, low), n, ring);
  if (isfinite(range.high)) pen_circle(sketch->on_b, add_scaled(origin, n, high), n, ring);
  pen_circle(in_color(sketch->on_a, pointer_color(travel, range, AT_LIMIT * sketch->size)),
             add_scaled(origin, n, travel), n, 0.7f * ring);
}

static void draw_swing(const Sketch *sketch) {
  float most = sketch->def->swing, side = 1.6f * sketch->size;
  if (most < GLM_PIf)
    pen_cone(sketch->on_b, sketch->b.position, frame_axis(sketch->b, 0), most, side);
  uint32_t color =
      pointer_color(cone_row(&sketch->frames, 0).error, (tp_range){-INFINITY, most}, AT_LIMIT);
  pen_arrow(in_color(sketch->on_a, color), sketch->a.position,
            scale(frame_axis(sketch->a, 0), 1.2f * side));
}

static void draw_six_dof(const Sketch *sketch, float twist) {
  const tp_range *axes = sketch->def->axes;
  for (int i = 0; i < 3; i++) draw_travel(sketch, i, axes[i]);
  int axis = six_dof_twist_axis(sketch->def);
  draw_angle(sketch, axis, axes[3 + axis], twist);
  Row swing[2];
  swing_rows(&sketch->frames, axis, swing);
  for (int i = 0; i < 2; i++) {
    int about = (axis + 1 + i) % 3;
    draw_angle(sketch, about, axes[3 + about], swing[i].error);
  }
}

// The ring is at the length that the joint wants, measured from b.
static void draw_length(const Sketch *sketch, float now) {
  vec3s n = direction_or(sub(sketch->a.position, sketch->b.position), vec(0, -1, 0));
  bool slack = joint_kind(sketch->def)->can_go_slack && now < (1 - AT_LIMIT) * sketch->def->length;
  Pen pen = pen_for(sketch->canvas, NONE, slack ? GREY : CYAN);
  pen_line(pen, sketch->b.position, sketch->a.position);
  pen_circle(in_color(pen, ORANGE), add_scaled(sketch->b.position, n, sketch->def->length), n,
             0.3f * sketch->size);
}

static void draw_arm(const Sketch *sketch, Pen pen, int body, vec3s anchor) {
  pen_point(pen, anchor);
  const Body *bodies = sketch->canvas->world->bodies.items;
  if (body != NONE && is_dynamic(&bodies[body]))
    pen_line(in_color(pen, GREY), bodies[body].center, anchor);
}

void draw_joint(const Canvas *canvas, int index) {
  const Joint *joint = &canvas->world->graph.joints.items[index];
  const tp_joint_def *def = &joint->def;
  Sketch sketch = begin_sketch(canvas, joint);
  draw_arm(&sketch, sketch.on_b, joint->ends[1].body, sketch.b.position);
  draw_arm(&sketch, sketch.on_a, joint->ends[0].body, sketch.a.position);

  float position = joint_position(def, &sketch.frames);
  vec3s pin = scale(frame_axis(sketch.b, 0), sketch.size);
  vec3s middle = glms_vec3_center(sketch.a.position, sketch.b.position);
  unsigned overlays = joint_kind(def)->overlays;
  if (overlays & JOINT_OVERLAY_HINGE) {
    pen_arrow(sketch.on_b, sub(sketch.b.position, pin), scale(pin, 2));
    draw_angle(&sketch, 0, def->limits, position);
    if (canvas->labels) pen_text(sketch.on_b, middle, "%ld°", lroundf(glm_deg(position)));
  }
  if (overlays & JOINT_OVERLAY_TRAVEL) {
    draw_travel(&sketch, 0, def->limits);
    if (canvas->labels) pen_text(sketch.on_a, sketch.a.position, "%.3f m", position);
  }
  if (overlays & JOINT_OVERLAY_CONE) {
    draw_swing(&sketch);
    if (!is_free(def->limits)) draw_angle(&sketch, 0, def->limits, position);
  }
  if (overlays & JOINT_OVERLAY_AXIS_RANGES) draw_six_dof(&sketch, position);
  if (overlays & JOINT_OVERLAY_LENGTH) {
    draw_length(&sketch, position);
    if (canvas->labels) pen_text(pen_for(canvas, NONE, CYAN), middle, "%.3f m", position);
  }
  if (overlays & JOINT_OVERLAY_FRAMES) {
    pen_axes(sketch.on_a, sketch.a, glms_vec3_broadcast(0.6f * sketch.size));
    pen_line(pen_for(canvas, NONE, RED), sketch.a.position, sketch.b.position);
  }
}

void draw_joint_force(const Canvas *canvas, int index) {
  const Joint *joint = &canvas->world->graph.joints.items[index];
  Sketch sketch = begin_sketch(canvas, joint);
  Row rows[MAX_JOINT_ROWS];
  joint_rows(&joint->def, &sketch.frames, rows);
  vec3s on_b = ZERO;
  for (int i = 0, count = joint_row_count(&joint->def); i < count; i++)
    on_b = add_scaled(on_b, rows[i].linear, joint->forces[i]);
  if (is_dynamic(&canvas->world->bodies.items[joint->ends[0].body]))
    pen_force(canvas, sketch.on_a, sketch.a.position, negate(on_b));
  else
    pen_force(canvas, in_color(sketch.on_b, CYAN), sketch.b.position, on_b);
}
