// Copying and freeing the constraint graph.
#include "physics/graph/graph.h"

static void visit_paths(const JointSet *joints, void (*visit)(tp_path *path)) {
  for (int i = 0; joints->upkeep_count > 0 && i < joints->count; i++)
    visit(joints->items[i].spec.path);
}

bool graph_reserve_copy(ConstraintGraph *to, const ConstraintGraph *from) {
  return RESERVE(to->contacts, from->contacts.count) && RESERVE(to->joints, from->joints.count) &&
         RESERVE(to->edges, from->edges.count);
}

void graph_copy(ConstraintGraph *to, const ConstraintGraph *from) {
  visit_paths(&from->joints, tp_retain_path);
  visit_paths(&to->joints, tp_release_path);
  (void)COPY_ARRAY(to->contacts, from->contacts);
  (void)COPY_ARRAY(to->joints, from->joints);
  (void)COPY_ARRAY(to->edges, from->edges);
  to->contacts.first_free = from->contacts.first_free;
  to->joints.first_free = from->joints.first_free;
  to->joints.live_count = from->joints.live_count;
  to->joints.spring_count = from->joints.spring_count;
  to->joints.upkeep_count = from->joints.upkeep_count;
  to->joints.gear_count = from->joints.gear_count;
  to->joints.mouse = from->joints.mouse;
}

size_t graph_bytes(const ConstraintGraph *graph) {
  return ARRAY_BYTES(graph->contacts) + ARRAY_BYTES(graph->joints) + ARRAY_BYTES(graph->edges);
}

void graph_free(ConstraintGraph *graph) {
  visit_paths(&graph->joints, tp_release_path);
  FREE_ARRAY(graph->contacts);
  FREE_ARRAY(graph->joints);
  FREE_ARRAY(graph->edges);
}
