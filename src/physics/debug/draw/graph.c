// Overlays of how the world is organised: the tree of boxes, the islands and the graph's colours.
#include "physics/debug/draw/pen.h"

static void draw_node(void *context, tp_aabb box, int depth) {
  pen_aabb(pen_for(context, NONE, numbered_color(depth)), box);
}

void draw_tree(const Canvas *canvas) {
  Canvas context = *canvas;
  broadphase_walk(canvas->world->broad, draw_node, &context);
}

// An edge of the graph runs between the centres of its bodies.
static void draw_edge(const Canvas *canvas, const ConstraintEdge *edge, uint32_t color) {
  const tp_world *world = canvas->world;
  const int bodies[2] = {edge->a, edge->b};
  vec3s ends[2];
  for (int side = 0; side < 2; side++) {
    int body = bodies[side];
    if (is_joint(edge) && (body == NONE || !is_dynamic(&world->bodies.items[body]))) {
      JointFrames frames = joint_frames(&world->bodies, &world->graph.joints.items[edge->id]);
      ends[side] = add(world->bodies.items[edge->a].center, (side ? frames.b : frames.a).position);
    } else if (is_joint(edge)) {
      ends[side] = world->bodies.items[body].center;
    } else {
      ends[side] = end_near(world, body, bodies[1 - side]);
    }
  }
  pen_line(pen_for(canvas, NONE, color), ends[0], ends[1]);
}

void draw_colors(const Canvas *canvas) {
  const tp_world *world = canvas->world;
  for (int i = 0; i < world->graph.edges.count; i++) {
    const ConstraintEdge *edge = &world->graph.edges.items[i];
    draw_edge(canvas, edge, edge->color == NO_COLOR ? GREY : numbered_color(edge->color));
  }
  for (int i = 0; i < world->bodies.awake.count; i++) {
    int body = world->bodies.awake.items[i];
    pen_point(pen_for(canvas, body, INK), world->bodies.items[body].center);
  }
}

typedef struct Outline {
  tp_aabb box;
  int bodies;
  int first; // islands are renumbered in each step, so the colour comes from this body
} Outline;

static int solved_island(const tp_world *world, int index) {
  if (index == NONE) return NONE;
  const Body *body = &world->bodies.items[index];
  bool solved = is_live(body) && is_dynamic(body) && is_awake(body);
  return solved && body->island < world->islands.count ? body->island : NONE;
}

static void label_island(const Canvas *canvas, const Outline *outline) {
  Pen pen = pen_for(canvas, NONE, numbered_color(outline->first));
  vec3s top = glms_vec3_center(outline->box.lower, outline->box.upper);
  top.y = outline->box.upper.y;
  const char *noun = outline->bodies == 1 ? "body" : "bodies";
  if (canvas->world->context.settings.solver == TP_SOFT_STEP)
    pen_text(pen, top, "%d %s, %d sub-steps", outline->bodies, noun,
             canvas->world->bodies.items[outline->first].substeps);
  else
    pen_text(pen, top, "%d %s", outline->bodies, noun);
}

void draw_islands(const Canvas *canvas) {
  const tp_world *world = canvas->world;
  Outline *outlines = calloc((size_t)world->islands.count + 1, sizeof *outlines);
  if (!outlines) return;
  for (int i = 0; i < world->bodies.count; i++) {
    int island = solved_island(world, i);
    if (island == NONE) continue;
    const Body *body = &world->bodies.items[i];
    Outline *outline = &outlines[island];
    tp_aabb box = tp_shape_bounds(&body->def.shape, body->pose);
    if (outline->bodies++ == 0) *outline = (Outline){box, 1, i};
    outline->box = aabb_union(outline->box, box);
    pen_point(pen_for(canvas, i, numbered_color(outline->first)), body->center);
  }

  for (int i = 0; i < world->graph.edges.count; i++) {
    const ConstraintEdge *edge = &world->graph.edges.items[i];
    int island = solved_island(world, edge->a);
    if (island != NONE && island == solved_island(world, edge->b))
      draw_edge(canvas, edge, numbered_color(outlines[island].first));
  }
  for (int i = 0; i < world->islands.count; i++) {
    const Outline *outline = &outlines[i];
    if (outline->bodies == 0) continue;
    pen_aabb(pen_for(canvas, NONE, numbered_color(outline->first)),
             aabb_grown(outline->box, 0.05f * canvas->size));
    if (canvas->labels || outline->bodies > 1) label_island(canvas, outline);
  }
  free(outlines);
}
