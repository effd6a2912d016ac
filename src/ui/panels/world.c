// The World panel edits the scene's title and notes, and every `world` key.
#include "ui/editor.h"
#include "ui/panels/fields.h"

#define ROOM_TO_TYPE 4096 // bytes that one edit can add to a text

// Returns a copy with room to grow. The caller frees it.
static char *copy_with_spare_room(const char *text, size_t *size) {
  *size = (text ? strlen(text) : 0) + ROOM_TO_TYPE;
  char *copy = allocate(*size, 1);
  snprintf(copy, *size, "%s", text ? text : "");
  return copy;
}

static void draw_texts(Sandbox *sandbox) {
  size_t title_size, notes_size;
  char *title = copy_with_spare_room(sandbox->scene->title, &title_size);
  char *notes = copy_with_spare_room(sandbox->scene->notes, &notes_size);
  bool changed = gui_input("Title", title, title_size);
  changed |= gui_paragraphs("Notes", notes, notes_size, 4);
  if (changed) document_set_texts(&sandbox->editor->document, title, notes);
  free(title);
  free(notes);
}

static void draw_world(Sandbox *sandbox, void *state) {
  (void)state;
  tp_settings settings = sandbox->scene->settings;
  if (gui_fold("Title and notes", false)) draw_texts(sandbox);
  if (edit_fields(&world_fields, -1, &settings)) sandbox_set_settings(sandbox, &settings);
}

const Panel world_panel = {.name = "world",
                           .title = "World",
                           .help = "Gravity and the other settings; the scene's title and notes.",
                           .dock = DOCK_RIGHT,
                           .draw = draw_world};
