// Debug drawing: which overlays make up each category, and the output of each stage.
#include "physics/debug/draw/pen.h"
#include "physics/topple_stages.h"

#define MAX_LABELLED_BODIES 12 // with more, the labels would cover each other
#define EARTH_GRAVITY 9.81f    // m/s^2: arrows have the same scale wherever the scene is set

static const char *const category_names[TP_DRAW_CATEGORIES] = {
    "shapes",     "aabbs",   "tree",   "pairs",   "contacts", "forces", "friction",
    "velocities", "centers", "joints", "islands", "colors",   "sleep",  "triangles"};

const char *tp_draw_category_name(tp_draw_category category) {
  return (unsigned)category < TP_DRAW_CATEGORIES ? category_names[category] : "";
}

// Forces are scaled so that the weight of an average body is an arrow half as long as its radius.
static Canvas make_canvas(const tp_world *world, const tp_drawer *drawer) {
  double size = 0, mass = 0;
  int count = 0;
  for (int i = 0; i < world->bodies.count; i++) {
    const Body *body = &world->bodies.items[i];
    if (!is_live(body) || !is_dynamic(body)) continue;
    size += body->extent.max_extent;
    mass += body->mass;
    count++;
  }
  if (count == 0) return (Canvas){world, drawer, 1, 1, true};
  return (Canvas){world, drawer, size / count, size / (2 * mass * EARTH_GRAVITY),
                  count <= MAX_LABELLED_BODIES};
}

typedef void Overlay(const Canvas *canvas, int index);

static void for_bodies(const Canvas *canvas, Overlay *draw) {
  for (int i = 0; i < canvas->world->bodies.count; i++)
    if (is_live(&canvas->world->bodies.items[i]) && !is_disabled(canvas->world, i)) draw(canvas, i);
}

static void for_pairs(const Canvas *canvas, Overlay *draw) {
  for (int i = 0; i < canvas->world->pairs.count; i++)
    if (canvas->world->pairs.items[i].ends[0].body != NONE) draw(canvas, i);
}

static void for_joints(const Canvas *canvas, Overlay *draw) {
  for (int i = 0; i < canvas->world->graph.joints.count; i++) {
    const Joint *joint = &canvas->world->graph.joints.items[i];
    if (joint->generation & 1 && !is_suspended(canvas->world, joint)) draw(canvas, i);
  }
}

static void draw_constraint_forces(const Canvas *canvas) {
  for_pairs(canvas, draw_contact_forces);
  for_joints(canvas, draw_joint_force);
}

static bool wants(const tp_drawer *drawer, tp_draw_category category) {
  return drawer->categories >> category & 1;
}

void tp_draw_world(const tp_world *world, const tp_drawer *drawer) {
  if (!world || !drawer || !drawer->categories) return;
  lock_world(world);
  const Canvas canvas = make_canvas(world, drawer);
  if (wants(drawer, TP_DRAW_SHAPES)) for_bodies(&canvas, draw_shape);
  if (wants(drawer, TP_DRAW_AABBS)) for_bodies(&canvas, draw_bounds);
  if (wants(drawer, TP_DRAW_TREE)) draw_tree(&canvas);
  if (wants(drawer, TP_DRAW_PAIRS)) for_pairs(&canvas, draw_pair);
  if (wants(drawer, TP_DRAW_TRIANGLES)) for_pairs(&canvas, draw_triangles);
  if (wants(drawer, TP_DRAW_CONTACTS)) for_pairs(&canvas, draw_contacts);
  // Where labels overlap, a renderer keeps the earlier one. Weights matter least, so they come
  // last.
  if (wants(drawer, TP_DRAW_FRICTION)) for_pairs(&canvas, draw_friction);
  if (wants(drawer, TP_DRAW_FORCES)) draw_constraint_forces(&canvas);
  if (wants(drawer, TP_DRAW_FORCES)) for_bodies(&canvas, draw_applied_forces);
  if (wants(drawer, TP_DRAW_VELOCITIES)) for_bodies(&canvas, draw_velocity);
  if (wants(drawer, TP_DRAW_CENTERS)) for_bodies(&canvas, draw_center);
  if (wants(drawer, TP_DRAW_JOINTS)) for_joints(&canvas, draw_joint);
  if (wants(drawer, TP_DRAW_ISLANDS)) draw_islands(&canvas);
  if (wants(drawer, TP_DRAW_COLORS)) draw_colors(&canvas);
  if (wants(drawer, TP_DRAW_SLEEP)) for_bodies(&canvas, draw_sleep);
  unlock_world(world);
}

void tp_draw_stage(const tp_world *world, const tp_drawer *drawer) {
  if (!world || !drawer) return;
  lock_world(world);
  const Canvas canvas = make_canvas(world, drawer);
  switch (tp_get_progress(world).latest) {
  case TP_STAGE_FORCES:
    for_bodies(&canvas, draw_applied_forces);
    break;
  case TP_STAGE_BOUNDS:
    for_bodies(&canvas, draw_bounds);
    break;
  case TP_STAGE_PAIRS:
    for_pairs(&canvas, draw_pair);
    break;
  case TP_STAGE_MANIFOLDS:
    for_pairs(&canvas, draw_triangles);
    for_pairs(&canvas, draw_contacts);
    break;
  case TP_STAGE_ISLANDS:
    draw_islands(&canvas);
    break;
  case TP_STAGE_IMPULSES:
    draw_constraint_forces(&canvas);
    for_bodies(&canvas, draw_coming_pose);
    break;
  default:
    for_bodies(&canvas, draw_latest_move);
  }
  unlock_world(world);
}
