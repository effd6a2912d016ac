// Bodies stay in the plane because three of their six freedoms are locked: moving along the plane's
// normal, and turning about the other two axes. Those are the ordinary `lock` keys, so a flat scene
// is saved, run and checked like any other.
#include "ui/editor.h"

// A view counts as straight along an axis within this many radians, which is under a pixel.
#define STRAIGHT 1e-3f
#define MIN_FACING 0.1f // cosine: a plane that is seen more nearly edge on cannot be pointed into

typedef struct Direction {
  float yaw, pitch;
} Direction;

static const Direction directions[VIEWPOINTS] = {
    [VIEW_SIDE] = {0, 0}, [VIEW_FRONT] = {GLM_PI_2f, 0}, [VIEW_TOP] = {0, GLM_PI_2f}};

// The view changes at once, since a projection cannot be turned gradually into another.
void choose_viewpoint(Sandbox *sandbox, Viewpoint viewpoint) {
  Camera *camera = &sandbox->camera, usual = default_camera();
  camera->orthographic = viewpoint != VIEW_PERSPECTIVE;
  camera->yaw = camera->orthographic ? directions[viewpoint].yaw : usual.yaw;
  camera->pitch = camera->orthographic ? directions[viewpoint].pitch : usual.pitch;
  sandbox->editor->tools.camera_animating = false;
}

Viewpoint present_viewpoint(const Sandbox *sandbox) {
  const Camera *camera = &sandbox->camera;
  if (!camera->orthographic) return VIEW_PERSPECTIVE;
  Viewpoint viewpoint = VIEW_SIDE;
  while (viewpoint < VIEWPOINTS && fabsf(camera->yaw - directions[viewpoint].yaw) +
                                           fabsf(camera->pitch - directions[viewpoint].pitch) >
                                       STRAIGHT)
    viewpoint++;
  return viewpoint;
}

static unsigned locks_for(int axis) {
  unsigned turning = TP_LOCK_RX | TP_LOCK_RY | TP_LOCK_RZ;
  return TP_LOCK_X << axis | (turning & ~(TP_LOCK_RX << axis));
}

// The plane faces the camera, and passes through the first dynamic body.
static void choose_plane(Sandbox *sandbox) {
  FlatMode *flat = &sandbox->editor->tools.flat;
  vec3s forward = glms_vec3_abs(camera_forward(&sandbox->camera));
  flat->axis = forward.z >= glms_vec3_max(forward) ? 2 : forward.x >= forward.y ? 0 : 1;
  flat->offset = 0;
  for (int i = sandbox->scene->body_count - 1; i >= 0; i--)
    if (sandbox->scene->bodies[i].def.type == TP_DYNAMIC)
      flat->offset = sandbox->scene->bodies[i].def.position.raw[flat->axis];
}

static void add_locks(SceneBody *body, const void *locks) {
  body->def.lock |= *(const unsigned *)locks;
}

static void remove_locks(SceneBody *body, const void *locks) {
  body->def.lock &= ~*(const unsigned *)locks;
}

void set_flat(Sandbox *sandbox, bool on) {
  FlatMode *flat = &sandbox->editor->tools.flat;
  if (on && !sandbox->camera.orthographic) choose_viewpoint(sandbox, VIEW_SIDE);
  if (on) choose_plane(sandbox);
  flat->on = on;
  unsigned locks = locks_for(flat->axis);
  for (int i = 0; i < sandbox->scene->body_count; i++) {
    const SceneBody *body = &sandbox->scene->bodies[i];
    if (on ? body->def.type == TP_DYNAMIC : (body->def.lock & locks) == locks)
      document_edit_body(&sandbox->editor->document, "Flat mode", body->id,
                         on ? add_locks : remove_locks, &locks, false);
  }
}

void update_flat(Sandbox *sandbox, bool scene_is_new) {
  FlatMode *flat = &sandbox->editor->tools.flat;
  if (scene_is_new) flat->on = false;
  if (!scene_is_new && flat->revision == sandbox->editor->document.revision) return;
  flat->revision = sandbox->editor->document.revision;
  if (!flat->on && !sandbox->camera.orthographic) return;
  if (!flat->on) choose_plane(sandbox);
  unsigned locks = locks_for(flat->axis);
  int dynamic = 0, locked = 0;
  for (int i = 0; i < sandbox->scene->body_count; i++) {
    const tp_body_def *def = &sandbox->scene->bodies[i].def;
    dynamic += def->type == TP_DYNAMIC;
    locked += def->type == TP_DYNAMIC && (def->lock & locks) == locks;
  }
  if (dynamic > 0) flat->on = locked == dynamic;
}

bool is_flat(const Sandbox *sandbox) { return sandbox->editor->tools.flat.on; }

unsigned flat_locks(const Sandbox *sandbox) {
  return is_flat(sandbox) ? locks_for(sandbox->editor->tools.flat.axis) : 0;
}

vec3s flat_normal(const Sandbox *sandbox) {
  vec3s normal = unit_axis(sandbox->editor->tools.flat.axis);
  return glms_vec3_dot(normal, camera_forward(&sandbox->camera)) > 0 ? glms_vec3_negate(normal)
                                                                     : normal;
}

vec3s flattened(const Sandbox *sandbox, vec3s point) {
  const FlatMode *flat = &sandbox->editor->tools.flat;
  if (flat->on) point.raw[flat->axis] = flat->offset;
  return point;
}

bool point_in_flat_plane(const Sandbox *sandbox, tp_ray ray, vec3s *point) {
  vec3s normal = flat_normal(sandbox);
  if (fabsf(glms_vec3_dot(ray.direction, normal)) < MIN_FACING) return false;
  float distance = ray_to_plane(ray, flattened(sandbox, glms_vec3_zero()), normal);
  *point = flattened(sandbox, ray_point(ray, distance));
  return true;
}
