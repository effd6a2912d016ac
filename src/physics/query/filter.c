// Which bodies a query may find.
#include "physics/query/query.h"

tp_filter tp_default_filter(void) { return (tp_filter){.mask = UINT32_MAX}; }

const Body *accepted_body(const tp_world *world, const tp_filter *filter, int index) {
  const Body *body = &world->bodies.items[index];
  if (!filter) return body;
  // A mask of all groups accepts every body, even one that is in none.
  if (filter->mask != UINT32_MAX && !(filter->mask & body->def.group)) return NULL;
  if (body == find_body(&world->bodies, filter->ignore)) return NULL;
  return !filter->accept || filter->accept(filter->context, body_handle(&world->bodies, index))
             ? body
             : NULL;
}
