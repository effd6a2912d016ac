// Marks cloth.c without knowing the answer, by the laws that its results must obey: a rigid link
// gets its length, momentum is kept, and a soft link stretches as Hooke's law says.
//
// step_cloth() is the rest of XPBD. Macklin, Mueller and Chentanez, "XPBD: Position-Based
// Simulation of Compliant Constrained Dynamics", 2016.
#include "cloth.h"

#include <stdio.h>

#define GRAVITY 9.81f   // m/s^2
#define DAMPING 6.0f    // 1/s, which brings the cloth to rest
#define NODE_MASS 0.01f // kg
#define SPACING 0.1f    // m between nodes
#define STIFFNESS 25.0f // N/m, of each link
enum { SIDE = 10, MAX_NODES = SIDE * SIDE, SECONDS = 4 };

static bool agrees(const char *test, const char *what, float found, float wanted, float tolerance) {
  if (fabsf(found - wanted) <= tolerance) return true;
  printf("FAIL %s: %s is %.4g m, and should be %.4g m\n", test, what, found, wanted);
  return false;
}

// ---- One link

static const vec3s start_a = {{0.1f, 0.2f, 0.3f}}, start_b = {{0.4f, -0.2f, 1.5f}}; // 1.3 m apart

static bool mark_rigid_link(const char *test) {
  const float lengths[] = {1, 2}, mass_a = 1, mass_b = 3;
  for (int i = 0; i < 2; i++) {
    Node a = {start_a, 1 / mass_a}, b = {start_b, 1 / mass_b};
    solve_link(&(Link){.a = &a, .b = &b, .length = lengths[i]}, 0.01f);
    vec3s move_a = glms_vec3_sub(a.position, start_a), move_b = glms_vec3_sub(b.position, start_b);
    vec3s center_move = glms_vec3_lerp(move_a, move_b, mass_b / (mass_a + mass_b));
    vec3s across = glms_vec3_cross(move_b, glms_vec3_normalize(glms_vec3_sub(start_b, start_a)));
    if (!agrees(test, "the length", glms_vec3_distance(a.position, b.position), lengths[i],
                1e-4f) ||
        !agrees(test, "the move of the centre of mass", glms_vec3_norm(center_move), 0, 1e-4f) ||
        !agrees(test, "the move across the link", glms_vec3_norm(across), 0, 1e-4f))
      return false;
  }
  return true;
}

static bool stays_still(const char *test, Node a, Node b) {
  vec3s old_a = a.position, old_b = b.position;
  solve_link(&(Link){.a = &a, .b = &b, .length = 1}, 0.01f);
  return agrees(test, "the move of a", glms_vec3_distance(a.position, old_a), 0, 0) &&
         agrees(test, "the move of b", glms_vec3_distance(b.position, old_b), 0, 0);
}

static bool mark_two_pins(const char *test) {
  return stays_still(test, (Node){start_a, 0}, (Node){start_b, 0});
}

static bool mark_same_place(const char *test) {
  return stays_still(test, (Node){start_a, 1}, (Node){start_a, 1});
}

// ---- A hanging cloth

typedef struct Cloth {
  Node nodes[MAX_NODES]; // row by row, from the top
  vec3s velocities[MAX_NODES];
  Link links[2 * MAX_NODES];
  int node_count, link_count;
} Cloth;

static void add_link(Cloth *cloth, int a, int b) {
  cloth->links[cloth->link_count++] =
      (Link){&cloth->nodes[a], &cloth->nodes[b], SPACING, 1 / STIFFNESS, 0};
}

// In the top row, every `pin_interval`th node is pinned.
static void make_cloth(Cloth *cloth, int columns, int rows, int pin_interval) {
  *cloth = (Cloth){.node_count = columns * rows};
  for (int i = 0; i < cloth->node_count; i++) {
    int row = i / columns, column = i % columns;
    bool pinned = row == 0 && column % pin_interval == 0;
    cloth->nodes[i] =
        (Node){{{SPACING * (float)column, -SPACING * (float)row, 0}}, pinned ? 0 : 1 / NODE_MASS};
    if (column > 0) add_link(cloth, i - 1, i);
    if (row > 0) add_link(cloth, i - columns, i);
  }
}

static void step_cloth(Cloth *cloth, float h, int iterations) {
  vec3s before[MAX_NODES];
  for (int i = 0; i < cloth->node_count; i++) {
    Node *node = &cloth->nodes[i];
    before[i] = node->position;
    if (node->inverse_mass == 0) continue;
    vec3s velocity = glms_vec3_scale(cloth->velocities[i], 1 - DAMPING * h);
    velocity.y -= GRAVITY * h;
    node->position = glms_vec3_muladds(velocity, h, node->position);
  }
  for (int i = 0; i < cloth->link_count; i++) cloth->links[i].lambda = 0;
  for (int pass = 0; pass < iterations; pass++)
    for (int i = 0; i < cloth->link_count; i++) solve_link(&cloth->links[i], h);
  for (int i = 0; i < cloth->node_count; i++)
    cloth->velocities[i] = glms_vec3_divs(glms_vec3_sub(cloth->nodes[i].position, before[i]), h);
}

static void settle(Cloth *cloth, int rate, int iterations) {
  for (int i = 0; i < SECONDS * rate; i++) step_cloth(cloth, 1 / (float)rate, iterations);
}

// With its whole top row pinned, a column's links carry 1, 2, ... rows - 1 nodes.
static bool obeys_hooke(const char *test, int columns, int rows, int rate, int iterations) {
  Cloth cloth;
  make_cloth(&cloth, columns, rows, 1);
  settle(&cloth, rate, iterations);
  float stretch = -cloth.nodes[cloth.node_count - 1].position.y - SPACING * (float)(rows - 1);
  float wanted = NODE_MASS * GRAVITY / STIFFNESS * (float)(rows * (rows - 1)) / 2;
  char what[64];
  snprintf(what, sizeof what, "the stretch at %d steps a second", rate);
  return agrees(test, what, stretch, wanted, 0.01f * wanted);
}

static bool mark_soft_link(const char *test) {
  return obeys_hooke(test, 1, 2, 60, 1) && obeys_hooke(test, 1, 2, 240, 1);
}

static bool mark_iterations(const char *test) { return obeys_hooke(test, 1, 2, 60, 10); }
static bool mark_cloth(const char *test) { return obeys_hooke(test, SIDE, SIDE, 240, 4); }

static bool draw_cloth(const char *path) {
  FILE *file = fopen(path, "w");
  if (!file) return false;
  Cloth cloth;
  make_cloth(&cloth, SIDE, SIDE, SIDE - 1);
  settle(&cloth, 240, 4);
  fprintf(file, "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-0.3 -0.1 1.5 1.7' "
                "stroke='teal' stroke-width='0.005'>\n");
  for (int i = 0; i < cloth.link_count; i++) {
    vec3s a = cloth.links[i].a->position, b = cloth.links[i].b->position;
    fprintf(file, "<path d='M%.3f %.3fL%.3f %.3f'/>\n", a.x, -a.y, b.x, -b.y);
  }
  fprintf(file, "</svg>\n");
  return fclose(file) == 0;
}

int main(int argc, char **argv) {
  const struct {
    const char *name;
    bool (*mark)(const char *name);
  } tests[] = {{"a rigid link", mark_rigid_link},       {"two pinned nodes", mark_two_pins},
               {"nodes at one place", mark_same_place}, {"a soft link", mark_soft_link},
               {"ten iterations", mark_iterations},     {"a hanging cloth", mark_cloth}};
  bool passed = true;
  for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
    bool ok = tests[i].mark(tests[i].name);
    if (ok) printf("ok   %s\n", tests[i].name);
    passed &= ok;
  }
  if (argc > 1 && !draw_cloth(argv[1])) {
    perror(argv[1]);
    return 2;
  }
  return passed ? 0 : 1;
}
