// Laying out a job. Its constraints are sorted by colour and kind, and are cut into batches. Each
// partition does that for itself, and their batches are then joined into one list.
#include "physics/solver/soft_step/workspace.h"

#include <string.h>

// Within a colour, constraints are sorted into classes, so that the lanes of a batch have about the
// same amount of work. A joint of an articulation is in no batch, and goes in a bin after all
// these.
enum { CLASSES = 9, ARTICULATED_BIN = (COLORS + 1) * CLASSES, BINS };

static const BatchKind kind_of_class[CLASSES] = {
    MANIFOLD_CONTACTS, MANIFOLD_CONTACTS, MANIFOLD_CONTACTS, // with 4, 3 and 2 points
    POINT_CONTACTS,    POINT_CONTACTS,                       // that follow their bodies, and not
    BALL_JOINTS,       ROW_JOINTS,        ROW_JOINTS,        ROW_JOINTS};

static inline int bin_of(const SoftStep *solver, const ConstraintEdge *edge) {
  int class = TP_MANIFOLD_POINTS - edge->points + (edge->points == 1 && !edge->follows_bodies);
  if (is_joint(edge)) {
    if (solver->articulated_as.items[edge->id] != NONE) return ARTICULATED_BIN;
    class = edge->rows == 0 ? 5 : edge->rows > 5 ? 6 : edge->rows > 1 ? 7 : 8;
  }
  return edge->color * CLASSES + class;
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
  for (int i = 0; i < partition.edge_count; i++) bin_end[bin_of(solver, &edges[own[i]])]++;
  for (int bin = 0, start = next.constraint; bin < BINS; bin++) {
    int count = bin_end[bin];
    bin_end[bin] = start;
    start += count;
  }
  for (int i = 0; i < partition.edge_count; i++) {
    const ConstraintEdge *edge = &edges[own[i]];
    int a = edge->a_is_dynamic ? slot_of[edge->a] : take_slot(work, edge, &next);
    int b = edge->b_is_dynamic ? slot_of[edge->b] : take_slot(work, edge, &next);
    work->constraints.items[bin_end[bin_of(solver, edge)]++] =
        (SolverConstraint){.edge = own[i],
                           .id = edge->id,
                           .a = a,
                           .b = b,
                           .size = edge->points | edge->rows,
                           .has_rolling_resistance = edge->has_rolling_resistance,
                           .isotropic = edge->isotropic,
                           .has_moving_surface = edge->has_moving_surface,
                           .follows_bodies = edge->follows_bodies};
  }
}

static Batch make_batch(const Workspace *work, BatchKind kind, int first, int count, int spare) {
  Batch batch = {
      .first = first, .spare = spare, .count = (uint8_t)count, .kind = kind, .isotropic = true};
  for (int i = first; i < first + count; i++) {
    SolverConstraint constraint = work->constraints.items[i];
    if (constraint.size > batch.size) batch.size = constraint.size;
    batch.has_rolling_resistance |= constraint.has_rolling_resistance;
    batch.follows_bodies |= constraint.follows_bodies;
    batch.has_moving_surface |= constraint.has_moving_surface;
    batch.isotropic &= constraint.isotropic;
  }
  batch.follows_bodies &= work->job.rotating;
  return batch;
}

// A colour has at most one batch of each kind that is not full, so each kind needs one spare slot.
static void cut_into_batches(Workspace *work, int first, const int bin_end[BINS], int first_spare,
                             int color_start[]) {
  int next = first;
  for (int color = 0; color <= NO_COLOR; color++, bin_end += CLASSES) {
    color_start[color] = next;
    int width = color == NO_COLOR ? 1 : work->kernels->lanes;
    for (int class = 0; first < bin_end[CLASSES - 1]; class ++) {
      BatchKind kind = kind_of_class[class];
      if (class + 1 < CLASSES && kind_of_class[class + 1] == kind) continue;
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
         RESERVE_ANEW(work->batches, constraints);
}

static int cache_lines_for(size_t bytes) { return (int)(bytes / sizeof(SolverBody)) + 1; }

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
