// Bounces, found before each sub-step and taken one impact at a time, each at its own moment.
//
// A solver that treats all contacts at once cannot make Newton's cradle work: it pushes the whole
// row. Here the first ball strikes the second, which then strikes the third, and so on down the
// row.
//
// What takes part in one impact is the contact that strikes, any that strike its bodies at the same
// moment, and whatever holds those bodies without bouncing: joints, and dead contacts. So a ball
// bounces off a crate on the floor as it would off the floor.
#include "physics/solver/soft_step/impact.h"

#include <string.h>

#define STRIKE_ALLOWANCE 0.01f // of a sub-step: a strike this soon after its end belongs to it
#define SIMULTANEOUS_GAP 2e-4f // of a link's size: points with a smaller gap strike together

enum { MOST_STRIKES = 64 }; // of one contact in one step; after that the solver has it
enum { MOST_RIVALS = 32 };  // contacts of one body; more are not put in order of time

typedef struct Visit {
  int impact; // the latest that the entry was considered for
  uint8_t strikes;
  bool queued;
} Visit;

struct Impacts {
  IntArray first_entry; // of each dynamic slot, in `entries`
  IntArray entries;     // by slot
  IntArray slot_impact; // the latest that each took part in
  ARRAY(Visit) visits;  // of each entry
  IntArray queue;       // a ring of entries to look at again
  int next, waiting, number;
  Impact impact;
};

void free_impacts(Impacts *impacts) {
  if (!impacts) return;
  FREE_ARRAY(impacts->first_entry);
  FREE_ARRAY(impacts->entries);
  FREE_ARRAY(impacts->slot_impact);
  FREE_ARRAY(impacts->visits);
  FREE_ARRAY(impacts->queue);
  free(impacts);
}

// ---- When does a point strike?

typedef struct Closing {
  ImpactRow row;
  float gap, speed, acceleration; // along the normal, as the sub-step begins
} Closing;

static vec3s free_acceleration(const Group *group, int slot) {
  if (motion_in(group, slot)->unconstrained == 0) return ZERO;
  return group->data->bodies->items[group->body_in.items[slot]].acceleration;
}

static void measure_closing(const Group *group, Entry entry, int point, Closing *closing) {
  const Contact *contact = &group->data->graph->contacts.items[entry.id];
  const Motion *a = motion_in(group, entry.a), *b = motion_in(group, entry.b);
  vec3s n = contact->normal, arm = contact->points[point].arm;
  closing->row = (ImpactRow){slot_row(entry, n, cross(n, add(arm, contact->offset)), cross(arm, n)),
                             .arm = arm};
  const SlotRow *row = &closing->row.j;
  closing->gap = contact->points[point].separation + dot(n, sub(b->travel, a->travel)) +
                 dot(row->angular_a, a->turn) + dot(row->angular_b, b->turn);
  closing->speed = row_speed(group, row);
  closing->acceleration =
      dot(n, sub(free_acceleration(group, entry.b), free_acceleration(group, entry.a)));
}

// Solves gap + speed t + acceleration t^2 / 2 = 0. Infinite if there is no bounce in this sub-step.
static float strike_time(const Group *group, const Closing *c) {
  // The solver would step in a little before the true path arrives, so its test is the one to use.
  // A gap that closes just as the sub-step ends must count too, whichever way it is rounded.
  float speed = c->speed - STRIKE_ALLOWANCE * fabsf(c->speed);
  if (c->gap + group->h * (speed + group->h * c->acceleration) >= 0) return INFINITY;
  float gap = glm_max(c->gap, 0), threshold = group->data->context->settings.bounce_threshold;
  float squared = c->speed * c->speed - 2 * c->acceleration * gap; // of the speed as it strikes
  if (squared <= threshold * threshold || (gap == 0 && c->speed >= 0)) return INFINITY;
  float closing = sqrtf(squared) - c->speed;
  return closing > 0 ? glm_min(2 * gap / closing, 2 * group->h) : INFINITY;
}

static float first_strike(const Group *group, Entry entry) {
  float first = INFINITY;
  for (int i = 0; i < group->data->graph->contacts.items[entry.id].point_count; i++) {
    Closing closing;
    measure_closing(group, entry, i, &closing);
    first = glm_min(first, strike_time(group, &closing));
  }
  return first;
}

// ---- What takes part?

static void add_body(const Group *group, int slot) {
  Impacts *all = group->impacts;
  if (slot >= group->job.body_count || all->slot_impact.items[slot] == all->number) return;
  all->slot_impact.items[slot] = all->number;
  const Motion *motion = motion_in(group, slot);
  all->impact.bodies[all->impact.body_count++] = (ImpactBody){slot, motion->velocity, motion->spin};
}

static void add_contact_rows(const Group *group, Entry entry, const ConstraintEdge *edge) {
  Impact *impact = &group->impacts->impact;
  Contact *contact = &group->data->graph->contacts.items[entry.id];
  if (edge->has_restitution && contact->restitution != impact->restitution) return;
  float t = impact->time, near = SIMULTANEOUS_GAP * edge->size;
  for (int i = 0; i < contact->point_count; i++) {
    Closing c;
    measure_closing(group, entry, i, &c);
    if (edge->has_restitution) {
      float then = strike_time(group, &c);
      c.row.speed = c.acceleration * t;
      c.row.striker = contact;
      if (then == INFINITY || fabsf((then - t) * (c.speed + c.row.speed)) > near) continue;
    } else {
      if (c.gap + t * glm_max(c.speed, 0) > near) continue;
      c.row.speed = glm_max(-c.speed, 0); // its own closing is not for bouncing
    }
    impact->rows[impact->row_count++] = c.row;
  }
}

static void add_joint_rows(const Group *group, Entry entry, const ConstraintEdge *edge) {
  Impact *impact = &group->impacts->impact;
  const Joint *joint = &group->data->graph->joints.items[entry.id];
  JointFrames start = joint_frames(group->data->bodies, joint),
              frames = frames_now(group, entry, &start);
  Row rows[MAX_JOINT_ROWS];
  joint_rows(&joint->def, &frames, rows);
  for (const Row *row = rows; row < rows + joint_row_count(&joint->def); row++) {
    bool holds = row->kind == ROW_EQUAL ||
                 (row->kind == ROW_LIMIT && row->error <= SIMULTANEOUS_GAP * edge->size);
    if (holds)
      impact->rows[impact->row_count++] =
          (ImpactRow){slot_row(entry, row->linear, row->angular_a, row->angular_b),
                      .pulls = row->kind == ROW_EQUAL};
  }
}

static void consider(const Group *group, int index) {
  Impacts *all = group->impacts;
  int before = all->impact.row_count;
  if (all->visits.items[index].impact == all->number || before > MOST_IMPACT_ROWS - MAX_JOINT_ROWS)
    return;
  all->visits.items[index].impact = all->number;

  Entry entry = group->entries.items[index];
  const ConstraintEdge *edge = &group->data->graph->edges.items[entry.edge];
  if (is_joint(edge))
    add_joint_rows(group, entry, edge);
  else
    add_contact_rows(group, entry, edge);
  if (all->impact.row_count == before) return;
  add_body(group, entry.a);
  add_body(group, entry.b);
}

// ---- One impact after another

static void enqueue(const Group *group, int index) {
  Impacts *all = group->impacts;
  Visit *visit = &all->visits.items[index];
  if (visit->queued || visit->strikes == MOST_STRIKES ||
      !group->data->graph->edges.items[group->entries.items[index].edge].has_restitution)
    return;
  visit->queued = true;
  all->queue.items[(all->next + all->waiting++) % all->queue.count] = index;
}

static void each_neighbor(const Group *group, void (*visit)(const Group *, int)) {
  const Impacts *all = group->impacts;
  for (int i = 0; i < all->impact.body_count; i++) { // which a visit may add to
    const int *first = &all->first_entry.items[all->impact.bodies[i].slot];
    for (int k = first[0]; k < first[1]; k++) visit(group, all->entries.items[k]);
  }
}

static void strike(const Group *group, int index, float time) {
  Impacts *all = group->impacts;
  all->number++;
  all->visits.items[index].strikes++;
  all->impact.time = time;
  all->impact.restitution =
      group->data->graph->contacts.items[group->entries.items[index].id].restitution;
  all->impact.row_count = all->impact.body_count = 0;
  consider(group, index);
  each_neighbor(group, consider);
  resolve_impact(group, &all->impact);
  each_neighbor(group, enqueue);
}

// A fast body has contacts with all that lies in its path, and must strike the nearest first.
static bool is_forestalled(const Group *group, int slot, float time) {
  const Impacts *all = group->impacts;
  if (slot >= group->job.body_count || time == 0) return false;
  const int *first = &all->first_entry.items[slot];
  if (first[1] - first[0] > MOST_RIVALS) return false;
  for (int k = first[0]; k < first[1]; k++) {
    int rival = all->entries.items[k];
    if (all->visits.items[rival].queued && first_strike(group, group->entries.items[rival]) < time)
      return true;
  }
  return false;
}

static int color_of(const Group *group, int entry) {
  return group->data->graph->edges.items[group->entries.items[entry].edge].color;
}

static void sort_by_color(const Group *group, int *entries, int count) {
  for (int i = 1; i < count; i++) {
    int entry = entries[i], k = i;
    for (; k > 0 && color_of(group, entries[k - 1]) > color_of(group, entry); k--)
      entries[k] = entries[k - 1];
    entries[k] = entry;
  }
}

static bool map_entries(const Group *group, Impacts *all) {
  int bodies = group->job.body_count, count = group->entries.count;
  if (!RESIZE(all->first_entry, bodies + 2) || !RESIZE(all->entries, 2 * count) ||
      !RESIZE(all->slot_impact, bodies) || !RESIZE(all->visits, count) ||
      !RESIZE(all->queue, count))
    return false;
  memset(all->first_entry.items, 0, ARRAY_BYTES(all->first_entry));
  memset(all->visits.items, 0, ARRAY_BYTES(all->visits));
  memset(all->slot_impact.items, 0, ARRAY_BYTES(all->slot_impact));
  all->next = all->waiting = all->number = 0;
  int *first = all->first_entry.items;
  for (int i = 0; i < 2 * count; i++) {
    int slot = i % 2 ? group->entries.items[i / 2].b : group->entries.items[i / 2].a;
    if (slot < bodies) first[slot + 2]++;
  }
  for (int slot = 0; slot < bodies; slot++) first[slot + 2] += first[slot + 1];
  for (int i = 0; i < 2 * count; i++) {
    int slot = i % 2 ? group->entries.items[i / 2].b : group->entries.items[i / 2].a;
    if (slot < bodies) all->entries.items[first[slot + 1]++] = i / 2;
  }
  for (int slot = 0; slot < bodies && group->job.regions > 1; slot++)
    sort_by_color(group, all->entries.items + first[slot], first[slot + 1] - first[slot]);
  return true;
}

static bool begin_step(Group *group) {
  if (!group->impacts) group->impacts = calloc(1, sizeof *group->impacts);
  for (int i = 0; i < group->entries.count; i++) {
    Entry entry = group->entries.items[i];
    if (!is_joint(&group->data->graph->edges.items[entry.edge]))
      group->data->graph->contacts.items[entry.id].impulse = 0;
  }
  return group->impacts && map_entries(group, group->impacts);
}

bool bounce(Group *group) {
  if (group->is_first_substep && !begin_step(group)) group->out_of_memory = true;
  if (group->out_of_memory) return false;

  Impacts *all = group->impacts;
  int before = all->number;
  // By body, since the order of the entries depends on the number of workers.
  for (int i = 0; i < all->first_entry.items[group->job.body_count]; i++)
    enqueue(group, all->entries.items[i]);
  while (all->waiting > 0) {
    int index = all->queue.items[all->next];
    all->next = (all->next + 1) % all->queue.count;
    all->waiting--;
    all->visits.items[index].queued = false;
    Entry entry = group->entries.items[index];
    float time = first_strike(group, entry);
    if (time == INFINITY) continue;
    if (is_forestalled(group, entry.a, time) || is_forestalled(group, entry.b, time))
      enqueue(group, index);
    else
      strike(group, index, time);
  }
  return all->number > before;
}
