#include "sim/measurements.h"

#include <math.h>

void measure_watched(const SceneInstance *instance, uint32_t body_id, uint32_t joint_id,
                     Watched *watched) {
  tp_body body = instance_body(instance, body_id);
  watched->body_id = watched->joint_id = 0;
  watched->contact_count = 0;
  if (tp_get_state(instance->world, body, &watched->state) == TP_OK) {
    watched->body_id = body_id;
    tp_get_mass(instance->world, body, &watched->mass);
    watched->contact_count =
        tp_get_contacts(instance->world, body, watched->contacts, WATCHED_CONTACTS);
  }
  if (tp_get_joint_state(instance->world, instance_joint(instance, joint_id), &watched->joint) ==
      TP_OK)
    watched->joint_id = joint_id;
}

QuantityValues measure_quantities(const SceneInstance *instance, uint32_t body_id,
                                  uint32_t joint_id) {
  QuantityValues values = {.time = instance->snapshot.info.stats.time};
  Subject body = {.body = instance_body(instance, body_id)},
          joint = {.joint = instance_joint(instance, joint_id)};
  for (int i = 0; i < MAX_QUANTITIES; i++) {
    Subject subject = i < quantity_count && quantities[i].of == OF_JOINT ? joint : body;
    bool exists = subject.body.generation || subject.joint.generation;
    values.watched[i] = exists ? (float)measure_quantity(instance->world, subject, i) : NAN;
  }
  measure_world(instance->world, values.world, MAX_QUANTITIES);
  return values;
}

void track_expectations(TrackedExpectations *tracked, const Scene *scene, const tp_world *world) {
  tracked->count = scene->expectation_count < MAX_TRACKED_EXPECTATIONS ? scene->expectation_count
                                                                       : MAX_TRACKED_EXPECTATIONS;
  for (int i = 0; i < tracked->count; i++) {
    const Expectation *from = &scene->expectations[i];
    tracked->expectations[i] = (Expectation){
        .quantity = from->quantity, .measure = from->measure, .from = from->from, .at = from->at};
    int body = from->body ? find_scene_body(scene, from->body) : -1;
    int joint = from->joint ? find_scene_joint(scene, from->joint) : -1;
    if (body >= 0) tracked->subjects[i].body = tp_body_at(world, body);
    if (joint >= 0) tracked->subjects[i].joint = tp_joint_at(world, joint);
    // An edit has removed the expectation's body or joint. Without this, the quantity would be
    // measured for the whole world instead.
    if ((from->body && body < 0) || (from->joint && joint < 0))
      tracked->expectations[i].quantity = -1;
  }
}

void measure_expectations(const TrackedExpectations *tracked, const tp_world *world,
                          SampleAccumulator *accumulators) {
  for (int i = 0; i < tracked->count; i++)
    accumulate_sample(&accumulators[i], &tracked->expectations[i], world, tracked->subjects[i]);
}
