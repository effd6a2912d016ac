// The soft bodies in a snapshot.
//
// A soft body has thousands of nodes, and a snapshot is copied twice on its way to the screen. So
// the nodes are copied once, into an immutable block, and snapshots share that block by counting
// references (ref_count.h). A sleeping body keeps its block, and so costs nothing.
#ifndef SIM_SOFT_SNAPSHOT_H
#define SIM_SOFT_SNAPSHOT_H

#include "scene/scene.h"

// This changes only when the body tears. All arrays in this file are stb_ds arrays.
typedef struct SoftSurface {
  uint64_t version;
  int *triangles, *segments; // three nodes each, and two nodes each
  float radius;              // m, of a cable
} SoftSurface;

// This is the state after one step.
typedef struct SoftNodes {
  vec3s *previous, *positions, *velocities;
  float *strains; // NULL unless DebugRequest.strains asks for them
  int *pinned;    // the indices of the nodes that are pinned
  int *torn;      // the indices of the elements that have torn
  tp_aabb bounds;
  bool asleep;
} SoftNodes;

typedef struct SnapshotSoft {
  tp_soft handle;
  const SceneSoft *description; // as last edited; it has the id
  const SoftSurface *surface;
  const SoftNodes *nodes; // In a scene instance, it is NULL from a change until it is published.
} SnapshotSoft;

const SceneSoft *ref_counted_soft(SceneSoft soft); // takes ownership of the value
void copy_soft_list(SnapshotSoft **to, const SnapshotSoft *from);
void free_soft_list(SnapshotSoft **list);
const SnapshotSoft *find_in_soft_list(const SnapshotSoft *list, uint32_t id); // or NULL

// ---- Keeping a scene instance's list up to date

struct SceneInstance;

void note_soft_bodies(struct SceneInstance *instance, const Scene *scene); // of a new instance
tp_soft instance_soft(const struct SceneInstance *instance, uint32_t id);  // zeroed if it is gone
// Adds the body, or replaces the one with its id. It takes a reference to the description.
tp_status set_instance_soft(struct SceneInstance *instance, const SceneSoft *description,
                            bool keep_motion);
void remove_instance_soft(struct SceneInstance *instance, uint32_t id);
void note_soft_step(struct SceneInstance *instance);
void note_soft_edit(struct SceneInstance *instance); // Any edit may wake a body or free its pins.
int count_awake_nodes(const struct SceneInstance *instance);
// Copies the nodes and surfaces that have changed. Call it before publishing.
void collect_soft_bodies(struct SceneInstance *instance, bool with_strains);

#endif
