// The two types of field that hold a list of points: FIELD_POINT_PAIR and FIELD_PATH.
#ifndef SCENE_POINT_LISTS_H
#define SCENE_POINT_LISTS_H

#include "scene/keys/fields.h"

static inline bool is_point_list(const Field *field) {
  return field->type == FIELD_POINT_PAIR || field->type == FIELD_PATH;
}

const vec3s *get_points(const Field *field, const void *record, int *count); // They are borrowed.
// A pair must be given two points. If this fails, it changes nothing.
tp_status set_points(const Field *field, void *record, const vec3s *points, int count);

#endif
