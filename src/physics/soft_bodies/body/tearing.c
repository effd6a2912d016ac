// Tearing. An element whose largest principal strain passes `break_strain` is removed, and its mass
// stays with its nodes. Engineers call this element erosion.
#include "physics/soft_bodies/body/soft_body.h"

void tear_element(SoftBody *soft, int element) {
  soft->torn_count += !soft->elements.items[element].torn;
  soft->elements.items[element].torn = true;
  soft->batches.items[element / BATCH_SIZE].stiffness.of[element % BATCH_SIZE] = 0;
}

static float excess_strain(const SoftBody *soft, int element) {
  if (soft->elements.items[element].torn) return 0;
  return principal_strains(soft, element).high - soft->def.break_strain;
}

// A tear unloads the material around it. So only the elements that are furthest past the limit go
// at once, and the others get the time to relax.
void tear_overstrained(SoftBody *soft) {
  const float nearly_worst = 0.5f; // of the worst excess
  float worst = 0;
  int weakest = NONE;
  for (int i = 0; i < soft->elements.count; i++) {
    float excess = excess_strain(soft, i);
    if (excess <= worst) continue;
    worst = excess;
    weakest = i;
  }
  if (weakest == NONE) return;
  tear_element(soft, weakest);
  for (int i = 0; i < soft->elements.count && soft->def.type != TP_CABLE; i++)
    if (excess_strain(soft, i) > nearly_worst * worst) tear_element(soft, i);
}

bool mend_after_tearing(SoftBody *soft) {
  int kept = 0; // The facets get new numbers, so only the contacts of nodes are remembered.
  for (int i = 0; i < soft->touches.count; i++)
    if (soft->touches.items[i].feature < node_count(soft))
      soft->touches.items[kept++] = soft->touches.items[i];
  soft->touches.count = kept;
  if (!find_soft_surface(soft) || !set_soft_material(soft)) return false;
  measure_soft_motion(soft);
  return true;
}
