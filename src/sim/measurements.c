#include "sim/measurements.h"

#include <math.h>
#include <stdlib.h>

void measure_watched(const SceneInstance *instance, uint32_t body_id, uint32_t joint_id,
                     Watched *watched) {
  tp_body body = instance_body(instance, body_id);
  watched->body_id = watched->joint_id = 0;
  watched->contact_count = 0;
  tp_soft soft = instance_soft(instance, body_id);
  bool is_soft =
      soft.generation && tp_get_soft_state(instance->world, soft, &watched->soft) == TP_OK;
  watched->soft_id = is_soft ? body_id : 0;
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
  measure_soft_body(instance->world, instance_soft(instance, body_id), values.watched,
                    MAX_QUANTITIES);
  measure_world(instance->world, values.world, MAX_QUANTITIES);
  return values;
}

void track_expectations(TrackedExpectations *tracked, const Scene *scene, const tp_world *world) {
  tracked->count = scene->expectation_count < MAX_TRACKED_EXPECTATIONS ? scene->expectation_count
                                                                       : MAX_TRACKED_EXPECTATIONS;
  if (tracked->count == 0) return;
  SceneIndex index = index_scene(scene);
  for (int i = 0; i < tracked->count; i++) {
    tracked->expectations[i] = scene->expectations[i];
    free(start_measuring(&index, world, &tracked->expectations[i], &tracked->subjects[i]));
  }
  free_scene_index(&index);
}

void measure_expectations(const TrackedExpectations *tracked, const tp_world *world,
                          SampleAccumulator *accumulators) {
  for (int i = 0; i < tracked->count; i++)
    accumulate_sample(&accumulators[i], &tracked->expectations[i], world, tracked->subjects[i]);
}
