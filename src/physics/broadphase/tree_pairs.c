// The broad phase by tree: each box that has changed looks for its neighbours in the tree of boxes.
//
// That takes about log n tests for each change, however many bodies stand still. Mispredicted
// branches cost more than the tests, so the search does not branch on their results. It goes
// breadth first, writes every child of a node to the queue, and advances the end of the queue only
// past the children that overlap.
#include "physics/broadphase/search.h"

// Appends the leaves whose boxes overlap `box`.
static inline int *find_leaves(const Tree *tree, PackedBox box, Searcher *searcher, int *leaves) {
  int *queue = searcher->nodes.items, *end = queue + (tree->leaf_count > 0);
  queue[0] = 0;
  for (const int *next = queue; next < end; next++) {
    const TreeNode *node = &tree->nodes.items[*next];
    unsigned slots = overlapping_slots(node, box), leaf_slots = simd_sign_bits(node->children);
    end = keep_children(end, node, slots & ~leaf_slots);
    leaves = keep_children(leaves, node, slots & leaf_slots);
  }
  searcher->tests += TREE_WIDTH * (end - queue);
  return leaves;
}

static void look_up_neighbors(void *context, int first, int end, int worker) {
  const PairSearch *search = context;
  const BroadPhase *broad = search->broad;
  Searcher *searcher = &broad->searchers.items[worker];
  int most =
      broad->proxies.count + broad->moving.nodes.count + broad->fixed.nodes.count + TREE_WIDTH;
  if (!RESERVE(searcher->nodes, most) || !RESERVE(searcher->leaves, most)) {
    searcher->out_of_memory = true;
    return;
  }
  for (int i = first; i < end; i++) {
    int body = broad->changed.items[i], *leaves = searcher->leaves.items;
    if (broad->flags.items[body] & PROXY_QUERY_ONLY) continue;
    Proxy proxy = broad->proxies.items[body];
    int *last = find_leaves(&broad->moving, proxy.box, searcher, leaves);
    if (!(broad->flags.items[body] & PROXY_STATIC))
      last = find_leaves(&broad->fixed, proxy.box, searcher, last);
    for (; leaves < last; leaves++) {
      int other = ~*leaves;
      // Nearly all of these pairs overlapped before, so that is tested first.
      if (packed_overlap(proxy.searched, broad->proxies.items[other].searched)) continue;
      if (reports_pair(broad, body, other)) offer_pair(search, searcher, body, other);
    }
  }
}

void search_by_tree(PairSearch *search) {
  enum { BODIES_PER_CHUNK = 32 }; // enough work to repay handing it to another thread
  pool_for(search->pool, search->broad->changed.count, BODIES_PER_CHUNK, look_up_neighbors, search);
}
