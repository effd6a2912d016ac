// The pairs stage. The broad phase reports two bodies once, when their fat boxes begin to overlap.
// If the filter lets them collide, they are a pair until those boxes separate.
#include "physics/pairs/pairs.h"

typedef struct FilterInput {
  const BodySet *bodies;
  const BoundsSet *bounds;
  const JointSet *joints;
  const PairSet *pairs;
} FilterInput;

static bool is_new_pair(const void *argument, int a, int b) {
  const FilterInput *input = argument;
  if (!may_collide(input->bodies, input->joints, a, b)) return false;
  const Bounds *bounds = input->bounds->items;
  bool may_be_known =
      input->pairs->refiltered.count > 0 && (bounds[a].refiltered || bounds[b].refiltered);
  return !may_be_known || pair_between(input->bodies, input->pairs, a, b) == NONE;
}

static void search_broad_phase(const StepContext *context, const BodySet *bodies,
                               const JointSet *joints, BroadPhase *broad, BoundsSet *bounds,
                               PairSet *pairs) {
  FilterInput input = {bodies, bounds, joints, pairs};
  bool searched = broadphase_find_pairs(broad, context->settings.broadphase, context->pool,
                                        is_new_pair, &input, &pairs->found, &pairs->bounds_tests);
  if (!check_alloc(context, searched)) return;
  for (int i = 0; i < pairs->refiltered.count; i++)
    bounds->items[pairs->refiltered.items[i]].refiltered = false;
  pairs->refiltered.count = 0;
}

void find_pairs(const StepContext *context, const JointSet *joints, PluginSet *plugins,
                BroadPhase *broad, BodySet *bodies, BoundsSet *bounds, PairSet *pairs) {
  if (context->settings.broadphase != TP_PLUGIN_BROADPHASE ||
      !plugin_finds_pairs(context, bodies, joints, plugins, broad, bounds, pairs))
    search_broad_phase(context, bodies, joints, broad, bounds, pairs);
  if (*context->out_of_memory) return;

  const BodyPair *found = pairs->found.items;
  for (int i = 0; i < pairs->found.count; i++) {
    if (i + PREFETCH_DISTANCE < pairs->found.count) {
      prefetch(&bodies->items[found[i + PREFETCH_DISTANCE].a].first_pair, 1);
      prefetch(&bodies->items[found[i + PREFETCH_DISTANCE].b].first_pair, 1);
    }
    if (user_accepts(context, bodies, found[i].a, found[i].b))
      add_pair(context, bodies, pairs, found[i].a, found[i].b);
  }
}

void refilter_pairs(const StepContext *context, BroadPhase *broad, BoundsSet *bounds,
                    PairSet *pairs, int body) {
  if (bounds->items[body].refiltered || !check_alloc(context, PUSH(pairs->refiltered, body)))
    return;
  bounds->items[body].refiltered = true;
  broadphase_refresh(broad, body);
}
