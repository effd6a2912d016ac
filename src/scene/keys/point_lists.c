#include "scene/keys/point_lists.h"

#include "scene/keys/format.h"

#include <string.h>

const vec3s *get_points(const Field *field, const void *record, int *count) {
  const void *address = field_address(field, record);
  if (field->type == FIELD_PATH) return tp_path_points(*(tp_path *const *)address, count);
  *count = 2;
  return address;
}

tp_status set_points(const Field *field, void *record, const vec3s *points, int count) {
  void *address = field_address(field, record);
  if (field->type == FIELD_POINT_PAIR) {
    memmove(address, points, 2 * sizeof *points);
    return TP_OK;
  }
  tp_path *old = *(tp_path **)address;
  tp_status status = tp_create_path(points, count, address);
  if (status == TP_OK) tp_release_path(old);
  return status;
}
