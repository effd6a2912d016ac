// Laying out a job: its constraints are sorted by colour and kind, and cut into batches. Each
// region does that for itself, and the regions' batches are then strung together.
#include "physics/solver/soft_step/group.h"

#include <string.h>

// Within a colour, constraints are sorted into classes so that the lanes of a batch have about as
// much to do.
enum { CLASSES = 8, BINS = (COLORS + 1) * CLASSES };

static const BatchKind kind_of_class[CLASSES] = {PATCH_CONTACTS, PATCH_CONTACTS, PATCH_CONTACTS,
                                                 POINT_CONTACTS, BALL_JOINTS,    ROW_JOINTS,
                                                 ROW_JOINTS,     ROW_JOINTS};

static inline int bin_of(const ConstraintEdge *edge) {
  int class = TP_MANIFOLD_POINTS - edge->points;
  if (edge->rows > 0) class += edge->rows > 5 ? 1 : edge->rows > 1 ? 2 : 3;
  return edge->color * CLASSES + class;
}

// Where a region puts what it makes. It has no more batches than entries, so they too start at
// `first_entry`.
typedef struct Room {
  int first_entry, first_moving, first_still; // the last two are slots for anchors
} Room;

typedef struct Layout {
  Group *group;
  const Region *regions;
  Room rooms[MOST_REGIONS];
} Layout;

static void make_still(const Group *group, int first, int end) {
  for (int slot = first; slot < end; slot++) {
    *motion_in(group, slot) = (Motion){0};
    *frame_in(group, slot) = (Frame){.turned = NO_ROTATION};
  }
}

// ---- One region

static int place_anchor(Group *group, int edge, Room *room) {
  int anchor = kinematic_end(group->data->bodies, &group->data->graph->edges.items[edge]);
  if (anchor == NONE) return room->first_still++;
  group->body_in.items[room->first_moving] = anchor;
  group->anchor_edges.items[room->first_moving - group->job.body_count] = edge;
  return room->first_moving++;
}

// A counting sort. Each bin's count becomes its start, and then, as it fills, its end.
static void sort_edges(Group *group, Region region, Room room, int bin_end[BINS]) {
  const SoftStep *solver = group->solver;
  const ConstraintEdge *edges = group->data->graph->edges.items;
  const int *own = solver->edges.items + region.first_edge, *slot_of = solver->slot_of.items;
  for (int i = 0; i < region.edge_count; i++) bin_end[bin_of(&edges[own[i]])]++;
  for (int bin = 0, start = room.first_entry; bin < BINS; bin++) {
    int count = bin_end[bin];
    bin_end[bin] = start;
    start += count;
  }
  for (int i = 0; i < region.edge_count; i++) {
    const ConstraintEdge *edge = &edges[own[i]];
    int a = edge->a_is_dynamic ? slot_of[edge->a] : place_anchor(group, own[i], &room);
    int b = edge->b_is_dynamic ? slot_of[edge->b] : place_anchor(group, own[i], &room);
    group->entries.items[bin_end[bin_of(edge)]++] = (Entry){
        own[i],         edge->id, a, b, edge->points | edge->rows, edge->has_rolling_resistance,
        edge->isotropic};
  }
}

static Batch batch_of(const Group *group, BatchKind kind, int first, int count, int spare) {
  Batch batch = {
      .first = first, .spare = spare, .count = (uint8_t)count, .kind = kind, .plain = true};
  for (int i = first; i < first + count; i++) {
    Entry entry = group->entries.items[i];
    if (entry.size > batch.size) batch.size = entry.size;
    batch.rolls |= entry.rolls;
    batch.plain &= entry.plain;
  }
  return batch;
}

// A colour has at most one batch of each kind that is not full, so each kind needs one spare slot.
static void cut_into_batches(Group *group, int first, const int bin_end[BINS], int first_spare,
                             int color_start[]) {
  int next = first;
  for (int color = 0; color <= NO_COLOR; color++, bin_end += CLASSES) {
    color_start[color] = next;
    int width = color == NO_COLOR ? 1 : group->kernels->lanes;
    for (int class = 0; first < bin_end[CLASSES - 1]; class ++) {
      BatchKind kind = kind_of_class[class];
      if (class + 1 < CLASSES && kind_of_class[class + 1] == kind) continue;
      while (first < bin_end[class]) {
        int count = bin_end[class] - first < width ? bin_end[class] - first : width;
        group->batches.items[next++] = batch_of(group, kind, first, count, first_spare + (int)kind);
        first += count;
      }
    }
  }
  color_start[NO_COLOR + 1] = next;
}

static void lay_out_regions(void *context, int first, int end, int worker) {
  (void)worker;
  const Layout *layout = context;
  for (int i = first; i < end; i++) {
    Room room = layout->rooms[i];
    int bin_end[BINS] = {0}, first_spare = room.first_still + layout->regions[i].still_anchors;
    sort_edges(layout->group, layout->regions[i], room, bin_end);
    cut_into_batches(layout->group, room.first_entry, bin_end, first_spare,
                     layout->group->color_start[i]);
    make_still(layout->group, room.first_still, first_spare + BATCH_KINDS);
  }
}

// ---- The whole job

static bool make_rooms(Layout *layout) {
  Group *group = layout->group;
  Job job = group->job;
  int entries = 0, slots = job.body_count, lanes = group->kernels->lanes;
  for (int i = 0; i < job.regions; i++) {
    layout->rooms[i] = (Room){.first_entry = entries, .first_moving = slots};
    entries += layout->regions[i].edge_count;
    slots += layout->regions[i].moving_anchors;
  }
  if (!RESIZE(group->body_in, slots) || !RESERVE(group->anchor_edges, slots - job.body_count))
    return false;
  group->body_batch_count = (slots + lanes - 1) / lanes;
  group->slot_count = group->body_batch_count * lanes;
  for (int i = 0; i < job.regions; i++) {
    layout->rooms[i].first_still = group->slot_count;
    group->slot_count += layout->regions[i].still_anchors + BATCH_KINDS;
  }
  return RESIZE(group->entries, entries) && RESERVE_ANEW(group->batches, entries) &&
         RESERVE_ANEW(group->slots, 2 * group->slot_count);
}

static int lines_for(size_t bytes) { return (int)(bytes / sizeof(Motion)) + 1; }

// Closes the gaps between the regions' batches, and gives each batch its memory.
static bool string_together(Group *group) {
  size_t bytes = (size_t)group->body_batch_count * group->kernels->body_batch_bytes();
  Batch *batches = group->batches.items;
  int count = 0;
  for (int region = 0; region < group->job.regions; region++) {
    int *starts = group->color_start[region], gap = starts[0] - count;
    for (int i = starts[0]; i < starts[NO_COLOR + 1]; i++) {
      batches[count] = batches[i];
      batches[count].offset = bytes;
      bytes += group->kernels->batch_bytes(&batches[count++]);
    }
    for (int color = 0; color <= NO_COLOR + 1; color++) starts[color] -= gap;
  }
  group->batches.count = count;
  size_t inertia_bytes = (size_t)group->body_batch_count * group->kernels->inertia_batch_bytes();
  return RESERVE_ANEW(group->memory, lines_for(bytes)) &&
         RESERVE_ANEW(group->inertias, lines_for(inertia_bytes));
}

static void drop_unused_colors(Group *group) {
  group->color_count = 0;
  for (int color = 0; color <= NO_COLOR; color++) {
    bool used = false;
    for (int region = 0; region < group->job.regions; region++) {
      int *starts = group->color_start[region];
      used |= starts[color + 1] > starts[color];
      starts[group->color_count + 1] = starts[color + 1];
    }
    group->color_count += used;
    group->overflows = used; // the last to be asked is NO_COLOR
  }
}

bool lay_out(Group *group, Pool *pool) {
  const SoftStep *solver = group->solver;
  Job job = group->job;
  Layout layout = {.group = group, .regions = solver->regions.items + job.first_region};
  if (!make_rooms(&layout)) return false;
  memcpy(group->body_in.items, solver->bodies.items + job.first_body,
         (size_t)job.body_count * sizeof(int));
  make_still(group, group->body_in.count, layout.rooms[0].first_still);
  pool_for(pool, job.regions, 1, lay_out_regions, &layout);
  if (!string_together(group)) return false;
  drop_unused_colors(group);
  return true;
}

void free_group(Group *group) {
  FREE_ARRAY(group->body_in);
  FREE_ARRAY(group->anchor_edges);
  FREE_ARRAY(group->slots);
  FREE_ARRAY(group->entries);
  FREE_ARRAY(group->batches);
  FREE_ARRAY(group->memory);
  FREE_ARRAY(group->inertias);
  free_impacts(group->impacts);
  free(group->direct);
}
