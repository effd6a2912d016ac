// Each body heads two doubly linked lists: one of its pairs and one of its joints. A pair or a
// joint has two nodes, one in the list of each of its bodies.
//
// An entry of a list is 2 x index + side. The index is that of the pair or joint, and the side
// (0 for body a, 1 for body b) says which of its two nodes is in this list.
#ifndef GRAPH_EDGE_NODE_H
#define GRAPH_EDGE_NODE_H

#include "physics/base/index.h"

typedef struct EdgeNode {
  int body;
  int previous, next; // entries, or NONE
} EdgeNode;

static inline int entry_index(int entry) { return entry >> 1; }
static inline int entry_side(int entry) { return entry & 1; }

// Finds an entry's node in an array of pairs or of joints.
typedef EdgeNode *NodeFinder(void *array, int entry);

static inline void insert_node(void *array, NodeFinder *node_of, int entry, int *head) {
  node_of(array, entry)->previous = NONE;
  node_of(array, entry)->next = *head;
  if (*head != NONE) node_of(array, *head)->previous = entry;
  *head = entry;
}

static inline void remove_node(void *array, NodeFinder *node_of, int entry, int *head) {
  EdgeNode node = *node_of(array, entry);
  if (node.next != NONE) node_of(array, node.next)->previous = node.previous;
  *(node.previous == NONE ? head : &node_of(array, node.previous)->next) = node.next;
}

#endif
