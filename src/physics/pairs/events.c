// Finding the pairs that began or stopped touching in a step.
#include "physics/pairs/events.h"

void begin_events(const StepContext *context, ContactEvents *events) {
  check_alloc(context, EXTEND_ZEROED(events->logs, pool_workers(context->pool)));
  for (int i = 0; i < events->logs.count; i++) {
    TouchLog *log = &events->logs.items[i];
    log->changed.count = 0;
    log->deepest_overlap = 0;
    log->out_of_memory = false;
  }
  check_alloc(context, COPY_ARRAY(events->of_step, events->of_edits));
  events->of_edits.count = 0;
  events->deepest_overlap = 0;
}

void set_touching(const StepContext *context, const BodySet *bodies, const ContactSet *contacts,
                  Pair *pair, ContactEvents *events, bool touching) {
  if (pair->touching == touching) return;
  pair->touching = touching;

  int a = pair->ends[0].body, b = pair->ends[1].body;
  tp_contact_event event = {
      .began = touching, .a = body_handle(bodies, a), .b = body_handle(bodies, b)};
  const Contact *hardest = &contacts->items[pair->first_contact];
  for (int i = pair->first_contact; i != NONE; i = contacts->items[i].next) {
    event.impulse += contacts->items[i].impulse;
    if (contacts->items[i].impulse > hardest->impulse) hardest = &contacts->items[i];
  }
  event.normal = hardest->normal;
  event.point =
      arm_to_world(&bodies->items[a], &bodies->items[b], hardest, contact_center(hardest));
  // The user may edit the world while reading the step's events, so an edit must not move those.
  EventArray *list = mid_step(context) ? &events->of_step : &events->of_edits;
  check_alloc(context, PUSH(*list, event));
}

void log_touch(Contact *contact, TouchLog *log) {
  float nearest = contact->points[0].separation;
  for (int i = 1; i < contact->point_count; i++)
    nearest = glm_min(nearest, contact->points[i].separation);
  log_touch_at(contact, nearest, log);
}

static bool any_contact_touches(const ContactSet *contacts, const Pair *pair) {
  for (int i = pair->first_contact; i != NONE; i = contacts->items[i].next)
    if (contacts->items[i].touching) return true;
  return false;
}

static void prefetch_logged(const BodySet *bodies, const ContactSet *contacts, const PairSet *pairs,
                            const TouchLog *log) {
  for (int i = 0; i < log->changed.count; i++)
    prefetch(&pairs->items[log->changed.items[i]], sizeof(Pair));
  for (int i = 0; i < log->changed.count; i++) {
    const Pair *pair = &pairs->items[log->changed.items[i]];
    prefetch(&contacts->items[pair->first_contact], sizeof(Contact));
    prefetch(&bodies->items[pair->ends[0].body], offsetof(Body, extent));
    prefetch(&bodies->items[pair->ends[1].body], offsetof(Body, extent));
  }
}

// The logs are merged in a bit set. That puts the events in the order of the pairs, which does not
// depend on how the work was divided among the workers.
void report_events(const StepContext *context, const BodySet *bodies, const ContactSet *contacts,
                   PairSet *pairs, ContactEvents *events) {
  int words = pairs->count / 64 + 1, first = words, last = 0;
  if (!check_alloc(context, EXTEND_ZEROED(events->changed_bits, words))) return;
  for (int worker = 0; worker < events->logs.count; worker++) {
    TouchLog *log = &events->logs.items[worker];
    check_alloc(context, !log->out_of_memory);
    events->deepest_overlap = glm_max(events->deepest_overlap, log->deepest_overlap);
    prefetch_logged(bodies, contacts, pairs, log);
    for (int i = 0; i < log->changed.count; i++) {
      int pair = log->changed.items[i], word = pair / 64;
      events->changed_bits.items[word] |= (uint64_t)1 << pair % 64;
      if (word < first) first = word;
      if (word > last) last = word;
    }
    log->changed.count = 0;
  }
  for (int word = first; word <= last; word++)
    for (uint64_t *bits = &events->changed_bits.items[word]; *bits; *bits &= *bits - 1) {
      Pair *pair = &pairs->items[64 * word + __builtin_ctzll(*bits)];
      set_touching(context, bodies, contacts, pair, events, any_contact_touches(contacts, pair));
    }
}

// ---- Copying and freeing

bool events_reserve_copy(ContactEvents *to, const ContactEvents *from) {
  return RESERVE(to->of_step, from->of_step.count) && RESERVE(to->of_edits, from->of_edits.count);
}

void events_copy(ContactEvents *to, const ContactEvents *from) {
  (void)COPY_ARRAY(to->of_step, from->of_step);
  (void)COPY_ARRAY(to->of_edits, from->of_edits);
  to->deepest_overlap = from->deepest_overlap;
}

size_t events_bytes(const ContactEvents *events) {
  return ARRAY_BYTES(events->of_step) + ARRAY_BYTES(events->of_edits);
}

void events_free(ContactEvents *events) {
  for (int i = 0; i < events->logs.count; i++) FREE_ARRAY(events->logs.items[i].changed);
  FREE_ARRAY(events->of_step);
  FREE_ARRAY(events->of_edits);
  FREE_ARRAY(events->logs);
  FREE_ARRAY(events->changed_bits);
}
