// A strobe flashes at equal intervals of simulated time, and each flash records where the moving
// bodies are. The physics thread does this, because a frame seldom falls on the moment of a flash.
#ifndef SIM_FLASHES_H
#define SIM_FLASHES_H

#include "sim/debug_data.h"

// A zeroed one has recorded nothing.
typedef struct FlashRecord {
  Flash *flashes; // an stb_ds array, from the oldest to the newest
  float interval; // s, as requested
} FlashRecord;

// Call it whenever the snapshot may be at a new step. An interval of 0 ends the recording.
void record_flashes(FlashRecord *record, const Snapshot *snapshot, float interval);
// The interval is rounded to a whole number of steps, each of which lasts `step` seconds.
uint64_t steps_between_flashes(float interval, double step);
Flash *copy_flashes(const FlashRecord *record); // an stb_ds array
void free_flashes(FlashRecord *record);

#endif
