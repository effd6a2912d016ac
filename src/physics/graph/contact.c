// Where a contact acts, and how strongly.
#include "physics/graph/contact.h"

vec3s contact_center(const Contact *contact) {
  float total = total_normal_force(contact);
  vec3s center = ZERO;
  int nearest = 0;
  for (int i = 0; i < contact->point_count; i++) {
    if (total > 0)
      center = add_scaled(center, contact->points[i].arm, contact->normal_force[i] / total);
    if (contact->points[i].separation < contact->points[nearest].separation) nearest = i;
  }
  return total > 0 ? center : contact->points[nearest].arm;
}

// The bodies have moved since the lever arm was measured, so the slower one gives the better
// answer.
vec3s arm_to_world(const Body *a, const Body *b, const Contact *contact, vec3s arm) {
  bool from_a = length_squared(a->velocity) < length_squared(b->velocity);
  return from_a ? add(a->center, add(arm, contact->offset)) : add(b->center, arm);
}

// A character's feet move backwards along the slope, at its full speed.
vec3s surface_velocity_of(const Body *body, vec3s normal) {
  vec3s velocity = rotate(body->pose.rotation, body->surface_velocity);
  if (!can_stand_on(body, normal)) return velocity;
  vec3s up = up_of(body), walk = body->walk_velocity;
  vec3s along_slope = add_scaled(walk, up, -dot(walk, normal) / dot(up, normal));
  return add_scaled(velocity, direction_or(along_slope, ZERO), -length(walk));
}

vec3s surface_slip(const Body *a, const Body *b, const Contact *contact) {
  if (!(contact->traits & CONTACT_SURFACE_MOVES)) return ZERO;
  return sub(surface_velocity_of(b, contact->normal),
             surface_velocity_of(a, negate(contact->normal)));
}

void scale_contact_forces(Contact *contact, float factor) {
  for (int i = 0; i < TP_MANIFOLD_POINTS; i++) contact->normal_force[i] *= factor;
  contact->friction_force = scale(contact->friction_force, factor);
  contact->twist_torque *= factor;
  contact->rolling_torque = scale(contact->rolling_torque, factor);
}
