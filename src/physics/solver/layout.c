// Laying out a job: its constraints are sorted by colour and kind, and cut into batches.
#include "physics/solver/group.h"

#include <string.h>

// Within a colour, constraints are sorted into classes so that the lanes of a batch have about as
// much to do.
enum { CLASSES = 8, REGION_BINS = (COLORS + 1) * CLASSES, BINS = MOST_REGIONS * REGION_BINS };

static const BatchKind kind_of_class[CLASSES] = {PATCH_CONTACTS, PATCH_CONTACTS, PATCH_CONTACTS,
                                                 POINT_CONTACTS, BALL_JOINTS,    ROW_JOINTS,
                                                 ROW_JOINTS,     ROW_JOINTS};

static inline int bin_of(const Group *group, const SoftStep *solver, const Link *link,
                         float per_slot) {
  int class = TP_MANIFOLD_POINTS - link->points;
  if (link->rows > 0) class += link->rows > 5 ? 1 : link->rows > 1 ? 2 : 3;
  int bin = link->color * CLASSES + class;
  if (group->regions == 1 || link->color == NO_COLOR) return bin;
  return bin + REGION_BINS * (int)((float)solver->slot_of.items[linked_body(link)] * per_slot);
}

static float regions_per_slot(const Group *group) {
  return 0.9999f * (float)group->regions / (float)group->job.body_count;
}

// The link's anchor if that moves; otherwise NONE.
static int moving_anchor(const tp_world *world, const Link *link) {
  int anchor = link->a_is_dynamic ? link->b : link->a;
  return anchor != NONE && is_awake(&world->bodies.items[anchor]) ? anchor : NONE;
}

static int round_up(int count, int multiple) {
  return (count + multiple - 1) / multiple * multiple;
}

// Counts the links of each bin, and gives a slot to each body that moves.
static bool count_links(Group *group, const SoftStep *solver, int bin_end[BINS]) {
  Job job = group->job;
  if (!RESIZE(group->body_in, job.body_count)) return false;
  memcpy(group->body_in.items, solver->bodies.items + job.first_body, ARRAY_BYTES(group->body_in));

  float per_slot = regions_per_slot(group);
  for (int i = 0; i < job.link_count; i++) {
    const Link *link = &group->world->links.items[solver->links.items[job.first_link + i]];
    bin_end[bin_of(group, solver, link, per_slot)]++;
    if (link->a_is_dynamic && link->b_is_dynamic) continue;
    int anchor = moving_anchor(group->world, link);
    if (anchor != NONE && !PUSH(group->body_in, anchor)) return false;
  }
  if (!RESERVE(group->anchor_links, group->body_in.count - job.body_count)) return false;
  group->slot_count = round_up(group->body_in.count, group->kernels->lanes);
  group->body_batch_count = group->slot_count / group->kernels->lanes;
  return true;
}

// A counting sort. Each bin's count becomes its start, and then, as it fills, its end.
static void sort_links(Group *group, const SoftStep *solver, int bin_end[BINS]) {
  for (int bin = 0, start = 0; bin < group->regions * REGION_BINS; bin++) {
    int count = bin_end[bin];
    bin_end[bin] = start;
    start += count;
  }
  Job job = group->job;
  const int *slot_of = solver->slot_of.items;
  int next_moving = job.body_count;
  float per_slot = regions_per_slot(group);
  for (int i = 0; i < job.link_count; i++) {
    int index = solver->links.items[job.first_link + i], anchor = NONE;
    const Link *link = &group->world->links.items[index];
    if (!link->a_is_dynamic || !link->b_is_dynamic)
      anchor = moving_anchor(group->world, link) != NONE ? next_moving++ : group->slot_count++;
    if (anchor != NONE && anchor < group->body_in.count)
      group->anchor_links.items[anchor - job.body_count] = index;
    group->entries.items[bin_end[bin_of(group, solver, link, per_slot)]++] =
        (Entry){index,
                link->id,
                link->a_is_dynamic ? slot_of[link->a] : anchor,
                link->b_is_dynamic ? slot_of[link->b] : anchor,
                link->points | link->rows,
                link->rolls,
                link->plain};
  }
}

static void survey_lanes(const Group *group, Batch *batch) {
  batch->plain = true;
  for (int i = 0; i < batch->count; i++) {
    Entry entry = group->entries.items[batch->first + i];
    if (entry.size > batch->size) batch->size = entry.size;
    batch->rolls |= entry.rolls;
    batch->plain &= entry.plain;
  }
}

static bool add_batches(Group *group, BatchKind kind, int first, int end, int width,
                        size_t *bytes) {
  for (; first < end; first += width) {
    Batch batch = {.offset = *bytes, .first = first, .kind = (uint8_t)kind};
    batch.count = (uint8_t)(end - first < width ? end - first : width);
    survey_lanes(group, &batch);
    if (batch.count < group->kernels->lanes) batch.spare = group->slot_count++;
    *bytes += group->kernels->batch_bytes(&batch);
    if (!PUSH(group->batches, batch)) return false;
  }
  return true;
}

static bool is_used(const Group *group, const int bin_end[BINS], int color) {
  for (int bin = color * CLASSES; bin < group->regions * REGION_BINS; bin += REGION_BINS)
    if (bin_end[bin + CLASSES - 1] > (bin > 0 ? bin_end[bin - 1] : 0)) return true;
  return false;
}

static bool cut_color(Group *group, const int ends[CLASSES], int width, int *first, size_t *bytes) {
  for (int class = 0; class < CLASSES; class ++) {
    BatchKind kind = kind_of_class[class];
    if (class + 1 < CLASSES && kind_of_class[class + 1] == kind) continue;
    if (!add_batches(group, kind, *first, ends[class], width, bytes)) return false;
    *first = ends[class];
  }
  return true;
}

static bool cut_into_batches(Group *group, const int bin_end[BINS], size_t *bytes) {
  int colors[COLORS + 1], count = 0, first = 0;
  for (int color = 0; color <= NO_COLOR; color++)
    if (is_used(group, bin_end, color)) colors[count++] = color;
  group->color_count = count;
  group->overflows = count > 0 && colors[count - 1] == NO_COLOR;
  group->batches.count = 0;
  for (int region = 0; region < group->regions; region++) {
    for (int i = 0; i < count; i++) {
      group->color_start[region][i] = group->batches.count;
      int width = colors[i] == NO_COLOR ? 1 : group->kernels->lanes;
      if (!cut_color(group, bin_end + region * REGION_BINS + colors[i] * CLASSES, width, &first,
                     bytes))
        return false;
    }
    group->color_start[region][count] = group->batches.count;
  }
  return true;
}

bool lay_out(Group *group, const SoftStep *solver) {
  int bin_end[BINS];
  memset(bin_end, 0, (size_t)group->regions * REGION_BINS * sizeof *bin_end);
  if (!RESIZE(group->entries, group->job.link_count) || !count_links(group, solver, bin_end))
    return false;
  sort_links(group, solver, bin_end);

  size_t bytes = (size_t)group->body_batch_count * group->kernels->body_batch_bytes();
  if (!cut_into_batches(group, bin_end, &bytes) ||
      !RESERVE_ANEW(group->slots, 2 * group->slot_count) ||
      !RESERVE_ANEW(group->memory, (int)(bytes / sizeof(Motion)) + 1))
    return false;

  for (int slot = group->body_in.count; slot < group->slot_count; slot++) {
    *motion_in(group, slot) = (Motion){0};
    *frame_in(group, slot) = (Frame){.turned = NO_ROTATION};
  }
  return true;
}

void free_group(Group *group) {
  FREE_ARRAY(group->body_in);
  FREE_ARRAY(group->anchor_links);
  FREE_ARRAY(group->slots);
  FREE_ARRAY(group->entries);
  FREE_ARRAY(group->batches);
  FREE_ARRAY(group->memory);
  free_impacts(group->impacts);
  free(group->direct);
}
