// The part of the Lesson panel that shows each formula beside what is measured, and beside what the
// student predicted.
#ifndef UI_PANELS_LESSON_RESULTS_H
#define UI_PANELS_LESSON_RESULTS_H

#include "ui/sandbox.h"

// The numbers that an expectation's expressions give in one state of the scene.
typedef struct FormulaValues {
  float expected, within, from, at;
  int from_impact, at_impact;
  bool applies, has_value;
} FormulaValues;

// Each expectation keeps its result from the latest run that had its overrides, so that runs can be
// compared.
typedef struct LessonResult {
  FormulaValues at_start, now; // in the scene as that run began, and as it now is
  SampleAccumulator accumulator;
  bool disturbed;      // a body was dragged or edited while it was being measured
  char prediction[32]; // as it was typed
} LessonResult;

// It starts zeroed.
typedef struct LessonResults {
  LessonResult items[MAX_TRACKED_EXPECTATIONS];
  uint64_t run, revision; // of the snapshot and the document that `items` were computed for
} LessonResults;

void update_results(const Sandbox *sandbox, LessonResults *results);
void draw_results(const Sandbox *sandbox, const LessonResults *results);
// Asks for the result of the expectation that has this label.
void ask_for_prediction(const Sandbox *sandbox, LessonResults *results, const char *label);

#endif
