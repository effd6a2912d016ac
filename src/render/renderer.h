// The renderer turns a snapshot and a camera into pixels. It never sees the physics world.
// Every call needs the same OpenGL context to be current, with its functions loaded (opengl.h).
#ifndef RENDER_RENDERER_H
#define RENDER_RENDERER_H

#include "render/camera.h"
#include "render/debug_draw.h"
#include "sim/snapshot.h"
#include "sim/soft_view.h"

typedef struct Renderer Renderer;

typedef enum Quality {
  QUALITY_LOW,    // no shadows or anti-aliasing
  QUALITY_MEDIUM, // what a software renderer can afford
  QUALITY_HIGH,   // multisampling and finer shadows
  QUALITIES
} Quality;

// Everything that the renderer reads to draw one frame.
typedef struct FrameInput {
  const Snapshot *snapshot;
  const tp_pose *poses; // where to draw the body in each slot of the snapshot
  Camera camera;
  int width, height; // of the framebuffer, in its own pixels
  float scale;       // of lines, outlines and labels: 2 on a typical HiDPI screen
  Quality quality;
  bool x_ray; // moving bodies are drawn as glass

  tp_body hovered;
  const tp_body *selected;
  int selected_count;
  const DebugDrawList *debug_draw; // may be NULL
  const uint32_t *tints; // by slot: a colour in place of the body's, or NO_COLOR; may be NULL
  // The soft bodies and the ids of the selection are stb_ds arrays, and may be NULL.
  const ShownSoft *soft;
  const uint32_t *selected_ids;
  uint32_t hovered_soft; // an id, or 0
} FrameInput;

typedef struct RenderStats {
  int draw_calls, instances;
  double prepare_ms; // culling and filling instances, before anything goes to GL
} RenderStats;

Renderer *renderer_create(void); // on failure, says why on stderr and returns NULL
void renderer_destroy(Renderer *renderer);
Quality renderer_default_quality(const Renderer *renderer); // lower on a software renderer

// Fills the framebuffer that is bound, which needs no depth buffer and must not be multisampled.
// Returns false, after saying why on stderr, if the driver could not draw the whole picture.
bool renderer_draw(Renderer *renderer, const FrameInput *picture);
RenderStats renderer_stats(const Renderer *renderer); // of the latest picture

// A static wall that hides the scene is drawn see-through, and picking should pass through it too.
bool renderer_sees_through(const Renderer *renderer, tp_body body);

// The box that a camera should frame. It holds the bodies that can move and the static bodies of a
// similar size, but leaves out ground and walls that are much larger.
tp_aabb scene_bounds(const Snapshot *snapshot, const tp_pose *poses);

uint32_t body_color(const SceneBody *body); // its own, or the one that the palette gives it

// Writes the bound framebuffer as a PNG file. On failure, errno says why.
bool save_screenshot(const char *path, int width, int height);

#endif
