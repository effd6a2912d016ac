// This file describes the latest frame as JSON. A canvas is only pixels to the browser, so this is
// how a test finds a button or a body on it.
#include "web/bridge.h"

typedef struct Widget {
  char *label;
  GuiRect place;
} Widget;

static Widget *widgets; // an stb_ds array, of the latest frame

static void note_widget(const char *label, GuiRect place) {
  arrput(widgets, ((Widget){copy_text(label), place}));
}

void forget_widgets(void) {
  for (int i = 0; i < arrlen(widgets); i++) free(widgets[i].label);
  arrfree(widgets);
}

static void print_widgets(FILE *out) {
  fputs(",\"widgets\":[", out);
  for (int i = 0; i < arrlen(widgets); i++) {
    GuiRect place = widgets[i].place;
    fputs(i ? ",{\"label\":" : "{\"label\":", out);
    print_json_text(out, widgets[i].label);
    fprintf(out, ",\"pixel\":[%g,%g]}", place.x + place.width / 2, place.y + place.height / 2);
  }
  fputs("]", out);
}

static void print_bodies(FILE *out, const Sandbox *sandbox) {
  const char *comma = "";
  fputs(",\"bodies\":[", out);
  for (int i = 0; i < sandbox->scene->body_count; i++) {
    const SceneBody *body = &sandbox->scene->bodies[i];
    int slot = sandbox_slot(sandbox, body->id);
    if (slot < 0) continue;
    vec3s position = sandbox->view->poses[slot].position;
    vec2s pixel = {0};
    camera_project(&sandbox->camera, position, &pixel);
    fprintf(out, "%s{\"name\":", comma);
    print_json_text(out, body->name ? body->name : "");
    fprintf(out, ",\"position\":[%g,%g,%g],\"pixel\":[%g,%g]}", position.x, position.y, position.z,
            pixel.x, pixel.y);
    comma = ",";
  }
  fputs("]", out);
}

static void print_messages(FILE *out, const Editor *editor) {
  char *text = copy_text("");
  for (int i = 0; i < MAX_STATUS_MESSAGES; i++)
    if (editor->messages[i].text) append_text(&text, "%s\n", editor->messages[i].text);
  for (int i = 0; i < editor->files.diagnostics.count; i++)
    append_text(&text, "%s\n", editor->files.diagnostics.items[i].text);
  fputs(",\"messages\":", out);
  print_json_text(out, text);
  free(text);
}

static const char *boolean(bool value) { return value ? "true" : "false"; }

// The text is valid until the next call. Widgets are listed from the frame after the first call.
const char *web_describe(void) {
  static char *text;
  size_t size;
  Sandbox *sandbox = &page_sandbox;
  const Editor *editor = sandbox->editor;
  const SimInfo *info = &sandbox->view->snapshot.info;
  const FrameSample *frame = recorder_frame(sandbox->recorder, 0);
  Pacing pacing = sim_pacing(sandbox->sim);
  bool settled = !input_is_waiting(&editor->input) && !editor->files.loading &&
                 !editor->files.awaiting_view && !editor->tools.camera_animating &&
                 view_shows_edits(&editor->document);
  gui_observe(note_widget);
  sandbox_keep_awake(sandbox);

  free(text);
  FILE *out = open_memstream(&text, &size);
  fprintf(out, "{\"frameTime\":%.4f,\"steps\":%.0f,\"awake\":%d,\"gravity\":%g,\"workers\":%d",
          frame ? frame->started : 0, (double)info->stats.steps, info->stats.awake,
          info->settings.gravity.y, info->workers);
  fprintf(out, ",\"settled\":%s,\"paused\":%s,\"coupled\":%s,\"cameraDistance\":%g",
          boolean(settled), boolean(pacing.paused), boolean(pacing.coupled),
          sandbox->camera.distance);
  print_widgets(out);
  print_bodies(out, sandbox);
  print_messages(out, editor);
  fputs("}", out);
  fclose(out);
  return text;
}
