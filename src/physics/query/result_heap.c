// A top-k heap keeps the best k of n results that arrive in any order, using only the caller's
// array.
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

static void *item_at(const ResultHeap *heap, int index) {
  return (char *)heap->items + (size_t)index * heap->item_size;
}

// Inserts `item` at or below `place`, and overwrites the item that was at `place`.
static void sift_down(ResultHeap *heap, int place, const void *item) {
  while (place < heap->capacity / 2) {
    int worse = 2 * place + 1;
    if (worse + 1 < heap->capacity &&
        heap->order(item_at(heap, worse + 1), item_at(heap, worse)) > 0)
      worse++;
    if (heap->order(item_at(heap, worse), item) <= 0) break;
    memcpy(item_at(heap, place), item_at(heap, worse), heap->item_size);
    place = worse;
  }
  memcpy(item_at(heap, place), item, heap->item_size);
}

static void make_heap(ResultHeap *heap) {
  for (int place = heap->capacity / 2 - 1; place >= 0; place--) {
    union {
      tp_hit hit;
      tp_body body;
    } item;
    memcpy(&item, item_at(heap, place), heap->item_size);
    sift_down(heap, place, &item);
  }
}

void result_heap_add(ResultHeap *heap, const void *item) {
  int place = heap->count++;
  if (place < heap->capacity) {
    memcpy(item_at(heap, place), item, heap->item_size);
  } else if (heap->capacity > 0) {
    if (place == heap->capacity) make_heap(heap);
    if (heap->order(item, heap->items) < 0) sift_down(heap, 0, item);
  }
}

int result_heap_finish(ResultHeap *heap) {
  int kept = heap->count < heap->capacity ? heap->count : heap->capacity;
  if (kept > 1) qsort(heap->items, (size_t)kept, heap->item_size, heap->order);
  return heap->count;
}
