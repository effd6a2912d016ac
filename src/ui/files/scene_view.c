// This file applies the view settings of a scene file, a lesson's step or the command line.
#include "ui/editor.h"

void reset_pacing(Sandbox *sandbox) {
  sim_set_pacing(sandbox->sim, sim_default_options().pacing);
  sandbox->frames = (FrameControls){.fps = TP_AUTO};
}

void apply_pacing(Sandbox *sandbox, const SceneView *view) {
  Pacing pacing = sim_pacing(sandbox->sim);
  if (view->paused != TP_AUTO) pacing.paused = view->paused;
  if (view->speed != TP_AUTO) pacing.speed = view->speed;
  if (view->load_ms != TP_AUTO) pacing.load_ms = view->load_ms;
  if (view->loop != TP_AUTO) pacing.coupled = view->loop;
  if (view->smoothing != TP_AUTO) pacing.smoothing = view->smoothing;
  if (view->catch_up != TP_AUTO) pacing.catch_up = view->catch_up;
  if (view->fps != TP_AUTO) sandbox->frames.fps = view->fps;
  sim_set_pacing(sandbox->sim, pacing);
}

static uint32_t id_of(const Scene *scene, const char *label) {
  int soft = find_scene_soft(scene, label);
  if (soft >= 0) return scene->soft[soft].id;
  int index = label ? find_scene_body(scene, label) : -1;
  return index < 0 ? 0 : scene->bodies[index].id;
}

void apply_scene_view(Sandbox *sandbox, const SceneView *view) {
  apply_pacing(sandbox, view);
  if (view->select) {
    sandbox_select(sandbox, id_of(sandbox->scene, view->select), id_of(sandbox->scene, view->pair));
    sandbox->editor->tools.gizmo.hidden = true;
  }
  if (view->follow) follow_body(sandbox, id_of(sandbox->scene, view->follow));
  apply_view_to_panels(sandbox, view);
}

SceneCamera present_camera(const Sandbox *sandbox) {
  const Camera *camera = &sandbox->camera;
  SceneCamera kept = sandbox->scene->camera,
              now = {true, camera_eye(camera), camera->target, camera->orthographic};
  // Three significant figures place a camera well enough, and keep the file easy to read.
  float step = powf(10, floorf(log10f(camera->distance)) - 2);
  if (kept.given && kept.orthographic == now.orthographic &&
      glms_vec3_distance(kept.position, now.position) < step &&
      glms_vec3_distance(kept.target, now.target) < step)
    return kept;
  for (int i = 0; i < 3; i++) {
    now.position.raw[i] =
        snapped(glm_clamp(now.position.raw[i], -TP_MAX_COORDINATE, TP_MAX_COORDINATE), step);
    now.target.raw[i] =
        snapped(glm_clamp(now.target.raw[i], -TP_MAX_COORDINATE, TP_MAX_COORDINATE), step);
  }
  return now;
}
