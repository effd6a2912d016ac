// What the overlays are drawn with: a few figures, made of the drawer's lines.
#ifndef DRAW_PEN_H
#define DRAW_PEN_H

#include "physics/world/world.h"

enum {
  RED = 0xe5484d,
  ORANGE = 0xf28c28,
  YELLOW = 0xf5c518,
  GREEN = 0x2fb457,
  CYAN = 0x17b8ce,
  BLUE = 0x3b7cf0,
  VIOLET = 0x9a5cf0,
  PINK = 0xe9479d,
  GREY = 0x7d8794,
  INK = 0x252b35
};

uint32_t numbered_color(int number); // consecutive numbers get very different colours

// What all the overlays of one drawing share.
typedef struct Canvas {
  const tp_world *world;
  const tp_drawer *drawer;
  float size;        // m: the radius of an average body that can move
  float force_scale; // m of arrow for each N, the same for all so that they can be compared
  bool labels;       // there are few enough bodies for numbers to be read
} Canvas;

typedef struct Pen {
  const tp_drawer *drawer;
  tp_body body;
  uint32_t color;
} Pen;

static inline Pen pen_for(const Canvas *canvas, int body, uint32_t color) {
  return (Pen){canvas->drawer, body_handle(&canvas->world->bodies, body), color};
}

static inline Pen in_color(Pen pen, uint32_t color) { return (Pen){pen.drawer, pen.body, color}; }

// ---- pen.c

void pen_line(Pen pen, vec3s from, vec3s to);
void pen_point(Pen pen, vec3s at);
void pen_text(Pen pen, vec3s at, const char *format, ...) __attribute__((format(printf, 3, 4)));
void pen_arrow(Pen pen, vec3s from, vec3s along);
// Draws the points center + u cos t + v sin t, for t between two angles.
void pen_arc(Pen pen, vec3s center, vec3s u, vec3s v, float from, float to);
void pen_circle(Pen pen, vec3s center, vec3s axis, float radius);
void pen_cone(Pen pen, vec3s tip, vec3s axis, float half_angle, float side);
void pen_box(Pen pen, tp_pose pose, vec3s half);
void pen_aabb(Pen pen, tp_aabb box);              // skips a box as large as a plane's
void pen_axes(Pen pen, tp_pose pose, vec3s size); // x red, y green, z blue
// Draws an arrow to the canvas's scale, with a label if there is room.
void pen_force(const Canvas *canvas, Pen pen, vec3s at, vec3s force);

// ---- wireframe.c

void pen_shape(Pen pen, const tp_shape *shape, tp_pose pose);

// ---- The overlays of one body, in bodies.c

void draw_shape(const Canvas *canvas, int index);
void draw_bounds(const Canvas *canvas, int index);
void draw_applied_forces(const Canvas *canvas, int index);
void draw_velocity(const Canvas *canvas, int index);
void draw_center(const Canvas *canvas, int index);
void draw_sleep(const Canvas *canvas, int index);
void draw_coming_pose(const Canvas *canvas, int index);
void draw_latest_move(const Canvas *canvas, int index);

// ---- The overlays of one pair, in contacts.c
vec3s end_near(const tp_world *world, int index, int other); // for a line between two bodies
void draw_pair(const Canvas *canvas, int index);
void draw_triangles(const Canvas *canvas, int pair);
void draw_contacts(const Canvas *canvas, int pair);
void draw_contact_forces(const Canvas *canvas, int pair);
void draw_friction(const Canvas *canvas, int pair);

// joints.c
void draw_joint(const Canvas *canvas, int index);
void draw_joint_force(const Canvas *canvas, int index);

// graph.c
void draw_tree(const Canvas *canvas);
void draw_islands(const Canvas *canvas);
void draw_colors(const Canvas *canvas);

#endif
