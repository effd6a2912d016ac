// What the reference solvers work on: bodies and rows, in the arrays of topple_plugin.h. A
// student's solver is given exactly the same data as the built-in ones.
#ifndef SOLVER_SYSTEM_H
#define SOLVER_SYSTEM_H

#include "physics/solver/solver_data.h"
#include "physics/topple_plugin.h"

// ---- One row

// The change of a body's velocities for a unit impulse along a row: its part of M^-1 J^T.
typedef struct VelocityChange {
  vec3s linear, angular;
} VelocityChange;

static inline VelocityChange velocity_change(const tp_solver_body *body, vec3s linear,
                                             vec3s angular) {
  return (VelocityChange){glms_vec3_mul(body->inverse_mass, linear),
                          glms_mat3_mulv(body->inverse_inertia, angular)};
}

// J v
static inline float row_rate(const tp_row *row, const tp_solver_body *bodies) {
  const tp_solver_body *a = &bodies[row->a], *b = &bodies[row->b];
  return dot(row->linear, sub(b->velocity, a->velocity)) +
         dot(row->angular_a, a->angular_velocity) + dot(row->angular_b, b->angular_velocity);
}

// v += M^-1 J^T impulse
static inline void apply_impulse(const tp_row *row, tp_solver_body *bodies, float impulse) {
  tp_solver_body *a = &bodies[row->a], *b = &bodies[row->b];
  VelocityChange on_a = velocity_change(a, negate(row->linear), row->angular_a);
  VelocityChange on_b = velocity_change(b, row->linear, row->angular_b);
  a->velocity = add_scaled(a->velocity, on_a.linear, impulse);
  a->angular_velocity = add_scaled(a->angular_velocity, on_a.angular, impulse);
  b->velocity = add_scaled(b->velocity, on_b.linear, impulse);
  b->angular_velocity = add_scaled(b->angular_velocity, on_b.angular, impulse);
}

// Friction's bounds follow the normal impulse, which is Coulomb's law.
static inline tp_range row_bounds(const tp_row *row, const tp_row *rows) {
  if (row->normal_row == NONE) return (tp_range){row->low, row->high};
  float most = row->friction * rows[row->normal_row].impulse;
  return (tp_range){-most, most};
}

static inline float clamp_to(tp_range range, float value) {
  return value < range.low ? range.low : value > range.high ? range.high : value;
}

// ---- The rows of joints/rows.h

static inline float joint_row_rate(const Row *row, const tp_solver_body *a,
                                   const tp_solver_body *b) {
  return dot(row->linear_a, a->velocity) + dot(row->linear_b, b->velocity) +
         dot(row->angular_a, a->angular_velocity) + dot(row->angular_b, b->angular_velocity);
}

// Returns the row for the rate at which the bodies separate along `direction`, at the lever arm
// `arm` from b's centre.
static inline Row contact_row(const Contact *contact, vec3s arm, vec3s direction) {
  return (Row){.linear_a = negate(direction),
               .linear_b = direction,
               .angular_a = cross(direction, add(arm, contact->offset)),
               .angular_b = cross(arm, direction)};
}

static inline tp_range force_range(const Row *row) {
  if (row->kind == ROW_EQUAL) return (tp_range){-INFINITY, INFINITY};
  if (row->kind == ROW_LIMIT) return (tp_range){0, INFINITY};
  return (tp_range){-row->max_force, row->max_force};
}

// ---- A system of rows (system.c)

// A row whose two bodies are not pushed equally and oppositely: see general_rows.c.
typedef struct GeneralRow {
  tp_row row;     // Its `linear` is the part for body b.
  vec3s linear_a; // in place of -linear
  int joint;      // It is this joint's only row.
  float error;
} GeneralRow;

typedef struct System {
  ARRAY(tp_solver_body) bodies; // the world, and then the awake bodies in order
  ARRAY(tp_row) rows;
  ARRAY(GeneralRow) general_rows;
} System;

// A body that is not awake does not move, so it is treated as the world, which has index 0.
static inline int system_index(const BodySet *bodies, int body) {
  return body == NONE ? 0 : bodies->items[body].awake_index + 1;
}

static inline tp_system system_view(System *system) {
  return (tp_system){system->bodies.count, system->rows.count, system->bodies.items,
                     system->rows.items};
}

tp_solver_body solver_body(const BodySet *bodies, int index); // NONE for the world
float effective_mass(const tp_row *row, const tp_solver_body *bodies);
float general_effective_mass(const tp_row *row, vec3s linear_a, const tp_solver_body *bodies);
// Returns the largest speed by which a row misses a target that its bounds would let it reach.
float system_residual(const System *system);

// ---- general_rows.c

float general_row_rate(const GeneralRow *general, const tp_solver_body *bodies);
void warm_start_general_rows(System *system, bool warm);
void solve_general_rows(System *system); // one pass

// ---- A = J M^-1 J^T and b, for A x impulses = b (pgs.c)

typedef struct MatrixEntry {
  int column;
  float value;
} MatrixEntry;

typedef struct Matrix {
  ARRAY(MatrixEntry) entries; // those that are not zero, row after row
  IntArray row_starts;        // in `entries`, and their end
  ARRAY(float) right_side;
  ARRAY(tp_solver_body) before_impulses; // the bodies with no impulse applied
  IntArray first_use, next_use;          // each body's list of 2 x row + side
} Matrix;

bool build_matrix(Matrix *matrix, const tp_system *system); // false if it is too large
// Finds b again, after something other than these rows has changed the velocities.
void find_right_side(Matrix *matrix, const tp_system *system);
void pgs_pass(const Matrix *matrix, tp_system *system);
void free_matrix(Matrix *matrix);

#endif
