// Drops a ball on the ground, and prints its height twice a second.
#include <stdio.h>
#include <topple.h>

int main(void) {
  tp_world *world = tp_create_world();
  if (!world) return 1;

  tp_body_def ground = tp_default_body();
  ground.type = TP_STATIC;
  ground.shape = tp_plane();
  tp_add_body(world, &ground);

  tp_body_def ball = tp_default_body();
  ball.shape = tp_sphere(0.5f);
  ball.position.y = 4;
  ball.restitution = 0.5f;
  tp_body id = tp_add_body(world, &ball);

  for (int step = 1; step <= 240; step++) {
    tp_step(world);
    if (step % 30 == 0) printf("%.1f s: %.2f m\n", step / 60.0, tp_get_pose(world, id).position.y);
  }
  tp_destroy_world(world);
}
