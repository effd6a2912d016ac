// A batch of joints of any kind, as the rows that joints/ gives.
//
// Taken one at a time, a joint's rows undo each other: a hinge's limit stops the door turning about
// its centre, and the hinge then sets it turning again. So each row is first made independent of
// the equalities before it (Gram-Schmidt, with M^-1 as the inner product):
//
//   J'i = Ji - sum of cij J'j        cij = Ji M^-1 J'j / (J'j M^-1 J'j)
//
// An impulse along J'i disturbs no earlier equality, and one pass solves the whole joint.
#include "physics/solver/soft_step/simd/wide.h"

typedef struct Jacobian {
  Vec linear, angular_a, angular_b;
} Jacobian;

// change in impulse = -(gain x speed + bias + leak x impulse)
typedef struct Law {
  Float gain, bias, leak;
} Law;

typedef struct WideRow {
  Jacobian j;
  Vec spin_a, spin_b; // from a unit impulse
  Law soft, rigid;
  Float most, least, impulse;
  Float error;
  Float equality_mass;              // zero unless the row is an equality
  Float shares[MAX_JOINT_ROWS - 1]; // cij
} WideRow;

typedef struct RowBatch {
  Side a, b;
  Float stiffness_ramp;
  Float stretch; // m: the largest error of any row
  Float size;    // m: turns an angle into a stretch
  JointFrames first_frames[LANES];
  WideRow rows[];
} RowBatch;

size_t OWN(row_batch_bytes)(const Batch *batch) {
  return sizeof(RowBatch) + batch->size * sizeof(WideRow);
}

// The solver's impulses are along J'. A joint keeps its forces along J, which changes smoothly.
static void to_independent(WideRow *rows, int count) {
  for (int j = 0; j < count; j++)
    for (int i = j + 1; i < count; i++) rows[j].impulse += rows[i].shares[j] * rows[i].impulse;
}

static void to_original(const WideRow *rows, int count, Float impulses[]) {
  for (int j = count - 1; j >= 0; j--) {
    impulses[j] = rows[j].impulse;
    for (int i = j + 1; i < count; i++) impulses[j] -= rows[i].shares[j] * impulses[i];
  }
}

SIMD_INLINE Float coupling(const RowBatch *joints, const Jacobian *j, const WideRow *row) {
  Vec sliding = vmul(vadd(joints->a.mass.inverse_mass, joints->b.mass.inverse_mass), row->j.linear);
  return vdot(j->linear, sliding) + vdot(j->angular_a, row->spin_a) +
         vdot(j->angular_b, row->spin_b);
}

SIMD_INLINE Float own_response(const RowBatch *joints, WideRow *row) {
  row->spin_a = vtimes(&joints->a.mass.inverse_inertia, row->j.angular_a);
  row->spin_b = vtimes(&joints->b.mass.inverse_inertia, row->j.angular_b);
  return coupling(joints, &row->j, row);
}

// As locked_response() in slot_row.h.
SIMD_INLINE Float locked_response(const Side *side, Vec linear, Vec angular) {
  Vec m = side->mass.inverse_mass;
  const Matrix *w = &side->mass.inverse_inertia;
  Mask locked = (m.x == 0) | (m.y == 0) | (m.z == 0) | (w->xx == 0) | (w->yy == 0) | (w->zz == 0);
  return simd_zero_unless(locked, simd_max(m.x, simd_max(m.y, m.z)) * vdot(linear, linear) +
                                      (w->xx + w->yy + w->zz) * vdot(angular, angular));
}

// Returns the row's effective mass.
static Float make_independent(RowBatch *joints, int index) {
  WideRow *row = &joints->rows[index];
  Float whole = own_response(joints, row);
  Float least = LOCKED_ROW_FLOOR * (locked_response(&joints->a, row->j.linear, row->j.angular_a) +
                                    locked_response(&joints->b, row->j.linear, row->j.angular_b));
  for (int j = 0; j < index; j++) {
    const WideRow *earlier = &joints->rows[j];
    Float share = row->shares[j] = coupling(joints, &row->j, earlier) * earlier->equality_mass;
    row->j.linear = vadd_scaled(row->j.linear, earlier->j.linear, -share);
    row->j.angular_a = vadd_scaled(row->j.angular_a, earlier->j.angular_a, -share);
    row->j.angular_b = vadd_scaled(row->j.angular_b, earlier->j.angular_b, -share);
    row->error -= share * earlier->error;
  }
  Float left = own_response(joints, row);
  // What a row can hardly mend it must not go on pulling at, or its impulse grows without end.
  row->error *= simd_select(left < least, left / least, simd_splat(1));
  return simd_zero_unless(left > DEPENDENT_ROW * whole + LOCKED_ROW_FRACTION * least,
                          1 / simd_max(left, least));
}

// A spring's impulse is -h (k C + c v). Taken with the old C it keeps its energy, but a stiff one
// would overshoot. So the stiffer it is, the more it uses the C that it will have: C + h v.
SIMD_INLINE Law spring_law(Float h, Float mass, Float error, Float stiffness, Float damping) {
  Float response = inverse_or_zero(mass);
  Float implicit =
      simd_clamp(2 * h * h * stiffness * response - 0.5f, simd_splat(0), simd_splat(1));
  Float drag = h * (damping + implicit * h * stiffness), leak = 1 / (1 + drag * response);
  return (Law){drag * leak, h * stiffness * error * leak, leak};
}

SIMD_INLINE Law pick_law(Mask mask, Law yes, Law no) {
  return (Law){simd_select(mask, yes.gain, no.gain), simd_select(mask, yes.bias, no.bias),
               simd_select(mask, yes.leak, no.leak)};
}

static void set_row(const Group *group, RowBatch *joints, int index, const LaneAddresses *given) {
  // The fields of a Row, in fours.
  FourFields q0 = simd_gather(given, 0), q1 = simd_gather(given, 16), q2 = simd_gather(given, 32);
  FourFields q3 = simd_gather(given, offsetof(Row, speed));
  Mask kind = (Mask)q0.x, equal = kind == ROW_EQUAL, limit = kind == ROW_LIMIT;
  Mask motor = kind == ROW_MOTOR, spring = kind == ROW_SPRING;
  Float h = simd_splat(group->h), speed = q3.x, max_force = q3.y;

  WideRow *row = &joints->rows[index];
  row->j = (Jacobian){{q0.y, q0.z, q0.w}, xyz(q1), {q1.w, q2.x, q2.y}};
  row->error = q2.z;
  Float violation = simd_zero_unless(equal | (limit & (row->error < 0)), simd_abs(row->error));
  violation *= simd_select(vdot(row->j.linear, row->j.linear) > 0, simd_splat(1), joints->size);

  Float mass = make_independent(joints, index);
  joints->stretch = simd_max(joints->stretch, simd_zero_unless(mass > 0, violation));
  row->equality_mass = simd_zero_unless(equal, mass);
  row->most = simd_select(motor | spring, max_force * h, simd_splat(INFINITY));
  row->least = simd_zero_unless(~limit, -row->most);

  Softness softness = group->joint;
  Float pull =
      simd_clamp(row->error * joints->stiffness_ramp * softness.rate,
                 simd_splat(-MAX_JOINT_CORRECTION_SPEED), simd_splat(MAX_JOINT_CORRECTION_SPEED));
  Mask open = limit & (row->error > 0);
  Law rigid = {mass, mass * simd_select(motor, -speed, simd_zero_unless(open, row->error / h)),
               simd_splat(0)};
  Law soft = {mass * softness.gain, mass * softness.gain * pull, simd_splat(softness.leak)};
  row->soft = pick_law(spring, spring_law(h, mass, row->error, q3.z, q3.w),
                       pick_law(motor | open, rigid, soft));

  row->rigid = pick_law(spring, (Law){0}, rigid);
}

_Static_assert(offsetof(Row, linear) == 4 && offsetof(Row, error) == 40 &&
                   offsetof(Row, damping) == 56,
               "set_row() knows where a Row's fields are");

// Asks each joint for its rows as its bodies now stand. The impulses are along those rows.
static void set_rows(const Group *group, const Batch *batch, RowBatch *joints,
                     const Float impulses[]) {
  static const Row no_row;
  Row rows[LANES][MAX_JOINT_ROWS];
  int counts[LANES] = {0};
  for (int lane = 0; lane < batch->count; lane++) {
    Entry entry = group->entries.items[batch->first + lane];
    JointFrames frames = frames_now(group, entry, &joints->first_frames[lane]);
    joint_rows(&group->data->graph->joints.items[entry.id].def, &frames, rows[lane]);
    counts[lane] = group->data->graph->edges.items[entry.edge].rows;
  }
  joints->stretch = simd_splat(0);
  for (int i = 0; i < batch->size; i++) {
    LaneAddresses given;
    for (int lane = 0; lane < LANES; lane++)
      given.at[lane] = (char *)(i < counts[lane] ? &rows[lane][i] : &no_row);
    set_row(group, joints, i, &given);
    joints->rows[i].impulse = impulses[i];
  }
  to_independent(joints->rows, batch->size);
}

static void prepare(const Group *group, const Batch *batch, RowBatch *joints) {
  joints->stiffness_ramp = find_sides(group, batch, &joints->a, &joints->b);
  joints->size = simd_splat(0);
  Float impulses[MAX_JOINT_ROWS] = {0};
  for (int lane = 0; lane < batch->count; lane++) {
    Entry entry = group->entries.items[batch->first + lane];
    const Joint *joint = &group->data->graph->joints.items[entry.id];
    joints->first_frames[lane] = joint_frames(group->data->bodies, joint);
    joints->size[lane] = group->data->graph->edges.items[entry.edge].size / 2;
    for (int i = 0; i < batch->size; i++) impulses[i][lane] = joint->forces[i] * group->h;
  }
  set_rows(group, batch, joints, impulses);
}

static void measure(const Group *group, const Batch *batch, RowBatch *joints) {
  Float impulses[MAX_JOINT_ROWS];
  to_original(joints->rows, batch->size, impulses);
  joints->a.mass.inverse_inertia = gather_inertia(group, &joints->a.slots);
  joints->b.mass.inverse_inertia = gather_inertia(group, &joints->b.slots);
  set_rows(group, batch, joints, impulses);
}

static void solve(const Group *group, RowBatch *joints, int count, Pass pass) {
  Twist a = gather_velocity(&joints->a.slots), b = gather_velocity(&joints->b.slots);
  for (WideRow *row = joints->rows; row < joints->rows + count; row++) {
    Float change;
    if (pass == WARM_START) {
      change = row->impulse *= warmth(group);
    } else {
      const Law *law = pass == SOLVE ? &row->soft : &row->rigid;
      Float speed = vdot(row->j.linear, vsub(b.linear, a.linear)) +
                    vdot(row->j.angular_a, a.angular) + vdot(row->j.angular_b, b.angular);
      Float wanted = row->impulse - (law->gain * speed + law->bias + law->leak * row->impulse);
      change = simd_clamp(wanted, row->least, row->most) - row->impulse;
      row->impulse += change;
    }
    Vec impulse = vscale(row->j.linear, change);
    a.linear = vsub(a.linear, vmul(joints->a.mass.inverse_mass, impulse));
    b.linear = vadd(b.linear, vmul(joints->b.mass.inverse_mass, impulse));
    a.angular = vadd_scaled(a.angular, row->spin_a, change);
    b.angular = vadd_scaled(b.angular, row->spin_b, change);
  }
  scatter_velocity(&joints->a.slots, a);
  scatter_velocity(&joints->b.slots, b);
}

static void store(const Group *group, const Batch *batch, const RowBatch *joints) {
  Float impulses[MAX_JOINT_ROWS];
  to_original(joints->rows, batch->size, impulses);
  for (int lane = 0; lane < batch->count; lane++) {
    Entry entry = group->entries.items[batch->first + lane];
    for (int i = 0; i < batch->size; i++)
      group->data->graph->joints.items[entry.id].forces[i] = impulses[i][lane] / group->h;
    if (!group->is_last_substep) continue;
    note_error(group, entry, joints->stretch[lane] * joints->stiffness_ramp[lane]);
    store_angle(group, entry, &joints->first_frames[lane]);
  }
}

void OWN(pass_over_rows)(const Group *group, Pass pass, const Batch *batch) {
  RowBatch *joints = data_of(group, batch);
  if (pass == PREPARE) prepare(group, batch, joints);
  if (pass == RELAX || pass == MEASURE) measure(group, batch, joints);
  if (pass == WARM_START || pass == SOLVE || pass == RELAX) solve(group, joints, batch->size, pass);
  if (pass == STORE_FORCES) store(group, batch, joints);
}
