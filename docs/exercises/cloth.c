// Exercise 6: a distance constraint for cloth.
//
// Solve one link by the method of XPBD, which chapter 24 derives:
//
//   1. Find the error C = |b - a| - length, and the unit vector n from a to b.
//   2. Find the change of lambda that makes  C + compliance x lambda / h^2 = 0.
//   3. Add it to lambda, and move each node along n in proportion to its inverse mass.
//
// Leave a link alone if its nodes are at the same place, or if both are pinned.
//
// Build it and have it marked. It also draws a cloth that hangs by two corners, into cloth.svg.
//
//   cc docs/exercises/cloth.c docs/exercises/mark_cloth.c -lm -o cloth && ./cloth cloth.svg
//
// Vectors are cglm's: glms_vec3_sub(a, b), glms_vec3_scale(a, s), glms_vec3_norm(a).
#include "cloth.h"

void solve_link(Link *link, float h) {
  // Your turn. So far every link is rigid, and b makes the whole move, even if it is pinned.
  (void)h;
  vec3s n = glms_vec3_normalize(glms_vec3_sub(link->b->position, link->a->position));
  link->b->position = glms_vec3_add(link->a->position, glms_vec3_scale(n, link->length));
}
