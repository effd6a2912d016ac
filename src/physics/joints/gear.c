// Gear: couples the coordinates of two hinges or sliders. A hinge and a slider make a rack and
// pinion.
//
//   constraint   C = xa + ratio xb - constant
//   Jacobian     J = Ja + ratio Jb
//
// The two joints can have four bodies, and a row has two. world/gears.c chooses those two.
//
// Usually the others are static, and Ja and Jb are the joints' own. But two gears in a car are both
// on a carrier that moves. The carrier is then left out: each wheel measures its turn by the
// bearing of the other's axle, which is fixed in the carrier. The row that results pushes the
// wheels equally and oppositely, as their teeth do, and the carrier feels it through the hinges.
//
// Only the slower joint counts its turns. The faster is given the whole turns that bring C nearest
// to zero, so it may spin at any speed.
#include "physics/joints/kind.h"
#include "physics/joints/parameters.h"
#include "physics/joints/parts.h"

static const tp_joint_parameter parameters[] = {
    {NUMBER_PARAMETER("ratio", ratio), .low = -MAX_JOINT_RATIO, .high = MAX_JOINT_RATIO,
     .help = "A gear keeps joint_a + ratio × joint_b constant, in radians and metres."},
};

static Row sum_of_rows(Row first, Row second, float factor) {
  return (Row){.linear_a = add_scaled(first.linear_a, second.linear_a, factor),
               .angular_a = add_scaled(first.angular_a, second.angular_a, factor),
               .linear_b = add_scaled(first.linear_b, second.linear_b, factor),
               .angular_b = add_scaled(first.angular_b, second.angular_b, factor),
               .error = first.error + factor * second.error};
}

// ---- The coordinate of one joint, as a row of the gear's bodies

static void find_frame(const JointFrames *gear, FrameOwner owner, tp_pose relative, tp_pose *frame,
                       vec3s *arm) {
  if (owner == ON_WORLD) {
    *frame = (tp_pose){sub(relative.position, gear->origin), relative.rotation};
    return;
  }
  tp_pose base = owner == ON_A ? gear->a : gear->b;
  *frame = pose_to_world(base, relative);
  *arm = add(owner == ON_A ? gear->arm_a : gear->arm_b, sub(frame->position, base.position));
}

static Row direct_coordinate(const GearedJoint *joint, const JointFrames *gear) {
  JointFrames own = {.last_angle = NAN};
  find_frame(gear, joint->owners[0], joint->frames[0], &own.a, &own.arm_a);
  find_frame(gear, joint->owners[1], joint->frames[1], &own.b, &own.arm_b);
  Row row = joint->is_hinge ? twist_row(&own, 0, (tp_range){-INFINITY, INFINITY})
                            : along_axis_row(&own, 0);
  Row result = {.error = row.error};
  for (int side = 0; side < 2; side++) {
    if (joint->owners[side] == ON_WORLD) continue;
    Row half = {.linear_a = side ? row.linear_b : row.linear_a,
                .angular_a = side ? row.angular_b : row.angular_a};
    result = sum_of_rows(result, joint->owners[side] == ON_A ? half : swapped_row(half), 1);
  }
  return result;
}

// A slider measures its travel against the other frame's origin. If that slides too, it measures
// along the direction n that gives its own axis a length of 1 and the other's none.
static Row travel_against(const JointFrames *frames, bool other_slides) {
  vec3s n = frame_axis(frames->a, 0), other = frame_axis(frames->b, 0);
  if (other_slides) {
    vec3s across = add_scaled(n, other, -dot(n, other));
    n = scale(across, 1 / fmaxf(length_squared(across), PARALLEL_AXES_SINE));
  }
  vec3s to_other = sub(frames->b.position, frames->a.position);
  return length_row(-dot(n, to_other), negate(n), add(frames->arm_a, to_other), frames->arm_b);
}

// This differs from the joint's own coordinate by a constant.
static Row carried_coordinate(const Gearing *gearing, int index, const JointFrames *gear) {
  const GearedJoint *joint = &gearing->joints[index];
  JointFrames frames = index ? swapped_frames(gear) : *gear;
  Row row;
  if (!joint->is_hinge)
    row = travel_against(&frames, !gearing->joints[!index].is_hinge);
  else if (joint->watched == WATCH_ORIGIN)
    row = origin_bearing_row(&frames, 0);
  else
    row = bearing_row(&frames, 0, frame_axis(frames.b, joint->watched));
  if (joint->is_reversed) row = negated_row(row);
  return index ? swapped_row(row) : row;
}

static Row coordinate_of(int index, const JointFrames *frames) {
  const Gearing *gearing = &frames->cache->gearing;
  if (gearing->layout == GEAR_IDLE) return (Row){0};
  return gearing->layout == GEAR_DIRECT ? direct_coordinate(&gearing->joints[index], frames)
                                        : carried_coordinate(gearing, index, frames);
}

// ---- The gear

// Returns the joint whose whole coordinate is kept: a slider, or else the slower hinge.
static int counted_joint(const tp_joint_spec *spec, const Gearing *gearing) {
  if (gearing->joints[0].is_hinge != gearing->joints[1].is_hinge)
    return gearing->joints[0].is_hinge;
  return fabsf(spec->ratio) >= 1;
}

static Row counted_coordinate(const tp_joint_spec *spec, const JointFrames *frames) {
  const Gearing *gearing = &frames->cache->gearing;
  int counted = counted_joint(spec, gearing);
  Row row = coordinate_of(counted, frames);
  if (gearing->joints[counted].is_hinge) row.error = nearest_turn(row.error, frames->last_angle);
  return row;
}

static void make_rows(const tp_joint_spec *spec, const JointFrames *frames, Row *rows) {
  const Gearing *gearing = &frames->cache->gearing;
  int counted = counted_joint(spec, gearing);
  const float factors[2] = {1, spec->ratio};
  Row row = sum_of_rows((Row){.error = -gearing->constant}, counted_coordinate(spec, frames),
                        factors[counted]);
  Row other = coordinate_of(!counted, frames);
  if (gearing->joints[!counted].is_hinge)
    other.error = nearest_turn(other.error, -row.error / factors[!counted]);
  rows[0] = sum_of_rows(row, other, factors[!counted]);
}

void mesh_gear(const tp_joint_spec *spec, const JointFrames *frames, Gearing *gearing) {
  Row row;
  make_rows(spec, frames, &row);
  gearing->constant += row.error;
}

static const char *row_name(const tp_joint_spec *spec, int index) {
  (void)spec;
  (void)index;
  return "gear";
}

static tp_status check(const tp_joint_spec *spec) {
  float size = fabsf(spec->ratio);
  return size >= 1 / MAX_JOINT_RATIO && size <= MAX_JOINT_RATIO ? TP_OK : TP_BAD_RATIO;
}

const JointKind gear_joint_kind = {
    .info = {.name = "gear",
             .help = "Couples two hinges or sliders, as gears or a rack and pinion do.",
             PARAMETERS(parameters),
             .visuals = TP_VISUAL_GEARS,
             .is_gear = true},
    .overlays = JOINT_OVERLAY_JACOBIAN,
    .has_equality = true,
    .counts_turns = true,
    .is_supported = true,
    .row_count = has_one_row,
    .rows = make_rows,
    .coordinate = counted_coordinate,
    .row_name = row_name,
    .check = check,
};
