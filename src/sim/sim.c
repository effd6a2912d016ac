// This file has the threaded loop, the coupled loop, and the render thread's end of the channel.
#include "sim/sim.h"

#include "base/lists.h"
#include "base/memory.h"
#include "base/os/clock.h"
#include "sim/loader.h"
#include "sim/stepper.h"

#include <math.h>

// Quitting waits this many seconds for the other threads, so that a long step cannot hold it up.
static const double QUIT_TIMEOUT = 0.5;
// A coupled frame starts no step after this many seconds, so that the user can still reach the
// panels in a spiral of death.
static const double MAX_COUPLED_FRAME_TIME = 0.5;
// This is a fraction of real time. A speed of 0 would make the step period infinite.
static const float MIN_SPEED = 0.001F;

struct Sim {
  Channel channel;
  Stepper stepper;
  // It says which thread owns the stepper, and only the owner changes it.
  atomic_bool coupled;
  atomic_bool stopped; // the physics thread has ended
  pthread_t thread;

  // Only the render thread uses the remaining members.
  SimOptions options; // These two are as last sent to physics.
  Subscription subscription;
  uint64_t sent;
  bool started;
  View view, comparison_view;
  // This is an stb_ds array. Only the last load can be active, and the others are cancelled.
  Load **loads;
};

// ---- The two loops ------------------------------------------------------------------------------

static void *physics_thread(void *argument) {
  Sim *sim = argument;
  Stepper *stepper = &sim->stepper;
  while (!atomic_load(&sim->channel.quitting)) {
    if (atomic_load(&sim->coupled)) {
      queue_wait(&sim->channel.commands, INFINITY);
      continue;
    }
    stepper_execute_commands(stepper);
    if (stepper->options.pacing.coupled)
      atomic_store(&sim->coupled, true);
    else if (!stepper_step(stepper, os_now()))
      queue_wait(&sim->channel.commands, stepper_deadline(stepper));
  }
  atomic_store(&sim->stopped, true);
  return NULL;
}

// This is the usual game loop: it takes every step that is due, and the frame waits for all of
// them.
static void step_on_render_thread(Sim *sim) {
  Stepper *stepper = &sim->stepper;
  stepper_execute_commands(stepper);
  if (!stepper->options.pacing.coupled) {
    atomic_store(&sim->coupled, false);
    queue_wake(&sim->channel.commands);
    return;
  }
  double now = os_now();
  while (os_now() - now < MAX_COUPLED_FRAME_TIME && stepper_step(stepper, now)) continue;
}

static void send_command(Sim *sim, Command command) {
  Command *sent = allocate(1, sizeof *sent);
  *sent = command;
  sim->sent++;
  queue_send(&sim->channel.commands, &sent->node);
}

static void take_snapshot(Sim *sim) {
  int front = double_buffer_acquire(&sim->channel.double_buffer);
  if (front < 0) return;
  const Buffer *buffer = &sim->channel.buffers[front];
  view_take(&sim->view, &buffer->main, os_now());
  if (buffer->comparison.serial)
    view_take(&sim->comparison_view, &buffer->comparison, os_now());
  else if (sim->comparison_view.snapshot.serial)
    view_free(&sim->comparison_view);
  double_buffer_release(&sim->channel.double_buffer);
}

const View *sim_frame(Sim *sim) {
  // The first frame can take a second while the driver compiles shaders, so simulated time starts
  // after it.
  if (!sim->started && sim->view.snapshot.serial > 0) {
    send_command(sim, (Command){.kind = COMMAND_START});
    sim->started = true;
  }
  if (atomic_load(&sim->coupled)) step_on_render_thread(sim);
  double start = os_now();
  take_snapshot(sim);
  view_sample(&sim->view, sim->options.pacing.smoothing, os_now());
  view_follow(&sim->comparison_view, &sim->view);
  sim->view.sample_ms = (os_now() - start) * 1000;
  return &sim->view;
}

const View *sim_view(const Sim *sim) { return &sim->view; }

const View *sim_comparison_view(const Sim *sim) {
  return sim->comparison_view.snapshot.serial ? &sim->comparison_view : NULL;
}

bool sim_is_idle(const Sim *sim) {
  return sim->started && sim->view.still && sim->view.snapshot.info.commands == sim->sent;
}

uint64_t sim_commands_sent(const Sim *sim) { return sim->sent; }
bool sim_next_notice(Sim *sim, Notice *notice) { return ring_pop(&sim->channel.notices, notice); }

bool sim_next_sample(Sim *sim, StepSample *sample) {
  return ring_pop(&sim->channel.samples, sample);
}

bool sim_next_plot_sample(Sim *sim, PlotSample *plot_sample) {
  return ring_pop(&sim->channel.plot_samples, plot_sample);
}

// ---- Life cycle ---------------------------------------------------------------------------------

SimOptions sim_default_options(void) {
  return (SimOptions){.pacing = {.speed = 1, .catch_up = 6}, .history_bytes = (size_t)128 << 20};
}

Sim *sim_create(const SimOptions *options) {
  Sim *sim = allocate(1, sizeof *sim);
  sim->options = *options;
  sim->options.pacing.speed = fmaxf(options->pacing.speed, MIN_SPEED);
  sim->options.pacing.coupled |= options->no_threads;
  sim->stepper = (Stepper){.channel = &sim->channel, .options = sim->options};
  atomic_store(&sim->coupled, sim->options.pacing.coupled);
  atomic_store(&sim->stopped, options->no_threads);
  if (channel_init(&sim->channel)) {
    if (options->no_threads || pthread_create(&sim->thread, NULL, physics_thread, sim) == 0)
      return sim;
    channel_free(&sim->channel);
  }
  free(sim);
  return NULL;
}

bool sim_has_threads(const Sim *sim) { return !sim->options.no_threads; }

static void cancel_loads(Sim *sim) {
  for (int i = 0; i < arrlen(sim->loads); i++) atomic_store(&sim->loads[i]->cancelled, true);
}

static void free_cancelled_loads(Sim *sim) {
  for (ptrdiff_t i = arrlen(sim->loads) - 1; i >= 0; i--) {
    if (!atomic_load(&sim->loads[i]->cancelled) || !atomic_load(&sim->loads[i]->finished)) continue;
    load_destroy(sim->loads[i]);
    arrdel(sim->loads, i);
  }
}

bool sim_destroy(Sim *sim) {
  if (!sim) return true;
  atomic_store(&sim->channel.quitting, true);
  queue_wake(&sim->channel.commands);
  cancel_loads(sim);
  for (double limit = os_now() + QUIT_TIMEOUT;;) {
    free_cancelled_loads(sim);
    if (atomic_load(&sim->stopped) && arrlen(sim->loads) == 0) break;
    if (os_now() > limit) return false;
    os_sleep(0.001);
  }
  if (sim_has_threads(sim)) pthread_join(sim->thread, NULL);
  arrfree(sim->loads);
  stepper_free(&sim->stepper);
  channel_free(&sim->channel);
  view_free(&sim->view);
  view_free(&sim->comparison_view);
  free(sim);
  return true;
}

void sim_play(Sim *sim, Scene *scene) {
  send_command(sim, (Command){.kind = COMMAND_PLAY, .play.scene = scene});
}

void sim_load(Sim *sim, const char *path_or_name, TextList set) {
  cancel_loads(sim);
  arrput(sim->loads, load_start(path_or_name, &set, &sim->options));
}

LoadState sim_poll_load(Sim *sim, Scene **scene, Diagnostics *diagnostics) {
  free_cancelled_loads(sim);
  Load *load = arrlen(sim->loads) > 0 ? arrlast(sim->loads) : NULL;
  if (!load || atomic_load(&load->cancelled)) return LOAD_IDLE;
  if (!atomic_load(&load->finished)) return LOAD_BUSY;

  LoadState state = load->run ? LOAD_DONE : LOAD_FAILED;
  if (load->run) send_command(sim, (Command){.kind = COMMAND_PLAY, .play.run = load->run});
  *scene = load->scene;
  *diagnostics = load->diagnostics;
  load->scene = NULL;
  load->run = NULL;
  load->diagnostics = (Diagnostics){0};
  load_destroy(arrpop(sim->loads));
  return state;
}

// ---- Time ---------------------------------------------------------------------------------------

Pacing sim_pacing(const Sim *sim) { return sim->options.pacing; }

void sim_set_pacing(Sim *sim, Pacing pacing) {
  pacing.speed = fmaxf(pacing.speed, MIN_SPEED);
  pacing.coupled |= sim->options.no_threads;
  sim->options.pacing = pacing;
  send_command(sim, (Command){.kind = COMMAND_PACING, .pacing = pacing});
}

void sim_set_paused(Sim *sim, bool paused) {
  Pacing pacing = sim->options.pacing;
  if (pacing.paused == paused) return;
  pacing.paused = paused;
  sim_set_pacing(sim, pacing);
}

static void pause_and_send(Sim *sim, Command command) {
  sim_set_paused(sim, true);
  send_command(sim, command);
}

void sim_advance(Sim *sim, WorldAdvance *advance) {
  pause_and_send(sim, (Command){.kind = COMMAND_ADVANCE, .advance = advance});
}

void sim_step(Sim *sim) { sim_advance(sim, tp_step); }
void sim_step_back(Sim *sim) { pause_and_send(sim, (Command){.kind = COMMAND_STEP_BACK}); }

void sim_seek(Sim *sim, uint64_t step) {
  pause_and_send(sim, (Command){.kind = COMMAND_SEEK, .step = step});
}

// ---- Edits --------------------------------------------------------------------------------------

static void send_edit(Sim *sim, Edit edit) {
  send_command(sim, (Command){.kind = COMMAND_EDIT, .edit = edit});
}

void sim_set_body(Sim *sim, const SceneBody *body, bool keep_motion) {
  send_edit(sim, (Edit){.kind = EDIT_SET_BODY,
                        .body = ref_counted_body(copy_scene_body(body)),
                        .keep_motion = keep_motion});
}

void sim_set_soft(Sim *sim, const SceneSoft *soft, bool keep_motion) {
  send_edit(sim, (Edit){.kind = EDIT_SET_SOFT,
                        .soft = ref_counted_soft(copy_scene_soft(soft)),
                        .keep_motion = keep_motion});
}

void sim_set_joint(Sim *sim, const SceneJoint *joint) {
  send_edit(sim,
            (Edit){.kind = EDIT_SET_JOINT, .joint = ref_counted_joint(copy_scene_joint(joint))});
}

void sim_remove_body(Sim *sim, uint32_t id) {
  send_edit(sim, (Edit){.kind = EDIT_REMOVE_BODY, .id = id});
}

void sim_remove_joint(Sim *sim, uint32_t id) {
  send_edit(sim, (Edit){.kind = EDIT_REMOVE_JOINT, .id = id});
}

void sim_set_force(Sim *sim, const SceneForce *force) {
  SceneForce copy = *force;
  copy.name = copy_text(force->name);
  send_edit(sim, (Edit){.kind = EDIT_SET_FORCE, .force = ref_counted_force(copy)});
}

void sim_remove_force(Sim *sim, uint32_t id) {
  send_edit(sim, (Edit){.kind = EDIT_REMOVE_FORCE, .id = id});
}

void sim_set_settings(Sim *sim, const tp_settings *settings) {
  send_edit(sim, (Edit){.kind = EDIT_SETTINGS, .settings = *settings});
}

void sim_set_controls(Sim *sim, const Controls *controls) {
  send_edit(sim, (Edit){.kind = EDIT_CONTROLS,
                        .controls = ref_counted_controls(copy_controls(controls))});
}

void sim_hold_keys(Sim *sim, KeySet keys) {
  send_edit(sim, (Edit){.kind = EDIT_KEYS, .keys = keys});
}

void sim_grab(Sim *sim, uint32_t id, tp_vec3 point, bool hold_rotation) {
  send_edit(sim,
            (Edit){.kind = EDIT_GRAB, .id = id, .point = point, .hold_rotation = hold_rotation});
}

void sim_grab_node(Sim *sim, uint32_t id, int node) {
  send_edit(sim, (Edit){.kind = EDIT_GRAB, .id = id, .node = node});
}

void sim_move_grab(Sim *sim, tp_pose target) {
  send_edit(sim, (Edit){.kind = EDIT_MOVE_GRAB, .target = target});
}

void sim_release_grab(Sim *sim) { send_edit(sim, (Edit){.kind = EDIT_RELEASE_GRAB}); }

// ---- Looking ------------------------------------------------------------------------------------

static void send_subscription(Sim *sim) {
  send_command(sim, (Command){.kind = COMMAND_SUBSCRIPTION, .subscription = sim->subscription});
}

void sim_watch(Sim *sim, uint32_t body_id, uint32_t joint_id) {
  if (sim->subscription.body_id == body_id && sim->subscription.joint_id == joint_id) return;
  sim->subscription.body_id = body_id;
  sim->subscription.joint_id = joint_id;
  send_subscription(sim);
}

void sim_request_debug(Sim *sim, const DebugRequest *request) {
  if (same_debug_request(&sim->subscription.request, request)) return;
  sim->subscription.request = *request;
  send_subscription(sim);
}

void sim_measure(Sim *sim, bool on) {
  if (sim->subscription.totals == on) return;
  sim->subscription.totals = on;
  send_subscription(sim);
}

void sim_time_workers(Sim *sim, bool on) {
  if (sim->subscription.workers == on) return;
  sim->subscription.workers = on;
  send_subscription(sim);
}

void sim_compare(Sim *sim, const TextList *differences) {
  TextList copy = differences ? copy_text_list(differences) : (TextList){0};
  copy.given = differences != NULL;
  send_command(sim, (Command){.kind = COMMAND_COMPARE, .differences = copy});
}
