#include "sim/series.h"

#include "base/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static Reading *place_of(const Series *series, int index) {
  return &series->ring[(series->first + index) % LONGEST_SERIES];
}

const Reading *series_at(const Series *series, int index) { return place_of(series, index); }

int series_find(const Series *series, double time) {
  int low = 0, high = series->count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (series_at(series, middle)->main.time < time)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

void series_add(Series *series, const Reading *reading) {
  if (!series->ring) series->ring = allocate(LONGEST_SERIES, sizeof *series->ring);
  if (series->count > 0 && series_at(series, 0)->run != reading->run) series->count = 0;
  while (series->count > 0 && series_at(series, series->count - 1)->step > reading->last_step)
    series->count--;

  int index = series_find(series, reading->main.time);
  if (index < series->count && series_at(series, index)->step == reading->step) {
    *place_of(series, index) = *reading;
    return;
  }
  series->count = index;
  if (series->count == LONGEST_SERIES) {
    series->first = (series->first + 1) % LONGEST_SERIES;
    series->count--;
  }
  *place_of(series, series->count++) = *reading;
}

void series_free(Series *series) {
  free(series->ring);
  *series = (Series){0};
}

// ---- CSV ----------------------------------------------------------------------------------------

static const struct {
  unsigned of;
  const char *prefix;
} subjects[] = {{OF_WORLD, ""}, {OF_BODY, "body_"}, {OF_JOINT, "joint_"}};

// If `values` is NULL, it writes the names of the columns. A missing value leaves its cell empty.
static void write_cells(FILE *to, unsigned wanted, const char *prefix, const Measures *measures,
                        bool present) {
  for (size_t kind = 0; kind < sizeof subjects / sizeof *subjects; kind++) {
    for (int i = 0; i < quantity_count && i < MOST_QUANTITIES; i++) {
      if (!(quantities[i].of & subjects[kind].of & wanted)) continue;
      if (!measures) {
        fprintf(to, ",%s%s%s", prefix, subjects[kind].prefix, quantities[i].name);
        continue;
      }
      float value = subjects[kind].of == OF_WORLD ? measures->world[i] : measures->watched[i];
      fprintf(to, ",%s", present && !isnan(value) ? float_text(value).text : "");
    }
  }
}

static void write_names(FILE *to, unsigned wanted, const Reading *reading, const Snapshot *names) {
  if (wanted & OF_BODY) {
    int slot = snapshot_find_body(names, reading->body_id);
    char label[BODY_LABEL_SIZE];
    fputc(',', to);
    if (slot >= 0)
      print_csv_text(to,
                     body_label(names->bodies[slot].description, (int)reading->body_id - 1, label));
  }
  if (wanted & OF_JOINT) {
    int slot = snapshot_find_joint(names, reading->joint_id);
    fputc(',', to);
    if (slot >= 0 && names->joints[slot].description->name)
      print_csv_text(to, names->joints[slot].description->name);
  }
}

void write_series(const Series *series, const Snapshot *names, FILE *to) {
  unsigned wanted = OF_WORLD;
  bool twin = false;
  for (int i = 0; i < series->count; i++) {
    const Reading *reading = series_at(series, i);
    wanted |= (reading->body_id ? OF_BODY : 0) | (reading->joint_id ? OF_JOINT : 0);
    twin |= reading->has_twin;
  }
  fprintf(to, "step,time%s%s", wanted & OF_BODY ? ",body" : "", wanted & OF_JOINT ? ",joint" : "");
  write_cells(to, wanted, "", NULL, true);
  if (twin) {
    fputs(",twin_time", to);
    write_cells(to, wanted, "twin_", NULL, true);
  }
  fputc('\n', to);

  for (int i = 0; i < series->count; i++) {
    const Reading *reading = series_at(series, i);
    fprintf(to, "%" PRIu64 ",%.9g", reading->step, reading->main.time);
    write_names(to, wanted, reading, names);
    write_cells(to, wanted, "", &reading->main, true);
    if (twin) fputc(',', to);
    if (reading->has_twin) fprintf(to, "%.9g", reading->twin.time);
    if (twin) write_cells(to, wanted, "twin_", &reading->twin, reading->has_twin);
    fputc('\n', to);
  }
}
