// Placing the ruler and the protractor. A pin that is dragged near a body's centre, a corner or a
// joint's anchor snaps to it, so that a reading does not depend on a steady hand.
#include "ui/editor.h"

#define PICK_RADIUS 0.9f // ems: the cursor picks a handle, and a pin snaps to a point, within this
#define FIRST_SIZE 0.25f // of the view's height: the length of an instrument as it appears
#define UPRIGHT 0.03f    // rad: a free arm within this of a world axis snaps to that axis

vec3s pin_position(const Sandbox *sandbox, Handle pin) {
  Pin own = sandbox->editor->tools.instruments.pins[pin];
  int slot = sandbox_slot(sandbox, own.body);
  return slot < 0 ? own.point : world_point(sandbox->view->poses[slot], own.point);
}

vec3s span_between(const Sandbox *sandbox, Handle from, Handle to) {
  vec3s span = glms_vec3_sub(pin_position(sandbox, to), pin_position(sandbox, from));
  vec3s forward = camera_forward(&sandbox->camera);
  return sandbox->camera.orthographic ? moved_along(span, forward, -glms_vec3_dot(span, forward))
                                      : span;
}

float ruler_length(const Sandbox *sandbox) {
  return glms_vec3_norm(span_between(sandbox, RULER_START, RULER_END));
}

float protractor_angle(const Sandbox *sandbox) {
  vec3s first = span_between(sandbox, PROTRACTOR_CORNER, PROTRACTOR_FIRST_ARM);
  vec3s second = span_between(sandbox, PROTRACTOR_CORNER, PROTRACTOR_SECOND_ARM);
  return glm_deg(
      atan2f(glms_vec3_norm(glms_vec3_cross(first, second)), glms_vec3_dot(first, second)));
}

// Returns a free pin at a place in the view, measured from its middle in instruments' lengths.
static Pin pin_in_view(const Sandbox *sandbox, float right, float up) {
  const Camera *camera = &sandbox->camera;
  float size = FIRST_SIZE * camera->height * camera_pixel_size(camera, camera->target);
  vec3s point = moved_along(camera->target, camera_right(camera), right * size);
  return (Pin){0, flattened(sandbox, moved_along(point, camera_up(camera), up * size))};
}

void show_ruler(Sandbox *sandbox, bool shown) {
  Instruments *instruments = &sandbox->editor->tools.instruments;
  instruments->ruler = shown;
  instruments->pins[RULER_START] = pin_in_view(sandbox, -0.7f, 1);
  instruments->pins[RULER_END] = pin_in_view(sandbox, 0.7f, 1);
}

void show_protractor(Sandbox *sandbox, bool shown) {
  Instruments *instruments = &sandbox->editor->tools.instruments;
  instruments->protractor = shown;
  instruments->pins[PROTRACTOR_CORNER] = pin_in_view(sandbox, -0.6f, -0.6f);
  instruments->pins[PROTRACTOR_FIRST_ARM] = pin_in_view(sandbox, 0.4f, -0.6f);
  instruments->pins[PROTRACTOR_SECOND_ARM] = pin_in_view(sandbox, 0.1f, 0.1f);
}

// ---- Picking

static float pixels_from_cursor(const Sandbox *sandbox, vec3s point) {
  vec2s pixel;
  return camera_project(&sandbox->camera, point, &pixel)
             ? glms_vec2_distance(pixel, sandbox->pointer.pixel)
             : INFINITY;
}

// The middle of the ruler is marked, and only that mark moves it. So a body behind it can be
// dragged.
void find_hovered_handle(Sandbox *sandbox) {
  Instruments *instruments = &sandbox->editor->tools.instruments;
  instruments->hovered = NO_HANDLE;
  float nearest = PICK_RADIUS * gui_em();
  for (Handle handle = 0; handle <= RULER_MIDDLE && sandbox->pointer.in_scene; handle++) {
    bool of_ruler = handle <= RULER_END || handle == RULER_MIDDLE;
    if (!(of_ruler ? instruments->ruler : instruments->protractor)) continue;
    vec3s point = handle == RULER_MIDDLE ? glms_vec3_center(pin_position(sandbox, RULER_START),
                                                            pin_position(sandbox, RULER_END))
                                         : pin_position(sandbox, handle);
    float distance = pixels_from_cursor(sandbox, point);
    if (distance >= nearest) continue;
    nearest = distance;
    instruments->hovered = handle;
  }
  vec2s ring;
  if (sandbox->pointer.in_scene && find_scale_ring(sandbox, &ring) &&
      glms_vec2_distance(ring, sandbox->pointer.pixel) < nearest)
    instruments->hovered = SCALE_RING;
}

// ---- Snapping

typedef struct SnapSearch {
  const Sandbox *sandbox;
  float nearest; // pixels
  bool found;
  Pin pin;
} SnapSearch;

// `slot` is that of the body in whose frame the point is, or -1 for the world.
static void offer_point(SnapSearch *search, int slot, vec3s local) {
  const View *view = search->sandbox->view;
  float distance =
      pixels_from_cursor(search->sandbox, slot < 0 ? local : world_point(view->poses[slot], local));
  if (distance >= search->nearest) return;
  search->nearest = distance;
  search->found = true;
  search->pin = (Pin){slot < 0 ? 0 : view->snapshot.bodies[slot].id, local};
}

static void offer_body(SnapSearch *search, int slot) {
  const Sandbox *sandbox = search->sandbox;
  const SnapshotBody *body = &sandbox->view->snapshot.bodies[slot];
  if (is_unbounded(&body->shape)) return;
  vec3s position = sandbox->view->poses[slot].position;
  float radius = bounding_radius(&body->shape) / camera_pixel_size(&sandbox->camera, position);
  if (pixels_from_cursor(sandbox, position) > 1.5f * radius + search->nearest) return;
  offer_point(search, slot, local_center_of(body));
  vec3s half = glms_vec3_scale(body->shape.size, 0.5f);
  for (int i = 0; i < 8 && body->shape.type == TP_BOX; i++)
    offer_point(search, slot, box_corner((tp_aabb){glms_vec3_negate(half), half}, i));
  tp_triangles triangles = tp_shape_triangles(&body->shape);
  for (int i = 0; i < triangles.vertex_count && body->shape.type == TP_HULL; i++)
    offer_point(search, slot, triangles.vertices[i]);
}

static bool snap_pin(const Sandbox *sandbox, Pin *pin) {
  const Snapshot *snapshot = &sandbox->view->snapshot;
  SnapSearch search = {sandbox, .nearest = PICK_RADIUS * gui_em()};
  for (int slot = 0; slot < snapshot->body_slots; slot++)
    if (snapshot_has_slot(snapshot, slot)) offer_body(&search, slot);
  for (int slot = 0; slot < snapshot->joint_slots; slot++) {
    const tp_joint_def *def = &snapshot->joints[slot].def;
    if (!snapshot->joints[slot].id) continue;
    offer_point(&search, snapshot_slot_of(snapshot, def->a), def->frame_a.position);
    offer_point(&search, snapshot_slot_of(snapshot, def->b), def->frame_b.position);
  }
  if (search.found) *pin = search.pin;
  return search.found;
}

// Returns the point under the cursor in the plane through `through` that faces the camera.
static vec3s point_beside(const Sandbox *sandbox, vec3s through) {
  tp_ray ray = sandbox->pointer.ray;
  vec3s point;
  if (is_flat(sandbox) && point_in_flat_plane(sandbox, ray, &point)) return point;
  return ray_point(ray, ray_to_plane(ray, through, camera_forward(&sandbox->camera)));
}

static vec3s snap_to_axis(vec3s point, vec3s from) {
  vec3s span = glms_vec3_sub(point, from);
  for (int axis = 0; axis < 3; axis++)
    if (fabsf(span.raw[axis]) > cosf(UPRIGHT) * glms_vec3_norm(span))
      return moved_along(from, unit_axis(axis), span.raw[axis]);
  return point;
}

static void shift_pin(Sandbox *sandbox, Handle pin, vec3s shift) {
  sandbox->editor->tools.instruments.pins[pin] =
      (Pin){0, glms_vec3_add(pin_position(sandbox, pin), shift)};
}

void drag_handle(Sandbox *sandbox, vec2s moved) {
  Instruments *instruments = &sandbox->editor->tools.instruments;
  Handle handle = instruments->hovered;
  if (handle == NO_HANDLE || glms_vec2_norm2(moved) == 0) return;
  if (handle == SCALE_RING) {
    aim_spring_scale(sandbox);
    return;
  }
  if (handle == RULER_MIDDLE) {
    vec3s middle =
        glms_vec3_center(pin_position(sandbox, RULER_START), pin_position(sandbox, RULER_END));
    vec3s shift = glms_vec3_sub(point_beside(sandbox, middle), middle);
    shift_pin(sandbox, RULER_START, shift);
    shift_pin(sandbox, RULER_END, shift);
    return;
  }

  const Pointer *pointer = &sandbox->pointer;
  vec3s before = pin_position(sandbox, handle);
  Handle other = handle == RULER_START ? RULER_END
                 : handle == RULER_END ? RULER_START
                                       : PROTRACTOR_CORNER;
  vec3s base = pin_position(sandbox, other);
  bool snaps = !(sandbox->editor->input.mods & GLFW_MOD_ALT);
  Pin *pin = &instruments->pins[handle];
  if (!snaps || !snap_pin(sandbox, pin)) {
    // In perspective, only a surface tells how far away the user means.
    bool on_surface = pointer->body && !sandbox->camera.orthographic && !is_flat(sandbox);
    *pin = (Pin){0, on_surface ? pointer->hit.point : point_beside(sandbox, base)};
    if (snaps && handle != other) pin->point = snap_to_axis(pin->point, base);
  }
  // The protractor's arms come along with its corner, unless they are on bodies.
  for (Handle arm = PROTRACTOR_FIRST_ARM; handle == PROTRACTOR_CORNER && arm < PINS; arm++)
    if (!instruments->pins[arm].body)
      shift_pin(sandbox, arm, glms_vec3_sub(pin_position(sandbox, handle), before));
}
