// Keeping the records of bodies that have a role.
#include "physics/world/world.h"

#include <string.h>

bool roles_reserve_copy(Roles *to, const Roles *from) {
  return RESERVE(to->sensors, from->sensors.count) && RESERVE(to->overlaps, from->overlaps.count) &&
         RESERVE(to->sensor_events, from->sensor_events.count) &&
         RESERVE(to->characters, from->characters.count) && RESERVE(to->welds, from->welds.count);
}

void roles_copy(Roles *to, const Roles *from) {
  (void)COPY_ARRAY(to->sensors, from->sensors);
  (void)COPY_ARRAY(to->overlaps, from->overlaps);
  (void)COPY_ARRAY(to->sensor_events, from->sensor_events);
  (void)COPY_ARRAY(to->characters, from->characters);
  (void)COPY_ARRAY(to->welds, from->welds);
  to->sticky_count = from->sticky_count;
  to->edited = from->edited;
}

size_t roles_bytes(const Roles *roles) {
  return ARRAY_BYTES(roles->sensors) + ARRAY_BYTES(roles->overlaps) +
         ARRAY_BYTES(roles->sensor_events) + ARRAY_BYTES(roles->characters) +
         ARRAY_BYTES(roles->welds);
}

void roles_free(Roles *roles) {
  FREE_ARRAY(roles->sensors);
  FREE_ARRAY(roles->overlaps);
  FREE_ARRAY(roles->sensor_events);
  FREE_ARRAY(roles->characters);
  FREE_ARRAY(roles->welds);
  FREE_ARRAY(roles->impacts);
}

void set_role(Body *body, unsigned role, bool has_role) {
  body->roles = (uint8_t)(has_role ? body->roles | role : body->roles & ~role);
}

void drop_roles(tp_world *world, int body) {
  Roles *roles = &world->roles;
  unsigned own = world->bodies.items[body].roles;
  if (own & ROLE_SENSOR) REMOVE_RECORD(roles->sensors, body);
  if (own & ROLE_CHARACTER) REMOVE_RECORD(roles->characters, body);
  if (own & ROLE_STICKY) roles->sticky_count--;
  world->bodies.items[body].roles = 0;
  release_welds(world, body);
}

// ---- Arrays in order of body

int place_in_order(const void *items, int count, size_t size, int body) {
  int low = 0, high = count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (*(const int *)((const char *)items + middle * size) < body)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

void *open_gap(void *items, int *count, size_t size, int place) {
  char *gap = (char *)items + place * size;
  memmove(gap + size, gap, ((*count)++ - place) * size);
  return gap;
}

void close_gap(void *items, int *count, size_t size, int place) {
  char *gap = (char *)items + place * size;
  memmove(gap, gap + size, (--*count - place) * size);
}
