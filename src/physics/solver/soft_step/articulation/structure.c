// Finding a job's articulations, and the pattern of non-zero entries in their factors.
//
// Two rows are coupled if their joints share a dynamic body. Eliminating a row couples all the
// rows that it was coupled to, which adds entries to L ("fill-in"). A breadth-first search numbers
// the joints outward from one body, and they are eliminated in the opposite order. A tree is then
// eliminated from its leaves with no fill-in, so its cost is linear in its size. A loop or a long
// truss adds only a little.
//
// George and Liu, "Computer Solution of Large Sparse Positive Definite Systems", 1981.
#include "physics/solver/soft_step/articulation/articulation.h"
#include "physics/solver/soft_step/trees/trees.h"

// Factoring may take this many multiplications, and this many more for each joint. Beyond that,
// iterating with more sub-steps is the faster way to the same accuracy.
enum { BASE_COST = 200000, COST_PER_JOINT = 4000 };

static int *number_of(const Workspace *work, int joint_id) {
  return &work->solver->articulated_as.items[joint_id];
}

// ---- The search

static bool add_joint(const Workspace *work, int id) {
  const Joint *joint = &work->data->graph->joints.items[id];
  Articulations *all = work->articulations;
  *number_of(work, id) = all->joints.count;
  if (!RESIZE(all->joints, all->joints.count + 1)) return false;
  LinkJoint *added = &all->joints.items[all->joints.count - 1];
  int rows = work->data->graph->edges.items[joint->edge].rows;
  added->constraint.id = id;
  added->row_count = rows ? rows : POINT_ROWS;
  return true;
}

// Lists the bodies and joints that are connected to the body in `root`. Their list is the queue.
static bool search_from(const Workspace *work, int root, Articulation *found) {
  Articulations *all = work->articulations;
  const Body *bodies = work->data->bodies->items;
  const JointSet *joints = &work->data->graph->joints;
  const int *body_of = work->solver->bodies.items + work->job.first_body;
  *found = (Articulation){.first_joint = all->joints.count, .first_slot = all->slots.count};
  all->links.items[root].found = true;
  if (!PUSH(all->slots, root)) return false;

  int supports = 0; // joints to what cannot be pushed
  for (int i = found->first_slot; i < all->slots.count; i++) {
    const Body *body = &bodies[body_of[all->slots.items[i]]];
    found->has_loops |= body->def.lock != 0;
    for (int entry = body->first_joint; entry != NONE; entry = next_joint_entry(joints, entry)) {
      if (*number_of(work, entry_index(entry)) != NONE) continue;
      if (!add_joint(work, entry_index(entry))) return false;
      int other = joined_body(joints, entry);
      if (other == NONE || !is_dynamic(&bodies[other])) {
        found->has_loops |= ++supports > 1;
        continue;
      }
      int slot = work->solver->slot_of.items[other];
      found->has_loops |= all->links.items[slot].found;
      if (!all->links.items[slot].found && !PUSH(all->slots, slot)) return false;
      all->links.items[slot].found = true;
    }
  }
  found->end_joint = all->joints.count;
  found->end_slot = all->slots.count;
  return true;
}

static void reverse_joints(const Workspace *work, const Articulation *found) {
  LinkJoint *joints = work->articulations->joints.items;
  for (int low = found->first_joint, high = found->end_joint - 1; low <= high; low++, high--) {
    int id = joints[low].constraint.id, row_count = joints[low].row_count;
    joints[low].constraint.id = joints[high].constraint.id;
    joints[low].row_count = joints[high].row_count;
    joints[high].constraint.id = id;
    joints[high].row_count = row_count;
    joints[low].first_child = joints[high].first_child = NONE;
    *number_of(work, joints[low].constraint.id) = low;
    *number_of(work, id) = high;
  }
}

// ---- The pattern, joint by joint

// Inserts a later joint into a joint's sorted list of neighbours, unless it is there already.
static bool add_neighbor(Articulations *all, int number, int neighbor) {
  LinkJoint *joint = &all->joints.items[number];
  if (neighbor <= number) return true;
  int place = joint->neighbor_count;
  while (place > 0 && all->neighbors.items[joint->first_neighbor + place - 1] > neighbor) place--;
  if (place > 0 && all->neighbors.items[joint->first_neighbor + place - 1] == neighbor) return true;
  if (!PUSH(all->neighbors, neighbor)) return false;
  int *list = all->neighbors.items + joint->first_neighbor;
  for (int i = joint->neighbor_count++; i > place; i--) list[i] = list[i - 1];
  list[place] = neighbor;
  return true;
}

// A joint's neighbours are the later joints that share a body with it, and those of its children.
// Its children are the earlier joints that have it as their first neighbour.
static bool find_neighbors(const Workspace *work, int number) {
  Articulations *all = work->articulations;
  const JointSet *joints = &work->data->graph->joints;
  LinkJoint *joint = &all->joints.items[number];
  joint->first_neighbor = all->neighbors.count;
  joint->neighbor_count = 0;
  for (int i = joint->first_child; i != NONE; i = all->joints.items[i].next_sibling)
    for (int k = 0; k < all->joints.items[i].neighbor_count; k++)
      if (!add_neighbor(all, number, all->neighbors.items[all->joints.items[i].first_neighbor + k]))
        return false;
  for (int side = 0; side < 2; side++) {
    int index = joints->items[joint->constraint.id].ends[side].body;
    if (index == NONE || !is_dynamic(&work->data->bodies->items[index])) continue;
    for (int entry = work->data->bodies->items[index].first_joint; entry != NONE;
         entry = next_joint_entry(joints, entry))
      if (!add_neighbor(all, number, *number_of(work, entry_index(entry)))) return false;
  }
  if (joint->neighbor_count == 0) return true;
  LinkJoint *parent = &all->joints.items[all->neighbors.items[joint->first_neighbor]];
  joint->next_sibling = parent->first_child;
  parent->first_child = number;
  return true;
}

// Finds the pattern, and stops as soon as it is clear that factoring would cost too much.
static bool find_pattern(const Workspace *work, const Articulation *found, bool *affordable) {
  const Articulations *all = work->articulations;
  int64_t cost = 0;
  for (int i = found->first_joint; i < found->end_joint && *affordable; i++) {
    if (!find_neighbors(work, i)) return false;
    const LinkJoint *joint = &all->joints.items[i];
    int64_t height = joint->row_count;
    for (int k = 0; k < joint->neighbor_count; k++)
      height += all->joints.items[all->neighbors.items[joint->first_neighbor + k]].row_count;
    cost += joint->row_count * height * height / 2;
    *affordable = cost <= BASE_COST + (int64_t)COST_PER_JOINT * (i - found->first_joint);
  }
  return true;
}

// The search through a large net is slow, so it is not repeated until one of its joints changes.
static bool are_all_too_dense(const Workspace *work) {
  const Partition *parts = work->solver->partitions.items + work->job.first_partition;
  for (const Partition *part = parts; part < parts + work->job.partitions; part++)
    for (int i = part->first_edge; i < part->first_edge + part->edge_count; i++) {
      const ConstraintEdge *edge = &work->data->graph->edges.items[work->solver->edges.items[i]];
      if (is_joint(edge) && !edge->too_dense) return false;
    }
  return true;
}

static void prefetch_joints(const Workspace *work) {
  const Partition *parts = work->solver->partitions.items + work->job.first_partition;
  for (const Partition *part = parts; part < parts + work->job.partitions; part++)
    for (int i = part->first_edge; i < part->first_edge + part->edge_count; i++) {
      const ConstraintEdge *edge = &work->data->graph->edges.items[work->solver->edges.items[i]];
      if (is_joint(edge))
        prefetch(&work->data->graph->joints.items[edge->id], offsetof(Joint, def.axes) + 63);
    }
}

static ConstraintEdge *edge_of(const Workspace *work, int joint_id) {
  return &work->data->graph->edges.items[work->data->graph->joints.items[joint_id].edge];
}

// Takes an articulation unless it is too dense, and says so in `taken`.
static bool take_for_factoring(const Workspace *work, const Articulation *found, bool *taken) {
  Articulations *all = work->articulations;
  for (int i = found->first_joint; i < found->end_joint && !*taken; i++)
    *taken = !edge_of(work, all->joints.items[i].constraint.id)->too_dense;
  reverse_joints(work, found);
  if (!find_pattern(work, found, taken)) return false;
  if (*taken) return PUSH(*all, *found);
  for (int i = found->first_joint; i < found->end_joint; i++) {
    *number_of(work, all->joints.items[i].constraint.id) = NONE;
    edge_of(work, all->joints.items[i].constraint.id)->too_dense = true;
  }
  return true;
}

bool find_articulations(Workspace *work) {
  Articulations *all = work->articulations;
  if (all) all->count = all->slots.count = all->joints.count = all->neighbors.count = 0;
  if (work->trees) work->trees->links.count = work->trees->batches.count = 0;
  // A fixed number of sub-steps is for watching the plain method, so it gets no articulations.
  if (!work->job.jointed || work->data->context->settings.substeps != TP_AUTO) return true;
  if (are_all_too_dense(work)) return true;
  if (!all) all = work->articulations = calloc(1, sizeof *all);
  if (!all || !RESERVE(all->links, work->job.body_count)) return false;
  // The search follows one link after another, so it would wait for each from memory.
  const int *body_of = work->solver->bodies.items + work->job.first_body;
  for (int slot = 0; slot < work->job.body_count; slot++) {
    all->links.items[slot].found = false;
    const Body *body = &work->data->bodies->items[body_of[slot]];
    if (body->joint_count > 0) prefetch(body, offsetof(Body, def.lock) + 1);
  }
  prefetch_joints(work);

  for (int slot = 0; slot < work->job.body_count; slot++) {
    if (all->links.items[slot].found || work->data->bodies->items[body_of[slot]].joint_count == 0)
      continue;
    Articulation found;
    if (!search_from(work, slot, &found)) return false;
    bool is_tree = false, is_factored = false;
    if (!found.has_loops && !take_as_tree(work, all->slots.items + found.first_slot,
                                          found.end_slot - found.first_slot, &is_tree))
      return false;
    if (!is_tree && !take_for_factoring(work, &found, &is_factored)) return false;
    if (is_factored) continue;
    all->joints.count = found.first_joint;
    all->slots.count = found.first_slot;
  }
  return true;
}

// ---- The pattern, row by row

static bool add_entries(Articulations *all, int first_row, int end_row) {
  for (int row = first_row; row < end_row; row++)
    if (!PUSH(all->entry_rows, row)) return false;
  return true;
}

static bool make_rows(const Workspace *work, const LinkJoint *joint) {
  Articulations *all = work->articulations;
  const float *forces = work->data->graph->joints.items[joint->constraint.id].forces;
  for (int i = 0; i < joint->row_count; i++) {
    LinkRow *row = &all->rows.items[joint->first_row + i];
    row->slots[0] = joint->constraint.a;
    row->slots[1] = joint->constraint.b;
    row->impulse = forces[i] * work->h;
    row->curvature = 0;
    row->total_impulse = 0;
    row->active = row->redundant = false;
    row->first_entry = all->entry_rows.count;
    if (!add_entries(all, joint->first_row + i + 1, joint->first_row + joint->row_count))
      return false;
    for (int k = 0; k < joint->neighbor_count; k++) {
      const LinkJoint *other = &all->joints.items[all->neighbors.items[joint->first_neighbor + k]];
      if (!add_entries(all, other->first_row, other->first_row + other->row_count)) return false;
    }
    row->end_entry = all->entry_rows.count;
  }
  return true;
}

static float measure_extent(const Workspace *work, const Articulation *whole) {
  const int *slots = work->articulations->slots.items;
  const Body *bodies = work->data->bodies->items;
  vec3s origin = bodies[work->body_of.items[slots[whole->first_slot]]].center;
  float extent = 0;
  for (int i = whole->first_slot; i < whole->end_slot; i++) {
    const Body *body = &bodies[work->body_of.items[slots[i]]];
    extent = glm_max(extent, length(sub(body->center, origin)) + body->extent.max_extent);
  }
  return extent;
}

bool attach_articulations(Workspace *work) {
  Articulations *all = work->articulations;
  if (!all || all->count == 0) return true;
  for (int i = 0; i < work->constraints.count; i++) {
    SolverConstraint constraint = work->constraints.items[i];
    if (!is_joint(&work->data->graph->edges.items[constraint.edge])) continue;
    int number = *number_of(work, constraint.id);
    if (number >= 0) all->joints.items[number].constraint = constraint;
  }

  int rows = 0;
  for (Articulation *whole = all->items; whole < all->items + all->count; whole++) {
    whole->extent = measure_extent(work, whole);
    whole->first_row = rows;
    for (int i = whole->first_joint; i < whole->end_joint; i++) {
      LinkJoint *joint = &all->joints.items[i];
      Joint *source = &work->data->graph->joints.items[joint->constraint.id];
      joint->source = source;
      whole->can_break |= joint_can_break(&source->spec);
      joint->start = joint_frames(work->data->bodies, source);
      joint->first_row = rows;
      rows += joint->row_count;
    }
    whole->end_row = rows;
  }
  if (!RESERVE(all->rows, rows) || !RESERVE(all->links, work->slot_count)) return false;
  all->entry_rows.count = 0;
  for (int i = 0; i < all->joints.count; i++)
    if (!make_rows(work, &all->joints.items[i])) return false;
  return RESERVE(all->entries, all->entry_rows.count + 1);
}

void free_articulations(Articulations *all) {
  if (!all) return;
  FREE_ARRAY(*all);
  FREE_ARRAY(all->links);
  FREE_ARRAY(all->slots);
  FREE_ARRAY(all->joints);
  FREE_ARRAY(all->neighbors);
  FREE_ARRAY(all->rows);
  FREE_ARRAY(all->entry_rows);
  FREE_ARRAY(all->entries);
  free(all);
}
