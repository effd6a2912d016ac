// Factoring the matrix of an articulation's rows, and solving with it.
//
//   K = J M^-1 J^T + compliance = L D L^T        L: unit lower triangular      D: diagonal
//
// Entry (i, k) of K is the speed that a unit impulse along row k gives to row i. Only the entries
// of L that structure.c found can be other than zero.
//
// Baraff, "Linear-Time Dynamics using Lagrange Multipliers", 1996.
#include "physics/solver/soft_step/articulation/articulation.h"

// A limit or a motor may repeat or oppose other rows, as a motor does that has run into its limit.
// Raising its diagonal entry by this fraction keeps K invertible. The impulses then come out large,
// and their bounds decide which row gives way.
#define REGULARIZATION 1e-6

// An equality is redundant if it is within a thousandth of a radian of what the others imply, which
// allows for axes that were typed with three digits. A pivot is the square of that angle.
#define REDUNDANT_PIVOT 1e-6

static double coupling(const LinkRow *p, const LinkRow *q) {
  double sum = 0;
  for (int side = 0; side < 2; side++)
    for (int other = 0; other < 2; other++)
      if (p->slots[side] == q->slots[other]) sum += dot6(&p->jacobian[side], &q->response[other]);
  return sum;
}

// Fills in the entries of K among the active rows.
static void assemble(const Mechanism *m) {
  for (LinkRow *row = m->rows; row < m->end_row; row++) {
    row->inverse_pivot = 0;
    if (!row->active) continue;
    row->diagonal = coupling(row, row);
    for (int i = row->first_entry; i < row->end_entry; i++) {
      const LinkRow *other = &m->all_rows[m->entry_rows[i]];
      m->entries[i] = other->active ? coupling(row, other) : 0;
    }
  }
}

// Gaussian elimination of one row from all the later rows that it is coupled to.
static void eliminate(const Mechanism *m, LinkRow *row) {
  const int *entry_rows = m->entry_rows;
  double *entries = m->entries;
  row->inverse_pivot = 1 / row->diagonal;
  for (int i = row->first_entry; i < row->end_entry; i++) {
    if (entries[i] == 0) continue;
    LinkRow *later = &m->all_rows[entry_rows[i]];
    double multiplier = entries[i] * row->inverse_pivot;
    later->diagonal -= multiplier * entries[i];
    // The later row's column has an entry for each remaining one of this column, in the same order.
    for (int k = i + 1, target = later->first_entry; k < row->end_entry; k++, target++) {
      while (entry_rows[target] != entry_rows[k]) target++;
      entries[target] -= multiplier * entries[k];
    }
    entries[i] = multiplier;
  }
}

// This is what a row's diagonal entry would be if its bodies had no locks, to within a small
// factor.
static double unlocked_diagonal(const Mechanism *m, const LinkRow *row) {
  double sum = 0;
  for (int side = 0; side < 2; side++) {
    const Link *link = &m->links[row->slots[side]];
    const SymMat3 *w = &link->inverse_inertia;
    sum += (double)glms_vec3_max(link->inverse_mass) *
               length_squared(linear_part(&row->jacobian[side])) +
           (double)glm_max(w->xx, glm_max(w->yy, w->zz)) *
               length_squared(angular_part(&row->jacobian[side]));
  }
  return sum;
}

void factor(const Mechanism *m) {
  if (m->whole->factored) return;
  m->whole->factored = true;
  assemble(m);
  for (LinkRow *row = m->rows; row < m->end_row; row++) {
    if (!row->active) continue;
    row->x = row->diagonal;
    row->diagonal += row->compliance;
    if (row->kind != ROW_EQUAL) row->diagonal += REGULARIZATION * unlocked_diagonal(m, row);
  }
  // A pivot that is no more than the rounding error of its diagonal entry cannot be inverted.
  for (LinkRow *row = m->rows; row < m->end_row; row++)
    if (row->active && row->diagonal > 64 * DBL_EPSILON * row->x) eliminate(m, row);
}

void substitute(const Mechanism *m) {
  for (LinkRow *row = m->rows; row < m->end_row; row++) {
    if (row->inverse_pivot != 0)
      for (int i = row->first_entry; i < row->end_entry; i++)
        m->all_rows[m->entry_rows[i]].x -= m->entries[i] * row->x;
    row->x *= row->inverse_pivot;
  }
  for (LinkRow *row = m->end_row; row-- > m->rows;)
    if (row->inverse_pivot != 0)
      for (int i = row->first_entry; i < row->end_entry; i++)
        row->x -= m->entries[i] * m->all_rows[m->entry_rows[i]].x;
}

// ---- Redundant rows
//
// The joints of a loop often say the same thing twice, as the two hinges of a door do. K is then
// singular, and the repeated row's pivot is zero. A heavy load or a long lever also makes a small
// pivot, so the test uses geometry alone: every link gets a mass of 1 and the same large inertia.

static void assemble_geometry(const Mechanism *m) {
  float turning = 1 / (m->whole->extent * m->whole->extent);
  for (const int *slot = m->slots; slot < m->end_slot; slot++) {
    Link *link = &m->links[*slot];
    vec3s free = link->inverse_mass;
    SymMat3 w = link->inverse_inertia;
    link->inverse_mass = vec(free.x > 0, free.y > 0, free.z > 0);
    link->inverse_inertia = (SymMat3){
        .xx = w.xx > 0 ? turning : 0, .yy = w.yy > 0 ? turning : 0, .zz = w.zz > 0 ? turning : 0};
  }
  update_responses(m);
  for (LinkRow *row = m->rows; row < m->end_row; row++) row->active = row->kind == ROW_EQUAL;
  assemble(m);
}

// Of two rows that say the same thing, the one with a much larger pivot is kept. The other may lie
// nearly along a locked axis, and would magnify every rounding error.
static bool is_redundant(const Mechanism *m, const LinkRow *row) {
  double whole = unlocked_diagonal(m, row), least = REDUNDANT_PIVOT * whole;
  if (row->diagonal <= least) return true;
  for (int i = row->first_entry; i < row->end_entry; i++) {
    const LinkRow *later = &m->all_rows[m->entry_rows[i]];
    if (!later->active) continue;
    double shared = m->entries[i] * m->entries[i];
    if (shared > (row->diagonal - least) * later->diagonal &&
        later->diagonal * whole > 2 * row->diagonal * unlocked_diagonal(m, later))
      return true;
  }
  return false;
}

void find_redundant_rows(const Mechanism *m) {
  assemble_geometry(m);
  for (LinkRow *row = m->rows; row < m->end_row; row++) {
    row->redundant = row->active && is_redundant(m, row);
    if (row->active && !row->redundant) eliminate(m, row);
  }
  load_masses(m);
}

// Redundant rows leave the division of a load open, and the solve gives them none of it. Real
// joints of equal stiffness would divide it so that the sum of the squared impulses is least.
// Impulses that cancel on every body are the part of p that e (K + e)^-1 lets through, so that part
// is taken out.
void share_redundant_loads(const Mechanism *m) {
  assemble_geometry(m);
  for (LinkRow *row = m->rows; row < m->end_row; row++) {
    row->compliance = REDUNDANT_PIVOT * unlocked_diagonal(m, row);
    row->diagonal += row->compliance;
    row->x = row->impulse;
  }
  for (LinkRow *row = m->rows; row < m->end_row; row++)
    if (row->active && row->diagonal > 0) eliminate(m, row);
  // The filter is applied twice, which squares the small part of a real load that it lets through.
  for (int pass = 0; pass < 2; pass++) {
    for (LinkRow *row = m->rows; row < m->end_row; row++) row->x *= row->compliance;
    substitute(m);
  }
  for (LinkRow *row = m->rows; row < m->end_row; row++) row->x = row->impulse - row->x;
}
