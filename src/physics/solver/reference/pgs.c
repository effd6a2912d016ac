// Projected Gauss-Seidel: write the step as one system of equations in the impulses x.
//
//   v = v0 + M^-1 J^T x  and  J v = target      so      A x = b
//
//   A = J M^-1 J^T      entry (i, j) is the rate that row i gains from a unit impulse along row j
//   b = target - J v0   v0: the velocities with no impulses
//
// Gauss-Seidel solves equation i for x[i], with the other unknowns held at their current values.
// Projection clamps the result to its bounds. This gives the same numbers as sequential impulses,
// which keeps v up to date and so needs no matrix. Entry (i, j) is zero unless the two rows share a
// body that can move, so A is stored as a sparse matrix.
//
// Catto, "Iterative Dynamics with Temporal Coherence", 2005.
#include "physics/solver/reference/system.h"

#define MAX_MATRIX_ENTRIES 30000000 // 240 MB, which a student's computer can still spare

void pgs_pass(const Matrix *matrix, tp_system *system) {
  tp_row *rows = system->rows;
  for (int i = 0; i < system->row_count; i++) {
    float residual = matrix->right_side.items[i] - rows[i].softness * rows[i].impulse;
    for (int k = matrix->row_starts.items[i]; k < matrix->row_starts.items[i + 1]; k++) {
      MatrixEntry entry = matrix->entries.items[k];
      residual -= entry.value * rows[entry.column].impulse;
    }
    // The effective mass is one over the diagonal entry.
    rows[i].impulse =
        clamp_to(row_bounds(&rows[i], rows), rows[i].impulse + rows[i].effective_mass * residual);
  }

  // v = v0 + M^-1 J^T x. The next pass does not need this, but the residual and the final
  // velocities do.
  for (int i = 0; i < system->body_count; i++) system->bodies[i] = matrix->before_impulses.items[i];
  for (int i = 0; i < system->row_count; i++)
    apply_impulse(&rows[i], system->bodies, rows[i].impulse);
}

// ---- Building A and b

// The part of a row's Jacobian that belongs to one body. A use of a body is numbered 2 x row +
// side, where the side is 0 for a and 1 for b.
typedef struct Half {
  int body;
  vec3s linear, angular;
} Half;

static Half half_of(const tp_system *system, int use) {
  const tp_row *row = &system->rows[use / 2];
  return use % 2 ? (Half){row->b, row->linear, row->angular_b}
                 : (Half){row->a, negate(row->linear), row->angular_a};
}

static bool can_move(const tp_solver_body *body) {
  return glms_vec3_max(body->inverse_mass) > 0 || glms_mat3_trace(body->inverse_inertia) > 0;
}

// Lists the uses of each body, and returns the number of matrix entries. Every two uses of one body
// make an entry.
static int64_t list_uses(Matrix *matrix, const tp_system *system) {
  int *first = matrix->first_use.items, *next = matrix->next_use.items;
  for (int i = 0; i < system->body_count; i++) first[i] = NONE;
  for (int use = 2 * system->row_count - 1; use >= 0; use--) {
    int body = half_of(system, use).body;
    if (!can_move(&system->bodies[body])) continue;
    next[use] = first[body];
    first[body] = use;
  }

  int64_t entries = 0;
  for (int i = 0; i < system->body_count; i++) {
    int64_t uses = 0;
    for (int use = first[i]; use != NONE; use = next[use]) uses++;
    entries += uses * uses;
  }
  return entries;
}

// Rows that share both their bodies get two entries, which add up.
static void add_entries(Matrix *matrix, const tp_system *system, Half half) {
  VelocityChange change = velocity_change(&system->bodies[half.body], half.linear, half.angular);
  for (int use = matrix->first_use.items[half.body]; use != NONE;
       use = matrix->next_use.items[use]) {
    Half other = half_of(system, use);
    matrix->entries.items[matrix->entries.count++] = (MatrixEntry){
        use / 2, dot(other.linear, change.linear) + dot(other.angular, change.angular)};
  }
}

// The velocities already include the rows' impulses, so those are subtracted to get v0.
void find_right_side(Matrix *matrix, const tp_system *system) {
  tp_solver_body *before_impulses = matrix->before_impulses.items;
  for (int i = 0; i < system->body_count; i++) before_impulses[i] = system->bodies[i];
  for (int i = 0; i < system->row_count; i++)
    apply_impulse(&system->rows[i], before_impulses, -system->rows[i].impulse);
  for (int i = 0; i < system->row_count; i++)
    matrix->right_side.items[i] =
        system->rows[i].target - row_rate(&system->rows[i], before_impulses);
}

bool build_matrix(Matrix *matrix, const tp_system *system) {
  int count = system->row_count;
  if (!RESIZE(matrix->first_use, system->body_count) || !RESIZE(matrix->next_use, 2 * count) ||
      !RESIZE(matrix->row_starts, count + 1) || !RESIZE(matrix->right_side, count) ||
      !RESIZE(matrix->before_impulses, system->body_count))
    return false;
  int64_t entries = list_uses(matrix, system);
  if (entries > MAX_MATRIX_ENTRIES || !RESERVE(matrix->entries, (int)entries)) return false;

  find_right_side(matrix, system);
  matrix->entries.count = 0;
  for (int i = 0; i < count; i++) {
    matrix->row_starts.items[i] = matrix->entries.count;
    add_entries(matrix, system, half_of(system, 2 * i));
    add_entries(matrix, system, half_of(system, 2 * i + 1));
  }
  matrix->row_starts.items[count] = matrix->entries.count;
  return true;
}

void free_matrix(Matrix *matrix) {
  FREE_ARRAY(matrix->entries);
  FREE_ARRAY(matrix->row_starts);
  FREE_ARRAY(matrix->right_side);
  FREE_ARRAY(matrix->before_impulses);
  FREE_ARRAY(matrix->first_use);
  FREE_ARRAY(matrix->next_use);
}
