// What the window asks about the inside of a step, and the answers that come with each snapshot.
//
// Only the physics thread may touch the world, so it looks on the window's behalf just before it
// publishes. With nothing asked, nothing is done.
#ifndef SIM_FINDINGS_H
#define SIM_FINDINGS_H

#include "physics/topple_stages.h"
#include "sim/snapshot.h"

// A zeroed one asks nothing.
typedef struct Inquiry {
  uint32_t categories; // of tp_draw_world()
  bool stages;         // the progress of the step, each stage's facts, and the latest one's output
  bool residuals;      // of the solver, in every step
  bool rows;           // of the contacts between a and b, or all of a's if b is 0, and of the joint
  uint32_t a, b, joint; // ids
} Inquiry;

// A line, a point or a label, as tp_drawer gave it. It was drawn for the body's `current` pose.
typedef struct Stroke {
  tp_body body;
  tp_vec3 from, to; // the same, unless it is a line
  uint32_t color;
  int text;                  // of a label: where it starts in Drawing.letters
  tp_draw_category category; // TP_DRAW_CATEGORIES for a stage's output
} Stroke;

enum { MOST_STROKES = 200000 }; // of each kind

typedef struct Drawing {
  Stroke *lines, *points, *labels; // stb_ds arrays, as are all the arrays below
  char *letters;
  bool cut_short;            // there were more than MOST_STROKES
  tp_draw_category category; // of the strokes that are being added
} Drawing;

typedef struct Findings {
  Inquiry inquiry; // that these answer
  Drawing overlays;

  tp_progress progress;
  tp_stage_facts stages[TP_STAGES];
  bool in_parts;        // in mid-step, or just after a step that was taken in parts
  Drawing stage_output; // only then
  float *residuals;
  tp_row_facts *contact_rows, *joint_rows;
} Findings;

bool same_inquiry(const Inquiry *a, const Inquiry *b);

// A shared value (shared.h), or NULL if nothing is asked.
struct LiveScene;
const Findings *make_findings(const struct LiveScene *live, const Inquiry *inquiry, bool in_parts);

#endif
