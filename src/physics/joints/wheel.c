// Wheel: body a is a wheel, and body b is the chassis that carries it.
//
//        y of b          The wheel travels along y on its suspension, is steered about y, and spins
//          |             about its axle u, which is its own x axis. The coordinate is the spin.
//          Z  spring
//        --+-- u         rows   travel along x and z (2), the axle at right angles to y (1),
//                               friction and the motor (0 to 2), the steering (1),
//                               the suspension's spring and limits (1 to 3)
//
// The axle's row is C = u . y, whose rate is (u x y) . (wa - wb). The spin is the bearing of y as
// seen from the wheel, and the steering is the bearing of u as seen from the chassis, reversed.
#include "physics/joints/drive.h"
#include "physics/joints/kind.h"
#include "physics/joints/parameters.h"

enum { FIXED_ROWS = 3 };

static const tp_joint_parameter motor[] = {MOTOR_PARAMETERS("rad/s", "N m"),
                                           TARGET_PARAMETER(IN_DEGREES)};
static const tp_joint_parameter spring[] = {SPRING_PARAMETERS("N/m", "N s/m", IN_METRES)};
static const tp_joint_parameter steering[] = {
    {NUMBER_PARAMETER("target", steering.target), IN_DEGREES,
     .help = "The angle to steer to. Seen from above, a positive one is to the left."},
    {NUMBER_PARAMETER("speed", steering.speed), .unit = "rad/s", .high = MAX_MOTOR_SPEED,
     .help = "The fastest that it turns. At 0 there is no limit."},
    {NUMBER_PARAMETER("max_force", steering.max_force), .unit = "N m", .high = MAX_JOINT_FORCE,
     .help = "The most that it may use. At 0 the wheel is held rigidly at `target`."},
};
static const tp_joint_parameter parameters[] = {
    {RANGE_PARAMETER("limits", def.limits), IN_METRES,
     .help = "The least and greatest travel of the suspension, upwards from the loaded pose."},
    {GROUP_PARAMETER("motor", motor), .noun = "a motor", .help = "Turns the wheel about its axle."},
    {GROUP_PARAMETER("spring", spring), .noun = "a spring",
     .help = "The suspension. Without it, the wheel cannot travel."},
    FRICTION_PARAMETER("N m"),
    {GROUP_PARAMETER("steering", steering), .noun = "`steering`",
     .help = "Turns the wheel about `up`."},
};

static Row spin(const tp_joint_spec *spec, const JointFrames *frames) {
  (void)spec;
  Row row = bearing_row(frames, 0, frame_axis(frames->b, 1));
  row.error = nearest_turn(row.error, frames->last_angle);
  return row;
}

// About y, a bearing is measured from z, so an axle along x has a bearing of a quarter turn.
static Row steering_angle(const tp_joint_spec *spec, const JointFrames *frames) {
  JointFrames from_chassis = swapped_frames(frames);
  Row row = negated_row(swapped_row(bearing_row(&from_chassis, 1, frame_axis(frames->a, 0))));
  row.error = nearest_turn(row.error - GLM_PI_2f, spec->steering.target);
  return row;
}

static Row *steer(Row *next, const tp_joint_spec *spec, const JointFrames *frames) {
  tp_steering servo = spec->steering;
  Row angle = steering_angle(spec, frames);
  if (servo.max_force == 0) return hold_at(next, angle, servo.target);
  float speed = servo_speed(frames, servo.target - angle.error, servo.speed, servo.max_force);
  return drive_at(next, angle, speed, servo.max_force);
}

static tp_range travel_range(const tp_joint_spec *spec) {
  return has_spring(spec) ? spec->def.limits : (tp_range){0, 0};
}

static int row_count(const tp_joint_spec *spec) {
  return FIXED_ROWS + motor_row_count(spec) + 1 + has_spring(spec) +
         range_row_count(travel_range(spec));
}

static void make_rows(const tp_joint_spec *spec, const JointFrames *frames, Row *rows) {
  vec3s axle = frame_axis(frames->a, 0), up = frame_axis(frames->b, 1);
  rows[0] = along_axis_row(frames, 0);
  rows[1] = along_axis_row(frames, 2);
  rows[2] = angle_row(dot(axle, up), cross(axle, up));
  Row *next = apply_motors(rows + FIXED_ROWS, spin(spec, frames), spec, frames);
  next = steer(next, spec, frames);
  Row travel = along_axis_row(frames, 1);
  hold_within(apply_spring(next, travel, spec), travel, travel_range(spec));
}

static double potential_energy(const tp_joint_spec *spec, const JointFrames *frames) {
  return spring_energy_at(spec, along_axis_row(frames, 1).error);
}

static const char *row_name(const tp_joint_spec *spec, int index) {
  return index == FIXED_ROWS + motor_row_count(spec) ? "steering" : NULL;
}

const JointKind wheel_joint_kind = {
    .info = {.name = "wheel",
             .help = "A wheel on a chassis, with suspension, steering and a motor.",
             PARAMETERS(parameters),
             .coordinate = TP_COORDINATE_ANGLE,
             .visuals = TP_VISUAL_PIN | TP_VISUAL_STRUT,
             .has_axis = true,
             .has_up_axis = true,
             .has_motor = true},
    .overlays = JOINT_OVERLAY_FRAMES,
    .has_equality = true,
    .counts_turns = true,
    .acts_at_a = true,
    .row_count = row_count,
    .rows = make_rows,
    .coordinate = spin,
    .potential_energy = potential_energy,
    .begin_step = tune_servo,
    .row_name = row_name,
};
