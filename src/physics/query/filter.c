// Which bodies a query may find, and whether it may run at all.
#include "physics/query/query.h"

tp_filter tp_default_filter(void) { return (tp_filter){.mask = UINT32_MAX}; }

const Body *accepted_body(const tp_world *world, const tp_filter *filter, int index) {
  const Body *body = &world->bodies.items[index];
  if (is_disabled(world, index)) return NULL;
  if (!filter) return body;
  // A mask of all groups accepts every body, even one that is in none.
  if (filter->mask != UINT32_MAX && !(filter->mask & body->def.group)) return NULL;
  if (body == find_body(&world->bodies, filter->ignore)) return NULL;
  if (!filter->accept) return body;
  lock_world(world);
  bool accepted = filter->accept(filter->context, body_handle(&world->bodies, index));
  unlock_world(world);
  return accepted ? body : NULL;
}

bool begin_query(const tp_world *world, const tp_filter *filter, tp_status arguments) {
  if (!world) return false;
  tp_status status = filter && filter->mask == 0 ? TP_EMPTY_FILTER : arguments;
  // The error is no part of the world's state, so a query may set it through a const pointer.
  if (status != tp_query_error(world)) atomic_store(&((tp_world *)world)->query_error, (int)status);
  return status == TP_OK;
}

tp_status tp_query_error(const tp_world *world) {
  return world ? (tp_status)atomic_load(&world->query_error) : TP_NULL_ARGUMENT;
}

tp_status prepare_pose(tp_pose *pose) {
  if (normalize_pose(pose)) return TP_OK;
  return is_finite(pose->position) ? TP_BAD_ROTATION : TP_NOT_FINITE;
}

tp_status prepare_shape(const tp_shape *shape, tp_pose *pose) {
  if (shape_is_usable(shape)) return prepare_pose(pose);
  tp_status status = shape ? tp_check_shape(shape) : TP_NULL_ARGUMENT;
  return status ? status : TP_BAD_LENGTH;
}
