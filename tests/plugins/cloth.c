// A model solution of docs/exercises/cloth.c.
#include "../../docs/exercises/cloth.h"

void solve_link(Link *link, float h) {
  Node *a = link->a, *b = link->b;
  vec3s gap = glms_vec3_sub(b->position, a->position);
  float distance = glms_vec3_norm(gap), inverse_mass = a->inverse_mass + b->inverse_mass;
  if (distance == 0 || inverse_mass == 0) return;

  float softness = link->compliance / (h * h);
  float change = -(distance - link->length + softness * link->lambda) / (inverse_mass + softness);
  link->lambda += change;
  vec3s push = glms_vec3_scale(gap, change / distance);
  a->position = glms_vec3_sub(a->position, glms_vec3_scale(push, a->inverse_mass));
  b->position = glms_vec3_add(b->position, glms_vec3_scale(push, b->inverse_mass));
}
