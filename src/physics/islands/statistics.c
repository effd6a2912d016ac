// The census of the islands: what each holds, and how it is faring, for substeps.c to judge by.
//
// Each worker counts one part of the lists. It writes straight to the islands whose roots are in
// that part, and makes notes on any others, which are added in afterwards. Every figure is a count,
// a least or a most, so it comes out the same wherever the lists are cut.
#include "physics/world/world.h"

enum { LEAST_SHARED = 1024 }; // bodies and links, for each part

static const Island NOTHING = {.size = INFINITY,
                               .lightest = INFINITY,
                               .top = -INFINITY,
                               .bottom = INFINITY,
                               .calm_time = INFINITY,
                               .sleeper = NONE};

static inline void add_bodies(Island *to, const Island *more) {
  to->body_count += more->body_count;
  to->top = glm_max(to->top, more->top);
  to->bottom = glm_min(to->bottom, more->bottom);
  to->lightest = glm_min(to->lightest, more->lightest);
  to->heaviest = glm_max(to->heaviest, more->heaviest);
  to->arriving = glm_max(to->arriving, more->arriving);
  to->calm_time = glm_min(to->calm_time, more->calm_time);
  to->firmness = glm_max(to->firmness, more->firmness);
  if (more->substeps > to->substeps) to->substeps = more->substeps;
  if (more->needed > to->needed) to->needed = more->needed;
}

static inline void add_links(Island *to, const Island *more) {
  to->link_count += more->link_count;
  if (more->error > to->error) to->error = more->error;
  if (more->size < to->size) to->size = more->size;
  if (more->bouncy) to->bouncy = true;
  if (more->restless) to->restless = true;
  if (!more->jointed) return;
  to->jointed = true;
  to->joint_count += more->joint_count;
  to->joint_rows += more->joint_rows;
  to->response = glm_max(to->response, more->response);
}

static inline Island figures_of_body(const Member *body) {
  return (Island){.body_count = 1,
                  .top = body->height,
                  .bottom = body->height,
                  .lightest = body->mass,
                  .heaviest = body->mass,
                  .arriving = body->in_flight ? body->mass : 0,
                  .calm_time = body->calm_time,
                  .firmness = body->firmness,
                  .substeps = body->substeps,
                  .needed = body->needed};
}

static inline Island figures_of_link(const tp_world *world, const Link *link) {
  bool towed = !(link->a_is_dynamic && link->b_is_dynamic) && moving_anchor(world, link) != NONE;
  return (Island){.link_count = 1,
                  .error = link->error / link->size,
                  .size = link->size,
                  .bouncy = link->bouncy,
                  .restless = link->driven || towed,
                  .jointed = is_joint(link),
                  .joint_count = 1,
                  .joint_rows = link->rows ? link->rows : POINT_ROWS,
                  .response = link->response};
}

// ---- One part

typedef struct Part {
  tp_world *world;
  Scratch *scratch;
  int first_island, end_island; // its own
  IslandNote note;              // on the latest of the others
} Part;

static void file_note(Part *part) {
  if (part->note.island != NONE && !PUSH(part->scratch->island_notes, part->note))
    part->scratch->out_of_memory = true;
}

static inline Island *figures_for(Part *part, int island) {
  if (island >= part->first_island && island < part->end_island)
    return &part->world->islands.items[island];
  if (island != part->note.island) {
    file_note(part);
    part->note = (IslandNote){island, NOTHING};
  }
  return &part->note.figures;
}

static int first_island_from(const tp_world *world, int member) {
  int low = 0, high = world->roots.count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (world->roots.items[middle] < member)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static int part_count(const tp_world *world) {
  int most = (world->awake.count + world->links.count) / LEAST_SHARED + 1;
  return pool_workers(world->pool) < most ? pool_workers(world->pool) : most;
}

static int cut(const tp_world *world, int count, int part) {
  return (int)((int64_t)count * part / part_count(world));
}

static void count_parts(void *context, int first, int end, int worker) {
  tp_world *world = context;
  int first_body = cut(world, world->awake.count, first),
      end_body = cut(world, world->awake.count, end);
  Part part = {world, &world->scratch.items[worker], first_island_from(world, first_body),
               first_island_from(world, end_body), .note.island = NONE};
  for (int i = part.first_island; i < part.end_island; i++) world->islands.items[i] = NOTHING;

  for (int i = first_body; i < end_body; i++) {
    int island = world->island_of.items[world->awake.items[i]];
    Island figures = figures_of_body(&world->members.items[i]);
    if (island != NONE) add_bodies(figures_for(&part, island), &figures);
  }

  uint64_t colors = 0;
  const Link *links = world->links.items;
  for (int i = cut(world, world->links.count, first), stop = cut(world, world->links.count, end);
       i < stop; i++) {
    Island figures = figures_of_link(world, &links[i]);
    add_links(figures_for(&part, world->island_of.items[linked_body(&links[i])]), &figures);
    colors |= (uint64_t)(links[i].color != NO_COLOR) << links[i].color % COLORS;
  }
  part.scratch->colors |= colors;
  file_note(&part);
}

void take_census(tp_world *world) {
  pool_for(world->pool, part_count(world), 1, count_parts, world);

  uint64_t colors = 0;
  for (int worker = 0; worker < world->scratch.count; worker++) {
    Scratch *scratch = &world->scratch.items[worker];
    for (int i = 0; i < scratch->island_notes.count; i++) {
      const IslandNote *note = &scratch->island_notes.items[i];
      add_bodies(&world->islands.items[note->island], &note->figures);
      add_links(&world->islands.items[note->island], &note->figures);
    }
    grew(world, !scratch->out_of_memory);
    colors |= scratch->colors;
    scratch->colors = scratch->island_notes.count = 0;
  }
  tp_stats *stats = &world->ledger.stats;
  stats->colors = __builtin_popcountll(colors);
  stats->islands = world->islands.count;
  stats->contacts = world->links.count;
  for (int i = 0; i < world->islands.count; i++)
    stats->contacts -= world->islands.items[i].joint_count;
}
