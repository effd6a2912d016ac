// What an articulation does in each pass of a sub-step, and as the step ends.
#include "physics/solver/soft_step/articulation/articulation.h"

#include "physics/joints/kind.h"

enum { GRAIN = 4 }; // articulations: a smaller task costs more to hand to a worker than to do

typedef struct Visit {
  const Workspace *work;
  void (*visit)(const Mechanism *);
} Visit;

static void visit_range(void *argument, int first, int end, int worker) {
  (void)worker;
  const Visit *task = argument;
  const Articulations *all = task->work->articulations;
  for (Articulation *whole = all->items + first; whole < all->items + end; whole++)
    task->visit(&(Mechanism){.work = task->work,
                             .whole = whole,
                             .links = all->links.items,
                             .slots = all->slots.items + whole->first_slot,
                             .end_slot = all->slots.items + whole->end_slot,
                             .joints = all->joints.items + whole->first_joint,
                             .end_joint = all->joints.items + whole->end_joint,
                             .all_rows = all->rows.items,
                             .rows = all->rows.items + whole->first_row,
                             .end_row = all->rows.items + whole->end_row,
                             .entry_rows = all->entry_rows.items,
                             .entries = all->entries.items});
}

// Articulations share no body, so workers can take them in any order.
void over_articulations(const Workspace *work, Pool *pool, void (*visit)(const Mechanism *)) {
  if (work->articulations)
    pool_for(pool, work->articulations->count, GRAIN, visit_range, &(Visit){work, visit});
}

// The direct solve needs no first guess. This is for the contacts, which are solved before it.
void warm_start_articulation(const Mechanism *m) {
  update_rows(m);
  load_velocities(m);
  bool warm = m->work->data->context->settings.warm_start;
  for (LinkRow *row = m->rows; row < m->end_row; row++) {
    row->impulse = warm && !row->redundant ? row->impulse : 0;
    if (row->impulse < row->low) row->impulse = row->low;
    if (row->impulse > row->high) row->impulse = row->high;
    apply_impulse(m, row, row->impulse);
  }
  store_velocities(m);
}

static void add_corrections(const Mechanism *m, double sign) {
  for (const int *slot = m->slots; slot < m->end_slot; slot++)
    add_scaled6(&m->links[*slot].velocity, &m->links[*slot].correction, sign);
}

// The curvature depends on the velocities, so they are found twice with the same factors.
void solve_articulation(const Mechanism *m) {
  load_velocities(m);
  solve_velocities(m);
  if (damp_unresolved_links(m)) solve_velocities(m);
  measure_curvature(m);
  solve_velocities(m);
  log_link_impulses(m, 1);
  find_corrections(m);
  add_corrections(m, 1);
  store_velocities(m);
}

// Velocities point along the chord that was just travelled. As the step ends they are turned onto
// the tangent, where a user expects them. The next sub-step would have done the same, so this
// changes no path, and its impulses are not counted in the joints' forces.
static void project_onto_tangent(const Mechanism *m) {
  update_rows(m);
  for (LinkRow *row = m->rows; row < m->end_row; row++) {
    row->saved_impulse = row->impulse;
    row->curvature = 0;
    if (row->kind == ROW_SPRING) row->low = row->high; // so that it does not become active
    // A limit that is still some way off is left to the next step.
    if (row->kind == ROW_LIMIT && row->impulse == 0) row->high = 0;
  }
  log_link_impulses(m, -1);
  solve_velocities(m);
  log_link_impulses(m, 1);
  if (m->whole->can_break) add_to_totals(m);
  for (LinkRow *row = m->rows; row < m->end_row; row++) row->impulse = row->saved_impulse;
}

void relax_articulation(const Mechanism *m) {
  load_velocities(m);
  add_corrections(m, -1);
  if (m->work->is_last_substep)
    project_onto_tangent(m);
  else if (m->whole->can_break)
    add_to_totals(m);
  store_velocities(m);
}

static float turning_radius(const LinkJoint *joint) {
  const JointKind *kind = joint_kind(&joint->source->def);
  if (kind->turning_radius) return kind->turning_radius(&joint->source->spec, &joint->frames);
  return kind->info.has_length ? length(sub(joint->frames.b.position, joint->frames.a.position))
                               : 0;
}

// The fastest vibration that a joint causes: of its links, of its springs, or of a taut rope.
static float frequency_of(const Mechanism *m, const LinkJoint *joint) {
  const Link *a = &m->links[joint->constraint.a], *b = &m->links[joint->constraint.b];
  float squared = glm_max(a->geometric_stiffness, b->geometric_stiffness);
  for (int i = 0; i < joint->row_count; i++)
    squared = glm_max(squared, m->all_rows[joint->first_row + i].squared_frequency);
  float span = turning_radius(joint);
  if (span > 0)
    squared += joint_force(m, joint) * glms_vec3_max(add(a->inverse_mass, b->inverse_mass)) / span;
  return sqrtf(squared);
}

void store_articulation(const Mechanism *m) {
  const Workspace *work = m->work;
  ConstraintGraph *graph = work->data->graph;
  for (LinkRow *row = m->rows; row < m->end_row; row++) row->x = row->impulse;
  if (work->is_last_substep) {
    measure_geometric_stiffness(m);
    for (const LinkJoint *joint = m->joints; joint < m->end_joint; joint++) {
      graph->edges.items[joint->constraint.edge].frequency = frequency_of(m, joint);
      graph->edges.items[joint->constraint.edge].load = 0;
      store_angle(work, joint->constraint, &joint->start);
    }
    if (has_redundant_rows(m)) {
      share_redundant_loads(m);
      log_shared_loads(m);
    }
  }
  for (const LinkJoint *joint = m->joints; joint < m->end_joint; joint++)
    for (int i = 0; i < joint->row_count; i++)
      graph->joints.items[joint->constraint.id].forces[i] =
          (float)(m->all_rows[joint->first_row + i].x / work->h);
  if (work->is_last_substep && m->whole->can_break) store_totals(m);
}
