// The dynamic BVH: inserting, moving and removing leaves.
//
// A change does only what keeps searches correct: it enlarges the boxes above it and marks the path
// to the root. Later, tree_refit() visits only the marked nodes. It shrinks their boxes to fit, and
// measures how much their surface area, and so the expected cost of a search, has grown since they
// were built. Bodies that move together cause little growth. When the growth passes a limit, the
// marked nodes are rebuilt and the unchanged subtrees below them are reused.
//
// Catto, "Dynamic Bounding Volume Hierarchies", GDC 2019.
#include "physics/bvh/tree_node.h"

// The mean fractional growth in area at which nodes are rebuilt. A lower limit gives quicker
// searches but more rebuilds.
#define MAX_COST_GROWTH 0.25f
#define TREE_MIN_AREA 1e-12f // m^2: avoids dividing by zero for a box that has no area

// Boxes that are inserted in sorted order make the tree a long chain, so a path of more levels than
// this is rebuilt.
enum { MAX_INSERTION_DEPTH = 20 };

void tree_free(Tree *tree) {
  FREE_ARRAY(tree->nodes);
  FREE_ARRAY(tree->places);
  FREE_ARRAY(tree->entries);
  *tree = (Tree){0};
}

bool tree_copy(Tree *to, const Tree *from) {
  if (!COPY_ARRAY(to->nodes, from->nodes) || !COPY_ARRAY(to->places, from->places)) return false;
  Tree copy = *from;
  copy.nodes = to->nodes;
  copy.places = to->places;
  copy.entries = to->entries;
  *to = copy;
  return true;
}

size_t tree_bytes(const Tree *tree) { return ARRAY_BYTES(tree->nodes) + ARRAY_BYTES(tree->places); }

int take_node(Tree *tree) {
  int index = tree->free_node ? tree->free_node : tree->nodes.count++;
  TreeNode *node = &tree->nodes.items[index];
  if (tree->free_node) tree->free_node = node->place;
  *node = empty_node();
  return index;
}

void release_node(Tree *tree, int index) {
  TreeNode *node = &tree->nodes.items[index];
  tree->stale_count -= node->stale;
  tree->cost_growth -= node->cost_growth;
  node->place = tree->free_node;
  tree->free_node = index;
}

void fill_slot(Tree *tree, int index, int slot, TreeEntry entry) {
  TreeNode *node = &tree->nodes.items[index];
  set_slot_box(node, slot, entry.box);
  node->children[slot] = entry.child;
  if (is_leaf(entry.child))
    tree->places.items[~entry.child] = TREE_WIDTH * index + slot;
  else
    tree->nodes.items[entry.child].place = TREE_WIDTH * index + slot;
}

static void mark_node(Tree *tree, TreeNode *node) {
  tree->stale_count += !node->stale;
  node->needs_refit = node->stale = true;
}

// Marks the path up from a node, and widens the boxes along it to hold `box`.
static void widen_path(Tree *tree, int index, PackedBox box) {
  TreeNode *nodes = tree->nodes.items;
  for (TreeNode *node = &nodes[index];;) {
    mark_node(tree, node);
    if (node->place < 0) return;
    int slot = node->place % TREE_WIDTH;
    node = &nodes[node->place / TREE_WIDTH];
    PackedBox old = slot_box(node, slot);
    bool holds =
        simd_sign_bits((old.lower <= box.lower) & (box.upper <= old.upper)) == ALL_FOUR_LANES;
    if (holds && node->needs_refit) return;
    set_slot_box(node, slot, packed_union(old, box));
  }
}

void tree_move(Tree *tree, int item, tp_aabb box) {
  int place = tree->places.items[item];
  set_slot_box(&tree->nodes.items[place / TREE_WIDTH], place % TREE_WIDTH, pack_box(box));
  widen_path(tree, place / TREE_WIDTH, pack_box(box));
}

void tree_move_before_refit(Tree *tree, int item, PackedBox box) {
  int place = tree->places.items[item];
  TreeNode *node = &tree->nodes.items[place / TREE_WIDTH];
  set_slot_box(node, place % TREE_WIDTH, box);
  while (!node->needs_refit) {
    mark_node(tree, node);
    if (node->place >= 0) node = &tree->nodes.items[node->place / TREE_WIDTH];
  }
}

// Returns the slot whose area would grow least by taking in the box. A tie goes to the smallest.
static int cheapest_slot(const TreeNode *node, PackedBox box) {
  int best = 0;
  float best_growth = INFINITY, best_area = INFINITY;
  for (int slot = 0; slot < node->count; slot++) {
    PackedBox old = slot_box(node, slot);
    float area = packed_area(packed_union(old, box));
    // A leaf has to get a new node, all of whose area is extra.
    float growth = is_leaf(node->children[slot]) ? area : area - packed_area(old);
    if (growth > best_growth || (growth == best_growth && area >= best_area)) continue;
    best = slot;
    best_growth = growth;
    best_area = area;
  }
  return best;
}

// Moves a leaf down into a new node of its own, and returns that node.
static int deepen_leaf(Tree *tree, int parent, int slot) {
  TreeNode *nodes = tree->nodes.items;
  TreeEntry leaf = {slot_box(&nodes[parent], slot), nodes[parent].children[slot]};
  int index = take_node(tree);
  fill_slot(tree, index, nodes[index].count++, leaf);
  fill_slot(tree, parent, slot, (TreeEntry){leaf.box, index});
  nodes[index].built_area = packed_area(leaf.box);
  for (TreeNode *node = &nodes[index]; node->place >= 0;) {
    TreeNode *above = &nodes[node->place / TREE_WIDTH];
    if (above->height > node->height) break;
    above->height = node->height + 1;
    node = above;
  }
  return index;
}

bool tree_insert(Tree *tree, int item, tp_aabb box) {
  while (tree->places.count <= item)
    if (!PUSH(tree->places, -1)) return false;
  bool too_tall = tree->leaf_count > 0 && tree->nodes.items[0].height >= TREE_MAX_HEIGHT;
  if (too_tall && !rebuild_tree(tree, true)) return false;
  if (!RESERVE(tree->nodes, tree->nodes.count + 1)) return false;
  if (tree->nodes.count == 0) take_node(tree);

  TreeEntry leaf = {pack_box(box), ~item};
  TreeNode *nodes = tree->nodes.items;
  int index = 0, depth = 0;
  for (; nodes[index].count > 0; depth++) {
    int slot = cheapest_slot(&nodes[index], leaf.box), child = nodes[index].children[slot];
    if (is_leaf(child) && nodes[index].count < TREE_WIDTH) break;
    index = is_leaf(child) ? deepen_leaf(tree, index, slot) : child;
  }
  fill_slot(tree, index, nodes[index].count++, leaf);
  widen_path(tree, index, leaf.box);
  tree->leaf_count++;
  tree->insertions++;
  // This may fail, as the tree is valid without it.
  if (depth > MAX_INSERTION_DEPTH) rebuild_tree(tree, false);
  return true;
}

void tree_remove(Tree *tree, int item) {
  int place = tree->places.items[item], index = place / TREE_WIDTH;
  TreeNode *node = &tree->nodes.items[index];
  int last = --node->count;
  fill_slot(tree, index, place % TREE_WIDTH,
            (TreeEntry){slot_box(node, last), node->children[last]});
  set_slot_box(node, last, NO_BOX);
  node->children[last] = 0;
  tree->places.items[item] = -1;
  tree->leaf_count--;
  if (node->count == 1 && index != 0) { // an only child takes its parent's place
    int above = node->place;
    fill_slot(tree, above / TREE_WIDTH, above % TREE_WIDTH,
              (TreeEntry){slot_box(node, 0), node->children[0]});
    release_node(tree, index);
    index = above / TREE_WIDTH;
  }
  widen_path(tree, index, NO_BOX);
}

// Shrinks the boxes in and below a loose node to fit, and returns the box around them.
static PackedBox refit(Tree *tree, TreeNode *node) {
  for (unsigned slots = simd_sign_bits(node->children > 0); slots; slots &= slots - 1) {
    int slot = __builtin_ctz(slots);
    TreeNode *child = &tree->nodes.items[node->children[slot]];
    if (child->needs_refit) set_slot_box(node, slot, refit(tree, child));
  }
  PackedBox box = node_box(node);
  float cost_growth = glm_max(packed_area(box) / (node->built_area + TREE_MIN_AREA) - 1, 0);
  tree->cost_growth += cost_growth - node->cost_growth;
  node->cost_growth = cost_growth;
  node->needs_refit = false;
  return box;
}

bool tree_refit(Tree *tree) {
  if (tree->leaf_count == 0) return true;
  // A tree built all at once is better than one that grew a leaf at a time.
  if (tree->insertions > tree->leaf_count / 4) return rebuild_tree(tree, true);
  if (!tree->nodes.items[0].needs_refit) return true;
  refit(tree, &tree->nodes.items[0]);
  return tree->cost_growth <= MAX_COST_GROWTH * (float)tree->stale_count ||
         rebuild_tree(tree, false);
}
