// Operations on one box or one node, shared by the files that change and search the tree.
#ifndef BVH_TREE_NODE_H
#define BVH_TREE_NODE_H

#include "physics/base/simd.h"
#include "physics/bvh/tree.h"

// A depth-first search leaves at most three children waiting on each level.
enum { TREE_STACK = (TREE_WIDTH - 1) * TREE_MAX_HEIGHT + TREE_WIDTH };

#define NO_BOX                                                                                     \
  ((PackedBox){{INFINITY, INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, -INFINITY, 0}})

static inline PackedBox pack_box(tp_aabb box) {
  return (PackedBox){{box.lower.x, box.lower.y, box.lower.z, 0},
                     {box.upper.x, box.upper.y, box.upper.z, 0}};
}

static inline tp_aabb unpack_box(PackedBox box) {
  return (tp_aabb){vec(box.lower[0], box.lower[1], box.lower[2]),
                   vec(box.upper[0], box.upper[1], box.upper[2])};
}

static inline PackedBox packed_union(PackedBox a, PackedBox b) {
  return (PackedBox){simd_min(a.lower, b.lower), simd_max(a.upper, b.upper)};
}

static inline bool packed_overlap(PackedBox a, PackedBox b) {
  return simd_sign_bits((a.lower <= b.upper) & (b.lower <= a.upper)) == ALL_FOUR_LANES;
}

// Half the surface area, which is proportional to the chance that a ray meets the box.
static inline float packed_area(PackedBox box) {
  Float4 size = box.upper - box.lower;
  return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
}

static inline bool is_leaf(int child) { return child < 0; }

static inline TreeNode empty_node(void) {
  Float4 huge = simd_splat(INFINITY);
  return (TreeNode){
      .lower = {huge, huge, huge}, .upper = {-huge, -huge, -huge}, .place = -1, .height = 1};
}

static inline PackedBox slot_box(const TreeNode *node, int slot) {
  return (PackedBox){{node->lower[0][slot], node->lower[1][slot], node->lower[2][slot], 0},
                     {node->upper[0][slot], node->upper[1][slot], node->upper[2][slot], 0}};
}

static inline void set_slot_box(TreeNode *node, int slot, PackedBox box) {
#pragma GCC unroll 3
  for (int axis = 0; axis < 3; axis++) {
    node->lower[axis][slot] = box.lower[axis];
    node->upper[axis][slot] = box.upper[axis];
  }
}

static inline PackedBox node_box(const TreeNode *node) {
  return (PackedBox){{simd_reduce_min(node->lower[0]), simd_reduce_min(node->lower[1]),
                      simd_reduce_min(node->lower[2]), 0},
                     {simd_reduce_max(node->upper[0]), simd_reduce_max(node->upper[1]),
                      simd_reduce_max(node->upper[2]), 0}};
}

// A bit for each slot whose box overlaps a finite box.
static inline unsigned overlapping_slots(const TreeNode *node, PackedBox box) {
  return simd_sign_bits((node->lower[0] <= box.upper[0]) & (node->upper[0] >= box.lower[0]) &
                        (node->lower[1] <= box.upper[1]) & (node->upper[1] >= box.lower[1]) &
                        (node->lower[2] <= box.upper[2]) & (node->upper[2] >= box.lower[2]));
}

// Appends the children in the slots whose bits are set. It needs room for four, even if it keeps
// fewer.
static inline int *keep_children(int *end, const TreeNode *node, unsigned slots) {
#pragma GCC unroll 4
  for (int slot = 0; slot < TREE_WIDTH; slot++) {
    *end = node->children[slot];
    end += slots >> slot & 1;
  }
  return end;
}

// Room for the node must have been reserved.
int take_node(Tree *tree);
void release_node(Tree *tree, int index);
// Puts an entry in a slot, and records that place in the child.
void fill_slot(Tree *tree, int index, int slot, TreeEntry entry);

// Rebuilds the stale nodes, or all nodes. Returns false when memory runs out.
bool rebuild_tree(Tree *tree, bool all);

#endif
