// What a world must remember when tp_copy_world() replaces its state with an earlier one.
//
// A handle is a slot and a generation. Restoring a world turns its generations back, so the next
// body in a slot would get the handle of one that the restore removed:
//
//   save, add a bullet (slot 5, generation 1), restore, add a boss (slot 5, generation 1)
//
// The world therefore keeps the highest generation that each slot had before a restore, and goes on
// from there. No result of a step depends on a generation.
#include "physics/world/world.h"

static uint32_t used_generation(const GenerationArray *used, int slot) {
  return slot < used->count ? used->items[slot] : 0;
}

static void note_generation(GenerationArray *used, int slot, uint32_t generation) {
  if (generation > used->items[slot]) used->items[slot] = generation;
}

uint32_t next_generation(const GenerationArray *used, int slot, uint32_t current) {
  uint32_t highest = used_generation(used, slot);
  return ((highest > current ? highest : current) + 1) | 1;
}

static bool merge_generations(GenerationArray *to, const GenerationArray *from, int slots) {
  if (!EXTEND_ZEROED(*to, slots) || !EXTEND_ZEROED(*to, from->count)) return false;
  for (int i = 0; i < from->count; i++) note_generation(to, i, from->items[i]);
  return true;
}

static bool has_same_pose(const Body *a, const Body *b) {
  return a->generation == b->generation && poses_are_equal(a->pose, b->pose);
}

bool prepare_restore(tp_world *to, const tp_world *from) {
  const BodySet *bodies = &to->bodies;
  const JointSet *joints = &to->graph.joints;
  if (!merge_generations(&to->body_generations, &from->body_generations, bodies->count) ||
      !merge_generations(&to->joint_generations, &from->joint_generations, joints->count))
    return false;
  for (int i = 0; i < bodies->count; i++)
    note_generation(&to->body_generations, i, bodies->items[i].generation);
  for (int i = 0; i < joints->count; i++)
    note_generation(&to->joint_generations, i, joints->items[i].generation);

  // A world that has never had a body has shown no poses that could now be out of date.
  for (int i = 0; bodies->count > 0 && i < from->bodies.count; i++) {
    bool stays = i < bodies->count && has_same_pose(&bodies->items[i], &from->bodies.items[i]);
    if (!stays && !mark_displaced(to, i)) return false;
  }
  return true;
}
