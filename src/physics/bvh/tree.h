// A bounding volume hierarchy (BVH) of axis-aligned boxes. Each node holds the boxes of up to four
// children side by side, so that one SIMD comparison tests all four. The leaves are numbered items:
// bodies, triangles or parts.
#ifndef BVH_TREE_H
#define BVH_TREE_H

#include "physics/base/array.h"
#include "physics/base/simd_types.h"
#include "physics/base/vector.h"

enum { TREE_WIDTH = 4, TREE_MAX_HEIGHT = 48 };

// A slot holds a node's index, or ~item for a leaf. Slots from `count` on hold 0 and an empty box
// (lower > upper), which overlaps nothing.
typedef struct TreeNode {
  Float4 lower[3], upper[3];
  Int4 children;
  int place;         // TREE_WIDTH * parent + slot; -1 for the root; the next free node if free
  float built_area;  // m^2: the area of its box when the node was built
  float cost_growth; // how much its area has grown since, as a fraction
  uint8_t count, height;
  bool needs_refit; // A box below it has changed since the last refit.
  bool stale;       // A box below it has changed since the last rebuild.
} TreeNode;

// A box in SIMD form. Each corner is x, y, z and a zero.
typedef struct PackedBox {
  Float4 lower, upper;
} PackedBox;

// A subtree or a leaf that is about to be put into a slot.
typedef struct TreeEntry {
  PackedBox box;
  int child;
} TreeEntry;

// A zeroed tree is empty. Node 0 is the root.
typedef struct Tree {
  ARRAY(TreeNode) nodes;
  IntArray places;          // of each item: TREE_WIDTH * node + slot
  ARRAY(TreeEntry) entries; // scratch for a rebuild
  int free_node;            // 0 for none
  int leaf_count, stale_count;
  int insertions;    // leaves added since the last full rebuild
  float cost_growth; // the sum over all nodes
} Tree;

// Those that return a bool are false when memory runs out.
void tree_free(Tree *tree);
bool tree_copy(Tree *to, const Tree *from);
size_t tree_bytes(const Tree *tree);

// Fills an empty tree with the items 0 to count - 1.
bool tree_build(Tree *tree, const tp_aabb *boxes, int count);

// Searches see the effect of each of these three at once.
bool tree_insert(Tree *tree, int item, tp_aabb box);
void tree_move(Tree *tree, int item, tp_aabb box);
void tree_remove(Tree *tree, int item);
// Moves a leaf without updating its ancestors' boxes. Until the next tree_refit(), no other call
// may use the tree.
void tree_move_before_refit(Tree *tree, int item, PackedBox box);
// Refits the changed nodes, and rebuilds them if they have grown too much. The cost is proportional
// to the number of changes.
bool tree_refit(Tree *tree);

// Visits each item whose box overlaps `box`. If the visitor returns false, the query stops and
// returns false.
typedef bool ItemVisitor(void *context, int item);
bool tree_query(const Tree *tree, tp_aabb box, ItemVisitor *visit, void *context);

// Fills `items` with the same items, in another order. It is quicker in a large tree, because it
// does not branch on each test and fetches a whole level at once. `queue` is scratch memory.
bool tree_collect(const Tree *tree, tp_aabb box, IntArray *items, IntArray *queue);

// A box, or a point if `half_size` is zero, whose centre is at origin + t * direction for t from 0
// to `limit`, which may be infinite.
typedef struct BoxCast {
  vec3s origin, direction, half_size;
  float limit;
} BoxCast;

// Visits each item whose box the cast meets, roughly from near to far. The visitor may lower
// cast->limit, which prunes the rest of the search, or return false to end it.
bool tree_cast(const Tree *tree, const BoxCast *cast, ItemVisitor *visit, void *context);

// The points p with normal . p <= offset.
typedef struct HalfSpace {
  vec3s normal;
  float offset;
} HalfSpace;

// As tree_query(), for each item whose box reaches into every one of the half spaces.
bool tree_cull(const Tree *tree, const HalfSpace *spaces, int count, ItemVisitor *visit,
               void *context);

// As tree_query(), for each item whose box may be within `margin` of an item of another tree.
// `pose` places the first tree in the frame of the other.
bool tree_query_tree(const Tree *tree, tp_pose pose, const Tree *other, float margin,
                     ItemVisitor *visit, void *context);

// Visits the box of every node, but not of the leaves. The root is at depth 0.
typedef void NodeVisitor(void *context, tp_aabb box, int depth);
void tree_walk(const Tree *tree, NodeVisitor *visit, void *context);

#endif
