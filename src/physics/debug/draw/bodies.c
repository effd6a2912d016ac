// Overlays of one body.
#include "physics/debug/draw/pen.h"

#define VELOCITY_SECONDS 0.25f   // s: an arrow ends where the body would be after this long
#define MIN_ARROW_FRACTION 0.02f // of a body's radius: a shorter arrow could not be seen

static const Body *body_in(const Canvas *canvas, int index) {
  return &canvas->world->bodies.items[index];
}

static uint32_t state_color(const Body *body) {
  if (body->def.type == TP_STATIC) return GREY;
  return !is_dynamic(body) ? VIOLET : is_awake(body) ? INK : BLUE;
}

void draw_shape(const Canvas *canvas, int index) {
  const Body *body = body_in(canvas, index);
  pen_shape(pen_for(canvas, index, state_color(body)), &body->def.shape, body->pose);
}

void draw_bounds(const Canvas *canvas, int index) {
  const Bounds *bounds = &canvas->world->bounds.items[index];
  bool awake = is_awake(body_in(canvas, index));
  pen_aabb(pen_for(canvas, index, awake ? ORANGE : GREY), bounds->fat);
  if (awake) pen_aabb(pen_for(canvas, index, YELLOW), bounds->swept);
}

// Draws an arc about `axis`, anticlockwise as seen from its tip.
static void pen_rotation(Pen pen, vec3s center, vec3s axis, float radius, float angle) {
  vec3s u = scale(perpendicular(axis), radius), v = cross(axis, u);
  angle = fminf(angle, 1.8f * GLM_PIf);
  pen_arc(pen, center, u, v, 0, angle);
  vec3s end = add_scaled(add_scaled(center, u, portable_cosf(angle)), v, portable_sinf(angle));
  pen_arrow(pen, end, scale(cross(axis, sub(end, center)), fminf(angle, 0.5f)));
}

void draw_applied_forces(const Canvas *canvas, int index) {
  const Body *body = body_in(canvas, index);
  if (!is_dynamic(body)) return;
  vec3s gravity = gravity_on(&canvas->world->context, body);
  pen_force(canvas, pen_for(canvas, index, BLUE), body->center, scale(gravity, body->mass));
  if (!is_awake(body)) return;

  // A step clears the applied force, but it can still be worked out from the body's acceleration.
  const BodyInput *input = input_of(&canvas->world->bodies, body);
  vec3s applied = body->has_force ? input->force : ZERO;
  for (int i = 0; i < 3 && !body->has_force; i++)
    if (body->inverse_mass.raw[i] > 0 && body->island != NONE)
      applied.raw[i] = (body->acceleration.raw[i] - gravity.raw[i]) * body->mass;
  Pen pen = pen_for(canvas, index, PINK);
  pen_force(canvas, pen, body->center, applied);
  vec3s turning = body->has_force ? input->torque : body->angular_acceleration;
  if (length_squared(turning) > 0)
    pen_rotation(pen, body->center, direction_or(turning, vec(0, 1, 0)), body->extent.max_extent,
                 GLM_PIf);
}

void draw_velocity(const Canvas *canvas, int index) {
  const Body *body = body_in(canvas, index);
  if (!is_awake(body)) return;
  float radius = fminf(body->extent.max_extent, 4 * canvas->size);
  Pen pen = pen_for(canvas, index, GREEN);
  vec3s along = scale(body->velocity, VELOCITY_SECONDS);
  if (length(along) > MIN_ARROW_FRACTION * radius) {
    pen_arrow(pen, body->center, along);
    if (canvas->labels) pen_text(pen, add(body->center, along), "%.3g m/s", length(body->velocity));
  }

  float angular_speed = length(body->angular_velocity);
  if (!(angular_speed * VELOCITY_SECONDS > MIN_ARROW_FRACTION)) return;
  vec3s axis = scale(body->angular_velocity, 1 / angular_speed);
  vec3s tip = add_scaled(body->center, axis, 1.3f * radius);
  pen = in_color(pen, VIOLET);
  pen_line(pen, body->center, tip);
  pen_rotation(pen, tip, axis, 0.3f * radius, angular_speed * VELOCITY_SECONDS);
  if (canvas->labels) pen_text(pen, tip, "%.3g rad/s", angular_speed);
}

// Draws the principal axes, each as long as the radius of gyration about it. The red one has the
// least inertia.
void draw_center(const Canvas *canvas, int index) {
  const Body *body = body_in(canvas, index);
  if (!is_dynamic(body)) return;
  Pen pen = pen_for(canvas, index, INK);
  pen_point(pen, body->center);
  pen_axes(pen, (tp_pose){body->center, compose(body->pose.rotation, body->principal)},
           glms_vec3_sqrt(glms_vec3_divs(body->moments, body->mass)));
}

// The ring shows the body's rest time, and is a full circle when the body is ready to sleep.
void draw_sleep(const Canvas *canvas, int index) {
  const Body *body = body_in(canvas, index);
  if (!is_dynamic(body)) return;
  Pen pen = pen_for(canvas, index, is_awake(body) ? ORANGE : BLUE);
  pen_shape(pen, &body->def.shape, body->pose);
  if (!is_awake(body)) {
    if (canvas->labels) pen_text(pen, body->center, "asleep");
    return;
  }
  const tp_settings *settings = &canvas->world->context.settings;
  float needed = body->def.sleep_time == TP_AUTO ? settings->sleep_time : body->def.sleep_time;
  if (!settings->sleep || !body->def.can_sleep || !(body->rest_time > 0)) return;
  float radius = 1.05f * body->extent.max_extent;
  pen_arc(in_color(pen, BLUE), body->center, vec(radius, 0, 0), vec(0, 0, radius), 0,
          2 * GLM_PIf * fminf(body->rest_time / needed, 1));
}

// Draws the pose to which the solver's current result would move the body.
void draw_coming_pose(const Canvas *canvas, int index) {
  const Body *body = body_in(canvas, index);
  if (!is_dynamic(body) || !is_awake(body)) return;
  tp_pose pose = {.rotation = compose(body->delta_rotation, body->pose.rotation)};
  pose.position =
      sub(add(body->center, body->delta_position), rotate(pose.rotation, body->local_center));
  pen_shape(pen_for(canvas, NONE, GREEN), &body->def.shape, pose);
}

void draw_latest_move(const Canvas *canvas, int index) {
  const Body *body = body_in(canvas, index);
  if (!is_awake(body)) return;
  pen_shape(pen_for(canvas, NONE, GREY), &body->def.shape, body->previous);
  pen_shape(pen_for(canvas, NONE, GREEN), &body->def.shape, body->pose);
  vec3s from = to_world(body->previous, body->local_center);
  pen_arrow(pen_for(canvas, NONE, GREEN), from, sub(body->center, from));
}
