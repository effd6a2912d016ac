// A scene running on the physics thread, as the render thread sees it.
//
//   Sim *sim = sim_create(&options);
//   sim_play(sim, scene);
//   while (the window is open) {
//     const View *view = sim_frame(sim);   // never waits for physics
//     draw(view);
//     if (clicked) sim_set_body(sim, &body, false);
//   }
//
// Every function here is for one thread, the render thread. Edits become commands in a queue. They
// carry copies of their arguments, take effect in order between steps, and show in a later view.
// Bodies and joints are named by the scene's ids, which outlast restarts and rewinds.
#ifndef SIM_SIM_H
#define SIM_SIM_H

#include "sim/findings.h"
#include "sim/sample.h"
#include "sim/view.h"

typedef struct Sim Sim;

// ---- Life cycle ---------------------------------------------------------------------------------

typedef struct Pacing {
  bool paused;
  float speed;   // of simulated time: 1, or less for slow motion
  float load_ms; // busy work added to every step
  int catch_up;  // the most steps that physics may owe; 0 for no limit
  bool coupled;  // step, then draw, on the render thread
  Smoothing smoothing;
} Pacing;

typedef struct SimOptions {
  Pacing pacing;
  int workers, lanes;   // below 1: a worker for every core but one; the widest lanes
  size_t history_bytes; // the budget for rewinding; 0 keeps no history
  void *context;        // of both functions, which may be NULL and run on other threads
  void (*prepare_world)(void *context, tp_world *world); // for every new world, before it steps
  void (*wake)(void *context); // there is news for a window that sleeps while paused
} SimOptions;

SimOptions sim_default_options(void);
Sim *sim_create(const SimOptions *options); // NULL if the system refuses

// Returns promptly. False if a long step or load had to be left running: then flush and _exit().
bool sim_destroy(Sim *sim);

// Runs a scene from its start, in place of whatever ran, and frees it when done with it. Restart is
// this again: sim_play(sim, copy_scene(edited)).
void sim_play(Sim *sim, Scene *scene);

// Reads a scene and builds its world on a thread of its own, while the present scene runs on.
// `set` holds KEY=VALUE overrides, and is copied. A load that was under way is given up.
void sim_load(Sim *sim, const char *path_or_name, TextList set);

typedef enum LoadState { LOAD_IDLE, LOAD_BUSY, LOAD_FAILED, LOAD_DONE } LoadState;

// Reports a failure or a success once, and then gives the caller its `problems` to free. On success
// the new scene starts playing, and `scene` is the caller's own copy of it.
LoadState sim_poll_load(Sim *sim, Scene **scene, Problems *problems);

// ---- Each frame ---------------------------------------------------------------------------------

// Takes the latest snapshot and samples the poses to show. In the coupled loop, steps first.
// The view holds until the next call. It is empty (its snapshot's serial is 0) until a scene is
// ready, and time starts to run once a frame has shown that scene.
const View *sim_frame(Sim *sim);
const View *sim_view(const Sim *sim); // of the latest frame

// True once all commands so far show in the view and nothing moves: the window may sleep until
// wake.
bool sim_is_idle(const Sim *sim);
uint64_t sim_commands_sent(const Sim *sim);

typedef struct Notice {
  char text[240]; // such as that an edit was refused, or a body left the world
} Notice;

bool sim_next_notice(Sim *sim, Notice *notice);
bool sim_next_sample(Sim *sim, StepSample *sample); // for the one Recorder (recorder.h)

// ---- Time ---------------------------------------------------------------------------------------

Pacing sim_pacing(const Sim *sim); // as last set, whether or not physics has heard yet
void sim_set_pacing(Sim *sim, Pacing pacing);
void sim_set_paused(Sim *sim, bool paused);

// All three pause. After going back, the run repeats itself exactly, later edits included, until a
// new edit gives it another future.
void sim_step(Sim *sim);
void sim_step_back(Sim *sim);
void sim_seek(Sim *sim, uint64_t step); // kept within Figures.history

// ---- Edits --------------------------------------------------------------------------------------

// Adds the body or joint, or replaces the one with its id. A body that is there already stays where
// it has got to, at its present velocity, if `keep_motion` is set.
void sim_set_body(Sim *sim, const SceneBody *body, bool keep_motion);
void sim_set_joint(Sim *sim, const SceneJoint *joint);
void sim_remove_body(Sim *sim, uint32_t id); // and its joints
void sim_remove_joint(Sim *sim, uint32_t id);
void sim_set_settings(Sim *sim, const tp_settings *settings);

// `point` is in the body's frame. The target is that of the point, and the body's rotation.
// Of several targets sent between two steps, only the last counts.
void sim_grab(Sim *sim, uint32_t id, tp_vec3 point, bool hold_rotation);
void sim_move_grab(Sim *sim, tp_pose target);
void sim_release_grab(Sim *sim);

// ---- Looking ------------------------------------------------------------------------------------

// Chooses the body and joint of Figures.watched and of the plots. 0 is none.
void sim_watch(Sim *sim, uint32_t body_id, uint32_t joint_id);

// Asks for overlays and more to come with every snapshot, as Snapshot.findings. Asking the same
// again costs nothing, so a panel may do it in every frame.
void sim_inquire(Sim *sim, const Inquiry *inquiry);

// While this is on, every step also gives a Reading for the plots.
void sim_measure(Sim *sim, bool on);
bool sim_next_reading(Sim *sim, Reading *reading);

// While this is on, samples also say how long each worker was busy.
void sim_time_workers(Sim *sim, bool on);

// Runs a twin of the world from the present state on, and from the start after a restart. It gets
// the same edits, but with these KEY=VALUE world settings on top. NULL ends the comparison.
void sim_compare(Sim *sim, const TextList *differences);
const View *sim_twin_view(const Sim *sim); // at the moment of the latest frame; NULL if none

// Pauses, and calls `advance` in place of tp_step(). It may stop part of the way through a step; an
// edit, a rewind or the next whole step then finishes that step first.
typedef tp_status WorldAdvance(tp_world *world);
void sim_advance(Sim *sim, WorldAdvance *advance);

#endif
