// Restitution. Impacts are found before each sub-step, and are resolved one at a time, each at its
// own moment.
//
// A solver that treats all contacts at once cannot make Newton's cradle work, because it pushes the
// whole row. Here the first ball hits the second, which then hits the third, and so on down the
// row.
//
// An impact takes in the contact that closes, any others that close on its bodies at the same
// moment, and whatever holds those bodies without bouncing: joints, and contacts with no
// restitution. So a ball bounces off a crate on the floor as it would off the floor.
#include "physics/solver/soft_step/impact.h"

#include <string.h>

// An impact that comes this fraction of a sub-step after its end belongs to it, to allow for
// rounding.
#define LATE_IMPACT 0.01f
// Points whose gaps differ by less than this fraction of their bodies' size hit at the same moment.
#define SIMULTANEOUS_GAP 2e-4f

// Bodies that are pressed together hit each other endlessly and ever more gently ("inelastic
// collapse"). Each rebound keeps the fraction e of the speed. Once less than this fraction of it is
// left within one step, the contact is a lasting one, and the solver takes over.
#define COLLAPSED_FRACTION 0.1f
// For this purpose e counts as no more than this, so that elastic bodies stop after 76 rebounds.
#define MAX_COUNTED_RESTITUTION 0.97f

// Putting a body's impacts in order takes the square of the number of its contacts. A body with
// more than this is a container, whose contents hardly move it, so their order does not matter.
enum { MAX_ORDERED_CONTACTS = 32 };

typedef struct ConstraintState {
  int impact;      // the latest impact for which the constraint was considered
  float remaining; // the product of e over its rebounds in this step, or zero if it cannot bounce
  bool queued;
} ConstraintState;

typedef struct Impacts {
  IntArray first_constraint;     // of each dynamic slot, in `constraints`
  IntArray constraints;          // sorted by slot
  IntArray latest_impact;        // that each dynamic slot took part in
  ARRAY(float) extents;          // m: the largest of each dynamic slot
  ARRAY(ConstraintState) states; // of each of the workspace's constraints
  IntArray queue;                // a ring of the constraints that are to be examined
  int next, waiting;             // the ring's start and length
  int number;                    // of the latest impact
  Impact impact;
} Impacts;

void free_impacts(Impacts *impacts) {
  if (!impacts) return;
  FREE_ARRAY(impacts->first_constraint);
  FREE_ARRAY(impacts->constraints);
  FREE_ARRAY(impacts->latest_impact);
  FREE_ARRAY(impacts->extents);
  FREE_ARRAY(impacts->states);
  FREE_ARRAY(impacts->queue);
  free(impacts);
}

static const ConstraintEdge *edge_of(const Workspace *work, int index) {
  return &work->data->graph->edges.items[work->constraints.items[index].edge];
}

static Contact *contact_of(const Workspace *work, SolverConstraint constraint) {
  return &work->data->graph->contacts.items[constraint.id];
}

// ---- When does a point hit?

// The motion of a contact along its normal n, as the sub-step begins. At the lever arm r from b's
// centre, the speed is `speed` + r . `speed_per_arm`, and likewise the change of the gap.
typedef struct NormalMotion {
  float moved, speed, acceleration;
  vec3s moved_per_arm, speed_per_arm;
} NormalMotion;

static vec3s free_acceleration(const Workspace *work, int slot) {
  if (body_in(work, slot)->unconstrained == 0) return ZERO;
  return work->data->bodies->items[work->body_of.items[slot]].acceleration;
}

static NormalMotion normal_motion(const Workspace *work, SolverConstraint constraint) {
  const Contact *contact = contact_of(work, constraint);
  const SolverBody *a = body_in(work, constraint.a), *b = body_in(work, constraint.b);
  vec3s n = contact->normal, lever = cross(n, contact->offset);
  return (NormalMotion){
      .moved = dot(n, sub(b->displacement, a->displacement)) + dot(lever, a->turn),
      .speed = dot(n, sub(b->velocity, a->velocity)) + dot(lever, a->angular_velocity),
      .acceleration =
          dot(n, sub(free_acceleration(work, constraint.b), free_acceleration(work, constraint.a))),
      .moved_per_arm = cross(n, sub(b->turn, a->turn)),
      .speed_per_arm = cross(n, sub(b->angular_velocity, a->angular_velocity))};
}

static float gap_at(const NormalMotion *motion, ContactPoint point) {
  return point.separation + motion->moved + dot(point.arm, motion->moved_per_arm);
}

static float speed_at(const NormalMotion *motion, ContactPoint point) {
  return motion->speed + dot(point.arm, motion->speed_per_arm);
}

// Solves gap + speed t + acceleration t^2 / 2 = 0. The result is infinite if the point does not
// bounce in this sub-step.
static float impact_time(const Workspace *work, const NormalMotion *motion, ContactPoint point) {
  float gap = gap_at(motion, point), speed = speed_at(motion, point), h = work->h;
  // The solver would stop the point a little before its true path arrives, so this is its test.
  if (gap + h * (speed - LATE_IMPACT * fabsf(speed) + h * motion->acceleration) >= 0)
    return INFINITY;
  gap = glm_max(gap, 0);
  float threshold = work->data->context->settings.bounce_threshold;
  float squared = speed * speed - 2 * motion->acceleration * gap; // of the speed as it hits
  if (squared <= threshold * threshold || (gap == 0 && speed >= 0)) return INFINITY;
  float closing = sqrtf(squared) - speed;
  return closing > 0 ? glm_min(2 * gap / closing, 2 * h) : INFINITY;
}

static float first_impact_time(const Workspace *work, SolverConstraint constraint) {
  const Contact *contact = contact_of(work, constraint);
  NormalMotion motion = normal_motion(work, constraint);
  float first = INFINITY, fastest = 0;
  for (int i = 0; i < contact->point_count; i++)
    fastest = glm_max(fastest, -speed_at(&motion, contact->points[i]));
  // This is so for nearly every contact of a structure that sways.
  if (motion.acceleration == 0 && fastest <= work->data->context->settings.bounce_threshold)
    return INFINITY;
  for (int i = 0; i < contact->point_count; i++)
    first = glm_min(first, impact_time(work, &motion, contact->points[i]));
  return first;
}

// ---- What takes part?

static void add_body(const Workspace *work, int slot) {
  Impacts *all = work->impacts;
  if (slot >= work->job.body_count || all->latest_impact.items[slot] == all->number) return;
  all->latest_impact.items[slot] = all->number;
  const SolverBody *body = body_in(work, slot);
  all->impact.bodies[all->impact.body_count++] =
      (ImpactBody){slot, body->velocity, body->angular_velocity};
}

static void add_contact_rows(const Workspace *work, int index) {
  Impact *impact = &work->impacts->impact;
  SolverConstraint constraint = work->constraints.items[index];
  Contact *contact = contact_of(work, constraint);
  float *remaining = &work->impacts->states.items[index].remaining;
  bool rebounds = contact->restitution > 0;
  if (rebounds && (contact->restitution != impact->restitution || *remaining < COLLAPSED_FRACTION))
    return;

  NormalMotion motion = normal_motion(work, constraint);
  float time = impact->time, tolerance = SIMULTANEOUS_GAP * contact->size;
  int before = impact->row_count;
  for (const ContactPoint *point = contact->points; point < contact->points + contact->point_count;
       point++) {
    float speed = speed_at(&motion, *point), added_speed;
    if (rebounds) {
      float own_time = impact_time(work, &motion, *point);
      added_speed = motion.acceleration * time;
      if (own_time == INFINITY || fabsf((own_time - time) * (speed + added_speed)) > tolerance)
        continue;
    } else {
      if (gap_at(&motion, *point) + time * glm_max(speed, 0) > tolerance) continue;
      added_speed =
          glm_max(-speed, 0); // This cancels its own closing speed, which must not bounce.
    }
    impact->rows[impact->row_count++] = (ImpactRow){
        point_row(constraint.a, constraint.b, contact->normal, add(point->arm, contact->offset),
                  point->arm),
        .added_speed = added_speed, .contact = rebounds ? contact : NULL, .arm = point->arm};
  }
  if (impact->row_count > before)
    *remaining *= glm_min(contact->restitution, MAX_COUNTED_RESTITUTION);
}

static void add_joint_rows(const Workspace *work, int index) {
  Impact *impact = &work->impacts->impact;
  SolverConstraint constraint = work->constraints.items[index];
  Joint *joint = &work->data->graph->joints.items[constraint.id];
  JointFrames start = joint_frames(work->data->bodies, joint);
  JointFrames frames = frames_now(work, constraint, &start);
  Row rows[MAX_JOINT_ROWS];
  joint_rows(&joint->spec, &frames, rows);
  float tolerance = SIMULTANEOUS_GAP * edge_of(work, index)->size;
  for (const Row *row = rows; row < rows + joint_row_count(&joint->spec); row++)
    if (row->kind == ROW_EQUAL || (row->kind == ROW_LIMIT && row->error <= tolerance))
      impact->rows[impact->row_count++] =
          (ImpactRow){{constraint.a, constraint.b, row->linear_a, row->angular_a, row->linear_b,
                       .angular_b = row->angular_b},
                      .pulls = row->kind == ROW_EQUAL,
                      .total = joint_can_break(&joint->spec) ? &joint->impulses[row - rows] : NULL};
}

static void consider(const Workspace *work, int index) {
  Impacts *all = work->impacts;
  int before = all->impact.row_count;
  if (all->states.items[index].impact == all->number || before > MAX_IMPACT_ROWS - MAX_JOINT_ROWS)
    return;
  all->states.items[index].impact = all->number;
  if (is_joint(edge_of(work, index)))
    add_joint_rows(work, index);
  else
    add_contact_rows(work, index);
  if (all->impact.row_count == before) return;
  for (int i = before; i < all->impact.row_count; i++)
    all->impact.rows[i].edge = edge_of(work, index);
  add_body(work, work->constraints.items[index].a);
  add_body(work, work->constraints.items[index].b);
}

// ---- One impact after another

static void enqueue(const Workspace *work, int index) {
  Impacts *all = work->impacts;
  ConstraintState *state = &all->states.items[index];
  if (state->queued || state->remaining < COLLAPSED_FRACTION) return;
  state->queued = true;
  all->queue.items[(all->next + all->waiting++) % all->queue.count] = index;
}

static void each_constraint(const Workspace *work, int slot,
                            void (*visit)(const Workspace *, int)) {
  const int *first = &work->impacts->first_constraint.items[slot];
  for (int i = first[0]; i < first[1]; i++) visit(work, work->impacts->constraints.items[i]);
}

static void take_impact(const Workspace *work, int index, float time) {
  Impacts *all = work->impacts;
  Impact *impact = &all->impact;
  all->number++;
  impact->time = time;
  impact->restitution = contact_of(work, work->constraints.items[index])->restitution;
  impact->row_count = impact->body_count = 0;
  consider(work, index);
  // The list of bodies grows as their constraints are considered.
  for (int i = 0; i < impact->body_count; i++)
    each_constraint(work, impact->bodies[i].slot, consider);
  resolve_impact(work, impact);
  for (int i = 0; i < impact->body_count; i++)
    each_constraint(work, impact->bodies[i].slot, enqueue);
}

// A fast body has contacts with all that lies in its path, and must hit the nearest first.
static bool has_earlier_impact(const Workspace *work, int slot, float time) {
  const Impacts *all = work->impacts;
  if (slot >= work->job.body_count || time == 0) return false;
  const int *first = &all->first_constraint.items[slot];
  if (first[1] - first[0] > MAX_ORDERED_CONTACTS) return false;
  for (int i = first[0]; i < first[1]; i++) {
    int other = all->constraints.items[i];
    if (all->states.items[other].queued &&
        first_impact_time(work, work->constraints.items[other]) < time)
      return true;
  }
  return false;
}

// A contact can bounce only if one of its bodies has half of the threshold speed.
static bool may_bounce(const Workspace *work, int slot) {
  const SolverBody *moving = body_in(work, slot);
  float speed = length(moving->velocity) +
                length(moving->angular_velocity) * work->impacts->extents.items[slot];
  if (moving->unconstrained != 0) speed += 2 * work->h * length(free_acceleration(work, slot));
  return 2 * speed > work->data->context->settings.bounce_threshold;
}

// ---- Each body's list of constraints

static void sort_by_color(const Workspace *work, int *list, int count) {
  for (int i = 1; i < count; i++) {
    int index = list[i], k = i;
    for (; k > 0 && edge_of(work, index)->color < edge_of(work, list[k - 1])->color; k--)
      list[k] = list[k - 1];
    list[k] = index;
  }
}

// This is a counting sort of the constraints' ends by slot.
static void list_constraints(const Workspace *work, Impacts *all) {
  int bodies = work->job.body_count, ends = 2 * work->constraints.count;
  const SolverConstraint *constraints = work->constraints.items;
  int *first = all->first_constraint.items;
  memset(first, 0, ARRAY_BYTES(all->first_constraint));
  for (int i = 0; i < ends; i++) {
    int slot = i % 2 ? constraints[i / 2].b : constraints[i / 2].a;
    if (slot < bodies) first[slot + 2]++;
  }
  for (int slot = 0; slot < bodies; slot++) first[slot + 2] += first[slot + 1];
  for (int i = 0; i < ends; i++) {
    int slot = i % 2 ? constraints[i / 2].b : constraints[i / 2].a;
    if (slot < bodies) all->constraints.items[first[slot + 1]++] = i / 2;
  }
  // The order of the workspace's constraints depends on the number of workers, and this must not.
  for (int slot = 0; slot < bodies; slot++)
    sort_by_color(work, all->constraints.items + first[slot], first[slot + 1] - first[slot]);
}

static bool begin_step(Workspace *work) {
  if (!work->impacts) work->impacts = calloc(1, sizeof *work->impacts);
  Impacts *all = work->impacts;
  int bodies = work->job.body_count, count = work->constraints.count;
  if (!all || !RESIZE(all->first_constraint, bodies + 2) ||
      !RESERVE(all->constraints, 2 * count + 1) || !RESIZE(all->latest_impact, bodies) ||
      !RESIZE(all->extents, bodies) || !RESIZE(all->states, count) ||
      !RESIZE(all->queue, count + 1))
    return false;
  memset(all->latest_impact.items, 0, ARRAY_BYTES(all->latest_impact));
  all->next = all->waiting = all->number = 0;
  for (int slot = 0; slot < bodies; slot++)
    all->extents.items[slot] =
        work->data->bodies->items[work->body_of.items[slot]].extent.max_extent;
  for (int i = 0; i < count; i++) {
    const ConstraintEdge *edge = edge_of(work, i);
    all->states.items[i] = (ConstraintState){.remaining = bounces(edge)};
    if (!is_joint(edge) && starts_step(work))
      contact_of(work, work->constraints.items[i])->impulse = 0;
  }
  list_constraints(work, all);
  return true;
}

// A kinematic body has no list of its own, so its contacts are found through the dynamic ones.
static void enqueue_if_kinematic(const Workspace *work, int index) {
  SolverConstraint constraint = work->constraints.items[index];
  int other = constraint.a > constraint.b ? constraint.a : constraint.b;
  if (other >= work->job.body_count && other < work->body_of.count) enqueue(work, index);
}

bool apply_restitution(Workspace *work) {
  if (work->is_first_substep && !begin_step(work)) work->out_of_memory = true;
  if (work->out_of_memory) return false;

  Impacts *all = work->impacts;
  int before = all->number;
  bool any_kinematic = work->body_of.count > work->job.body_count;
  for (int slot = 0; slot < work->job.body_count; slot++)
    if (may_bounce(work, slot))
      each_constraint(work, slot, enqueue);
    else if (any_kinematic)
      each_constraint(work, slot, enqueue_if_kinematic);
  while (all->waiting > 0) {
    int index = all->queue.items[all->next];
    all->next = (all->next + 1) % all->queue.count;
    all->waiting--;
    ConstraintState *state = &all->states.items[index];
    state->queued = false;
    SolverConstraint constraint = work->constraints.items[index];
    float time = first_impact_time(work, constraint);
    if (time == INFINITY || state->remaining < COLLAPSED_FRACTION) continue;
    if (has_earlier_impact(work, constraint.a, time) ||
        has_earlier_impact(work, constraint.b, time))
      enqueue(work, index);
    else
      take_impact(work, index, time);
  }
  return all->number > before;
}
