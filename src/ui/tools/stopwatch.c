// The stopwatch adds up the simulated time that passes between frames. So a rewind turns it back.
#include "ui/editor.h"

void start_or_stop(Stopwatch *stopwatch) {
  stopwatch->shown = true;
  stopwatch->running = !stopwatch->running;
}

void take_lap(Stopwatch *stopwatch, double reading) {
  stopwatch->laps++;
  stopwatch->last_lap = reading - stopwatch->lap_time;
  stopwatch->lap_time = reading;
}

static void clear_readings(Stopwatch *stopwatch) {
  stopwatch->time = stopwatch->lap_time = stopwatch->last_lap = 0;
  stopwatch->laps = 0;
  stopwatch->direction = 0;
  stopwatch->gated_body = 0;
}

void reset_stopwatch(Stopwatch *stopwatch) {
  clear_readings(stopwatch);
  stopwatch->running = false;
}

// The moment of a crossing is interpolated between the two frames on either side of it.
static void watch_gate(Sandbox *sandbox, Stopwatch *stopwatch, double elapsed) {
  int slot = sandbox_slot(sandbox, sandbox->selected_body);
  bool is_set = stopwatch->gate && sandbox->editor->tools.instruments.ruler && slot >= 0;
  uint32_t previous_body = stopwatch->gated_body;
  stopwatch->gated_body = is_set ? sandbox->selected_body : 0;
  if (!is_set) return;

  vec3s center = world_point(sandbox->view->poses[slot],
                             local_center_of(&sandbox->view->snapshot.bodies[slot]));
  vec3s offset = glms_vec3_sub(center, pin_position(sandbox, RULER_START));
  vec3s ruler = span_between(sandbox, RULER_START, RULER_END);
  float before = stopwatch->side, along = glms_vec3_dot(offset, ruler) / glms_vec3_norm2(ruler);
  float side = stopwatch->side =
      glms_vec3_dot(offset, glms_vec3_crossn(ruler, camera_forward(&sandbox->camera)));
  bool crossed = (before < 0) != (side < 0) && along >= 0 && along <= 1;
  if (!crossed || previous_body != stopwatch->gated_body || elapsed <= 0) return;

  double ago = elapsed * side / (side - before);
  float direction = side < 0 ? -1 : 1;
  if (!stopwatch->running && stopwatch->time == 0) {
    stopwatch->running = true;
    stopwatch->time = ago;
  } else if (stopwatch->running && stopwatch->direction != -direction) {
    take_lap(stopwatch, stopwatch->time - ago);
  }
  if (stopwatch->direction == 0) stopwatch->direction = direction;
}

void update_stopwatch(Sandbox *sandbox) {
  Stopwatch *stopwatch = &sandbox->editor->tools.instruments.stopwatch;
  const View *view = sandbox->view;
  // A running stopwatch starts again with the scene, or else waits for the gate again.
  if (stopwatch->run != view->snapshot.run) {
    if (stopwatch->gate) stopwatch->running = false;
    if (stopwatch->running || stopwatch->gate) clear_readings(stopwatch);
    stopwatch->run = view->snapshot.run;
    stopwatch->clock = 0;
  }
  double elapsed = view->render_time.time - stopwatch->clock;
  stopwatch->clock = view->render_time.time;
  if (stopwatch->running) stopwatch->time = fmax(stopwatch->time + elapsed, 0);
  watch_gate(sandbox, stopwatch, elapsed);
}
