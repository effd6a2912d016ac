// Choosing the articulations that are solved as trees, and putting them into batches.
//
// The choice depends on the articulation alone, so the bodies around it change no result.
#include "physics/solver/soft_step/trees/trees.h"

// Trees are solved in single precision. A link's inertia must therefore not be lost in rounding
// beside that of all the links that hang from it. This ratio leaves it three digits.
#define MAX_INERTIA_RATIO 1e4f
// The ratio to its own inertia about its anchor multiplies the rounding twice: once in the spin
// that the warm start gives it, and again as that spin is solved for.
#define MAX_LEVER_RATIO 1e3f

// A tree looks for room in only this many of the latest batches, so the search takes linear time.
enum { SEARCHED_BATCHES = 32 };

typedef struct Candidate {
  Topology topology;
  TreeLink links[MAX_TREE_LINKS];
  int bodies[MAX_TREE_LINKS]; // in the BodySet
} Candidate;

static void add_link(const Workspace *work, Candidate *tree, int parent, int joint, int side) {
  int number = tree->topology.link_count++;
  const Joint *source = &work->data->graph->joints.items[joint];
  int body = source->ends[side].body;
  tree->topology.parents[number] = (uint8_t)parent;
  tree->bodies[number] = body;
  tree->links[number] =
      (TreeLink){work->solver->slot_of.items[body], joint, side == 0,
                 joint_kind(&source->def)->counts_turns, joint_angle_limits(&source->spec)};
}

// Starts the tree at its support, or else at its heaviest body. Returns false if one of its joints
// does more than limit a rotation about a point.
static bool choose_root(const Workspace *work, const int *slots, int count, Candidate *tree) {
  const Body *bodies = work->data->bodies->items;
  const JointSet *joints = &work->data->graph->joints;
  int heaviest = NONE;
  tree->topology = (Topology){.link_count = 1};
  for (int i = 0; i < count; i++) {
    int index = work->solver->bodies.items[work->job.first_body + slots[i]];
    if (heaviest == NONE || bodies[index].mass > bodies[heaviest].mass ||
        (bodies[index].mass == bodies[heaviest].mass && index < heaviest))
      heaviest = index;
    for (int entry = bodies[index].first_joint; entry != NONE;
         entry = next_joint_entry(joints, entry)) {
      if (!work->data->graph->edges.items[joints->items[entry_index(entry)].edge].only_limits)
        return false;
      int other = joined_body(joints, entry);
      if (other != NONE && bodies[other].mass > 0) continue;
      tree->topology.is_supported = true;
      add_link(work, tree, 0, entry_index(entry), entry_side(entry));
    }
  }
  tree->bodies[0] = heaviest;
  tree->links[0] = (TreeLink){.slot = work->solver->slot_of.items[heaviest], .joint = NONE};
  return true;
}

// This is a breadth-first search, and the list of links is its queue.
static void add_descendants(const Workspace *work, Candidate *tree) {
  const JointSet *joints = &work->data->graph->joints;
  for (int i = tree->topology.is_supported; i < tree->topology.link_count; i++)
    for (int entry = work->data->bodies->items[tree->bodies[i]].first_joint; entry != NONE;
         entry = next_joint_entry(joints, entry))
      if (entry_index(entry) != tree->links[i].joint)
        add_link(work, tree, i, entry_index(entry), !entry_side(entry));
}

static float arm_length(const Body *body, const Joint *joint, bool is_a) {
  tp_pose frame = is_a ? joint->def.frame_a : joint->def.frame_b;
  return length(sub(frame.position, body->local_center));
}

// The inertia of a link and its descendants is at most their mass times the square of their reach.
static bool is_well_conditioned(const Workspace *work, const Candidate *tree) {
  const Body *bodies = work->data->bodies->items;
  float masses[MAX_TREE_LINKS] = {0}, reaches[MAX_TREE_LINKS] = {0};
  for (int i = tree->topology.link_count - 1; i >= tree->topology.is_supported; i--) {
    const Body *body = &bodies[tree->bodies[i]];
    float mass = masses[i] + body->mass, reach = glm_max(reaches[i], body->extent.max_extent);
    if (i > 0) {
      TreeLink link = tree->links[i];
      const Joint *joint = &work->data->graph->joints.items[link.joint];
      int parent = tree->topology.parents[i];
      float arm = arm_length(body, joint, link.is_a);
      if (body->mass * arm * arm + body->moments.z > MAX_LEVER_RATIO * body->moments.x)
        return false;
      reach += arm;
      masses[parent] += mass;
      reaches[parent] = glm_max(
          reaches[parent], reach + arm_length(&bodies[tree->bodies[parent]], joint, !link.is_a));
    }
    if (mass * reach * reach > MAX_INERTIA_RATIO * body->moments.x) return false;
  }
  return true;
}

static TreeBatch *batch_for(const Workspace *work, const Topology *topology) {
  Trees *trees = work->trees;
  int count = trees->batches.count;
  for (int i = count - 1; i >= 0 && i >= count - SEARCHED_BATCHES; i--) {
    TreeBatch *batch = &trees->batches.items[i];
    if (batch->count < work->kernels->lanes &&
        !memcmp(&batch->topology, topology, sizeof *topology))
      return batch;
  }
  return PUSH(trees->batches, (TreeBatch){.topology = *topology}) ? &trees->batches.items[count]
                                                                  : NULL;
}

bool take_as_tree(Workspace *work, const int *slots, int count, bool *taken) {
  Candidate tree;
  *taken = false;
  if (count >= MAX_TREE_LINKS || !choose_root(work, slots, count, &tree)) return true;
  add_descendants(work, &tree);
  if (!is_well_conditioned(work, &tree)) return true;

  if (!work->trees) work->trees = calloc(1, sizeof *work->trees);
  TreeBatch *batch = work->trees ? batch_for(work, &tree.topology) : NULL;
  if (!batch) return false;
  batch->roots[batch->count++] = work->trees->links.count;
  for (int i = 0; i < tree.topology.link_count; i++) {
    if (i > 0) work->solver->articulated_as.items[tree.links[i].joint] = ~work->trees->links.count;
    if (!PUSH(work->trees->links, tree.links[i])) return false;
  }
  *taken = true;
  return true;
}

bool attach_trees(Workspace *work) {
  Trees *trees = work->trees;
  if (!trees || trees->batches.count == 0) return true;
  // The link that hangs from a support comes just after it.
  for (int i = 0; i < work->constraints.count; i++) {
    SolverConstraint constraint = work->constraints.items[i];
    int support = constraint.a > constraint.b ? constraint.a : constraint.b;
    if (support < work->job.body_count ||
        !is_joint(&work->data->graph->edges.items[constraint.edge]))
      continue;
    int number = work->solver->articulated_as.items[constraint.id];
    if (number < NONE) trees->links.items[~number - 1].slot = support;
  }
  size_t bytes = 0;
  for (int i = 0; i < trees->batches.count; i++) {
    trees->batches.items[i].offset = bytes;
    bytes += trees->batches.items[i].topology.link_count * work->kernels->tree_link_bytes();
  }
  return RESERVE_ANEW(trees->memory, cache_lines_for(bytes));
}

void free_trees(Trees *trees) {
  if (!trees) return;
  FREE_ARRAY(trees->links);
  FREE_ARRAY(trees->batches);
  FREE_ARRAY(trees->memory);
  free(trees);
}
