// What cloth.c and mark_cloth.c share.
#ifndef CLOTH_H
#define CLOTH_H

#include <cglm/struct.h>

typedef struct Node {
  vec3s position;     // m
  float inverse_mass; // 1/kg, or 0 if the node is pinned
} Node;

typedef struct Link {
  Node *a, *b;
  float length;     // m, at rest
  float compliance; // m/N: one over the stiffness, or 0 if the link is rigid
  float lambda; // kg m: h^2 times the force that pushes a and b apart. Each step starts it at 0.
} Link;

// Moves the link's two nodes, and adds to its lambda. `h` is the length of the step in seconds.
void solve_link(Link *link, float h);

#endif
