// Turns a snapshot and a camera into pixels, with OpenGL 3.3. It never sees the world.
// Every call needs the same current GL context, with glad loaded.
#ifndef RENDER_RENDERER_H
#define RENDER_RENDERER_H

#include "render/camera.h"
#include "render/marks.h"
#include "sim/snapshot.h"

typedef struct Renderer Renderer;

typedef enum Quality {
  QUALITY_LOW,    // no shadows or smoothing
  QUALITY_MEDIUM, // what a software renderer can afford
  QUALITY_HIGH,   // multisampling and finer shadows
  QUALITIES
} Quality;

typedef struct Picture {
  const Snapshot *snapshot;
  const tp_pose *poses; // on screen, one for each of the snapshot's body slots
  Camera camera;
  int width, height; // of the framebuffer, in its own pixels
  float scale;       // of lines, outlines and labels: 2 on a typical HiDPI screen
  Quality quality;
  bool x_ray; // moving bodies are drawn as glass

  tp_body hovered;
  const tp_body *selected;
  int selected_count;
  const Marks *marks;    // may be NULL
  const uint32_t *tints; // by slot: a colour in place of the body's, or NO_COLOR; may be NULL
} Picture;

typedef struct RenderStats {
  int draw_calls, instances;
  double prepare_ms; // culling and filling instances, before anything goes to GL
} RenderStats;

Renderer *renderer_create(void); // NULL, after saying why on stderr
void renderer_destroy(Renderer *renderer);
Quality renderer_default_quality(const Renderer *renderer); // lower on a software renderer

// Fills the framebuffer that is bound, which needs no depth buffer and must not be multisampled.
void renderer_draw(Renderer *renderer, const Picture *picture);
RenderStats renderer_stats(const Renderer *renderer); // of the latest picture

// A static wall that hides the scene is drawn see-through, and picking should pass through it too.
bool renderer_sees_through(const Renderer *renderer, tp_body body);

// What a camera should frame: the bodies that can move and the static ones of like size, but no
// ground or wall that dwarfs them.
tp_aabb scene_bounds(const Snapshot *snapshot, const tp_pose *poses);

uint32_t body_color(const SceneBody *body); // its own, or the one that the palette gives it

// Writes the framebuffer that is bound as a PNG file. On failure, errno says why.
bool save_screenshot(const char *path, int width, int height);

#endif
