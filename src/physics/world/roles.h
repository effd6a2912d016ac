// The state of the few bodies that have a role: sensors, sticky bodies and characters. A conveyor
// needs only Body.surface_velocity. A world without them spends no time on them.
#ifndef WORLD_ROLES_H
#define WORLD_ROLES_H

#include "physics/bodies/body_set.h"
#include "physics/topple_character.h"
#include "physics/topple_sensors.h"

typedef struct Sensor {
  int body;
  tp_sensor_reading reading;
} Sensor;

// A body that is inside a sensor or, during a step, one that may be.
typedef struct SensorOverlap {
  tp_body sensor, body;
  bool inside;
  double entered; // s
} SensorOverlap;

typedef struct Character {
  int body;
  tp_character_def def;
  vec3s walk;
  bool jump;
  unsigned own_lock; // that of its body's definition, to which ROTATION_LOCKS are added
  float stood_at;    // m along its y axis: the level of its feet when it last stood
} Character;

// A sticky body and another, as they are predicted to meet in this step.
typedef struct StickyImpact {
  tp_pose b_in_a;
  int a, b;
  float fraction; // of the step
} StickyImpact;

typedef struct Roles {
  ARRAY(Sensor) sensors;         // in order of body
  ARRAY(SensorOverlap) overlaps; // in order of sensor, and then of body
  ARRAY(tp_sensor_event) sensor_events;
  ARRAY(Character) characters; // in order of body
  ARRAY(tp_joint) welds;       // the joints that sticky bodies have made
  ARRAY(StickyImpact) impacts; // scratch
  int sticky_count;
  bool edited; // a body has been added, moved, changed or removed since the sensors last looked
} Roles;

// ---- roles.c

// These serve world/copy.c and tp_destroy_world().
bool roles_reserve_copy(Roles *to, const Roles *from);
void roles_copy(Roles *to, const Roles *from);
size_t roles_bytes(const Roles *roles);
void roles_free(Roles *roles);

void set_role(Body *body, unsigned role, bool has_role);
void drop_roles(tp_world *world, int body); // before it is removed

// Sensors and characters are kept in arrays of records that start with their body's slot, in order
// of that. PLACE_OF() is the index of a body's record, or the index that it would have.
int place_in_order(const void *items, int count, size_t size, int body);
#define PLACE_OF(array, body)                                                                      \
  place_in_order((array).items, (array).count, sizeof *(array).items, (body))
void *open_gap(void *items, int *count, size_t size, int place); // needs room for one more
void close_gap(void *items, int *count, size_t size, int place);
#define INSERT_RECORD(array, body)                                                                 \
  open_gap((array).items, &(array).count, sizeof *(array).items, PLACE_OF(array, body))
#define REMOVE_RECORD(array, body)                                                                 \
  close_gap((array).items, &(array).count, sizeof *(array).items, PLACE_OF(array, body))

// ---- sensors.c

void update_sensors(tp_world *world); // after the bodies have moved, and before any falls asleep

// ---- surfaces.c

void weld_near_bodies(tp_world *world);    // after the manifolds are found
void place_struck_bodies(tp_world *world); // after the step's contact events are found
void weld_struck_bodies(tp_world *world);  // after islands have fallen asleep
void release_welds(tp_world *world, int body);

// ---- characters.c

Character *character_of(const tp_world *world, int body); // NULL if it is not one
void drive_characters(tp_world *world);                   // before the forces are applied

#endif
