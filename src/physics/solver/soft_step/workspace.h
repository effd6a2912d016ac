// The soft step's working memory.
//
//   Job         islands that take the same sub-steps, and are few enough to stay in the cache
//   Partition   one worker's part of a large job: a run of its bodies, with their constraints
//   Workspace   a job laid out for solving: a slot for each body, and its constraints in batches
//   Batch       constraints of one colour and kind, one in each SIMD lane
//
//   slots   | dynamic bodies | kinematic bodies | padding | static bodies and spare slots |
//
// Each constraint has its own copy of a static or kinematic body. So no two lanes or threads ever
// write to one slot, and none needs a branch to avoid that.
#ifndef SOFT_STEP_WORKSPACE_H
#define SOFT_STEP_WORKSPACE_H

#include "physics/islands/substeps.h"
#include "physics/solver/solver_data.h"

// rad: lever arms, curvatures and gyroscopic terms are taken from the first terms of a series in
// the angle turned, which says nothing beyond this. Sub-steps are chosen to stay far below it, but
// a sudden blow can pass it for the rest of one step. Those terms are then left out.
#define MAX_SERIES_ANGLE 0.5f

// A row repeats earlier rows if less than this fraction of its inverse effective mass is its own.
#define DEPENDENT_ROW 1e-10f
// A row that lies nearly along a locked axis would need a huge impulse. Its inverse effective mass
// is kept above this fraction of what it would be in the body's freest direction.
#define LOCKED_ROW_FLOOR 1e-3f

typedef struct Job {
  int first_body, body_count;      // in SoftStep.bodies
  int first_partition, partitions; // in SoftStep.partitions
  int edge_count, joint_count, substeps;
  bool jointed, has_restitution; // as in an Island
} Job;

enum { MAX_PARTITIONS = 16 };

typedef struct Partition {
  int first_edge, edge_count;      // in SoftStep.edges
  int kinematic_ends, static_ends; // the numbers of its edges that have such a body
} Partition;

// The next five structs are loaded four floats at a time, so their order and padding matter.

typedef struct SolverBody {
  _Alignas(16) vec3s velocity;
  _Alignas(16) vec3s angular_velocity;
  _Alignas(16) vec3s displacement; // since the step began
  float unconstrained;             // 1 if no constraint pushed it in its latest sub-step, or else 0
  _Alignas(16) vec3s turn;         // the integral of the angular velocity since the step began
} SolverBody;

// What contacts need only as a step begins. It has a cache line of its own.
typedef struct SolverMass {
  versors delta_rotation; // since the step began
  _Alignas(16) vec3s inverse_mass;
  _Alignas(16) SymMat3 inverse_inertia; // in world axes
} SolverMass;

// By how much a body's angular velocity will change in this sub-step, just because it turns. Only a
// job whose contacts update the inertia has these.
typedef struct SolverSpin {
  _Alignas(64) vec3s gyroscopic_change;
} SolverSpin;

// What changes a body's motion other than constraints. Only lasting forces change it in a step.
typedef struct ExternalTerms {
  _Alignas(16) vec3s linear_gain; // the velocity gained in a sub-step
  float damping_factor;           // the fraction of the velocity that damping leaves
  vec3s angular_gain;
  float angular_damping_factor;
  versors axes; // the rotation from its principal axes to the world's, as the step began
  vec3s inverse_moments;
  float unjointed;   // 1 if it has no joints
  float anisotropic; // 1 if its inertia changes as it rotates
  float gyroscopic;  // 1 if that changes its angular velocity
} ExternalTerms;

// A ball joint as the step begins.
typedef struct BallStart {
  _Alignas(16) vec3s arm_a;
  _Alignas(16) vec3s arm_b;
  _Alignas(16) vec3s gap;
  _Alignas(16) vec3s force;
} BallStart;

typedef struct SolverConstraint {
  int edge, id;   // its index among the graph's edges, and among the contacts or joints
  int a, b;       // slots
  uint8_t size;   // the number of its points or rows
  uint8_t traits; // those of a contact that matter in this step
} SolverConstraint;

typedef enum BatchKind { MANIFOLD_CONTACTS, POINT_CONTACTS, BALL_JOINTS, ROW_JOINTS } BatchKind;
enum { BATCH_KINDS = ROW_JOINTS + 1 };

typedef struct Bin { // where layout.c sorts a constraint to
  uint16_t number;
  bool follows; // it is a contact that follows its bodies in this step
} Bin;

typedef struct Batch {
  size_t offset; // of its data in Workspace.memory
  int first;     // in Workspace.constraints
  int spare;     // the slot that its unused lanes work on
  uint8_t count; // of the lanes in use
  uint8_t kind;
  uint8_t size; // the most points or rows that a lane has
  bool has_rolling_resistance, follows_bodies, has_moving_surface; // true for some lane
  bool isotropic;                                                  // true for every lane
} Batch;

// The coefficients of a soft constraint. soft_step.c derives them.
typedef struct Softness {
  float bias_rate;     // 1/s: the speed that is asked for, for each metre of error
  float mass_scale;    // the fraction of the rigid impulse that is applied
  float impulse_scale; // the fraction of the accumulated impulse that is taken back
} Softness;

// At rest, a soft constraint's error is this many seconds times its impulse over its mass.
static inline float compliance_time(Softness softness) {
  return softness.bias_rate > 0
             ? softness.impulse_scale / (softness.mass_scale * softness.bias_rate)
             : 0;
}

// An error that the load does not explain is removed at this rate, in 1/s. It is left by a bad
// starting pose, an impact or a rise in stiffness. Much faster, and a stack would jump.
#define RECOVERY_RATE 9.0f
// An articulation removes this fraction of its errors in each sub-step. All of it could overshoot.
#define CORRECTED_FRACTION 0.5f

typedef struct Workspace {
  const SolverData *data;
  const struct SoftStep *solver;
  const struct Kernels *kernels;
  Job job;
  float h; // s: one sub-step
  Softness contact, static_contact, joint;
  // A body's inertia in the world's axes changes as it turns. Joints and impacts always need the
  // present one. So do the contacts of a job that takes collision steps, whose bodies turn fast.
  bool updates_inertia, contacts_update_inertia;
  bool bodies_carry_warm_start; // see simd/integrate.c
  int worker;                   // the one that takes the job, unless the job is shared

  IntArray body_of;        // for each slot that moves, its index in the BodySet
  ARRAY(SolverBody) slots; // a SolverBody for each slot, then a SolverMass, then a SolverSpin
  int slot_count, body_batch_count;
  ARRAY(SolverConstraint) constraints; // sorted by partition, colour and kind
  ARRAY(Bin) bins;                     // scratch for that sort
  ARRAY(Batch) batches;
  int color_count;
  int color_start[MAX_PARTITIONS][COLORS + 2]; // in `batches`, for each colour that is in use
  bool overflows;             // the last colour is NO_COLOR, whose batches hold one constraint each
  ARRAY(SolverBody) memory;   // cache lines: the batches of bodies, and then those of constraints
  ARRAY(SolverBody) inertias; // cache lines: the rest of each batch of bodies
  struct Impacts *impacts;
  struct Articulations *articulations;
  struct Trees *trees;
  _Alignas(64) bool is_first_substep; // This cache line changes while workers read the others.
  bool is_last_substep, out_of_memory;
  int substep; // the number of the one that is being taken, from 0
} Workspace;

_Static_assert(sizeof(SolverBody) == 64 && sizeof(SolverMass) == 64, "each is one cache line");

static inline int cache_lines_for(size_t bytes) { return (int)(bytes / sizeof(SolverBody)) + 1; }

static inline SolverBody *body_in(const Workspace *work, int slot) {
  return work->slots.items + slot;
}
static inline SolverMass *mass_in(const Workspace *work, int slot) {
  return (SolverMass *)(work->slots.items + work->slot_count + slot);
}

// Is this the first collision step of the world's step, or the only one?
static inline bool starts_step(const Workspace *work) {
  return !work->data->subset || work->data->subset->is_first;
}

typedef enum Pass {
  // These run over batches of bodies.
  LOAD_BODIES,
  KEEP_WARM_START,
  INTEGRATE_VELOCITIES,
  INTEGRATE_POSITIONS,
  STORE_BODIES,
  // These run over batches of constraints.
  PREPARE,
  WARM_START,
  SOLVE,
  RELAX,
  MEASURE,
  STORE_FORCES
} Pass;

// The code in simd/, as it is built for one number of lanes.
typedef struct Kernels {
  int lanes;
  size_t (*body_batch_bytes)(void), (*inertia_batch_bytes)(void), (*tree_link_bytes)(void);
  size_t (*batch_bytes)(const Batch *batch);
  void (*run)(const Workspace *work, Pass pass, int first_batch, int end_batch, TouchLog *log);
  void (*run_trees)(const Workspace *work, Pass pass, int batch);
  const struct SoftKernels *soft_bodies; // their kernels, for the same lanes
} Kernels;

typedef struct SoftStep {
  ARRAY(Job) jobs;
  int small_jobs; // They come first. Each of the other jobs is shared among the workers.
  ARRAY(Partition) partitions;
  IntArray bodies, edges;         // sorted by job, and by partition
  IntArray job_of;                // by island; NONE if it is not being solved
  IntArray slot_of, partition_of; // by body slot; valid for the bodies that are being solved
  ARRAY(bool) turns;              // likewise: it turns enough for its contacts to move
  // By joint slot: its index in its job's Articulations, ~its link's in the Trees, or NONE.
  IntArray articulated_as;
  ARRAY(Workspace) workspaces; // one for each worker, or for each job when stepping by rounds
} SoftStep;

// ---- lanes.c
const Kernels *kernels_for(int lanes);

// ---- plan.c
bool plan_jobs(const SolverData *data, SoftStep *solver);

// ---- layout.c
bool lay_out(Workspace *work, Pool *pool);

// ---- slots.c
void load_body(const Workspace *work, int slot, ExternalTerms *terms);
void store_body(const Workspace *work, int slot);
typedef struct Rim {
  vec3s tangent;
  float curvature_radius; // m
} Rim;
// Describes the rim on which a body touches at this lever arm. It is zero for a static body.
Rim rim_at(const Workspace *work, int slot, vec3s arm, vec3s outward);
void prefetch_joint(const Workspace *work, SolverConstraint constraint);
void load_ball(const Workspace *work, SolverConstraint constraint, BallStart *start);
// Moves one of a joint's frames, and its lever arm, with its body.
void move_frame(tp_pose *frame, vec3s *arm, vec3s displacement, versors rotation);
// Returns a joint's frames as they stand now, given those from the start of the step.
JointFrames frames_now(const Workspace *work, SolverConstraint constraint,
                       const JointFrames *start);
void store_angle(const Workspace *work, SolverConstraint constraint, const JointFrames *start);

// Records how far a constraint gave way, over h^2, for the next choice of sub-steps. Edges
// share cache lines among workers, so a small change is not written.
static inline void record_load(const Workspace *work, SolverConstraint constraint, float load) {
  float *known = &work->data->graph->edges.items[constraint.edge].load;
  if (fabsf(load - *known) > *known / 16) *known = load;
}

// A contact's lasting load rises towards its load with this time constant, and falls with it at
// once.
#define LASTING_TIME 0.1f // s

static inline void record_contact_load(const Workspace *work, SolverConstraint constraint,
                                       float load, float weight) {
  record_load(work, constraint, load);
  float *lasting = &work->data->graph->edges.items[constraint.edge].lasting_load;
  if (fabsf(load - *lasting) > load / 16)
    *lasting = load < *lasting ? load : *lasting + weight * (load - *lasting);
}

// ---- lasting_forces.c
// That due to all but constraints. If `recorded` is set, it counts in the records of the forces.
Acceleration acceleration_now(const Workspace *work, int slot, bool recorded);

// ---- restitution.c
bool apply_restitution(Workspace *work); // returns whether any body bounced
void free_impacts(struct Impacts *impacts);

#endif
