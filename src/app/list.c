// `topple list` prints the bundled scenes, one on each line.
#include "app/options.h"

#include <stdlib.h>
#include <string.h>

int list_main(const Options *options) {
  (void)options;
  TextList names = bundled_scene_names();
  int width = 0;
  for (int i = 0; i < names.count; i++)
    if ((int)strlen(names.items[i]) > width) width = (int)strlen(names.items[i]);
  for (int i = 0; i < names.count; i++) {
    Scene *scene = load_bundled_scene(names.items[i], NULL, NULL);
    printf("%-*s  %s\n", width, names.items[i], scene && scene->title ? scene->title : "");
    free_scene(scene);
  }
  free_text_list(&names);
  return EXIT_SUCCESS;
}
