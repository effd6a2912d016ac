// The viewport is where the scene is drawn. It extends behind the side docks, so that it does not
// move when they open and close. The bottom dock would hide the ground, so the viewport ends above
// it.
#include "render/opengl.h"
#include "ui/editor.h"

#include <errno.h>

// The scene is drawn into this framebuffer while the viewport is smaller than the window.
typedef struct Viewport {
  GLuint framebuffer, pixels;
  int width, height;
} Viewport;

static void bind_viewport(Editor *editor, int width, int height) {
  if (!editor->viewport) {
    editor->viewport = allocate(1, sizeof(Viewport));
    glGenFramebuffers(1, &editor->viewport->framebuffer);
    glGenRenderbuffers(1, &editor->viewport->pixels);
  }
  Viewport *viewport = editor->viewport;
  glBindFramebuffer(GL_FRAMEBUFFER, viewport->framebuffer);
  if (viewport->width == width && viewport->height == height) return;
  viewport->width = width;
  viewport->height = height;
  glBindRenderbuffer(GL_RENDERBUFFER, viewport->pixels);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                            viewport->pixels);
}

void free_viewport(Viewport *viewport) {
  if (!viewport) return;
  glDeleteFramebuffers(1, &viewport->framebuffer);
  glDeleteRenderbuffers(1, &viewport->pixels);
  free(viewport);
}

static uint32_t hovered_id(const Sandbox *sandbox) {
  const Tools *tools = &sandbox->editor->tools;
  Drag drag = tools->gesture.drag;
  uint32_t body = drag == DRAG_BODY ? tools->body_drag.body : 0;
  if ((drag == DRAG_NONE || drag == DRAG_UNDECIDED) && tools->tool != TOOL_PLACE &&
      tools->tool != TOOL_PLACE_SOFT && tools->gizmo.hovered == NO_GIZMO_PART)
    body = pointed_body(sandbox);
  return body;
}

static tp_body hovered_body(const Sandbox *sandbox) {
  int slot = sandbox_slot(sandbox, hovered_id(sandbox));
  return slot < 0 ? (tp_body){0} : sandbox->view->snapshot.bodies[slot].handle;
}

void draw_viewport(Sandbox *sandbox, Screen screen, float scale) {
  Editor *editor = sandbox->editor;
  int width = screen.pixel_width;
  int height = fmaxf(ceilf(sandbox->camera.height * screen.pixel_height / screen.height), 1);
  bool whole = height >= screen.pixel_height;
  FrameInput picture = {.snapshot = &sandbox->view->snapshot,
                        .poses = sandbox->view->poses,
                        .soft = sandbox->view->soft,
                        .selected_ids = editor->selection.bodies,
                        .hovered_soft = hovered_id(sandbox),
                        .camera = sandbox->camera,
                        .width = width,
                        .height = whole ? screen.pixel_height : height,
                        .scale = scale,
                        .quality = editor->quality,
                        .x_ray = sandbox->x_ray,
                        .hovered = hovered_body(sandbox),
                        .selected = editor->selection.handles,
                        .selected_count = arrlen(editor->selection.handles),
                        .debug_draw = &sandbox->debug_draw,
                        .tints = sandbox->tints};
  if (!whole) bind_viewport(editor, width, height);
  bool drawn = renderer_draw(sandbox->renderer, &picture);
  if (!drawn && !editor->drawing_failed)
    sandbox_notify(sandbox, GUI_BAD, "The OpenGL driver cannot draw the scene. The %s shows why.",
                   editor->page ? "browser's console" : "terminal");
  editor->drawing_failed = !drawn;
  RenderStats stats = renderer_stats(sandbox->renderer);
  recorder_note_drawing(sandbox->recorder, stats.prepare_ms, stats.draw_calls);
  if (whole) return;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, editor->viewport->framebuffer);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, width, height, 0, screen.pixel_height - height, width,
                    screen.pixel_height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void take_screenshot(Sandbox *sandbox, Screen screen) {
  sandbox->editor->screenshot_asked = false;
  char *name = unused_file_name("png");
  if (save_screenshot(name, screen.pixel_width, screen.pixel_height))
    announce_file(sandbox, name);
  else
    sandbox_notify(sandbox, GUI_BAD, "Cannot write %s: %s.", name, strerror(errno));
  free(name);
}
