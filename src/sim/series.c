#include "sim/series.h"

#include "base/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static PlotSample *place_of(const Series *series, int index) {
  return &series->ring[(series->first + index) % MAX_SERIES_LENGTH];
}

const PlotSample *series_at(const Series *series, int index) { return place_of(series, index); }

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

void series_add(Series *series, const PlotSample *plot_sample) {
  if (!series->ring) series->ring = allocate(MAX_SERIES_LENGTH, sizeof *series->ring);
  if (series->count > 0 && series_at(series, 0)->run != plot_sample->run) series->count = 0;
  while (series->count > 0 && series_at(series, series->count - 1)->step > plot_sample->last_step)
    series->count--;

  int index = series_find(series, plot_sample->main.time);
  if (index < series->count && series_at(series, index)->step == plot_sample->step) {
    *place_of(series, index) = *plot_sample;
    return;
  }
  series->count = index;
  if (series->count == MAX_SERIES_LENGTH) {
    series->first = (series->first + 1) % MAX_SERIES_LENGTH;
    series->count--;
  }
  *place_of(series, series->count++) = *plot_sample;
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
static void write_cells(FILE *to, unsigned wanted, const char *prefix, const QuantityValues *values,
                        bool present) {
  for (size_t kind = 0; kind < sizeof subjects / sizeof *subjects; kind++) {
    for (int i = 0; i < quantity_count && i < MAX_QUANTITIES; i++) {
      if (!(quantities[i].of & subjects[kind].of & wanted)) continue;
      if (!values) {
        fprintf(to, ",%s%s%s", prefix, subjects[kind].prefix, quantities[i].name);
        continue;
      }
      float value = subjects[kind].of == OF_WORLD ? values->world[i] : values->watched[i];
      fprintf(to, ",%s", present && !isnan(value) ? float_text(value).text : "");
    }
  }
}

static void write_names(FILE *to, unsigned wanted, const PlotSample *plot_sample,
                        const Snapshot *names) {
  if (wanted & OF_BODY) {
    int slot = snapshot_find_body(names, plot_sample->body_id);
    const SnapshotSoft *soft = find_in_soft_list(names->soft, plot_sample->body_id);
    char label[BODY_LABEL_SIZE];
    fputc(',', to);
    if (soft) print_csv_text(to, soft_label(soft->description, (int)(soft - names->soft), label));
    if (slot >= 0)
      print_csv_text(
          to, body_label(names->bodies[slot].description, (int)plot_sample->body_id - 1, label));
  }
  if (wanted & OF_JOINT) {
    int slot = snapshot_find_joint(names, plot_sample->joint_id);
    fputc(',', to);
    if (slot >= 0 && names->joints[slot].description->name)
      print_csv_text(to, names->joints[slot].description->name);
  }
}

void write_series(const Series *series, const Snapshot *names, FILE *to) {
  unsigned wanted = OF_WORLD;
  bool comparison = false;
  for (int i = 0; i < series->count; i++) {
    const PlotSample *plot_sample = series_at(series, i);
    wanted |= (plot_sample->body_id ? OF_BODY : 0) | (plot_sample->joint_id ? OF_JOINT : 0);
    comparison |= plot_sample->has_comparison;
  }
  fprintf(to, "step,time%s%s", wanted & OF_BODY ? ",body" : "", wanted & OF_JOINT ? ",joint" : "");
  write_cells(to, wanted, "", NULL, true);
  if (comparison) {
    // The comparison world's columns start with "twin_", which users' scripts rely on.
    fputs(",twin_time", to);
    write_cells(to, wanted, "twin_", NULL, true);
  }
  fputc('\n', to);

  for (int i = 0; i < series->count; i++) {
    const PlotSample *plot_sample = series_at(series, i);
    fprintf(to, "%" PRIu64 ",%.9g", plot_sample->step, plot_sample->main.time);
    write_names(to, wanted, plot_sample, names);
    write_cells(to, wanted, "", &plot_sample->main, true);
    if (comparison) fputc(',', to);
    if (plot_sample->has_comparison) fprintf(to, "%.9g", plot_sample->comparison.time);
    if (comparison)
      write_cells(to, wanted, "twin_", &plot_sample->comparison, plot_sample->has_comparison);
    fputc('\n', to);
  }
}
