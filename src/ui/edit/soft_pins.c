// Fitting the boxes of pins around nodes.
#include "base/lists.h"
#include "ui/edit/soft_edits.h"

#include <cglm/struct.h>

// A box reaches at most this many metres beyond its nodes, and never near to another node.
#define MAX_MARGIN 0.001f

static float margin_at(const SceneSoft *soft, int node) {
  float margin = MAX_MARGIN;
  for (int i = 0; i < soft_node_count(soft); i++) {
    vec3s apart = glms_vec3_abs(glms_vec3_sub(soft->loaded[i], soft->loaded[node]));
    if (i != node) margin = fminf(margin, glms_vec3_max(apart) / 4);
  }
  return margin;
}

static ScenePin pin_around(tp_aabb box, float margin, uint32_t body) {
  return (ScenePin){{glms_vec3_subs(box.lower, margin), glms_vec3_adds(box.upper, margin)}, body};
}

ScenePin pin_of_node(const SceneSoft *soft, int node, uint32_t body) {
  return pin_around(bounds_of_points(&soft->loaded[node], 1), margin_at(soft, node), body);
}

static bool hold_same_nodes(const SceneSoft *before, const ScenePin *old, const SceneSoft *after,
                            const ScenePin *new) {
  for (int i = 0; i < soft_node_count(after); i++)
    if (pin_holds(old, before->loaded[i]) != pin_holds(new, after->loaded[i])) return false;
  return true;
}

// The box is kept, or moved with the body, or fitted anew. A turned row of nodes may fit in no box,
// and then each of its nodes gets a pin of its own.
static void carry_by_index(const SceneSoft *before, const ScenePin *pin, SceneSoft *after) {
  int *held = NULL;
  vec3s *places = NULL;
  for (int i = 0; i < soft_node_count(after); i++) {
    if (!pin_holds(pin, before->loaded[i])) continue;
    arrput(held, i);
    arrput(places, after->loaded[i]);
  }
  if (!held) return;
  vec3s shift = glms_vec3_sub(after->def.position, before->def.position);
  tp_aabb moved = {glms_vec3_add(pin->within.lower, shift),
                   glms_vec3_add(pin->within.upper, shift)};
  const ScenePin choices[] = {{moved, pin->body},
                              *pin,
                              pin_around(bounds_of_points(places, (int)arrlen(places)),
                                         margin_at(after, held[0]), pin->body)};
  int choice = 0;
  while (choice < 3 && !hold_same_nodes(before, pin, after, &choices[choice])) choice++;
  if (choice < 3) arrput(after->pins, choices[choice]);
  for (int i = 0; choice == 3 && i < arrlen(held) && arrlen(after->pins) <= SCENE_MAX_PINS; i++)
    arrput(after->pins, pin_of_node(after, held[i], pin->body));
  arrfree(held);
  arrfree(places);
}

// A new mesh has other nodes. The box is kept if it holds any, and otherwise takes the nearest.
static void carry_by_place(const ScenePin *pin, SceneSoft *after) {
  float distance;
  int nearest = node_nearest_to_box(after, pin->within, &distance);
  arrput(after->pins, distance == 0 ? *pin : pin_of_node(after, nearest, pin->body));
}

void refit_pins(const SceneSoft *before, SceneSoft *after) {
  arrfree(after->pins);
  for (int i = 0; i < arrlen(before->pins); i++) {
    if (soft_node_count(before) == soft_node_count(after))
      carry_by_index(before, &before->pins[i], after);
    else
      carry_by_place(&before->pins[i], after);
  }
}
