// This is the render thread's interface to a scene that runs on the physics thread.
//
//   Sim *sim = sim_create(&options);
//   sim_play(sim, scene);
//   while (the window is open) {
//     const View *view = sim_frame(sim);   // never waits for physics
//     draw(view);
//     if (clicked) sim_set_body(sim, &body, false);
//   }
//
// Only the render thread may call these functions. Edits become commands in a queue. They carry
// copies of their arguments, take effect in order between steps, and show in a later view. Bodies
// and joints are named by the scene's ids, which stay valid across restarts and rewinds.
#ifndef SIM_SIM_H
#define SIM_SIM_H

#include "sim/debug_data.h"
#include "sim/sample.h"
#include "sim/view.h"

typedef struct Sim Sim;

// ---- Life cycle ---------------------------------------------------------------------------------

typedef struct Pacing {
  bool paused;
  float speed;   // 1 for real time, or less for slow motion
  float load_ms; // busy work added to every step
  int catch_up;  // the largest backlog in steps; 0 for no limit
  bool coupled;  // the render thread steps and then draws
  Smoothing smoothing;
} Pacing;

typedef struct SimOptions {
  Pacing pacing;
  // Below 1, these mean a worker for every core but one, and the widest SIMD lanes.
  int workers, lanes;
  int budget; // as for tp_set_substep_budget()
  // The system has no threads. The loop is then always coupled, and a load holds up its frame.
  bool no_threads;
  size_t history_bytes; // the memory budget for rewinding; 0 keeps no history
  // It is passed to both functions, which may be NULL and may run on other threads.
  void *context;
  // It is called for every new world, before its first step.
  void (*prepare_world)(void *context, tp_world *world);
  // It is called when a paused, sleeping window has something new to show.
  void (*wake)(void *context);
} SimOptions;

SimOptions sim_default_options(void);
Sim *sim_create(const SimOptions *options); // NULL if the system is out of resources

bool sim_has_threads(const Sim *sim);

// Returns promptly. It returns false if a long step or load is still running. The caller should
// then flush its output and call _Exit().
bool sim_destroy(Sim *sim);

// Takes ownership of a scene and runs it from its start, in place of the previous one. To restart,
// call it again: sim_play(sim, copy_scene(edited)).
void sim_play(Sim *sim, Scene *scene);

// Reads a scene and builds its world on another thread, while the present scene keeps running.
// `set` holds KEY=VALUE overrides, and is copied. Any load in progress is cancelled.
void sim_load(Sim *sim, const char *path_or_name, TextList set);

typedef enum LoadState { LOAD_IDLE, LOAD_BUSY, LOAD_FAILED, LOAD_DONE } LoadState;

// Reports a failure or a success once, and the caller must then free `problems`. On success the new
// scene starts playing, and `scene` receives the caller's own copy of it.
LoadState sim_poll_load(Sim *sim, Scene **scene, Diagnostics *diagnostics);

// ---- Each frame ---------------------------------------------------------------------------------

// Takes the latest snapshot and computes the poses to show. In the coupled loop, it steps first.
// The view is valid until the next call. It is empty (its snapshot's serial is 0) until a scene is
// ready, and simulated time starts once a frame has shown that scene.
const View *sim_frame(Sim *sim);
const View *sim_view(const Sim *sim); // the view of the latest frame

// Returns true once the view shows every command and nothing moves. The window may then sleep until
// the `wake` callback.
bool sim_is_idle(const Sim *sim);
uint64_t sim_commands_sent(const Sim *sim);

typedef struct Notice {
  char text[240]; // for example, that an edit was refused or a body left the world
} Notice;

bool sim_next_notice(Sim *sim, Notice *notice);
// Only the Recorder (recorder.h) calls this.
bool sim_next_sample(Sim *sim, StepSample *sample);

// ---- Time ---------------------------------------------------------------------------------------

// Returns the pacing as last set, even if physics has not received it yet.
Pacing sim_pacing(const Sim *sim);
void sim_set_pacing(Sim *sim, Pacing pacing);
void sim_set_paused(Sim *sim, bool paused);

// All three pause the simulation. After a rewind, the run repeats itself exactly, including later
// edits, until a new edit changes its future.
void sim_step(Sim *sim);
void sim_step_back(Sim *sim);
void sim_seek(Sim *sim, uint64_t step); // The step is clamped to SimInfo.history.

// ---- Edits --------------------------------------------------------------------------------------

// These add the body or joint, or replace the one with its id. If `keep_motion` is set, an existing
// body keeps its present pose and velocity.
void sim_set_body(Sim *sim, const SceneBody *body, bool keep_motion);
void sim_set_soft(Sim *sim, const SceneSoft *soft,
                  bool keep_motion); // sim_remove_body() removes it.
void sim_set_joint(Sim *sim, const SceneJoint *joint);
void sim_remove_body(Sim *sim, uint32_t id); // It also removes the body's joints.
void sim_remove_joint(Sim *sim, uint32_t id);
void sim_set_force(Sim *sim, const SceneForce *force);
void sim_remove_force(Sim *sim, uint32_t id);
void sim_set_settings(Sim *sim, const tp_settings *settings);

void sim_set_controls(Sim *sim, const Controls *controls);
// Says which keys of the scene's controls are held from now on.
void sim_hold_keys(Sim *sim, KeySet keys);

// These control the mouse joint. `point` is in the body's frame. The target gives the position of
// that point and the body's rotation. If several targets are sent between two steps, only the last
// is used.
void sim_grab(Sim *sim, uint32_t id, tp_vec3 point, bool hold_rotation);
void sim_grab_node(Sim *sim, uint32_t id, int node); // of a soft body
void sim_move_grab(Sim *sim, tp_pose target);
void sim_release_grab(Sim *sim);

// ---- Looking ------------------------------------------------------------------------------------

// Chooses the body and joint for SimInfo.watched and for the plots. An id of 0 means none.
void sim_watch(Sim *sim, uint32_t body_id, uint32_t joint_id);

// Asks for debug data to come with every snapshot, in Snapshot.debug. Repeating a request costs
// nothing, so a panel may call this in every frame.
void sim_request_debug(Sim *sim, const DebugRequest *request);

// While this is on, every step also produces a PlotSample.
void sim_measure(Sim *sim, bool on);
bool sim_next_plot_sample(Sim *sim, PlotSample *plot_sample);

// While this is on, step samples also record how long each worker was busy.
void sim_time_workers(Sim *sim, bool on);

// Runs a comparison world: a copy of the world that gets the same edits, but with these KEY=VALUE
// overrides of its settings. It starts from the present state, and from the beginning after a
// restart. NULL ends the comparison.
void sim_compare(Sim *sim, const TextList *differences);
// Returns the comparison world at the time of the latest frame, or NULL if there is none.
const View *sim_comparison_view(const Sim *sim);

// Pauses, and calls `advance` in place of tp_step(). `advance` may stop part of the way through a
// step. An edit, a rewind or the next whole step then finishes that step first.
typedef tp_status WorldAdvance(tp_world *world);
void sim_advance(Sim *sim, WorldAdvance *advance);

#endif
