// Solving a small mechanism outright, where passes would not converge.
//
// A light link between heavy parts passes on only a little of an impulse in each pass, and with
// long levers it may take thousands. Such an island also has all of its joints' equalities solved
// at once, after each pass, by factoring their matrix:
//
//   K p = -(J v + rate C)        K = J M^-1 J^T = L D L^T
//
// Limits, motors and contacts stay with the passes. These impulses are kept beside the passes' own,
// and the two are added up when the step ends.
//
// Baraff, "Linear-Time Dynamics using Lagrange Multipliers", 1996, makes the case for solving so.
#include "physics/solver/soft_step/slot_row.h"

#define REPEATED_ROW 1e-6 // a row with a smaller share of its own is left to the passes

typedef struct DirectJoint {
  Entry entry;
  JointFrames start;
} DirectJoint;

typedef struct DirectRow {
  SlotRow j;
  float error, impulse;
  float *force; // the joint's
  int first;    // of the earlier rows that share a body with it. K and L are zero before that
  double pivot; // 1 / D, or zero if it repeats earlier rows or a lock
} DirectRow;

struct Direct {
  int joint_count, row_count;
  DirectJoint joints[MAX_DIRECT_ROWS];
  DirectRow rows[MAX_DIRECT_ROWS];
  double lower[MAX_DIRECT_ROWS * (MAX_DIRECT_ROWS + 1) / 2]; // L, row by row
};

static double *row_of_lower(Direct *direct, int row) { return direct->lower + row * (row + 1) / 2; }

// The speed that a unit impulse along q gives to one end of p.
static double through(const Group *group, const SlotRow *p, bool at_b, const SlotRow *q) {
  int slot = at_b ? p->b : p->a;
  if (slot != q->a && slot != q->b) return 0;
  vec3s sliding = glms_vec3_mul(frame_in(group, slot)->inverse_mass, q->linear);
  vec3s moment = at_b ? p->angular_b : p->angular_a, spin = slot == q->b ? q->spin_b : q->spin_a;
  double sign = at_b == (slot == q->b) ? 1 : -1, sum = 0;
  for (int i = 0; i < 3; i++)
    sum += sign * p->linear.raw[i] * sliding.raw[i] + (double)moment.raw[i] * spin.raw[i];
  return sum;
}

static double coupling(const Group *group, const SlotRow *p, const SlotRow *q) {
  return through(group, p, false, q) + through(group, p, true, q);
}

static void factor_row(const Group *group, Direct *direct, int i) {
  DirectRow *rows = direct->rows, *row = &rows[i];
  double *lower = row_of_lower(direct, i), scaled[MAX_DIRECT_ROWS]; // L D
  double whole = coupling(group, &row->j, &row->j), left = whole;
  for (int j = row->first; j < i; j++) {
    const double *other = row_of_lower(direct, j);
    scaled[j] = coupling(group, &row->j, &rows[j].j);
    for (int k = row->first > rows[j].first ? row->first : rows[j].first; k < j; k++)
      scaled[j] -= scaled[k] * other[k];
    lower[j] = scaled[j] * rows[j].pivot;
    left -= scaled[j] * lower[j];
  }
  bool counts = left > REPEATED_ROW * whole && whole > least_response(group, &row->j);
  row->pivot = counts ? 1 / (left + REPEATED_ROW * whole) : 0;
}

static bool share_a_body(const SlotRow *p, const SlotRow *q) {
  return p->a == q->a || p->a == q->b || p->b == q->a || p->b == q->b;
}

void measure_directly(const Group *group) {
  Direct *direct = group->direct;
  direct->row_count = 0;
  for (const DirectJoint *part = direct->joints; part < direct->joints + direct->joint_count;
       part++) {
    Joint *joint = &group->data->graph->joints.items[part->entry.id];
    JointFrames frames = frames_now(group, part->entry, &part->start);
    Row rows[MAX_JOINT_ROWS];
    joint_rows(&joint->def, &frames, rows);
    for (int i = 0, count = joint_row_count(&joint->def); i < count; i++) {
      if (rows[i].kind != ROW_EQUAL) continue;
      DirectRow *row = &direct->rows[direct->row_count];
      row->j = slot_row(part->entry, rows[i].linear, rows[i].angular_a, rows[i].angular_b);
      row->error = rows[i].error;
      row->force = &joint->forces[i];
      while (!share_a_body(&row->j, &direct->rows[row->first].j)) row->first++;
      weigh_row(group, &row->j);
      factor_row(group, direct, direct->row_count++);
    }
  }
}

// Joints that close a loop may repeat or contradict each other, which a rigid solution cannot bear.
// They are left to the passes, which are soft. All anchors count as one body.
static void leave_out_loops(const Group *group, Direct *direct) {
  int ends[MAX_DIRECT_ROWS][2], kept = 0; // the part of the mechanism that each end is in so far
  for (int i = 0; i < direct->joint_count; i++) {
    Entry entry = direct->joints[i].entry;
    ends[i][0] = entry.a < group->job.body_count ? entry.a : NONE;
    ends[i][1] = entry.b < group->job.body_count ? entry.b : NONE;
  }
  for (int i = 0; i < direct->joint_count; i++) {
    int from = ends[i][0], to = ends[i][1];
    if (from == to) continue;
    direct->joints[kept++] = direct->joints[i];
    for (int k = i + 1; k < direct->joint_count; k++)
      for (int side = 0; side < 2; side++)
        if (ends[k][side] == from) ends[k][side] = to;
  }
  direct->joint_count = kept;
}

// Locks close loops too, through the world, unless all they do is keep a body in a plane.
static bool is_locked_awkwardly(const SolverData *data, const Joint *joint) {
  for (int side = 0; side < 2; side++) {
    if (joint->ends[side].body == NONE) continue;
    const Body *body = &data->bodies->items[joint->ends[side].body];
    unsigned lock = is_dynamic(body) ? body->def.lock : 0;
    if (lock && lock != (TP_LOCK_X | TP_LOCK_RY | TP_LOCK_RZ) &&
        lock != (TP_LOCK_Y | TP_LOCK_RX | TP_LOCK_RZ) &&
        lock != (TP_LOCK_Z | TP_LOCK_RX | TP_LOCK_RY))
      return true;
  }
  return false;
}

// Joints are taken in the order of their ids, in which a chain's matrix is usually a narrow band.
bool prepare_directly(Group *group) {
  if (!group->direct) group->direct = malloc(sizeof *group->direct);
  Direct *direct = group->direct;
  if (!direct) return false;
  direct->joint_count = 0;
  for (const Entry *entry = group->entries.items;
       entry < group->entries.items + group->entries.count; entry++) {
    if (!is_joint(&group->data->graph->edges.items[entry->edge])) continue;
    const Joint *joint = &group->data->graph->joints.items[entry->id];
    if (!joint_kind(&joint->def)->has_equality || is_locked_awkwardly(group->data, joint)) continue;
    int place = direct->joint_count++;
    for (; place > 0 && direct->joints[place - 1].entry.id > entry->id; place--)
      direct->joints[place] = direct->joints[place - 1];
    direct->joints[place] = (DirectJoint){*entry, joint_frames(group->data->bodies, joint)};
  }
  leave_out_loops(group, direct);
  for (int i = 0; i < MAX_DIRECT_ROWS; i++) direct->rows[i].impulse = direct->rows[i].first = 0;
  measure_directly(group);
  return true;
}

void warm_start_directly(const Group *group) {
  for (DirectRow *row = group->direct->rows; row < group->direct->rows + group->direct->row_count;
       row++)
    push_along(group, &row->j, row->impulse *= group->data->context->settings.warm_start);
}

void solve_directly(const Group *group, float rate) {
  Direct *direct = group->direct;
  DirectRow *rows = direct->rows;
  float worst = 0;
  for (int i = 0; i < direct->row_count; i++) worst = glm_max(worst, fabsf(rows[i].error));
  if (rate * worst > MAX_JOINT_CORRECTION_SPEED) rate = MAX_JOINT_CORRECTION_SPEED / worst;

  double p[MAX_DIRECT_ROWS] = {0};
  for (int i = 0; i < direct->row_count; i++) {
    const double *lower = row_of_lower(direct, i);
    p[i] = -(row_speed(group, &rows[i].j) + rate * rows[i].error);
    for (int j = rows[i].first; j < i; j++) p[i] -= lower[j] * p[j];
  }
  for (int i = 0; i < direct->row_count; i++) p[i] *= rows[i].pivot;
  for (int i = direct->row_count - 1; i >= 0; i--) {
    const double *lower = row_of_lower(direct, i);
    for (int j = rows[i].first; j < i; j++) p[j] -= lower[j] * p[i];
    rows[i].impulse += (float)p[i];
    push_along(group, &rows[i].j, (float)p[i]);
  }
}

void store_directly(const Group *group) {
  for (DirectRow *row = group->direct->rows; row < group->direct->rows + group->direct->row_count;
       row++)
    *row->force += row->impulse / group->h;
}
