#include "sim/measures.h"

#include "sim/shared.h"

#include <cglm/struct.h>
#include <stdlib.h>

void watch_closely(const LiveScene *live, uint32_t body_id, uint32_t joint_id, Watched *watched) {
  tp_body body = live_body(live, body_id);
  watched->body_id = watched->joint_id = 0;
  watched->contact_count = 0;
  if (tp_get_state(live->world, body, &watched->state) == TP_OK) {
    watched->body_id = body_id;
    tp_get_mass(live->world, body, &watched->mass);
    watched->contact_count =
        tp_get_contacts(live->world, body, watched->contacts, WATCHED_CONTACTS);
  }
  if (tp_get_joint_state(live->world, live_joint(live, joint_id), &watched->joint) == TP_OK)
    watched->joint_id = joint_id;
}

// m v^2 / 2 + w . I w / 2, with w in the body's axes, where I is constant.
static float kinetic_energy(const tp_body_state *state, const tp_mass *mass) {
  vec3s spin =
      glms_quat_rotatev(glms_quat_conjugate(state->pose.rotation), state->angular_velocity);
  return (mass->mass * glms_vec3_norm2(state->velocity) +
          glms_vec3_dot(spin, glms_mat3_mulv(mass->inertia, spin))) /
         2;
}

static float normal_force_on(const tp_world *world, tp_body body) {
  int count = tp_get_contacts(world, body, NULL, 0);
  if (count == 0) return 0;
  tp_contact *contacts = allocate_zeroed(count * sizeof *contacts);
  tp_get_contacts(world, body, contacts, count);
  float sum = 0;
  for (int i = 0; i < count; i++)
    for (int j = 0; j < contacts[i].manifold.point_count; j++) sum += contacts[i].normal_force[j];
  free(contacts);
  return sum;
}

Measures take_measures(const LiveScene *live, uint32_t body_id) {
  tp_stats stats = tp_get_stats(live->world);
  Measures measures = {.totals = tp_get_totals(live->world),
                       .deepest_overlap = stats.deepest_overlap,
                       .awake = stats.awake,
                       .contacts = stats.contacts};
  tp_body body = live_body(live, body_id);
  tp_body_state state;
  tp_mass mass;
  if (tp_get_state(live->world, body, &state) != TP_OK) return measures;
  tp_get_mass(live->world, body, &mass);
  measures.body_id = body_id;
  measures.position = state.pose.position;
  measures.velocity = state.velocity;
  measures.angular_velocity = state.angular_velocity;
  measures.kinetic = kinetic_energy(&state, &mass);
  measures.contact_force = normal_force_on(live->world, body);
  return measures;
}
