// Keeping the best k of n results that arrive in any order, with no memory but the caller's array.
//
// Once the array is full it is a heap: item i comes no earlier than items 2i + 1 and 2i + 2, so the
// worst is at the front. A better result takes the worst one's place and sinks to where it belongs.
// That costs n log k in all.
#include "physics/query/query.h"

#include <string.h>

static int order_hits(const void *first, const void *second) {
  return hit_is_before(second, first) - hit_is_before(first, second);
}

static int order_bodies(const void *first, const void *second) {
  const tp_body *a = first, *b = second;
  return (a->index > b->index) - (a->index < b->index);
}

ResultHeap hit_heap(tp_hit *hits, int capacity) {
  return (ResultHeap){hits, sizeof *hits, hits && capacity > 0 ? capacity : 0, 0, order_hits};
}

ResultHeap body_heap(tp_body *bodies, int capacity) {
  return (ResultHeap){bodies, sizeof *bodies, bodies && capacity > 0 ? capacity : 0, 0,
                      order_bodies};
}

static void *item_at(const ResultHeap *list, int index) {
  return (char *)list->items + (size_t)index * list->item_size;
}

// Puts `item` in the heap at or below `place`, whose own item is lost.
static void sink(ResultHeap *list, int place, const void *item) {
  while (place < list->capacity / 2) {
    int worse = 2 * place + 1;
    if (worse + 1 < list->capacity &&
        list->order(item_at(list, worse + 1), item_at(list, worse)) > 0)
      worse++;
    if (list->order(item_at(list, worse), item) <= 0) break;
    memcpy(item_at(list, place), item_at(list, worse), list->item_size);
    place = worse;
  }
  memcpy(item_at(list, place), item, list->item_size);
}

static void make_heap(ResultHeap *list) {
  for (int place = list->capacity / 2 - 1; place >= 0; place--) {
    union {
      tp_hit hit;
      tp_body body;
    } item;
    memcpy(&item, item_at(list, place), list->item_size);
    sink(list, place, &item);
  }
}

void result_heap_add(ResultHeap *list, const void *item) {
  int place = list->count++;
  if (place < list->capacity) {
    memcpy(item_at(list, place), item, list->item_size);
  } else if (list->capacity > 0) {
    if (place == list->capacity) make_heap(list);
    if (list->order(item, list->items) < 0) sink(list, 0, item);
  }
}

int result_heap_finish(ResultHeap *list) {
  int kept = list->count < list->capacity ? list->count : list->capacity;
  if (kept > 1) qsort(list->items, (size_t)kept, list->item_size, list->order);
  return list->count;
}
