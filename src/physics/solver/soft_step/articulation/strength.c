// The impulses of an articulation in which a joint can break: see joints/strength.c.
//
// Each rigid row of such a joint may give only as much impulse in a step as breaks the joint, and
// then gives way. Redundant rows prevent that, because the solve puts the whole of a shared load on
// one row. The joints of such an articulation hold to the end of the step, and are judged by their
// fair shares.
#include "physics/solver/soft_step/articulation/articulation.h"

bool has_redundant_rows(const Mechanism *m) {
  for (const LinkRow *row = m->rows; row < m->end_row; row++)
    if (row->redundant) return true;
  return false;
}

void bound_by_strength(const Mechanism *m, const LinkJoint *joint, const Row *given) {
  for (int i = 0; i < joint->row_count; i++) {
    LinkRow *row = &m->all_rows[joint->first_row + i];
    float most =
        row_strength(&joint->source->spec, &given[i]) / m->work->data->context->settings.rate;
    if (isinf(most)) continue;
    float given_so_far = joint->source->impulses[i] + (float)row->total_impulse;
    row->high = fmaxf(most - given_so_far, 0);
    if (row->kind == ROW_EQUAL) row->low = fminf(-most - given_so_far, 0);
  }
}

void add_to_totals(const Mechanism *m) {
  for (LinkRow *row = m->rows; row < m->end_row; row++) row->total_impulse += row->impulse;
}

void store_totals(const Mechanism *m) {
  for (LinkRow *row = m->rows; row < m->end_row; row++) row->x = row->impulse = row->total_impulse;
  if (has_redundant_rows(m)) share_redundant_loads(m);
  for (const LinkJoint *joint = m->joints; joint < m->end_joint; joint++) {
    if (!joint_can_break(&joint->source->spec)) continue;
    for (int i = 0; i < joint->row_count; i++)
      joint->source->impulses[i] += (float)m->all_rows[joint->first_row + i].x;
  }
}
