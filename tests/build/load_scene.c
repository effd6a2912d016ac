// Prints a scene's messages, and the height of its body "ball" after 60 steps.
#include <stdio.h>
#include <topple_scene.h>

int main(int count, char **arguments) {
  tp_scene *scene = tp_load_scene(count > 1 ? arguments[1] : NULL);
  fputs(tp_scene_messages(scene), stdout);
  tp_world *world = tp_scene_world(scene);
  if (world) {
    for (int i = 0; i < 60; i++) tp_step(world);
    printf("%.1f m\n", tp_get_pose(world, tp_scene_body(scene, "ball")).position.y);
  }
  tp_destroy_scene(scene);
  return 0;
}
