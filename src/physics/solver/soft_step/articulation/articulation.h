// An articulation is a set of bodies that joints connect: a chain, a ragdoll or a truss. Its joints
// are solved all at once by factoring their matrix, so they are rigid at any ratio of masses.
//
//   structure.c    finds the articulations of a job, and an order in which factoring is cheap
//   factor.c       factors the matrix, and solves with it
//   rows.c         keeps the rows and the bodies up to date
//   velocities.c   finds the impulses, within the bounds that limits and motors set
//   positions.c    removes the errors that remain
//   strength.c     sums and bounds the impulses of joints that can break
//   substep.c      puts these together, and stores the results
//
// A dense mesh of joints, such as a net, would take too long to factor. It is left to the batches
// of simd/, and gets as many sub-steps as its stretch needs. A small tree of joints that only
// limit rotation, such as a ragdoll, goes to trees/, which solves many of them at once.
#ifndef ARTICULATION_ARTICULATION_H
#define ARTICULATION_ARTICULATION_H

#include "physics/solver/soft_step/workspace.h"

// The matrix of a long mechanism is ill-conditioned, so this folder works in double precision.
typedef struct Vec6 {
  double at[6]; // three linear components, and then three angular ones
} Vec6;

static inline double dot6(const Vec6 *a, const Vec6 *b) {
  const double *p = a->at, *q = b->at;
  return (p[0] * q[0] + p[2] * q[2] + p[4] * q[4]) + (p[1] * q[1] + p[3] * q[3] + p[5] * q[5]);
}

static inline Vec6 make_vec6(vec3s linear, vec3s angular) {
  return (Vec6){{linear.x, linear.y, linear.z, angular.x, angular.y, angular.z}};
}
static inline vec3s linear_part(const Vec6 *v) {
  return vec((float)v->at[0], (float)v->at[1], (float)v->at[2]);
}
static inline vec3s angular_part(const Vec6 *v) {
  return vec((float)v->at[3], (float)v->at[4], (float)v->at[5]);
}

typedef struct Link { // a body of an articulation
  Vec6 velocity;
  Vec6 correction; // the velocity that removes errors, which it has only while it moves
  vec3s inverse_mass;
  SymMat3 inverse_inertia;
  float geometric_stiffness; // 1/s^2: the squared frequency at which its joints' forces swing it
  bool found;                // by the search in structure.c
} Link;

typedef struct LinkJoint {
  SolverConstraint constraint;
  Joint *source;
  JointFrames start, frames; // as the step began, and now
  int first_row, row_count;
  int first_neighbor, neighbor_count; // the later joints in its columns of L
  int first_child, next_sibling;      // in the elimination tree: see structure.c
} LinkJoint;

// A row asks for J v + compliance x impulse = target, as nearly as its impulse's bounds allow.
typedef struct LinkRow {
  int slots[2];
  Vec6 jacobian[2], response[2]; // J and M^-1 J^T, for bodies a and b
  RowKind kind;
  float error, target, low, high;
  float curvature; // the speed that the bending of the bodies' paths adds to J v in this sub-step
  float squared_frequency; // 1/s^2: of a spring
  double compliance, impulse, saved_impulse;
  double total_impulse; // of the sub-steps so far, if a joint of the articulation can break
  bool active;          // it is in the factored matrix. Otherwise its impulse is fixed
  bool redundant;       // it is an equality that other equalities imply

  int first_entry, end_entry; // its column of L, below the diagonal
  double diagonal;            // its entry on the diagonal of K, and then of D
  double inverse_pivot;       // 1 / D, or zero if it is not in the factored matrix
  double x;                   // its entry of the right-hand side, and then of the solution
} LinkRow;

typedef struct Articulation {
  int first_joint, end_joint, first_row, end_row, first_slot, end_slot;
  bool has_loops; // through its joints, the world or a locked axis
  bool can_break; // one of its joints can
  bool factored;  // L and D are those of the rows as they stand
  float extent;   // m: roughly how far across it is
} Articulation;

typedef struct Articulations {
  ARRAY(Articulation);
  ARRAY(Link) links; // by slot
  IntArray slots;    // of each articulation's links
  ARRAY(LinkJoint) joints;
  IntArray neighbors;
  ARRAY(LinkRow) rows;
  IntArray entry_rows;   // the row of each entry of L
  ARRAY(double) entries; // its value
} Articulations;

// A view of one articulation.
typedef struct Mechanism {
  const Workspace *work;
  Articulation *whole;
  Link *links; // by slot
  const int *slots, *end_slot;
  LinkJoint *joints, *end_joint;
  LinkRow *all_rows, *rows, *end_row; // `all_rows` is what a row's number counts from
  const int *entry_rows;
  double *entries;
} Mechanism;

// ---- structure.c. The first two return false when memory runs out.

bool find_articulations(Workspace *work);   // before the job is laid out
bool attach_articulations(Workspace *work); // after it
void free_articulations(Articulations *all);

// ---- substep.c

void over_articulations(const Workspace *work, Pool *pool, void (*visit)(const Mechanism *));
void warm_start_articulation(const Mechanism *m);
void solve_articulation(const Mechanism *m);
void relax_articulation(const Mechanism *m);
void store_articulation(const Mechanism *m);

// ---- rows.c

void load_velocities(const Mechanism *m);
void store_velocities(const Mechanism *m);
void load_masses(const Mechanism *m);
void update_rows(const Mechanism *m);      // for the bodies' present poses
void update_responses(const Mechanism *m); // after a change to the links' masses
// Writes a joint's rows as they would be if its bodies moved on at these velocities for `time`.
void predict_rows(const LinkJoint *joint, const Vec6 *velocity_a, const Vec6 *velocity_b,
                  float time, Row rows[MAX_JOINT_ROWS]);

static inline double rate_of(const Mechanism *m, const LinkRow *row) {
  return dot6(&row->jacobian[0], &m->links[row->slots[0]].velocity) +
         dot6(&row->jacobian[1], &m->links[row->slots[1]].velocity);
}

static inline void add_scaled6(Vec6 *to, const Vec6 *v, double factor) {
  for (int i = 0; i < 6; i++) to->at[i] += v->at[i] * factor;
}

static inline void apply_impulse(const Mechanism *m, const LinkRow *row, double impulse) {
  for (int side = 0; side < 2; side++)
    add_scaled6(&m->links[row->slots[side]].velocity, &row->response[side], impulse);
}

// ---- factor.c

void factor(const Mechanism *m);     // does nothing if the factors are up to date
void substitute(const Mechanism *m); // replaces every row's x by K^-1 x
void find_redundant_rows(const Mechanism *m);
void share_redundant_loads(const Mechanism *m); // leaves each row's fair impulse in its x

// ---- velocities.c

void solve_velocities(const Mechanism *m);
void measure_curvature(const Mechanism *m);
float joint_force(const Mechanism *m, const LinkJoint *joint); // N, in size
// Sets each link's geometric stiffness from the impulses as they stand.
void measure_geometric_stiffness(const Mechanism *m);
bool damp_unresolved_links(const Mechanism *m); // returns whether there were any

// ---- strength.c

bool has_redundant_rows(const Mechanism *m);
void bound_by_strength(const Mechanism *m, const LinkJoint *joint, const Row *given);
void add_to_totals(const Mechanism *m);
void store_totals(const Mechanism *m); // after the last sub-step

// ---- log_links.c

void log_link_impulses(const Mechanism *m, double sign); // logs each row's impulse, times `sign`
void log_shared_loads(const Mechanism *m);               // after share_redundant_loads()

// ---- positions.c

void find_corrections(const Mechanism *m);

#endif
