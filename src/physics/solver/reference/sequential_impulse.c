// Sequential impulses: give each row in turn the impulse that satisfies it, as if it were the only
// row. That disturbs the rows that share its bodies a little, so the pass is repeated.
//
// An impulse p along a row changes the row's rate J v by p / m, where m = 1 / (J M^-1 J^T) is its
// effective mass. So the impulse that reaches the target is
//
//   p = m (target - J v)
//
// It is the row's total for the step that is clamped, and not p. A contact cannot pull, but it can
// take back part of a push that turned out to be too much.
//
// Catto, "Fast and Simple Physics using Sequential Impulses", 2006.
#include "physics/solver/reference/system.h"

void tp_solve_rows(tp_system *system) {
  for (int i = 0; i < system->row_count; i++) {
    tp_row *row = &system->rows[i];
    float residual = row->target - row_rate(row, system->bodies) - row->softness * row->impulse;
    float total =
        clamp_to(row_bounds(row, system->rows), row->impulse + row->effective_mass * residual);
    apply_impulse(row, system->bodies, total - row->impulse);
    row->impulse = total;
  }
}
