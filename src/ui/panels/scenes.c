// The Scene panel shows the open scene's notes, and the Scenes panel lists the bundled scenes.
#include "base/lists.h"
#include "ui/editor.h"

#define LESSONS "lessons/"

static void draw_scene(Sandbox *sandbox, void *state) {
  (void)state;
  const tp_stats *stats = &sandbox->view->snapshot.info.stats;
  if (sandbox->scene->notes) gui_text("%s", sandbox->scene->notes);
  const SnapshotSoft *softs = sandbox->view->snapshot.soft;
  int bodies = stats->bodies + (int)arrlen(softs), awake = stats->awake;
  for (int i = 0; i < arrlen(softs); i++) awake += !softs[i].nodes->asleep;
  gui_dim("%d %s, %d awake · %.1f s", bodies, bodies == 1 ? "body" : "bodies", awake, stats->time);
}

const Panel scene_panel = {.name = "scene",
                           .title = "Scene notes",
                           .help = "What this scene is about.",
                           .dock = DOCK_LEFT,
                           .draw = draw_scene};

static void start_scenes(Sandbox *sandbox, void *state) {
  (void)sandbox;
  *(TextList *)state = bundled_scene_names();
}

static void stop_scenes(Sandbox *sandbox, void *state) {
  (void)sandbox;
  free_text_list(state);
}

static void draw_scenes(Sandbox *sandbox, void *state) {
  const TextList *names = state;
  const Scene *scene = sandbox->scene;
  if (gui_button("New")) request_new_scene(sandbox);
  gui_tooltip("Nothing but the ground (Ctrl+N)");
  gui_same_line();
  if (gui_button("Open a file…")) browse_for_scene(sandbox);
  if (!gui_begin_table("scenes", 2, NULL)) return;
  for (int i = 0; i < names->count; i++) {
    const char *name = names->items[i];
    // Lessons have their own panel.
    if (strncmp(name, LESSONS, strlen(LESSONS)) == 0) continue;
    gui_next_cell();
    if (gui_item(name, NULL, scene->bundled && strcmp(scene->path, name) == 0))
      sandbox_open(sandbox, name);
  }
  gui_end_table();
}

const Panel scenes_panel = {.name = "scenes",
                            .title = "Scenes",
                            .help = "The scenes that come with Topple.",
                            .dock = DOCK_LEFT,
                            .state_size = sizeof(TextList),
                            .start = start_scenes,
                            .stop = stop_scenes,
                            .draw = draw_scenes};
