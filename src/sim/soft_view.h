// The soft bodies of a view. Each node is interpolated between the same four times as a rigid
// body's pose is (view.c), so a ball and the cloth under it stay together on the screen.
#ifndef SIM_SOFT_VIEW_H
#define SIM_SOFT_VIEW_H

#include "sim/soft_snapshot.h"

typedef struct ShownSoft {
  SnapshotSoft body;        // borrowed from the view's snapshot
  vec3s *positions;         // an stb_ds array: of the nodes on screen
  tp_aabb bounds;           // of those positions
  const SoftNodes *earlier; // of the previous snapshot, or NULL; a reference is held
} ShownSoft;

// How a snapshot follows the one before it.
typedef enum Succession { SAME_STEP, LATER_STEP, TIME_JUMPED } Succession;

// Makes the stb_ds array `shown` list the bodies of the next snapshot. Call it while the view still
// holds the previous one.
void take_soft_bodies(ShownSoft **shown, const SnapshotSoft *next, Succession succession);
// Moves the nodes the fraction `alpha` along one of the three stretches between the four times.
void blend_soft_bodies(ShownSoft *shown, int stretch, float alpha);
void free_shown_soft(ShownSoft **shown);
const ShownSoft *find_shown_soft(const ShownSoft *shown, uint32_t id); // or NULL

#endif
