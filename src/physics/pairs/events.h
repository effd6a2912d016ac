// Contact events tell the user when two bodies begin to touch and when they stop.
#ifndef PAIRS_EVENTS_H
#define PAIRS_EVENTS_H

#include "physics/pairs/pair_set.h"

// What one worker noticed as it stored the solver's results.
typedef struct TouchLog {
  _Alignas(64) IntArray changed; // the pairs with a contact that began or stopped touching
  float deepest_overlap;         // m
  bool out_of_memory;
} TouchLog;

typedef ARRAY(tp_contact_event) EventArray;

typedef struct ContactEvents {
  EventArray of_step;           // the events of the latest step
  EventArray of_edits;          // the events of the edits since, which the next step will report
  float deepest_overlap;        // m, in the latest step
  ARRAY(TouchLog) logs;         // scratch, one for each worker
  ARRAY(uint64_t) changed_bits; // scratch, a bit for each pair
} ContactEvents;

// These serve world/copy.c and tp_destroy_world().
bool events_reserve_copy(ContactEvents *to, const ContactEvents *from);
void events_copy(ContactEvents *to, const ContactEvents *from);
size_t events_bytes(const ContactEvents *events);
void events_free(ContactEvents *events);

// Drops the events of the step before.
void begin_events(const StepContext *context, ContactEvents *events);
// A solver calls this for each contact that it has finished, while the contact is still in the
// cache.
void log_touch(Contact *contact, TouchLog *log);

// The same, given its least separation. A contact begins to touch when it pushes or overlaps, and
// stops only when its gap exceeds the slop. With this hysteresis, a body that merely shifts its
// weight causes no events.
static inline void log_touch_at(Contact *contact, float nearest, TouchLog *log) {
  log->deepest_overlap = glm_max(log->deepest_overlap, -nearest);
  float max_gap = contact_slop(contact->size / 2) * (float)contact->touching;
  bool touching = (contact->impulse > 0) | (nearest < max_gap);
  if (touching == contact->touching) return;
  log->out_of_memory |= !PUSH(log->changed, contact->pair);
  contact->touching = touching;
}

// Turns the workers' logs into events.
void report_events(const StepContext *context, const BodySet *bodies, const ContactSet *contacts,
                   PairSet *pairs, ContactEvents *events);
// Adds an event if `touching` is a change for the pair.
void set_touching(const StepContext *context, const BodySet *bodies, const ContactSet *contacts,
                  Pair *pair, ContactEvents *events, bool touching);

#endif
