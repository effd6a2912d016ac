// Laying out a job. Its constraints are sorted by colour and kind, and are cut into batches. Each
// partition does that for itself, and their batches are then joined into one list.
#include "physics/solver/soft_step/workspace.h"

#include <string.h>

// Within a colour, constraints are sorted into classes, so that the lanes of a batch have about the
// same amount of work. A joint of an articulation is in no batch, and goes in a bin after all
// these.
//
// Contacts are in four groups: those that carried a load in the last step and those that did not,
// and each of these by whether they follow their bodies. Manifolds are then sorted by their points.
// Batches are cut across the classes, so neighbouring classes are made as alike as they can be.
enum { GROUPS = 4, FIRST_POINT_CLASS = 3 * GROUPS, BALL_CLASS = FIRST_POINT_CLASS + GROUPS };
enum { CLASSES = BALL_CLASS + 4, ARTICULATED_BIN = (COLORS + 1) * CLASSES, BINS };

static const int last_class_of[BATCH_KINDS] = {[MANIFOLD_CONTACTS] = FIRST_POINT_CLASS - 1,
                                               [POINT_CONTACTS] = BALL_CLASS - 1,
                                               [BALL_JOINTS] = BALL_CLASS,
                                               [ROW_JOINTS] = CLASSES - 1};

// A contact has no need to follow two bodies of which neither turns.
static inline bool follows_bodies(const Workspace *work, const ConstraintEdge *edge) {
  const bool *turns = work->solver->turns.items;
  bool either_turns =
      edge->a_is_dynamic && edge->b_is_dynamic
          ? turns[edge->a] | turns[edge->b]
          : turns[dynamic_end(edge)] || kinematic_end(work->data->bodies, edge) != NONE;
  return either_turns & !!(edge->traits & CONTACT_FOLLOWS_BODIES);
}

static inline int class_of_contact(const ConstraintEdge *edge, bool follows) {
  int group = edge->load > 0 ? follows : 3 - follows;
  int by_points = group % 2 ? edge->points - 2 : TP_MANIFOLD_POINTS - edge->points;
  return edge->points == 1 ? FIRST_POINT_CLASS + group : 3 * group + by_points;
}

static inline Bin bin_of(const Workspace *work, const ConstraintEdge *edge) {
  int first = edge->color * CLASSES;
  if (!is_joint(edge)) {
    bool follows = follows_bodies(work, edge);
    return (Bin){first + class_of_contact(edge, follows), follows};
  }
  if (work->solver->articulated_as.items[edge->id] != NONE) return (Bin){ARTICULATED_BIN, false};
  return (Bin){first + BALL_CLASS +
                   (edge->rows == 0  ? 0
                    : edge->rows > 5 ? 1
                    : edge->rows > 1 ? 2
                                     : 3),
               false};
}

// Where a partition puts what it makes. It has no more batches than constraints, so its batches
// also start at `constraint`.
typedef struct Offsets {
  int constraint, kinematic_slot, static_slot;
} Offsets;

typedef struct Layout {
  Workspace *work;
  const Partition *partitions;
  Offsets offsets[MAX_PARTITIONS];
} Layout;

static void make_static(const Workspace *work, int first, int end) {
  for (int slot = first; slot < end; slot++) {
    *body_in(work, slot) = (SolverBody){0};
    *mass_in(work, slot) = (SolverMass){.delta_rotation = NO_ROTATION};
  }
}

// ---- One partition

// Returns a new slot for the end of an edge that is not dynamic.
static int take_slot(Workspace *work, const ConstraintEdge *edge, Offsets *next) {
  int kinematic = kinematic_end(work->data->bodies, edge);
  if (kinematic == NONE) return next->static_slot++;
  work->body_of.items[next->kinematic_slot] = kinematic;
  return next->kinematic_slot++;
}

// This is a counting sort. Each bin's count becomes its start and then, as it fills, its end.
static void sort_edges(Workspace *work, Partition partition, Offsets next, int bin_end[BINS]) {
  const SoftStep *solver = work->solver;
  const ConstraintEdge *edges = work->data->graph->edges.items;
  const int *own = solver->edges.items + partition.first_edge, *slot_of = solver->slot_of.items;
  Bin *bins = work->bins.items + next.constraint;
  for (int i = 0; i < partition.edge_count; i++) {
    bins[i] = bin_of(work, &edges[own[i]]);
    bin_end[bins[i].number]++;
  }
  for (int bin = 0, start = next.constraint; bin < BINS; bin++) {
    int count = bin_end[bin];
    bin_end[bin] = start;
    start += count;
  }
  for (int i = 0; i < partition.edge_count; i++) {
    const ConstraintEdge *edge = &edges[own[i]];
    int a = edge->a_is_dynamic ? slot_of[edge->a] : take_slot(work, edge, &next);
    int b = edge->b_is_dynamic ? slot_of[edge->b] : take_slot(work, edge, &next);
    unsigned traits = bins[i].follows ? edge->traits : edge->traits & ~CONTACT_FOLLOWS_BODIES;
    work->constraints.items[bin_end[bins[i].number]++] =
        (SolverConstraint){own[i], edge->id, a, b, edge->points | edge->rows, (uint8_t)traits};
  }
}

static Batch make_batch(const Workspace *work, BatchKind kind, int first, int count, int spare) {
  uint8_t size = 0, traits = 0;
  for (int i = first; i < first + count; i++) {
    SolverConstraint constraint = work->constraints.items[i];
    size = constraint.size > size ? constraint.size : size;
    traits |= constraint.traits;
  }
  return (Batch){.first = first,
                 .spare = spare,
                 .count = (uint8_t)count,
                 .kind = kind,
                 .size = size,
                 .has_rolling_resistance = traits & CONTACT_RESISTS_ROLLING,
                 .follows_bodies = traits & CONTACT_FOLLOWS_BODIES,
                 .has_moving_surface = traits & CONTACT_SURFACE_MOVES,
                 .isotropic = !(traits & CONTACT_ANISOTROPIC)};
}

// A colour has at most one batch of each kind that is not full, so each kind needs one spare slot.
static void cut_into_batches(Workspace *work, int first, const int bin_end[BINS], int first_spare,
                             int color_start[]) {
  int next = first;
  for (int color = 0; color <= NO_COLOR; color++, bin_end += CLASSES) {
    color_start[color] = next;
    int width = color == NO_COLOR ? 1 : work->kernels->lanes;
    for (BatchKind kind = 0; first < bin_end[CLASSES - 1]; kind++) {
      int class = last_class_of[kind];
      while (first < bin_end[class]) {
        int count = bin_end[class] - first < width ? bin_end[class] - first : width;
        work->batches.items[next++] = make_batch(work, kind, first, count, first_spare + (int)kind);
        first += count;
      }
    }
  }
  color_start[NO_COLOR + 1] = next;
}

static void lay_out_partitions(void *argument, int first, int end, int worker) {
  (void)worker;
  const Layout *layout = argument;
  for (int i = first; i < end; i++) {
    Offsets offsets = layout->offsets[i];
    int bin_end[BINS] = {0}, first_spare = offsets.static_slot + layout->partitions[i].static_ends;
    sort_edges(layout->work, layout->partitions[i], offsets, bin_end);
    cut_into_batches(layout->work, offsets.constraint, bin_end, first_spare,
                     layout->work->color_start[i]);
    make_static(layout->work, offsets.static_slot, first_spare + BATCH_KINDS);
  }
}

// ---- The whole job

static bool reserve_for_partitions(Layout *layout) {
  Workspace *work = layout->work;
  Job job = work->job;
  int constraints = 0, slots = job.body_count, lanes = work->kernels->lanes;
  for (int i = 0; i < job.partitions; i++) {
    layout->offsets[i] = (Offsets){.constraint = constraints, .kinematic_slot = slots};
    constraints += layout->partitions[i].edge_count;
    slots += layout->partitions[i].kinematic_ends;
  }
  work->body_batch_count = (slots + lanes - 1) / lanes;
  work->slot_count = work->body_batch_count * lanes;
  for (int i = 0; i < job.partitions; i++) {
    layout->offsets[i].static_slot = work->slot_count;
    work->slot_count += layout->partitions[i].static_ends + BATCH_KINDS;
  }
  int spins = work->contacts_update_inertia ? work->slot_count : 0;
  if (!RESERVE_ANEW(work->slots, 2 * work->slot_count + spins)) return false;
  memset(work->slots.items + work->slot_count + work->slot_count, 0, spins * sizeof(SolverSpin));
  return RESIZE(work->body_of, slots) && RESIZE(work->constraints, constraints) &&
         RESERVE_ANEW(work->bins, constraints + 1) && RESERVE_ANEW(work->batches, constraints);
}

// Closes the gaps between the partitions' batches, and gives each batch its memory.
static bool join_partitions(Workspace *work) {
  size_t bytes = (size_t)work->body_batch_count * work->kernels->body_batch_bytes();
  Batch *batches = work->batches.items;
  int count = 0;
  for (int partition = 0; partition < work->job.partitions; partition++) {
    int *starts = work->color_start[partition], gap = starts[0] - count;
    for (int i = starts[0]; i < starts[NO_COLOR + 1]; i++) {
      batches[count] = batches[i];
      batches[count].offset = bytes;
      bytes += work->kernels->batch_bytes(&batches[count++]);
    }
    for (int color = 0; color <= NO_COLOR + 1; color++) starts[color] -= gap;
  }
  work->batches.count = count;
  size_t inertia_bytes = (size_t)work->body_batch_count * work->kernels->inertia_batch_bytes();
  return RESERVE_ANEW(work->memory, cache_lines_for(bytes)) &&
         RESERVE_ANEW(work->inertias, cache_lines_for(inertia_bytes));
}

static void drop_unused_colors(Workspace *work) {
  work->color_count = 0;
  for (int color = 0; color <= NO_COLOR; color++) {
    bool used = false;
    for (int partition = 0; partition < work->job.partitions; partition++) {
      int *starts = work->color_start[partition];
      used |= starts[color + 1] > starts[color];
      starts[work->color_count + 1] = starts[color + 1];
    }
    work->color_count += used;
    work->overflows = used; // The last colour to get here is NO_COLOR.
  }
}

bool lay_out(Workspace *work, Pool *pool) {
  const SoftStep *solver = work->solver;
  Job job = work->job;
  Layout layout = {.work = work, .partitions = solver->partitions.items + job.first_partition};
  if (!reserve_for_partitions(&layout)) return false;
  memcpy(work->body_of.items, solver->bodies.items + job.first_body,
         (size_t)job.body_count * sizeof(int));
  make_static(work, work->body_of.count, layout.offsets[0].static_slot);
  pool_for(pool, job.partitions, 1, lay_out_partitions, &layout);
  if (!join_partitions(work)) return false;
  drop_unused_colors(work);
  return true;
}
