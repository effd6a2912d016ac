// Building a BVH from the top down, by midpoint splits.
//
// Cut the entries in two at the middle of the longest side of the box around their centres, and cut
// again until there are four groups. Each group becomes a child. An entry may be a whole subtree,
// so the same code rebuilds only the changed top of a large tree.
//
// Ericson, "Real-Time Collision Detection", 2005, section 6.2.1.
#include "physics/bvh/tree_node.h"

// Below the first of these depths, groups are split by count and not by position, which ends within
// 15 more levels. A rebuild reuses only subtrees up to the second height. Together they keep every
// tree below TREE_MAX_HEIGHT.
enum { MAX_SPATIAL_SPLIT_DEPTH = 18, MAX_REUSED_HEIGHT = 14 };

typedef struct EntryGroup {
  TreeEntry *entries;
  int count;
} EntryGroup;

static Float4 twice_center(const TreeEntry *entry) { return entry->box.lower + entry->box.upper; }

// Reorders the group into two, neither empty, and returns the size of the first.
static int split_at_midpoint(EntryGroup group) {
  TreeEntry *entries = group.entries;
  Float4 lower = twice_center(entries), upper = lower;
  for (int i = 1; i < group.count; i++) {
    lower = simd_min(lower, twice_center(&entries[i]));
    upper = simd_max(upper, twice_center(&entries[i]));
  }
  Float4 size = upper - lower;
  int axis = size[1] > size[0];
  if (size[2] > size[axis]) axis = 2;
  float middle = (lower[axis] + upper[axis]) / 2;

  // Swapping every entry, needed or not, avoids a branch that no processor could predict.
  int below = 0;
  for (int i = 0; i < group.count; i++) {
    TreeEntry entry = entries[i];
    bool is_below = entries[i].box.lower[axis] + entries[i].box.upper[axis] < middle;
    entries[i] = entries[below];
    entries[below] = entry;
    below += is_below;
  }
  return below > 0 && below < group.count ? below : group.count / 2;
}

// Cuts groups[0] into the children of one node, and returns their number.
static int split_into_children(EntryGroup groups[TREE_WIDTH], int depth) {
  int count = 1;
  while (count < TREE_WIDTH) {
    EntryGroup *largest = groups;
    for (int i = 1; i < count; i++)
      if (groups[i].count > largest->count) largest = &groups[i];
    if (largest->count <= TREE_WIDTH) break;
    int first = depth < MAX_SPATIAL_SPLIT_DEPTH ? split_at_midpoint(*largest) : largest->count / 2;
    groups[count++] = (EntryGroup){largest->entries + first, largest->count - first};
    largest->count = first;
  }
  // A group that fits in the spare slots needs no node of its own.
  for (int i = 0; i < count; i++) {
    if (count + groups[i].count - 1 > TREE_WIDTH) continue;
    while (groups[i].count > 1)
      groups[count++] = (EntryGroup){groups[i].entries + --groups[i].count, 1};
  }
  return count;
}

static TreeEntry build_node(Tree *tree, int index, EntryGroup group, int depth) {
  EntryGroup groups[TREE_WIDTH] = {group};
  int count = split_into_children(groups, depth);
  TreeNode *nodes = tree->nodes.items, *node = &nodes[index];
  PackedBox box = NO_BOX;
  for (int slot = 0; slot < count; slot++) {
    TreeEntry entry = groups[slot].count == 1
                          ? groups[slot].entries[0]
                          : build_node(tree, take_node(tree), groups[slot], depth + 1);
    fill_slot(tree, index, slot, entry);
    box = packed_union(box, entry.box);
    if (!is_leaf(entry.child) && nodes[entry.child].height >= node->height)
      node->height = nodes[entry.child].height + 1;
  }
  node->count = (uint8_t)count;
  node->built_area = packed_area(box);
  return (TreeEntry){box, index};
}

static void build_root(Tree *tree) {
  tree->nodes.items[0] = empty_node();
  build_node(tree, 0, (EntryGroup){tree->entries.items, tree->entries.count}, 0);
  tree->entries.count = tree->stale_count = 0;
  tree->cost_growth = 0;
}

// Frees the nodes that will be rebuilt, and collects the leaves and subtrees below them.
static void collect_entries(Tree *tree, const TreeNode *node, bool all) {
  for (int slot = 0; slot < node->count; slot++) {
    int child = node->children[slot];
    const TreeNode *below = is_leaf(child) ? NULL : &tree->nodes.items[child];
    if (below && (all || below->stale || below->height > MAX_REUSED_HEIGHT)) {
      collect_entries(tree, below, all);
      release_node(tree, child);
    } else {
      tree->entries.items[tree->entries.count++] = (TreeEntry){slot_box(node, slot), child};
    }
  }
}

bool rebuild_tree(Tree *tree, bool all) {
  // Every new node has two children or more, so a tree never needs more nodes than it has leaves.
  if (!RESERVE(tree->entries, tree->leaf_count) || !RESERVE(tree->nodes, tree->leaf_count))
    return false;
  collect_entries(tree, &tree->nodes.items[0], all);
  if (all) {
    tree->nodes.count = 1;
    tree->free_node = tree->insertions = 0;
  }
  build_root(tree);
  return true;
}

bool tree_build(Tree *tree, const tp_aabb *boxes, int count) {
  if (!RESIZE(tree->entries, count) || !RESIZE(tree->places, count) || !RESERVE(tree->nodes, count))
    return false;
  for (int i = 0; i < count; i++) tree->entries.items[i] = (TreeEntry){pack_box(boxes[i]), ~i};
  tree->leaf_count = count;
  tree->nodes.count = 1;
  build_root(tree);
  FREE_ARRAY(tree->entries);
  return true;
}
