#include "sim/measures.h"

#include <math.h>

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

Measures take_measures(const LiveScene *live, uint32_t body_id, uint32_t joint_id) {
  Measures measures = {.time = live->snapshot.figures.stats.time};
  Subject body = {.body = live_body(live, body_id)}, joint = {.joint = live_joint(live, joint_id)};
  for (int i = 0; i < MOST_QUANTITIES; i++) {
    Subject subject = i < quantity_count && quantities[i].of == OF_JOINT ? joint : body;
    bool exists = subject.body.generation || subject.joint.generation;
    measures.watched[i] = exists ? (float)measure_quantity(live->world, subject, i) : NAN;
  }
  measure_world(live->world, measures.world, MOST_QUANTITIES);
  return measures;
}

void set_up_meters(Metering *metering, const Scene *scene, const tp_world *world) {
  metering->count =
      scene->expectation_count < FIGURE_METERS ? scene->expectation_count : FIGURE_METERS;
  for (int i = 0; i < metering->count; i++) {
    const Expectation *from = &scene->expectations[i];
    metering->expectations[i] = (Expectation){
        .quantity = from->quantity, .measure = from->measure, .from = from->from, .at = from->at};
    int body = from->body ? find_scene_body(scene, from->body) : -1;
    int joint = from->joint ? find_scene_joint(scene, from->joint) : -1;
    if (body >= 0) metering->subjects[i].body = tp_body_at(world, body);
    if (joint >= 0) metering->subjects[i].joint = tp_joint_at(world, joint);
    // An edit has removed the expectation's body or joint. Without this, the quantity would be
    // measured for the whole world instead.
    if ((from->body && body < 0) || (from->joint && joint < 0))
      metering->expectations[i].quantity = -1;
  }
}

void read_meters(const Metering *metering, const tp_world *world, Meter *meters) {
  for (int i = 0; i < metering->count; i++)
    read_meter(&meters[i], &metering->expectations[i], world, metering->subjects[i]);
}
