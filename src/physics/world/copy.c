// An exact copy of a world. Its parts refer to each other by index, so arrays are all there is to
// copy; only the shapes' geometry is shared.
#include "physics/solver/solver.h"

static void each_shape(const tp_world *world, void (*visit)(const tp_shape *)) {
  for (int i = 0; i < world->bodies.count; i++)
    if (is_live(&world->bodies.items[i])) visit(&world->bodies.items[i].def.shape);
}

tp_status tp_copy_world(tp_world *to, const tp_world *from) {
  if (mid_step(from)) return TP_MID_STEP;
  if (from->out_of_memory) return TP_OUT_OF_MEMORY;
  if (to == from) return TP_OK;

#define MAKE_ROOM(name)                                                                            \
  if (!RESERVE(to->name, from->name.count)) return TP_OUT_OF_MEMORY;
  STATE_ARRAYS(MAKE_ROOM)
  to->out_of_memory = !broadphase_copy(to->broad, from->broad);
  if (to->out_of_memory) return TP_OUT_OF_MEMORY;

  each_shape(from, tp_retain_shape);
  each_shape(to, tp_release_shape);
#define COPY(name) (void)COPY_ARRAY(to->name, from->name);
  STATE_ARRAYS(COPY)
  to->settings = from->settings;
  to->ledger = from->ledger;
  to->stage = to->round = 0;
  forget_latest_solve(to);
  return TP_OK;
}

size_t tp_world_bytes(const tp_world *world) {
  size_t bytes = sizeof *world + broadphase_bytes(world->broad);
#define MEASURE(name) bytes += ARRAY_BYTES(world->name);
  STATE_ARRAYS(MEASURE)
  return bytes;
}
