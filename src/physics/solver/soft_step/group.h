// The soft step's working memory.
//
//   Job      islands that take the same sub-steps, few enough to stay in the cache throughout
//   Region   one worker's part of a large job: a run of its bodies, with their constraints
//   Group    a job laid out for solving: a slot for each body, and its constraints in batches
//   Batch    constraints of one colour and kind, one in each lane of a vector
//
//   slots    | dynamic bodies | moving anchors | padding | still anchors and spare slots |
//
// An anchor is a body that constraints cannot move. Each constraint has its own copy of its anchor,
// so that no two lanes or threads ever write to one slot, and none needs a branch to avoid it.
#ifndef SOLVER_GROUP_H
#define SOLVER_GROUP_H

#include "physics/islands/substeps.h"
#include "physics/solver/solver_data.h"

#define DEPENDENT_ROW 1e-10f   // a row with a smaller fraction of its own repeats earlier rows
#define LOCKED_ROW_FLOOR 1e-3f // of a locked body's largest inverse mass: the least that a row has

typedef struct Job {
  int first_body, body_count; // in SoftStep.bodies
  int first_region, regions;  // in SoftStep.regions
  int edge_count, substeps;
  bool jointed, has_restitution, fast_rotating, adapts, direct;
} Job;

enum { MOST_REGIONS = 16 };

typedef struct Region {
  int first_edge, edge_count; // in SoftStep.links
  int moving_anchors, still_anchors;
} Region;

// These four are loaded in fours, so the order and padding of their fields matter.
typedef struct Motion {
  _Alignas(16) vec3s velocity;
  _Alignas(16) vec3s spin;   // angular velocity
  _Alignas(16) vec3s travel; // since the step began
  float unconstrained;       // 1 if no constraint pushed it in its latest sub-step, else 0
  _Alignas(16) vec3s turn;   // the sum of spin x time since the step began
} Motion;

typedef struct Frame {
  versors turned; // since the step began
  _Alignas(16) vec3s inverse_mass;
  float
      stiffness_ramp; // the share of the full stiffness that its constraints have; 0 for an anchor
  _Alignas(16) SymMat3 inverse_inertia; // in world axes
} Frame;

// What moves a body between constraints. It does not change during a step.
typedef struct Drive {
  _Alignas(16) vec3s kick; // velocity gained in a sub-step
  float keep;              // the share of velocity that damping leaves
  vec3s spin_kick;
  float spin_keep;
  versors axes; // from its principal axes to the world, as the step began
  vec3s inverse_moments;
  float free;        // 1 if it has no joints
  float anisotropic; // 1 if its inertia changes as it turns
  float gyroscopic;  // 1 if that changes its spin
} Drive;

typedef struct BallStart {
  _Alignas(16) vec3s arm_a;
  _Alignas(16) vec3s arm_b;
  _Alignas(16) vec3s gap;
  _Alignas(16) vec3s force;
} BallStart;

// A constraint's place in a group.
typedef struct Entry {
  int edge, id; // in the graph's edges, and of the contact or joint
  int a, b;     // slots
  uint8_t size; // points or rows
  bool rolls, plain;
} Entry;

typedef enum BatchKind { POINT_CONTACTS, PATCH_CONTACTS, BALL_JOINTS, ROW_JOINTS } BatchKind;
enum { BATCH_KINDS = ROW_JOINTS + 1 };

typedef struct Batch {
  size_t offset; // of its data in Group.memory
  int first;     // entry
  int spare;     // a slot for its unused lanes
  uint8_t count; // of lanes in use
  uint8_t kind;
  uint8_t size;      // the most points or rows that a lane has
  bool rolls, plain; // as in a Link: any of its lanes; all of them
} Batch;

// A constraint as a damped spring: see soft_step.c.
typedef struct Softness {
  float rate; // 1/s: speed asked for, for each metre of error

  float gain; // the share of the rigid impulse that is applied
  float leak; // the share of the accumulated impulse that is let go
} Softness;

typedef struct Impacts Impacts;
typedef struct Direct Direct;

typedef struct Group {
  const SolverData *data;
  const struct SoftStep *solver;
  const struct Kernels *kernels;
  Job job;
  float h; // s: one sub-step
  Softness contact, static_contact, joint;
  bool carries; // warm starts are carried by the bodies: see wide/bodies.c
  int worker;   // that takes the job, unless it is shared

  IntArray body_in;      // of each slot that moves
  IntArray anchor_edges; // of each moving anchor
  ARRAY(Motion) slots;   // a Motion for each slot, and then a Frame for each
  int slot_count, body_batch_count;
  ARRAY(Entry) entries; // by region, colour and kind
  ARRAY(Batch) batches;
  int color_count;
  int color_start[MOST_REGIONS][COLORS + 2]; // in `batches`, for each colour that is in use
  bool overflows;         // the last colour is NO_COLOR, whose batches hold one constraint each
  ARRAY(Motion) memory;   // in cache lines: the batches of bodies, then those of constraints
  ARRAY(Motion) inertias; // likewise: more on each batch of bodies
  Impacts *impacts;
  Direct *direct;
  _Alignas(64) bool is_first_substep; // this line changes as workers read the others
  bool is_last_substep, out_of_memory;
} Group;

_Static_assert(sizeof(Motion) == 64 && sizeof(Frame) == 64, "each is one cache line");

static inline Motion *motion_in(const Group *group, int slot) { return group->slots.items + slot; }
static inline Frame *frame_in(const Group *group, int slot) {
  return (Frame *)(group->slots.items + group->slot_count + slot);
}

typedef enum Pass {
  // Over batches of bodies
  LOAD_BODIES,
  KICK,
  INTEGRATE,
  STORE_BODIES,
  // Over batches of constraints
  PREPARE,
  WARM_START,
  SOLVE,
  RELAX,
  MEASURE,
  STORE_FORCES
} Pass;

// The code in wide/, as built for one width of vector.
typedef struct Kernels {
  int lanes;
  size_t (*body_batch_bytes)(void), (*inertia_batch_bytes)(void);
  size_t (*batch_bytes)(const Batch *batch);
  void (*run)(const Group *group, Pass pass, int first, int end,
              TouchLog *scratch); // over those batches
} Kernels;

typedef struct SoftStep {
  ARRAY(Job) jobs;
  int small_jobs; // they come first; each of the rest is shared between the workers
  ARRAY(Region) regions;
  IntArray bodies, edges;      // by job, and by region
  IntArray job_of;             // of each island
  IntArray slot_of, region_of; // by body slot; they hold for dynamic bodies that are awake
  ARRAY(Group) groups;         // of each worker, or of each job when taken a round at a time
} SoftStep;

// lanes.c
const Kernels *kernels_for(int lanes);

// plan.c
bool plan_jobs(const SolverData *data, SoftStep *solver);

// layout.c
bool lay_out(Group *group, Pool *pool);
void free_group(Group *group);

// slots.c
void load_body(const Group *group, int slot, Drive *drive);
void store_body(const Group *group, int slot);
void prefetch_joint(const Group *group, Entry entry);
void load_ball(const Group *group, Entry entry, BallStart *start);
JointFrames frames_now(const Group *group, Entry entry, const JointFrames *start);

void store_angle(const Group *group, Entry entry, const JointFrames *start);

// Workers' links share cache lines, so an error is noted only where it matters.
static inline void note_error(const Group *group, Entry entry, float error) {
  if (!group->job.adapts) return;
  float *known = &group->data->graph->edges.items[entry.edge].error;
  if (fabsf(error - *known) > *known / 16) *known = error;
}

// direct.c
bool prepare_directly(Group *group);
void measure_directly(const Group *group);
void warm_start_directly(const Group *group);
void solve_directly(const Group *group, float rate);
void store_directly(const Group *group);

// bounce.c
bool bounce(Group *group); // true if any body did
void free_impacts(Impacts *impacts);

#endif
