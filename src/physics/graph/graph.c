// Adding constraints to the graph and removing them.
//
// The edges are coloured greedily, so that no two of one colour meet at a dynamic body. The solver
// can then solve a whole colour at once, across SIMD lanes and threads. A constraint keeps its
// colour for as long as it exists.
#include "physics/graph/graph.h"

// ---- Colours

static Body *dynamic_body(const BodySet *bodies, int index) {
  return index != NONE && is_dynamic(&bodies->items[index]) ? &bodies->items[index] : NULL;
}

// Colours are solved in order, so the constraints of the last colour are met most exactly. One that
// holds a static or kinematic body therefore takes the highest free colour: it is better that two
// crates overlap than that one enters a wall.
static int take_color(BodySet *bodies, const EdgeNode ends[2]) {
  Body *a = dynamic_body(bodies, ends[0].body), *b = dynamic_body(bodies, ends[1].body);
  uint64_t free = ~((a ? a->colors : 0) | (b ? b->colors : 0));
  if (!free) return NO_COLOR;
  int color = a && b ? __builtin_ctzll(free) : COLORS - 1 - __builtin_clzll(free);
  if (a) a->colors |= (uint64_t)1 << color;
  if (b) b->colors |= (uint64_t)1 << color;
  return color;
}

static void release_color(BodySet *bodies, const EdgeNode ends[2], int color) {
  for (int side = 0; side < 2 && color != NO_COLOR; side++) {
    Body *body = dynamic_body(bodies, ends[side].body);
    if (body) body->colors &= ~((uint64_t)1 << color);
  }
}

// ---- Edges

static int add_edge(const StepContext *context, const BodySet *bodies, ConstraintGraph *graph,
                    const EdgeNode ends[2], ConstraintEdge edge) {
  edge.a = ends[0].body;
  edge.b = ends[1].body;
  edge.size = INFINITY;
  const Body *dynamic[2] = {dynamic_body(bodies, edge.a), dynamic_body(bodies, edge.b)};
  edge.a_is_dynamic = dynamic[0];
  edge.b_is_dynamic = dynamic[1];
  // A contact's overlap is judged against a body's thickness, and a joint's error against its
  // length.
  for (int side = 0; side < 2; side++)
    if (dynamic[side]) {
      ShapeExtent extent = dynamic[side]->extent;
      edge.size = glm_min(edge.size, 2 * (is_joint(&edge) ? extent.max_extent : extent.min_extent));
    }
  return check_alloc(context, PUSH(graph->edges, edge)) ? graph->edges.count - 1 : NONE;
}

// The last edge takes the place of the one that is removed.
void remove_edge(ConstraintGraph *graph, int index) {
  if (index == NONE) return;
  ConstraintEdge removed = graph->edges.items[index];
  graph->edges.items[index] = graph->edges.items[--graph->edges.count];
  *edge_index_field(graph, &graph->edges.items[index]) = index;
  *edge_index_field(graph, &removed) = NONE;
}

// ---- Contacts

// A contact's load is measured from its deflection, which comes too late for a light body under a
// heavy one. So its first value is what the extra weight of the upper body would give.
static float expected_load(const StepContext *context, const Body *a, const Body *b, vec3s normal) {
  if (!is_dynamic(a) || !is_dynamic(b)) return 0;
  float pressing = dot(context->settings.gravity, normal); // above zero if a is on top
  float ratio = pressing > 0 ? a->mass / b->mass : b->mass / a->mass;
  return LOAD_PER_WEIGHT * fabsf(pressing) * glm_max(ratio - 1, 0);
}

void add_contact_edge(const StepContext *context, const BodySet *bodies, ConstraintGraph *graph,
                      int index, const EdgeNode ends[2]) {
  Contact *contact = &graph->contacts.items[index];
  if (contact->edge != NONE) return;
  ConstraintEdge edge = {.id = index, .color = contact->color, .points = contact->point_count};
  edge.load = expected_load(context, &bodies->items[ends[0].body], &bodies->items[ends[1].body],
                            contact->normal);
  // A contact that wakes with a force has had it for some time.
  edge.lasting_load = total_normal_force(contact) > 0 ? INFINITY : edge.load;
  contact->edge = add_edge(context, bodies, graph, ends, edge);
  if (contact->edge == NONE) return;
  contact->size = graph->edges.items[contact->edge].size;
  summarize_contact(&graph->edges.items[contact->edge], contact);
}

int add_contact(const StepContext *context, BodySet *bodies, ConstraintGraph *graph, int pair,
                const EdgeNode ends[2]) {
  ContactSet *contacts = &graph->contacts;
  int index = contacts->first_free;
  if (index == NONE) {
    if (!check_alloc(context, PUSH(*contacts, (Contact){.next = NONE}))) return NONE;
    index = contacts->count - 1;
  }
  Contact *contact = &contacts->items[index];
  contacts->first_free = contact->next;
  contact->pair = pair;
  contact->next = contact->edge = NONE;
  contact->color = (uint8_t)take_color(bodies, ends);
  return index;
}

void remove_contact(BodySet *bodies, ConstraintGraph *graph, int index, const EdgeNode ends[2]) {
  Contact *contact = &graph->contacts.items[index];
  remove_edge(graph, contact->edge);
  release_color(bodies, ends, contact->color);
  contact->pair = NONE;
  contact->next = graph->contacts.first_free;
  graph->contacts.first_free = index;
}

void overwrite_contact(ConstraintGraph *graph, int index, const Contact *fresh) {
  Contact *contact = &graph->contacts.items[index];
  Contact old = *contact;
  *contact = *fresh;
  contact->pair = old.pair;
  contact->next = old.next;
  contact->edge = old.edge;
  contact->size = old.size;
  contact->color = old.color;
  if (old.edge != NONE) summarize_contact(&graph->edges.items[old.edge], contact);
}

// ---- Joints

void add_joint_edge(const StepContext *context, const BodySet *bodies, ConstraintGraph *graph,
                    int index) {
  Joint *joint = &graph->joints.items[index];
  if (joint->edge != NONE) return;
  const tp_joint_spec *spec = &joint->spec;
  int rows = joint_row_count(spec);
  bool is_plain_point = rows == POINT_ROWS && joint_has_point(spec) && !joint_can_break(spec);
  ConstraintEdge edge = {.id = index,
                         .color = (uint8_t)joint->color,
                         .rows = (uint8_t)(is_plain_point ? 0 : rows),
                         .driven = joint_is_driven(spec),
                         .only_limits = joint_only_limits(spec)};
  joint->edge = add_edge(context, bodies, graph, joint->ends, edge);
}

void add_joint_to_graph(const StepContext *context, BodySet *bodies, ConstraintGraph *graph,
                        int index) {
  Joint *joint = &graph->joints.items[index];
  remove_edge(graph, joint->edge);
  joint->color = take_color(bodies, joint->ends);
  if (dynamic_body(bodies, joint->ends[0].body) || dynamic_body(bodies, joint->ends[1].body))
    add_joint_edge(context, bodies, graph, index);
}

void remove_joint_from_graph(BodySet *bodies, ConstraintGraph *graph, int index) {
  const Joint *joint = &graph->joints.items[index];
  remove_edge(graph, joint->edge);
  release_color(bodies, joint->ends, joint->color);
  // What is left of its mechanism may now be cheap enough to factor.
  for (int side = 0; side < 2; side++) {
    if (!dynamic_body(bodies, joint->ends[side].body)) continue;
    for (int entry = bodies->items[joint->ends[side].body].first_joint; entry != NONE;
         entry = next_joint_entry(&graph->joints, entry)) {
      int edge = graph->joints.items[entry_index(entry)].edge;
      if (edge != NONE) graph->edges.items[edge].too_dense = false;
    }
  }
}

void count_joint_turns(const StepContext *context, const BodySet *bodies, ConstraintGraph *graph) {
  if (context->settings.solver == TP_SOFT_STEP) return; // It counts them in every sub-step.
  for (int i = 0; i < graph->edges.count; i++) {
    if (!is_joint(&graph->edges.items[i])) continue;
    Joint *joint = &graph->joints.items[graph->edges.items[i].id];
    if (!joint_kind(&joint->def)->counts_turns) continue;
    JointFrames frames = joint_frames(bodies, joint);
    joint->angle = joint_position(&joint->spec, &frames);
  }
}
