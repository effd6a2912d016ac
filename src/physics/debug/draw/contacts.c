// Overlays of one pair of bodies, and of its contacts.
#include "physics/debug/draw/pen.h"
#include "physics/debug/inspect/inspect.h"

// One contact as it is drawn. It is drawn on the body that a viewer would say is being pushed,
// which is the upper one if both are dynamic.
typedef struct DrawnContact {
  const Contact *contact;
  Pen pen;
  float side; // 1 if that body is b, and -1 if it is a
  float size; // m
  vec3s points[TP_MANIFOLD_POINTS];
  vec3s center; // of pressure
} DrawnContact;

static DrawnContact drawn_contact(const Canvas *canvas, int index) {
  const tp_world *world = canvas->world;
  const Contact *contact = &world->graph.contacts.items[index];
  const EdgeNode *ends = world->pairs.items[contact->pair].ends;
  const Body *a = &world->bodies.items[ends[0].body], *b = &world->bodies.items[ends[1].body];
  bool on_b = is_dynamic(b) &&
              (!is_dynamic(a) || dot(contact->normal, world->context.settings.gravity) <= 0);
  DrawnContact drawn = {.contact = contact,
                        .pen = pen_for(canvas, ends[on_b].body, INK),
                        .side = on_b ? 1 : -1,
                        .size = fminf((on_b ? b : a)->extent.max_extent, 2 * canvas->size)};
  vec3s origin = on_b ? b->center : add(a->center, contact->offset);
  for (int i = 0; i < contact->point_count; i++)
    drawn.points[i] = add(origin, contact->points[i].arm);
  drawn.center = add(origin, contact_center(contact));
  return drawn;
}

static void for_contacts(const Canvas *canvas, int pair,
                         void (*draw)(const Canvas *, DrawnContact)) {
  const tp_world *world = canvas->world;
  for (int i = world->pairs.items[pair].first_contact; i != NONE;
       i = world->graph.contacts.items[i].next)
    draw(canvas, drawn_contact(canvas, i));
}

// The centre of a plane or a terrain may be far from the contact, so a line to a body that is not
// dynamic ends near the other body.
vec3s end_near(const tp_world *world, int index, int other) {
  const Body *body = &world->bodies.items[index];
  if (is_dynamic(body)) return body->center;
  vec3s local = to_local(body->pose, world->bodies.items[other].center);
  if (body->def.shape.type == TP_PLANE) return to_world(body->pose, vec(local.x, 0, local.z));
  tp_aabb box = tp_shape_bounds(&body->def.shape, IDENTITY_POSE);
  return to_world(body->pose, glms_vec3_minv(glms_vec3_maxv(local, box.lower), box.upper));
}

void draw_pair(const Canvas *canvas, int index) {
  const Pair *pair = &canvas->world->pairs.items[index];
  int a = pair->ends[0].body, b = pair->ends[1].body;
  Pen pen = pen_for(canvas, NONE, pair->first_contact != NONE ? RED : BLUE);
  vec3s from = end_near(canvas->world, a, b), to = end_near(canvas->world, b, a);
  pen_line(pen, from, to);
  pen_point(pen, from);
  pen_point(pen, to);
}

static void outline_triangle(void *context, int body, const vec3s corners[3]) {
  Pen pen = pen_for(context, body, PINK);
  for (int k = 0; k < 3; k++) pen_line(pen, corners[k], corners[(k + 1) % 3]);
}

void draw_triangles(const Canvas *canvas, int pair) {
  Canvas context = *canvas;
  visit_near_triangles(canvas->world, pair, outline_triangle, &context);
}

// A speculative point is drawn in yellow. It acts only if its gap would close in this step.
static void draw_points(const Canvas *canvas, DrawnContact drawn) {
  (void)canvas;
  const Contact *contact = drawn.contact;
  for (int i = 0; i < contact->point_count; i++) {
    bool acts = contact->points[i].separation <= 0 || contact->normal_force[i] > 0;
    pen_point(in_color(drawn.pen, acts ? RED : YELLOW), drawn.points[i]);
    pen_arrow(in_color(drawn.pen, acts ? ORANGE : YELLOW), drawn.points[i],
              scale(contact->normal, 0.35f * drawn.side * drawn.size));
  }
}

void draw_contacts(const Canvas *canvas, int pair) { for_contacts(canvas, pair, draw_points); }

// Each point gets an arrow, and the manifold gets one label for their sum.
static void draw_forces(const Canvas *canvas, DrawnContact drawn) {
  const Contact *contact = drawn.contact;
  Canvas unlabelled = *canvas;
  unlabelled.labels = false;
  vec3s push = scale(contact->normal, drawn.side);
  for (int i = 0; i < contact->point_count && contact->point_count > 1; i++)
    pen_force(&unlabelled, in_color(drawn.pen, YELLOW), drawn.points[i],
              scale(push, contact->normal_force[i]));
  pen_force(canvas, in_color(drawn.pen, RED), drawn.center,
            scale(push, total_normal_force(contact) + bounce_force(canvas->world, contact)));
  pen_force(canvas, in_color(drawn.pen, ORANGE), drawn.center,
            scale(contact->friction_force, drawn.side));
}

void draw_contact_forces(const Canvas *canvas, int pair) {
  for_contacts(canvas, pair, draw_forces);
}

// Coulomb's law keeps the total force inside a cone about the normal. The contact slips when the
// force reaches the cone's surface.
static void draw_cone(const Canvas *canvas, DrawnContact drawn) {
  const Contact *contact = drawn.contact;
  float normal_force = total_normal_force(contact);
  if (!(normal_force > 0)) return;
  bool slips = contact_slips(canvas->world, contact);
  Pen pen = in_color(drawn.pen, slips ? RED : GREEN);
  vec3s axis = scale(contact->normal, drawn.side);
  float side = 0.8f * drawn.size;
  pen_cone(pen, drawn.center, axis,
           portable_atanf(slips ? contact->friction : contact->static_friction), side);
  vec3s force = add_scaled(axis, contact->friction_force, drawn.side / normal_force);
  pen_arrow(drawn.pen, drawn.center, scale(direction_or(force, axis), 1.25f * side));
  if (canvas->labels) pen_text(pen, drawn.center, slips ? "slip" : "stick");
}

void draw_friction(const Canvas *canvas, int pair) { for_contacts(canvas, pair, draw_cone); }
