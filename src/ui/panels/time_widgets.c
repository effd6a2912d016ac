#include "ui/panels/time_widgets.h"

#include "scene/keys/fields.h"

#include <cglm/struct.h>

const char *step_part_name(int part) {
  return part < TP_STAGES ? tp_stage_name(part) : part == PART_LOAD ? "added load" : "publish";
}

uint32_t step_part_color(int part) {
  static const uint32_t colors[STEP_PARTS] = {0xd9a5ff, 0x5fd4d0, 0xffe08a, 0xff9f5a, 0xff8fc7,
                                              0x7fd18b, 0x8f9dff, 0xe0605a, 0xc9d1dd};
  return colors[part];
}

double step_part_ms(const StepSample *step, int part) {
  if (part < TP_STAGES) return step->stage_ms[part];
  return 1000 * (part == PART_LOAD ? step->loaded - step->solved : step->published - step->loaded);
}

bool poses_differ(tp_pose a, tp_pose b) {
  return glms_vec3_distance(a.position, b.position) > 1e-3F ||
         fabsf(glms_quat_dot(a.rotation, b.rotation)) < 1 - 1e-5F;
}

void physics_load_row(Sandbox *sandbox, const char *label) {
  // On a logarithmic scale, both 8 ms and 200 ms are easy to hit.
  Pacing pacing = sim_pacing(sandbox->sim);
  if (gui_log_slider(label, &pacing.load_ms, 0, 250, "%.0f ms"))
    sim_set_pacing(sandbox->sim, pacing);
  gui_tooltip("Busy work added to every physics step, as if the scene were heavier.");
}

void loop_row(Sandbox *sandbox) {
  Pacing pacing = sim_pacing(sandbox->sim);
  int loop = pacing.coupled;
  gui_begin_disabled(!sim_has_threads(sandbox->sim));
  if (gui_choice("Loop", &loop, loop_names, 2)) {
    pacing.coupled = loop;
    sim_set_pacing(sandbox->sim, pacing);
  }
  gui_end_disabled();
  gui_tooltip(
      "Threaded: physics has a thread of its own. Coupled: one thread steps and then draws, "
      "so a slow step holds up the frame, the camera and these panels.");
}
