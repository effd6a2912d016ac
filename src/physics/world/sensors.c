// Sensors. After the bodies have moved, each sensor lists the bodies that may have been in it,
// along with those that it already held. sensor_paths.c then finds when each entered or left.
#include "physics/world/sensor_paths.h"
#include "physics/world/world.h"

static Sensor *sensor_of(const tp_world *world, tp_body handle) {
  if (!tp_is_sensor(world, handle)) return NULL;
  return &world->roles.sensors.items[PLACE_OF(world->roles.sensors, (int)handle.index)];
}

// The handles may be those of bodies that have been removed or changed.
static bool can_sense(const tp_world *world, tp_body sensor, tp_body handle) {
  const Body *body = body_of(world, handle);
  return body && body->def.type != TP_STATIC && !(body->roles & ROLE_SENSOR) &&
         tp_is_sensor(world, sensor) &&
         filters_agree(&world->bodies, &world->graph.joints, (int)sensor.index, (int)handle.index);
}

// ---- Listing the bodies that may have been in a sensor

typedef struct Search {
  tp_world *world;
  tp_body sensor;
  tp_aabb swept; // around the sensor's path
} Search;

static bool list_if_near(void *context, int index) {
  const Search *search = context;
  tp_world *world = search->world;
  const Body *body = &world->bodies.items[index];
  SensorOverlap overlap = {search->sensor, body_handle(&world->bodies, index), false, 0};
  bool may_have_changed =
      world->roles.edited || is_awake(body) || is_awake(body_of(world, search->sensor));
  if (!may_have_changed || !can_sense(world, overlap.sensor, overlap.body)) return true;
  tp_aabb swept = aabb_grown(tp_shape_bounds(&body->def.shape, body->pose), reach_of_path(body));
  return !aabbs_overlap(swept, search->swept) ||
         check_alloc(&world->context, PUSH(world->roles.overlaps, overlap));
}

// The broad phase knows where bodies are now, so it is searched as far as the fastest has come.
static void list_near_bodies(tp_world *world) {
  float furthest = 0;
  for (int i = 0; i < world->bodies.awake.count; i++) {
    const Body *body = &world->bodies.items[world->bodies.awake.items[i]];
    if (is_in_bounds(body)) furthest = glm_max(furthest, reach_of_path(body));
  }
  for (int i = 0; i < world->roles.sensors.count; i++) {
    int index = world->roles.sensors.items[i].body;
    const Body *sensor = &world->bodies.items[index];
    if (!is_in_bounds(sensor)) continue;
    tp_aabb bounds = tp_shape_bounds(&sensor->def.shape, sensor->pose);
    Search search = {world, body_handle(&world->bodies, index),
                     aabb_grown(bounds, reach_of_path(sensor))};
    broadphase_query(world->broad, aabb_grown(search.swept, furthest), list_if_near, &search);
  }
}

// ---- Sorting. Each order is total, so no result depends on how qsort() treats equal items.

static int compare_handles(tp_body a, tp_body b) {
  if (a.index != b.index) return a.index < b.index ? -1 : 1;
  return (a.generation > b.generation) - (a.generation < b.generation);
}

static int compare_bodies(const SensorOverlap *a, const SensorOverlap *b) {
  int order = compare_handles(a->sensor, b->sensor);
  return order ? order : compare_handles(a->body, b->body);
}

// A body that was inside has been listed twice, and the record that knows this comes first.
static int compare_overlaps(const void *first, const void *second) {
  const SensorOverlap *a = first, *b = second;
  return compare_bodies(a, b) ? compare_bodies(a, b) : b->inside - a->inside;
}

// The events of one sensor and body are already in order, so an insertion sort, which keeps the
// order of equal items, is right. It is also quick, since a step has few events.
static void sort_by_time(tp_sensor_event *events, int count) {
  for (int i = 1; i < count; i++) {
    tp_sensor_event event = events[i];
    int place = i;
    for (; place > 0 && events[place - 1].time > event.time; place--)
      events[place] = events[place - 1];
    events[place] = event;
  }
}

// ---- Events

static void cross_over(tp_world *world, SensorOverlap *overlap, float fraction) {
  double time = world->times.simulated + (double)fraction / world->context.settings.rate;
  overlap->inside = !overlap->inside;
  if (overlap->inside) overlap->entered = time;
  tp_sensor_event event = {overlap->inside, overlap->sensor, overlap->body, time,
                           time - overlap->entered};
  check_alloc(&world->context, PUSH(world->roles.sensor_events, event));
}

static void update_overlap(tp_world *world, SensorOverlap *overlap) {
  const Body *sensor = body_of(world, overlap->sensor), *body = body_of(world, overlap->body);
  if (!can_sense(world, overlap->sensor, overlap->body) || !is_in_bounds(body) ||
      !is_in_bounds(sensor)) {
    if (overlap->inside) cross_over(world, overlap, 0);
    return;
  }
  if (!world->roles.edited && !is_awake(sensor) && !is_awake(body)) return;
  Crossings crossings =
      find_crossings(sensor, body, world->context.dt, overlap->inside, world->roles.edited);
  for (int i = 0; i < crossings.count; i++) cross_over(world, overlap, crossings.fractions[i]);
}

static void update_reading(tp_sensor_reading *reading, const tp_sensor_event *event) {
  reading->inside += event->entered ? 1 : -1;
  if (!event->entered) {
    reading->blocked = event->duration;
    return;
  }
  reading->entries++;
  reading->interval = event->time - reading->entered;
  reading->entered = event->time;
}

void update_sensors(tp_world *world) {
  Roles *roles = &world->roles;
  roles->sensor_events.count = 0;
  if (roles->sensors.count + roles->overlaps.count == 0) return;
  if (!roles->edited && world->bodies.awake.count == 0) return;
  int known = roles->overlaps.count, kept = 0;
  list_near_bodies(world);
  SensorOverlap *overlaps = roles->overlaps.items, previous = {0};
  if (roles->overlaps.count > known)
    qsort(overlaps, (size_t)roles->overlaps.count, sizeof *overlaps, compare_overlaps);
  for (int i = 0; i < roles->overlaps.count; i++) {
    if (compare_bodies(&overlaps[i], &previous) == 0) continue;
    update_overlap(world, &overlaps[i]);
    previous = overlaps[i];
    if (previous.inside) overlaps[kept++] = previous;
  }
  roles->overlaps.count = kept;
  roles->edited = false;

  sort_by_time(roles->sensor_events.items, roles->sensor_events.count);
  for (int i = 0; i < roles->sensor_events.count; i++) {
    Sensor *sensor = sensor_of(world, roles->sensor_events.items[i].sensor);
    if (sensor) update_reading(&sensor->reading, &roles->sensor_events.items[i]);
  }
}

// ---- The public calls

static int list_contents(const tp_world *world, tp_body sensor, tp_body *bodies, int capacity) {
  int count = 0;
  for (int i = 0; i < world->roles.overlaps.count; i++) {
    const SensorOverlap *overlap = &world->roles.overlaps.items[i];
    if (compare_handles(overlap->sensor, sensor) != 0) continue;
    if (bodies && count < capacity) bodies[count] = overlap->body;
    count++;
  }
  return count;
}

tp_status tp_set_sensor(tp_world *world, tp_body body_id, bool is_sensor) {
  tp_status status;
  Body *body = body_to_edit(world, body_id, &status);
  if (!body || is_sensor == tp_is_sensor(world, body_id)) return status;
  Roles *roles = &world->roles;
  int index = (int)body_id.index;
  if (!RESERVE(roles->sensors, roles->sensors.count + 1)) return TP_OUT_OF_MEMORY;
  if (is_sensor) {
    // It still holds its bodies if it was a sensor in the latest step too.
    *(Sensor *)INSERT_RECORD(roles->sensors, index) =
        (Sensor){index, {list_contents(world, body_id, NULL, 0), 0, NAN, NAN, NAN}};
  } else {
    REMOVE_RECORD(roles->sensors, index);
  }
  set_role(body, ROLE_SENSOR, is_sensor);
  wake_for_edit(world, index);
  remove_pairs_of(world, index);
  refilter_pairs(&world->context, world->broad, &world->bounds, &world->pairs, index);
  return edit_status(world);
}

bool tp_is_sensor(const tp_world *world, tp_body body_id) {
  const Body *body = body_of(world, body_id);
  return body && body->roles & ROLE_SENSOR;
}

int tp_sensor_count(const tp_world *world) { return world ? world->roles.sensors.count : 0; }

tp_body tp_sensor_at(const tp_world *world, int index) {
  if (index < 0 || index >= tp_sensor_count(world)) return (tp_body){0};
  return body_handle(&world->bodies, world->roles.sensors.items[index].body);
}

const tp_sensor_event *tp_sensor_events(const tp_world *world, int *count) {
  if (count) *count = !world || mid_step(&world->context) ? 0 : world->roles.sensor_events.count;
  return world ? world->roles.sensor_events.items : NULL;
}

tp_status tp_read_sensor(const tp_world *world, tp_body sensor, tp_sensor_reading *reading) {
  tp_status status;
  if (!body_to_read(world, sensor, reading, &status)) return status;
  if (!tp_is_sensor(world, sensor)) return TP_NOT_SENSOR;
  *reading = sensor_of(world, sensor)->reading;
  return TP_OK;
}

int tp_sensor_contents(const tp_world *world, tp_body sensor, tp_body *bodies, int capacity) {
  return tp_is_sensor(world, sensor) ? list_contents(world, sensor, bodies, capacity) : 0;
}
