// Overlays of one joint: its frames, its limits, and its position within them.
#include "physics/debug/draw/pen.h"
#include "physics/joints/parts.h"

#define AT_LIMIT 0.01f // rad, or a fraction of the drawing: the pointer is red this near a limit

typedef struct DrawnJoint {
  const Canvas *canvas;
  const tp_joint_def *def;
  tp_pose a, b; // the frames, in the world
  JointFrames frames;
  Pen on_a, on_b;
  float size; // m
} DrawnJoint;

static DrawnJoint drawn_joint(const Canvas *canvas, const Joint *joint) {
  const tp_world *world = canvas->world;
  const Body *body = &world->bodies.items[joint->ends[0].body];
  JointFrames frames = joint_frames(&world->bodies, joint);
  return (DrawnJoint){.canvas = canvas,
                      .def = &joint->def,
                      .a = {add(frames.a.position, body->center), frames.a.rotation},
                      .b = {add(frames.b.position, body->center), frames.b.rotation},
                      .frames = frames,
                      .on_a = pen_for(canvas, joint->ends[0].body, CYAN),
                      .on_b = pen_for(canvas, joint->ends[1].body, ORANGE),
                      .size = 0.6f * fminf(body->extent.max_extent, 2 * canvas->size)};
}

static uint32_t pointer_color(float value, tp_range range, float tolerance) {
  return value < range.low + tolerance || value > range.high - tolerance ? RED : CYAN;
}

// Draws a dial about one of b's axes. The arc is the range, and the pointer is the angle.
static void draw_angle(const DrawnJoint *drawn, int axis, tp_range range, float angle) {
  if (is_locked(range)) return;
  vec3s center = drawn->b.position;
  // The dial is rotated so that the pointer aims at a's centre, as if a were a door.
  vec3s n = frame_axis(drawn->b, axis),
        to_center = unrotate(drawn->a.rotation, drawn->frames.arm_a);
  to_center.raw[axis] = 0;
  vec3s u = length(to_center) > AT_LIMIT * drawn->size
                ? rotate(drawn->b.rotation, scale(to_center, -drawn->size / length(to_center)))
                : scale(frame_axis(drawn->b, axis + 1), drawn->size);
  vec3s v = cross(n, u);
  float from = fmaxf(range.low, fminf(range.high, angle + GLM_PIf) - 2 * GLM_PIf);
  pen_arc(drawn->on_b, center, u, v, from, range.high);

  const float marks[3] = {range.low, range.high, angle};
  for (int i = 0; i < 3; i++) {
    if (isinf(marks[i])) continue;
    Pen pen = i < 2 ? drawn->on_b : in_color(drawn->on_b, pointer_color(angle, range, AT_LIMIT));
    vec3s spoke = add(scale(u, portable_cosf(marks[i])), scale(v, portable_sinf(marks[i])));
    pen_line(pen, center, add_scaled(center, spoke, i < 2 ? 1 : 1.25f));
  }
}

// Draws a rail along one of b's axes, with a ring at each limit.
static void draw_travel(const DrawnJoint *drawn, int axis, tp_range range) {
  if (is_locked(range)) return;
  float travel = along_axis_row(&drawn->frames, axis).error;
  vec3s n = frame_axis(drawn->b, axis), origin = drawn->b.position;
  float low = isinf(range.low) ? fminf(travel, range.high) - 3 * drawn->size : range.low;
  float high = isinf(range.high) ? fmaxf(travel, range.low) + 3 * drawn->size : range.high;
  pen_line(drawn->on_b, add_scaled(origin, n, low), add_scaled(origin, n, high));
  float ring = 0.3f * drawn->size;
  if (isfinite(range.low)) pen_circle(drawn->on_b, add_scaled(origin, n, low), n, ring);
  if (isfinite(range.high)) pen_circle(drawn->on_b, add_scaled(origin, n, high), n, ring);
  pen_circle(in_color(drawn->on_a, pointer_color(travel, range, AT_LIMIT * drawn->size)),
             add_scaled(origin, n, travel), n, 0.7f * ring);
}

static void draw_swing(const DrawnJoint *drawn) {
  float most = drawn->def->swing, side = 1.6f * drawn->size;
  if (most < GLM_PIf) pen_cone(drawn->on_b, drawn->b.position, frame_axis(drawn->b, 0), most, side);
  uint32_t color =
      pointer_color(cone_row(&drawn->frames, 0).error, (tp_range){-INFINITY, most}, AT_LIMIT);
  pen_arrow(in_color(drawn->on_a, color), drawn->a.position,
            scale(frame_axis(drawn->a, 0), 1.2f * side));
}

static void draw_six_dof(const DrawnJoint *drawn, float twist) {
  const tp_range *axes = drawn->def->axes;
  for (int i = 0; i < 3; i++) draw_travel(drawn, i, axes[i]);
  int axis = choose_twist_axis(axes + 3);
  draw_angle(drawn, axis, axes[3 + axis], twist);
  Row swing[2];
  swing_rows(&drawn->frames, axis, swing);
  for (int i = 0; i < 2; i++) {
    int about = (axis + 1 + i) % 3;
    draw_angle(drawn, about, axes[3 + about], swing[i].error);
  }
}

// The ring marks the joint's rest length, measured from b.
static void draw_length(const DrawnJoint *drawn, float now) {
  vec3s n = direction_or(sub(drawn->a.position, drawn->b.position), vec(0, -1, 0));
  bool slack = joint_kind(drawn->def)->can_go_slack && now < (1 - AT_LIMIT) * drawn->def->length;
  Pen pen = pen_for(drawn->canvas, NONE, slack ? GREY : CYAN);
  pen_line(pen, drawn->b.position, drawn->a.position);
  pen_circle(in_color(pen, ORANGE), add_scaled(drawn->b.position, n, drawn->def->length), n,
             0.3f * drawn->size);
}

// Draws an arrow for each direction in which a rigid row can push a body, and a ring about each
// axis about which one can only turn it.
static void draw_jacobian(const DrawnJoint *drawn, const Joint *joint) {
  Row rows[MAX_JOINT_ROWS];
  joint_rows(&joint->spec, &drawn->frames, rows);
  int sides = joint_kind(drawn->def)->is_supported ? 2 : 1;
  for (int i = 0; i < joint_row_count(&joint->spec); i++) {
    bool is_taut = rows[i].kind == ROW_LIMIT && rows[i].error < AT_LIMIT * drawn->size;
    for (int side = 0; side < sides && (rows[i].kind == ROW_EQUAL || is_taut); side++) {
      Pen pen = side ? drawn->on_b : drawn->on_a;
      vec3s at = side ? drawn->b.position : drawn->a.position;
      vec3s push = direction_or(side ? rows[i].linear_b : rows[i].linear_a, ZERO);
      vec3s turn = direction_or(side ? rows[i].angular_b : rows[i].angular_a, vec(1, 0, 0));
      if (length_squared(push) > 0)
        pen_arrow(pen, at, scale(push, 2 * drawn->size));
      else
        pen_circle(pen, at, turn, drawn->size);
    }
  }
}

static void draw_arm(const DrawnJoint *drawn, Pen pen, int body, vec3s anchor) {
  pen_point(pen, anchor);
  const Body *bodies = drawn->canvas->world->bodies.items;
  if (body != NONE && is_dynamic(&bodies[body]))
    pen_line(in_color(pen, GREY), bodies[body].center, anchor);
}

void draw_joint(const Canvas *canvas, int index) {
  const Joint *joint = &canvas->world->graph.joints.items[index];
  const tp_joint_def *def = &joint->def;
  DrawnJoint drawn = drawn_joint(canvas, joint);
  if (!joint_kind(def)->info.has_path)
    draw_arm(&drawn, drawn.on_b, joint->ends[1].body, drawn.b.position);
  draw_arm(&drawn, drawn.on_a, joint->ends[0].body, drawn.a.position);

  float position = joint_position(&joint->spec, &drawn.frames);
  vec3s pin = scale(frame_axis(drawn.b, 0), drawn.size);
  vec3s middle = glms_vec3_center(drawn.a.position, drawn.b.position);
  unsigned overlays = joint_kind(def)->overlays;
  if (overlays & JOINT_OVERLAY_HINGE) {
    pen_arrow(drawn.on_b, sub(drawn.b.position, pin), scale(pin, 2));
    draw_angle(&drawn, 0, def->limits, position);
    if (canvas->labels) pen_text(drawn.on_b, middle, "%ld°", lroundf(glm_deg(position)));
  }
  if (overlays & JOINT_OVERLAY_TRAVEL) {
    draw_travel(&drawn, 0, def->limits);
    if (canvas->labels) pen_text(drawn.on_a, drawn.a.position, "%.3f m", position);
  }
  if (overlays & JOINT_OVERLAY_CONE) {
    draw_swing(&drawn);
    if (!is_free(def->limits)) draw_angle(&drawn, 0, def->limits, position);
  }
  if (overlays & JOINT_OVERLAY_AXIS_RANGES) draw_six_dof(&drawn, position);
  if (overlays & JOINT_OVERLAY_LENGTH) {
    draw_length(&drawn, position);
    if (canvas->labels) pen_text(pen_for(canvas, NONE, CYAN), middle, "%.3f m", position);
  }
  if (overlays & JOINT_OVERLAY_JACOBIAN) draw_jacobian(&drawn, joint);
  if (overlays & JOINT_OVERLAY_FRAMES) {
    pen_axes(drawn.on_a, drawn.a, glms_vec3_broadcast(0.6f * drawn.size));
    pen_line(pen_for(canvas, NONE, RED), drawn.a.position, drawn.b.position);
  }
}

void draw_joint_force(const Canvas *canvas, int index) {
  const Joint *joint = &canvas->world->graph.joints.items[index];
  DrawnJoint drawn = drawn_joint(canvas, joint);
  const Body *bodies = canvas->world->bodies.items;
  tp_joint_load on_a = joint_load(&joint->spec, &drawn.frames, joint->forces, 0);
  tp_joint_load on_b = joint_load(&joint->spec, &drawn.frames, joint->forces, 1);
  bool a_moves = is_dynamic(&bodies[joint->ends[0].body]);
  bool b_moves = joint->ends[1].body != NONE && is_dynamic(&bodies[joint->ends[1].body]);
  if (a_moves) pen_force(canvas, drawn.on_a, on_a.point, on_a.force);
  // One arrow stands for both of two forces that are equal and opposite.
  if (!a_moves || (b_moves && joint_kind(&joint->def)->is_supported))
    pen_force(canvas, in_color(drawn.on_b, CYAN), on_b.point, on_b.force);
}
