// Searching the BVH. A query that misses a node's box misses everything below it.
//
// A cast is tested against four boxes at once by the slab method. Along each axis it is between a
// box's two planes for one interval of t, and it meets the box if the three intervals overlap. A
// moving box is treated as a moving point among boxes that are enlarged by its half size.
//
// Kay and Kajiya, "Ray Tracing Complex Scenes", 1986.
#include "physics/base/index.h"
#include "physics/bvh/tree_node.h"

// A fraction of a coordinate or a distance. It is about 8 float roundings, so that rounding never
// makes a cast miss a box that it touches.
#define CAST_ROUNDING 1e-6f
#define CAST_MIN_SPEED 1e-25f // m per unit of t: replaces zero, so that the inverse is finite

// A bit for each slot whose box may meet a region.
typedef unsigned SlotTest(const TreeNode *node, const void *region);

__attribute__((always_inline)) static inline bool
search(const Tree *tree, SlotTest *test, const void *region, ItemVisitor *visit, void *context) {
  int stack[TREE_STACK], waiting = tree->leaf_count > 0;
  stack[0] = 0;
  while (waiting > 0) {
    const TreeNode *node = &tree->nodes.items[stack[--waiting]];
    unsigned slots = test(node, region) & simd_sign_bits(node->children != 0);
    for (; slots; slots &= slots - 1) {
      int child = node->children[__builtin_ctz(slots)];
      if (!is_leaf(child))
        stack[waiting++] = child;
      else if (!visit(context, ~child))
        return false;
    }
  }
  return true;
}

static unsigned slots_in_box(const TreeNode *node, const void *region) {
  return overlapping_slots(node, *(const PackedBox *)region);
}

bool tree_query(const Tree *tree, tp_aabb box, ItemVisitor *visit, void *context) {
  PackedBox packed = pack_box(box);
  return search(tree, slots_in_box, &packed, visit, context);
}

bool tree_collect(const Tree *tree, tp_aabb box, IntArray *items, IntArray *queue) {
  PackedBox packed = pack_box(box);
  int found = 0, queued = tree->leaf_count > 0;
  if (!RESERVE(*queue, 1)) return false;
  queue->items[0] = 0;
  for (int next = 0; next < queued; next++) {
    if (!RESERVE(*queue, queued + TREE_WIDTH) || !RESERVE(*items, found + TREE_WIDTH)) return false;
    const TreeNode *node = &tree->nodes.items[queue->items[next]];
    // A tree that was built all at once keeps a node's first descendants just after it.
    if (queue->items[next] + TREE_WIDTH < tree->nodes.count)
      prefetch(node + 1, TREE_WIDTH * sizeof *node);
    unsigned slots = overlapping_slots(node, packed) & simd_sign_bits(node->children != 0);
    unsigned leaves = simd_sign_bits(node->children);
    queued = (int)(keep_children(queue->items + queued, node, slots & ~leaves) - queue->items);
    found = (int)(keep_children(items->items + found, node, slots & leaves) - items->items);
  }
  for (int i = 0; i < found; i++) items->items[i] = ~items->items[i];
  items->count = found;
  return true;
}

typedef struct HalfSpaces {
  const HalfSpace *items;
  int count;
} HalfSpaces;

// A box reaches into a half space if its deepest corner does.
static unsigned slots_in_half_spaces(const TreeNode *node, const void *region) {
  const HalfSpaces *spaces = region;
  Int4 inside = {-1, -1, -1, -1};
  for (int i = 0; i < spaces->count; i++) {
    Float4 height = simd_splat(0);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
      float normal = spaces->items[i].normal.raw[axis];
      height += (normal > 0 ? node->lower[axis] : node->upper[axis]) * normal;
    }
    inside &= height <= spaces->items[i].offset;
  }
  return simd_sign_bits(inside);
}

bool tree_cull(const Tree *tree, const HalfSpace *spaces, int count, ItemVisitor *visit,
               void *context) {
  return search(tree, slots_in_half_spaces, &(HalfSpaces){spaces, count}, visit, context);
}

typedef struct OtherTree {
  const Tree *tree;
  vec3s rows[3], shift; // These take a point into its frame.
  float margin;
} OtherTree;

static bool stop(void *context, int item) {
  (void)context, (void)item;
  return false;
}

// One search of the other tree can rule out a whole subtree. A leaf is compared with its root
// alone, because the visitor will search it anyway.
static unsigned slots_near_tree(const TreeNode *node, const void *region) {
  const OtherTree *other = region;
  Float4 lower[3], upper[3];
  for (int axis = 0; axis < 3; axis++) {
    lower[axis] = simd_splat(other->shift.raw[axis] - other->margin);
    upper[axis] = simd_splat(other->shift.raw[axis] + other->margin);
#pragma GCC unroll 3
    for (int k = 0; k < 3; k++) {
      float factor = other->rows[axis].raw[k];
      lower[axis] += simd_min(node->lower[k] * factor, node->upper[k] * factor);
      upper[axis] += simd_max(node->lower[k] * factor, node->upper[k] * factor);
    }
  }
  unsigned slots = 0;
  for (int slot = 0; slot < node->count; slot++) {
    PackedBox box = {{lower[0][slot], lower[1][slot], lower[2][slot], 0},
                     {upper[0][slot], upper[1][slot], upper[2][slot], 0}};
    bool is_near =
        overlapping_slots(other->tree->nodes.items, box) &&
        (is_leaf(node->children[slot]) || !search(other->tree, slots_in_box, &box, stop, NULL));
    slots |= (unsigned)is_near << slot;
  }
  return slots;
}

bool tree_query_tree(const Tree *tree, tp_pose pose, const Tree *other, float margin,
                     ItemVisitor *visit, void *context) {
  versors q = pose.rotation;
  OtherTree placed = {
      other,
      {unrotate(q, vec(1, 0, 0)), unrotate(q, vec(0, 1, 0)), unrotate(q, vec(0, 0, 1))},
      pose.position,
      margin};
  return other->leaf_count == 0 || search(tree, slots_near_tree, &placed, visit, context);
}

// A cast, prepared for many tests. `leading` and `trailing` are the front and the back of the
// moving box along each axis.
typedef struct Slabs {
  vec3s leading, trailing, inverse; // inverse: 1 / direction, kept finite
} Slabs;

static Slabs prepare_slabs(const BoxCast *cast) {
  Slabs slabs;
  for (int axis = 0; axis < 3; axis++) {
    float origin = cast->origin.raw[axis], speed = cast->direction.raw[axis];
    float half = cast->half_size.raw[axis];
    half = copysignf(half + CAST_ROUNDING * (fabsf(origin) + half + TP_MIN_LENGTH), speed);
    slabs.leading.raw[axis] = origin + half;
    slabs.trailing.raw[axis] = origin - half;
    slabs.inverse.raw[axis] = copysignf(1 / glm_max(fabsf(speed), CAST_MIN_SPEED), speed);
  }
  return slabs;
}

// Returns a bit for each slot that the cast meets, and sets `when` to the t at which it enters
// each.
static unsigned slots_met(const TreeNode *node, const Slabs *slabs, float limit, Float4 *when) {
  Float4 enter = simd_splat(0), leave = simd_splat(limit);
  for (int axis = 0; axis < 3; axis++) {
    float inverse = slabs->inverse.raw[axis];
    Float4 first = inverse > 0 ? node->lower[axis] : node->upper[axis];
    Float4 last = inverse > 0 ? node->upper[axis] : node->lower[axis];
    enter = simd_max(enter, (first - slabs->leading.raw[axis]) * inverse);
    leave = simd_min(leave, (last - slabs->trailing.raw[axis]) * inverse);
  }
  *when = enter * (1 - CAST_ROUNDING);
  return simd_sign_bits((*when <= leave) & (node->children != 0));
}

bool tree_cast(const Tree *tree, const BoxCast *cast, ItemVisitor *visit, void *context) {
  Slabs slabs = prepare_slabs(cast);
  struct Waiting {
    int child;
    float when;
  } stack[TREE_STACK];
  int waiting = tree->leaf_count > 0;
  stack[0] = (struct Waiting){0, 0};
  while (waiting > 0) {
    struct Waiting next = stack[--waiting];
    if (next.when > cast->limit) continue;
    if (is_leaf(next.child)) {
      if (!visit(context, ~next.child)) return false;
      continue;
    }
    const TreeNode *node = &tree->nodes.items[next.child];
    Float4 when;
    int bottom = waiting;
    for (unsigned slots = slots_met(node, &slabs, cast->limit, &when); slots; slots &= slots - 1) {
      // The nearest child goes on top, since a hit there may rule out the others.
      int slot = __builtin_ctz(slots), at = waiting++;
      for (; at > bottom && stack[at - 1].when < when[slot]; at--) stack[at] = stack[at - 1];
      stack[at] = (struct Waiting){node->children[slot], when[slot]};
    }
  }
  return true;
}

static void walk_node(const Tree *tree, int index, int depth, NodeVisitor *visit, void *context) {
  const TreeNode *node = &tree->nodes.items[index];
  visit(context, unpack_box(node_box(node)), depth);
  for (int slot = 0; slot < node->count; slot++)
    if (!is_leaf(node->children[slot]))
      walk_node(tree, node->children[slot], depth + 1, visit, context);
}

void tree_walk(const Tree *tree, NodeVisitor *visit, void *context) {
  if (tree->leaf_count > 0) walk_node(tree, 0, 0, visit, context);
}
