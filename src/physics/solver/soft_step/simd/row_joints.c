// A batch of joints of any kind, as the rows that joints/ gives.
//
// Taken one at a time, a joint's rows undo each other: a hinge's limit stops the door turning about
// its centre, and the hinge then sets it turning again. So each row is first made independent of
// the equalities before it (Gram-Schmidt, with M^-1 as the inner product):
//
//   J'i = Ji - sum of cij J'j        cij = Ji M^-1 J'j / (J'j M^-1 J'j)
//
// An impulse along J'i disturbs no earlier equality, and one pass solves the whole joint.
#include "physics/solver/soft_step/simd/bodies.h"

typedef struct Jacobian {
  Vec linear_a, angular_a, linear_b, angular_b;
} Jacobian;

// change in impulse = -(gain x speed + bias + impulse_scale x impulse)
typedef struct RowUpdate {
  Float gain, bias, impulse_scale;
} RowUpdate;

typedef struct SimdRow {
  Jacobian j;
  Vec response_a, response_b; // from a unit impulse
  RowUpdate soft, rigid;
  Float upper, lower, impulse;
  Float error;
  Float equality_mass;                    // zero unless the row is an equality
  Float coefficients[MAX_JOINT_ROWS - 1]; // cij
} SimdRow;

typedef struct RowBatch {
  Side a, b;
  bool can_break; // one of its joints can
  Float stretch;  // m: the largest error of any row
  Float size;     // m: turns an angle into a stretch
  JointFrames first_frames[LANES];
  SimdRow rows[];
} RowBatch;

size_t OWN(row_batch_bytes)(const Batch *batch) {
  return sizeof(RowBatch) + batch->size * sizeof(SimdRow);
}

// The solver's impulses are along J'. A joint keeps its forces along J, which changes smoothly.
static void to_independent(SimdRow *rows, int count) {
  for (int j = 0; j < count; j++)
    for (int i = j + 1; i < count; i++)
      rows[j].impulse += rows[i].coefficients[j] * rows[i].impulse;
}

static void to_original(const SimdRow *rows, int count, Float impulses[]) {
  for (int j = count - 1; j >= 0; j--) {
    impulses[j] = rows[j].impulse;
    for (int i = j + 1; i < count; i++) impulses[j] -= rows[i].coefficients[j] * impulses[i];
  }
}

SIMD_INLINE Float coupling(const RowBatch *joints, const Jacobian *j, const SimdRow *row) {
  return vdot(j->linear_a, vmul(joints->a.mass.inverse_mass, row->j.linear_a)) +
         vdot(j->linear_b, vmul(joints->b.mass.inverse_mass, row->j.linear_b)) +
         vdot(j->angular_a, row->response_a) + vdot(j->angular_b, row->response_b);
}

SIMD_INLINE Float own_response(const RowBatch *joints, SimdRow *row) {
  row->response_a = vtimes(&joints->a.mass.inverse_inertia, row->j.angular_a);
  row->response_b = vtimes(&joints->b.mass.inverse_inertia, row->j.angular_b);
  return coupling(joints, &row->j, row);
}

// As locked_response() in slot_row.h.
SIMD_INLINE Float locked_response(const Side *side, Vec linear, Vec angular) {
  Vec m = side->mass.inverse_mass;
  const SymMatrix *w = &side->mass.inverse_inertia;
  Mask locked = (m.x == 0) | (m.y == 0) | (m.z == 0) | (w->xx == 0) | (w->yy == 0) | (w->zz == 0);
  return simd_zero_unless(locked, simd_max(m.x, simd_max(m.y, m.z)) * vdot(linear, linear) +
                                      (w->xx + w->yy + w->zz) * vdot(angular, angular));
}

// Returns the row's effective mass.
static Float make_independent(RowBatch *joints, int index) {
  SimdRow *row = &joints->rows[index];
  Float whole = own_response(joints, row);
  Float least = LOCKED_ROW_FLOOR * (locked_response(&joints->a, row->j.linear_a, row->j.angular_a) +
                                    locked_response(&joints->b, row->j.linear_b, row->j.angular_b));
  for (int j = 0; j < index; j++) {
    const SimdRow *earlier = &joints->rows[j];
    Float coefficient = row->coefficients[j] =
        coupling(joints, &row->j, earlier) * earlier->equality_mass;
    row->j.linear_a = vadd_scaled(row->j.linear_a, earlier->j.linear_a, -coefficient);
    row->j.linear_b = vadd_scaled(row->j.linear_b, earlier->j.linear_b, -coefficient);
    row->j.angular_a = vadd_scaled(row->j.angular_a, earlier->j.angular_a, -coefficient);
    row->j.angular_b = vadd_scaled(row->j.angular_b, earlier->j.angular_b, -coefficient);
    row->error -= coefficient * earlier->error;
  }
  Float left = own_response(joints, row);
  // An error that the row can hardly reduce is scaled down, or its impulse would grow without
  // limit.
  row->error *= simd_select(left < least, left / least, simd_splat(1));
  return simd_zero_unless(left > DEPENDENT_ROW * whole + LOCKED_ROW_FRACTION * least,
                          1 / simd_max(left, least));
}

// A spring's impulse is -h (k C + c v). Taken with the old C it keeps its energy, but a stiff one
// would overshoot. So the stiffer it is, the more it uses the C that it will have: C + h v.
SIMD_INLINE RowUpdate spring_update(Float h, Float mass, Float error, Float stiffness,
                                    Float damping) {
  Float response = inverse_or_zero(mass);
  Float implicit =
      simd_clamp(2 * h * h * stiffness * response - 0.5f, simd_splat(0), simd_splat(1));
  Float resistance = h * (damping + implicit * h * stiffness),
        impulse_scale = 1 / (1 + resistance * response);
  return (RowUpdate){resistance * impulse_scale, h * stiffness * error * impulse_scale,
                     impulse_scale};
}

SIMD_INLINE RowUpdate select_update(Mask mask, RowUpdate yes, RowUpdate no) {
  return (RowUpdate){simd_select(mask, yes.gain, no.gain), simd_select(mask, yes.bias, no.bias),
                     simd_select(mask, yes.impulse_scale, no.impulse_scale)};
}

static void set_row(const Workspace *work, RowBatch *joints, int index,
                    const LaneAddresses *given) {
  // The fields of a Row, in fours.
  FourFields first = simd_gather(given, offsetof(Row, kind));
  FourFields last = simd_gather(given, offsetof(Row, angular_b));
  FourFields drive = simd_gather(given, offsetof(Row, speed));
  Mask kind = (Mask)first.x, equal = kind == ROW_EQUAL, limit = kind == ROW_LIMIT;
  Mask motor = kind == ROW_MOTOR, spring = kind == ROW_SPRING;
  Float h = simd_splat(work->h), speed = drive.x, max_force = drive.y;

  SimdRow *row = &joints->rows[index];
  row->j = (Jacobian){{first.y, first.z, first.w},
                      xyz(simd_gather(given, offsetof(Row, angular_a))),
                      xyz(simd_gather(given, offsetof(Row, linear_b))),
                      xyz(last)};
  row->error = last.w;
  Float violation = simd_zero_unless(equal | (limit & (row->error < 0)), simd_abs(row->error));
  violation *= simd_select(vdot(row->j.linear_a, row->j.linear_a) > 0, simd_splat(1), joints->size);

  Float mass = make_independent(joints, index);
  joints->stretch = simd_max(joints->stretch, simd_zero_unless(mass > 0, violation));
  row->equality_mass = simd_zero_unless(equal, mass);
  row->upper = simd_select(motor | spring, max_force * h, simd_splat(INFINITY));
  row->lower = simd_zero_unless(~limit, -row->upper);

  Softness softness = work->joint;
  Float correction =
      simd_clamp(row->error * softness.bias_rate, simd_splat(-MAX_JOINT_CORRECTION_SPEED),
                 simd_splat(MAX_JOINT_CORRECTION_SPEED));
  Mask open = limit & (row->error > 0);
  RowUpdate rigid = {mass,
                     mass * simd_select(motor, -speed, simd_zero_unless(open, row->error / h)),
                     simd_splat(0)};
  RowUpdate soft = {mass * softness.mass_scale, mass * softness.mass_scale * correction,
                    simd_splat(softness.impulse_scale)};
  row->soft = select_update(spring, spring_update(h, mass, row->error, drive.z, drive.w),
                            select_update(motor | open, rigid, soft));

  row->rigid = select_update(spring, (RowUpdate){0}, rigid);
}

_Static_assert(offsetof(Row, linear_a) == 4 &&
                   offsetof(Row, error) == offsetof(Row, angular_b) + 12 &&
                   offsetof(Row, damping) == offsetof(Row, speed) + 12,
               "set_row() knows where a Row's fields are");

// Asks each joint for its rows as its bodies now stand. The impulses are along those rows.
static void set_rows(const Workspace *work, const Batch *batch, RowBatch *joints,
                     const Float impulses[]) {
  static const Row no_row;
  Row rows[LANES][MAX_JOINT_ROWS];
  int counts[LANES] = {0};
  for (int lane = 0; lane < batch->count; lane++) {
    SolverConstraint constraint = work->constraints.items[batch->first + lane];
    JointFrames frames = frames_now(work, constraint, &joints->first_frames[lane]);
    joint_rows(&work->data->graph->joints.items[constraint.id].spec, &frames, rows[lane]);
    counts[lane] = work->data->graph->edges.items[constraint.edge].rows;
  }
  joints->stretch = simd_splat(0);
  for (int i = 0; i < batch->size; i++) {
    LaneAddresses given;
    for (int lane = 0; lane < LANES; lane++)
      given.at[lane] = (char *)(i < counts[lane] ? &rows[lane][i] : &no_row);
    set_row(work, joints, i, &given);
    joints->rows[i].impulse = impulses[i];
  }
  to_independent(joints->rows, batch->size);
}

static void prepare(const Workspace *work, const Batch *batch, RowBatch *joints) {
  find_sides(work, batch, &joints->a, &joints->b);
  joints->size = simd_splat(0);
  joints->can_break = false;
  Float impulses[MAX_JOINT_ROWS] = {0};
  for (int lane = 0; lane < batch->count; lane++) {
    SolverConstraint constraint = work->constraints.items[batch->first + lane];
    const Joint *joint = &work->data->graph->joints.items[constraint.id];
    joints->first_frames[lane] = joint_frames(work->data->bodies, joint);
    joints->can_break |= joint_can_break(&joint->spec);
    joints->size[lane] = work->data->graph->edges.items[constraint.edge].size / 2;
    for (int i = 0; i < batch->size; i++) impulses[i][lane] = joint->forces[i] * work->h;
  }
  set_rows(work, batch, joints, impulses);
}

static void measure(const Workspace *work, const Batch *batch, RowBatch *joints) {
  Float impulses[MAX_JOINT_ROWS];
  to_original(joints->rows, batch->size, impulses);
  joints->a.mass.inverse_inertia = gather_inertia(work, &joints->a.slots);
  joints->b.mass.inverse_inertia = gather_inertia(work, &joints->b.slots);
  set_rows(work, batch, joints, impulses);
}

static void solve(const Workspace *work, RowBatch *joints, int count, Pass pass) {
  Spatial a = gather_velocity(&joints->a.slots), b = gather_velocity(&joints->b.slots);
  for (SimdRow *row = joints->rows; row < joints->rows + count; row++) {
    Float change;
    if (pass == WARM_START) {
      change = row->impulse *= warm_start_factor(work);
    } else {
      const RowUpdate *update = pass == SOLVE ? &row->soft : &row->rigid;
      Float speed = vdot(row->j.linear_a, a.linear) + vdot(row->j.linear_b, b.linear) +
                    vdot(row->j.angular_a, a.angular) + vdot(row->j.angular_b, b.angular);
      Float wanted = row->impulse -
                     (update->gain * speed + update->bias + update->impulse_scale * row->impulse);
      change = simd_clamp(wanted, row->lower, row->upper) - row->impulse;
      row->impulse += change;
    }
    a.linear = vadd_scaled(a.linear, vmul(joints->a.mass.inverse_mass, row->j.linear_a), change);
    b.linear = vadd_scaled(b.linear, vmul(joints->b.mass.inverse_mass, row->j.linear_b), change);
    a.angular = vadd_scaled(a.angular, row->response_a, change);
    b.angular = vadd_scaled(b.angular, row->response_b, change);
  }
  scatter_velocity(&joints->a.slots, a);
  scatter_velocity(&joints->b.slots, b);
}

static void store(const Workspace *work, const Batch *batch, const RowBatch *joints) {
  Float impulses[MAX_JOINT_ROWS];
  to_original(joints->rows, batch->size, impulses);
  for (int lane = 0; lane < batch->count; lane++) {
    SolverConstraint constraint = work->constraints.items[batch->first + lane];
    for (int i = 0; i < batch->size; i++)
      work->data->graph->joints.items[constraint.id].forces[i] = impulses[i][lane] / work->h;
    if (!work->is_last_substep) continue;
    record_load(work, constraint, joints->stretch[lane] / (work->h * work->h));
    store_angle(work, constraint, &joints->first_frames[lane]);
  }
}

// A joint that can break is judged by the sum of its impulses over the step.
static void add_to_totals(const Workspace *work, const Batch *batch, const RowBatch *joints) {
  Float impulses[MAX_JOINT_ROWS];
  to_original(joints->rows, batch->size, impulses);
  for (int lane = 0; lane < batch->count; lane++) {
    int id = work->constraints.items[batch->first + lane].id;
    Joint *joint = &work->data->graph->joints.items[id];
    if (!joint_can_break(&joint->spec)) continue;
    for (int i = 0; i < batch->size; i++) joint->impulses[i] += impulses[i][lane];
  }
}

void OWN(pass_over_rows)(const Workspace *work, Pass pass, const Batch *batch) {
  RowBatch *joints = data_of(work, batch);
  if (pass == PREPARE) prepare(work, batch, joints);
  if (pass == RELAX || pass == MEASURE) measure(work, batch, joints);
  if (pass == WARM_START || pass == SOLVE || pass == RELAX) solve(work, joints, batch->size, pass);
  if (pass == RELAX && joints->can_break) add_to_totals(work, batch, joints);
  if (pass == STORE_FORCES) store(work, batch, joints);
}
