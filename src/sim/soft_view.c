#include "sim/soft_view.h"

#include "base/lists.h"
#include "sim/ref_count.h"

#include <cglm/struct.h>

// The list seldom changes, so the search starts where the body probably is.
static ShownSoft *find_by_handle(ShownSoft *shown, tp_soft handle, int likely) {
  for (int i = 0, count = (int)arrlen(shown); i < count; i++) {
    ShownSoft *soft = &shown[(likely + i) % count];
    if (soft->body.handle.index == handle.index &&
        soft->body.handle.generation == handle.generation)
      return soft;
  }
  return NULL;
}

void take_soft_bodies(ShownSoft **shown, const SnapshotSoft *next, Succession succession) {
  ShownSoft *taken = NULL;
  for (int i = 0; i < arrlen(next); i++) {
    ShownSoft soft = {.body = next[i]};
    ptrdiff_t count = arrlen(next[i].nodes->positions);
    // A body that was added or restarted has a new handle, and so nothing earlier to blend from.
    ShownSoft *old = succession == TIME_JUMPED ? NULL : find_by_handle(*shown, next[i].handle, i);
    if (old && arrlen(old->positions) == count) {
      soft.earlier = succession == LATER_STEP ? old->body.nodes : old->earlier;
      ref_retain(soft.earlier);
      soft.positions = old->positions;
      old->positions = NULL;
    }
    arrsetlen(soft.positions, (size_t)count);
    arrput(taken, soft);
  }
  free_shown_soft(shown);
  *shown = taken;
}

void blend_soft_bodies(ShownSoft *shown, int stretch, float alpha) {
  for (int i = 0; i < arrlen(shown); i++) {
    ShownSoft *soft = &shown[i];
    const SoftNodes *nodes = soft->body.nodes, *earlier = soft->earlier;
    const vec3s *known[] = {earlier ? earlier->previous : nodes->previous,
                            earlier ? earlier->positions : nodes->previous, nodes->previous,
                            nodes->positions};
    const vec3s *from = known[stretch], *to = known[stretch + 1];
    int count = (int)arrlen(soft->positions);
    for (int node = 0; node < count; node++)
      soft->positions[node] = alpha == 1 ? to[node] : glms_vec3_lerp(from[node], to[node], alpha);
    soft->bounds = bounds_of_points(soft->positions, count);
  }
}

void free_shown_soft(ShownSoft **shown) {
  for (int i = 0; i < arrlen(*shown); i++) {
    arrfree((*shown)[i].positions);
    ref_release((*shown)[i].earlier);
  }
  arrfree(*shown);
}

const ShownSoft *find_shown_soft(const ShownSoft *shown, uint32_t id) {
  for (int i = 0; i < arrlen(shown); i++)
    if (shown[i].body.description->id == id) return &shown[i];
  return NULL;
}
