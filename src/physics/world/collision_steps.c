// Collision steps: finding an island's contacts again in the middle of a step.
//
// A manifold describes two bodies only while they stay near the poses for which it was found. A
// spinning coin turns through several radians in a step. Such an island takes the step in 2, 4 ...
// 64 equal parts, and each part is a small step of its own:
//
//   predict the motion -> find the manifolds -> solve -> clamp the motion -> move
//
// All the islands that take the same number are stepped together. At the end their bodies are put
// back where they started, with the sum of their motions as the solver's result, so the poses stage
// treats every body alike.
#include "physics/world/world.h"

static int collision_steps_of(const tp_world *world, int body) {
  int island = is_awake(&world->bodies.items[body]) ? world->islands.island_of.items[body] : NONE;
  return island == NONE ? 0 : world->islands.items[island].collision_steps;
}

// ---- What takes part

static bool list_bodies(const tp_world *world, CollisionSteps *steps) {
  steps->subset.bodies.count = steps->starts.count = 0;
  for (int i = 0; i < world->bodies.awake.count; i++) {
    int index = world->bodies.awake.items[i], own = collision_steps_of(world, index);
    if (own != 0 && own != steps->subset.collision_steps) continue; // Kinematic bodies have 0.
    const Body *body = &world->bodies.items[index];
    BodyStart start = {.bounds = world->bounds.items[index],
                       .pose = body->pose,
                       .center = body->center,
                       .predicted_displacement = body->predicted_displacement,
                       .predicted_arc = body->predicted_arc,
                       .delta_rotation = NO_ROTATION};
    if (!PUSH(steps->subset.bodies, index) || !PUSH(steps->starts, start)) return false;
  }
  return true;
}

// A pair between two islands has no contact, or they would be one, and it gets none in this step.
static bool is_within_island(const Body *a, const Body *b) {
  return !is_dynamic(a) || !is_dynamic(b) || (is_awake(a) && is_awake(b) && a->island == b->island);
}

static bool list_pairs(const tp_world *world, CollisionSteps *steps) {
  steps->pairs.count = 0;
  for (int i = 0; i < world->pairs.active.count; i++) {
    const ActivePair *pair = &world->pairs.active.items[i];
    const Body *a = &world->bodies.items[pair->a], *b = &world->bodies.items[pair->b];
    if (collision_steps_of(world, is_dynamic(a) ? pair->a : pair->b) !=
        steps->subset.collision_steps)
      continue;
    if (is_within_island(a, b) && !PUSH(steps->pairs, i)) return false;
  }
  return true;
}

static bool add_edge(tp_world *world, int index) {
  const ConstraintEdge *edge = &world->graph.edges.items[index];
  Island *island = &world->islands.items[world->islands.island_of.items[dynamic_end(edge)]];
  island->edge_count++;
  island->has_restitution |= bounces(edge);
  return PUSH(world->collision_steps.subset.edges, index);
}

// Contacts come and go, so the edges are listed and counted again for each collision step.
static bool list_edges(tp_world *world, CollisionSteps *steps) {
  const ConstraintGraph *graph = &world->graph;
  const IntArray *bodies = &steps->subset.bodies;
  steps->subset.edges.count = 0;
  for (int i = 0; i < bodies->count; i++) {
    int island = world->islands.island_of.items[bodies->items[i]];
    if (island != NONE) world->islands.items[island].edge_count = 0;
  }
  for (int i = 0; i < steps->pairs.count; i++)
    for (int k = world->pairs.active.items[steps->pairs.items[i]].first_contact; k != NONE;
         k = graph->contacts.items[k].next)
      if (!add_edge(world, graph->contacts.items[k].edge)) return false;
  for (int i = 0; i < bodies->count; i++)
    for (int entry = world->bodies.items[bodies->items[i]].first_joint; entry != NONE;
         entry = next_joint_entry(&graph->joints, entry)) {
      int edge = graph->joints.items[entry_index(entry)].edge;
      bool is_own = edge != NONE && dynamic_end(&graph->edges.items[edge]) == bodies->items[i];
      if (is_own && !add_edge(world, edge)) return false;
    }
  return true;
}

// ---- One collision step

typedef struct PairSearch {
  tp_world *world;
  int body;
} PairSearch;

static bool add_pair_if_new(void *argument, int other) {
  tp_world *world = ((PairSearch *)argument)->world;
  int body = ((PairSearch *)argument)->body;
  BodySet *bodies = &world->bodies;
  if (other == body || !is_within_island(&bodies->items[body], &bodies->items[other]) ||
      !aabbs_overlap(world->bounds.items[body].fat, world->bounds.items[other].fat) ||
      !may_collide(bodies, &world->graph.joints, body, other) ||
      pair_between(bodies, &world->pairs, body, other) != NONE ||
      !user_accepts(&world->context, bodies, body, other))
    return true;
  add_pair(&world->context, bodies, &world->pairs, body < other ? body : other,
           body < other ? other : body);
  return !world->out_of_memory && check_alloc(&world->context, PUSH(world->collision_steps.pairs,
                                                                    world->pairs.active.count - 1));
}

// A body that has been struck may leave the fat box for which its pairs were found.
static void extend_pairs(tp_world *world, int body) {
  Bounds *bounds = &world->bounds.items[body];
  if (!is_dynamic(&world->bodies.items[body]) || aabb_contains(bounds->fat, bounds->swept)) return;
  bounds->fat = aabb_union(bounds->fat, bounds->swept);
  int known = world->pairs.active.count;
  broadphase_query(world->broad, bounds->swept, add_pair_if_new, &(PairSearch){world, body});
  // The broad phase must not add the same pairs again in the next step.
  if (world->pairs.active.count > known)
    refilter_pairs(&world->context, world->broad, &world->bounds, &world->pairs, body);
}

static void find_contacts(tp_world *world, const StepContext *context, CollisionSteps *steps) {
  for (int i = 0; i < steps->subset.bodies.count; i++) {
    int index = steps->subset.bodies.items[i];
    if (!is_in_bounds(&world->bodies.items[index])) { // It is removed as the step ends.
      world->bounds.items[index].swept =
          (tp_aabb){glms_vec3_broadcast(INFINITY), glms_vec3_broadcast(-INFINITY)};
      continue;
    }
    tp_aabb fat = world->bounds.items[index].fat;
    predict_motion(context, &world->bodies, &world->bodies.items[index]);
    sweep_bounds(context, &world->bodies.items[index], &world->bounds.items[index]);
    world->bounds.items[index].fat = fat; // It must not shrink, or pairs would leave the list.
    extend_pairs(world, index);
  }
  update_manifolds(context, &world->bodies, &world->bounds, &steps->pairs, &world->plugins,
                   &world->pairs, &world->graph, &world->contact_updates);
  apply_contact_updates(context, &world->contact_updates, &world->bodies, &world->bounds,
                        &world->pairs, &world->graph, &world->events);
}

static void move_bodies(tp_world *world, const StepContext *context, CollisionSteps *steps) {
  const IntArray *list = &steps->subset.bodies;
  ClampingInput input = {context,       &world->bodies,
                         &world->pairs, &world->graph.joints,
                         world->broad,  .in_collision_step = true};
  for (int i = 0; i < list->count && context->settings.ccd; i++) {
    Body *body = &world->bodies.items[list->items[i]];
    if (is_dynamic(body) && needs_clamping(body)) clamp_motion(&input, body, &world->moves.narrow);
  }
  for (int i = 0; i < list->count; i++) {
    Body *body = &world->bodies.items[list->items[i]];
    BodyStart *start = &steps->starts.items[i];
    if (!is_dynamic(body)) set_kinematic_motion(context, body);
    start->delta_position = add(start->delta_position, body->delta_position);
    start->delta_rotation = compose(body->delta_rotation, start->delta_rotation);
    // The sum keeps small motions that would be lost in rounding far from the origin.
    body->center = start->center;
    body->delta_position = start->delta_position;
    move_body(body);
    Bounds *bounds = &world->bounds.items[list->items[i]];
    tp_aabb fat = bounds->fat;
    if (is_in_bounds(body)) refit_bounds(body, bounds);
    bounds->fat = fat;
  }
}

static void put_bodies_back(tp_world *world, const CollisionSteps *steps) {
  for (int i = 0; i < steps->subset.bodies.count; i++) {
    Body *body = &world->bodies.items[steps->subset.bodies.items[i]];
    const BodyStart *start = &steps->starts.items[i];
    Bounds *bounds = &world->bounds.items[steps->subset.bodies.items[i]];
    bool refiltered = bounds->refiltered;
    *bounds = start->bounds;
    bounds->refiltered = refiltered;
    body->pose = start->pose;
    body->center = start->center;
    body->predicted_displacement = start->predicted_displacement;
    body->predicted_arc = start->predicted_arc;
    body->delta_position = start->delta_position;
    body->delta_rotation = start->delta_rotation;
  }
}

static void step_subset(tp_world *world, int count) {
  CollisionSteps *steps = &world->collision_steps;
  StepContext context = world->context;
  context.dt /= (float)count;
  steps->subset.collision_steps = count;
  if (!check_alloc(&context, list_bodies(world, steps) && list_pairs(world, steps))) return;

  SolverData data = {&context,      &world->islands, &world->plugins, &world->bodies,
                     &world->graph, &world->events,  &steps->subset,  &world->forces};
  for (int i = 0; i < count && !world->out_of_memory; i++) {
    steps->subset.is_first = i == 0;
    steps->subset.start = (float)i * context.dt;
    find_contacts(world, &context, steps);
    if (world->out_of_memory || !check_alloc(&context, list_edges(world, steps))) break;
    solve_subset(&world->solver, &data);
    move_bodies(world, &context, steps);
    report_events(&context, &world->bodies, &world->graph.contacts, &world->pairs, &world->events);
  }
  put_bodies_back(world, steps);
}

void take_collision_steps(tp_world *world) {
  int counts = 0; // They are powers of two, so each is a bit.
  for (int i = 0; i < world->islands.count; i++) counts |= world->islands.items[i].collision_steps;
  for (int count = 2; count <= counts; count *= 2)
    if (counts & count) step_subset(world, count);
}

void collision_steps_free(CollisionSteps *steps) {
  FREE_ARRAY(steps->subset.bodies);
  FREE_ARRAY(steps->subset.edges);
  FREE_ARRAY(steps->starts);
  FREE_ARRAY(steps->pairs);
}
