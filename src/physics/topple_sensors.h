// Sensors: triggers and photogates. A sensor is a body that reports what enters and leaves its
// shape. It touches nothing, so it is usually static, kinematic, or joined to another body.
//
// It senses the dynamic and kinematic bodies that it would otherwise collide with, by their groups
// and joints, and never another sensor. It follows their paths within a step, so a bullet is not
// missed and a time is not rounded to a step. Queries find a sensor as they find any body.
#ifndef TOPPLE_SENSORS_H
#define TOPPLE_SENSORS_H

#include "topple.h"

#ifdef __cplusplus
extern "C" {
#endif

tp_status tp_set_sensor(tp_world *world, tp_body body, bool is_sensor);
bool tp_is_sensor(const tp_world *world, tp_body body);

// To visit every sensor: for i below tp_sensor_count(), tp_sensor_at() gives one.
int tp_sensor_count(const tp_world *world);
tp_body tp_sensor_at(const tp_world *world, int index);

typedef struct tp_sensor_event {
  bool entered; // otherwise the body left, perhaps because it or the sensor was removed
  tp_body sensor, body;
  double time;     // s, on the clock of tp_stats.time
  double duration; // s for which a body that left was inside; 0 if it entered
} tp_sensor_event;

// The events of the latest step, in order of time. The array holds until the next step.
const tp_sensor_event *tp_sensor_events(const tp_world *world, int *count);

// What a photogate's timer shows. A time is NaN until its event has happened.
typedef struct tp_sensor_reading {
  int inside, entries; // the number of bodies in it now, and of all that have entered
  double entered;      // s: when the latest body entered
  double blocked;      // s for which the latest body to leave was inside
  double interval;     // s between the latest two entries
} tp_sensor_reading;

tp_status tp_read_sensor(const tp_world *world, tp_body sensor, tp_sensor_reading *reading);
// The bodies that the latest step left inside. Returns their number, and writes the first
// `capacity`.
int tp_sensor_contents(const tp_world *world, tp_body sensor, tp_body *bodies, int capacity);

#ifdef __cplusplus
}
#endif
#endif
