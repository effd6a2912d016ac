// Marks jacobian.c without knowing the answers. Each entry of a Jacobian is the change of C when
// one body moves along one axis, or turns about it. So it can be measured by a small move each way:
//
//   entry = (C(+move) - C(-move)) / (2 move)
#include "jacobian.h"

#include <stdio.h>

#define MOVE 0.01f       // m or rad: a smaller one would lose more to rounding than it gained
#define TOLERANCE 0.005f // well above the error of that formula, which is about MOVE^2
enum { POSES = 20 };

enum { LINEAR_A, ANGULAR_A, LINEAR_B, ANGULAR_B, PARTS };
static const char *const part_names[PARTS] = {"linear_a", "angular_a", "linear_b", "angular_b"};

typedef struct Constraint {
  const char *name;
  float (*value)(Anchors anchors);
  Jacobian (*jacobian)(Anchors anchors);
} Constraint;

static float rod(Anchors anchors) { return glms_vec3_norm(anchors.gap) - 1; }
static float plane(Anchors anchors) { return glms_vec3_dot(anchors.axis_a, anchors.gap); }
static float right_angle(Anchors anchors) { return glms_vec3_dot(anchors.axis_a, anchors.axis_b); }

static Anchors moved(Anchors anchors, int part, vec3s along, float move) {
  bool is_a = part == LINEAR_A || part == ANGULAR_A;
  vec3s shift = glms_vec3_scale(along, move); // of the anchor
  if (part == ANGULAR_A || part == ANGULAR_B) {
    vec3s *arm = is_a ? &anchors.arm_a : &anchors.arm_b;
    vec3s *axis = is_a ? &anchors.axis_a : &anchors.axis_b;
    vec3s turned = glms_vec3_rotate(*arm, move, along);
    shift = glms_vec3_sub(turned, *arm);
    *arm = turned;
    *axis = glms_vec3_rotate(*axis, move, along);
  }
  anchors.gap = glms_vec3_muladds(shift, is_a ? -1.0f : 1.0f, anchors.gap);
  return anchors;
}

static vec3s measure_part(const Constraint *constraint, Anchors anchors, int part) {
  vec3s measured;
  for (int i = 0; i < 3; i++) {
    vec3s along = {0};
    along.raw[i] = 1;
    float after = constraint->value(moved(anchors, part, along, MOVE));
    float before = constraint->value(moved(anchors, part, along, -MOVE));
    measured.raw[i] = (after - before) / (2 * MOVE);
  }
  return measured;
}

// Returns a unit vector, which is unrelated to those of other numbers.
static vec3s scattered(int number) {
  float t = (float)number;
  return glms_vec3_normalize((vec3s){{cosf(7 * t), sinf(11 * t), cosf(17 * t)}});
}

static bool mark(const Constraint *constraint) {
  for (int k = 0; k < 5 * POSES; k += 5) {
    Anchors anchors = {glms_vec3_scale(scattered(k), 0.7f), glms_vec3_scale(scattered(k + 1), 1.2f),
                       scattered(k + 2), scattered(k + 3), glms_vec3_scale(scattered(k + 4), 1.5f)};
    Jacobian j = constraint->jacobian(anchors);
    const vec3s parts[PARTS] = {j.linear_a, j.angular_a, j.linear_b, j.angular_b};
    for (int part = 0; part < PARTS; part++) {
      vec3s given = parts[part], measured = measure_part(constraint, anchors, part);
      if (glms_vec3_distance(given, measured) <= TOLERANCE) continue;
      printf("FAIL %s: %s is (%.3f, %.3f, %.3f), but moving the body gives (%.3f, %.3f, %.3f)\n",
             constraint->name, part_names[part], given.x, given.y, given.z, measured.x, measured.y,
             measured.z);
      return false;
    }
  }
  printf("ok   %s\n", constraint->name);
  return true;
}

int main(void) {
  const Constraint constraints[] = {{"rod", rod, rod_jacobian},
                                    {"plane", plane, plane_jacobian},
                                    {"right angle", right_angle, right_angle_jacobian}};
  bool passed = true;
  for (size_t i = 0; i < sizeof constraints / sizeof *constraints; i++)
    passed &= mark(&constraints[i]);
  return passed ? 0 : 1;
}
