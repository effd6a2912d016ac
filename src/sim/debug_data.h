// Debug data: the window requests details of the inside of a step, and each snapshot carries the
// result.
//
// Only the physics thread may touch the world, so it collects the data just before it publishes a
// snapshot. An empty request costs nothing.
#ifndef SIM_DEBUG_DATA_H
#define SIM_DEBUG_DATA_H

#include "physics/topple_free_body.h"
#include "physics/topple_stages.h"
#include "sim/snapshot.h"

// Two diagrams show both ends of a rope or a collision, and more would cover each other.
enum { MAX_DIAGRAMS = 2 };

// A zeroed request asks for nothing.
typedef struct DebugRequest {
  uint32_t categories; // the categories for tp_draw_world() to draw
  // Asks for the progress of the step, a description of each stage, and the latest stage's output.
  bool stages;
  bool residuals; // Asks for the solver's residuals in every step.
  bool strains;   // Asks for the strain at each node of the soft bodies, in their SoftNodes.
  // Asks for the constraint rows of `joint`, and of the contacts between a and b. If b is 0, it
  // asks for all of a's contacts.
  bool rows;
  uint32_t a, b, joint;            // scene ids
  uint32_t diagrams[MAX_DIAGRAMS]; // the ids of bodies whose free-body diagrams it asks for
  float strobe;                    // s between flashes, or 0
} DebugRequest;

// A debug primitive is a line, a point or a label from tp_drawer. Its coordinates belong to the
// body's `current` pose.
typedef struct DebugPrimitive {
  tp_body body;
  tp_vec3 from, to; // These are equal unless it is a line.
  uint32_t color;
  int text;                  // where a label's text starts in `texts`
  tp_draw_category category; // TP_DRAW_CATEGORIES for a stage's output
} DebugPrimitive;

// A drawing holds at most this many lines, as many points and as many labels, so that overlays on a
// huge scene cannot stall a step.
enum { MAX_DEBUG_PRIMITIVES = 200000 };

typedef struct DebugDrawing {
  DebugPrimitive *lines, *points, *labels; // stb_ds arrays, as are all the arrays below
  char *texts;
  bool truncated;            // some primitives did not fit
  tp_draw_category category; // given to the primitives that are added next
} DebugDrawing;

typedef struct BodyDiagram {
  tp_free_body forces;
  tp_vec3 local_center;                       // of mass, in the body's frame
  tp_vec3 angular_velocity, angular_momentum; // the second about that centre
} BodyDiagram;

// Where one body was at one flash of the strobe.
typedef struct Flash {
  tp_pose pose;
  tp_body body;
  uint64_t step;
} Flash;

typedef struct DebugResult {
  DebugRequest request; // the request that this result answers
  DebugDrawing overlays;

  tp_progress progress;
  tp_stage_facts stages[TP_STAGES];
  bool staged; // The world is in mid-step, or its latest step was taken stage by stage.
  DebugDrawing stage_output; // empty unless `staged` is set
  float *residuals;
  tp_row_facts *contact_rows, *joint_rows;

  BodyDiagram *diagrams;
  Flash *flashes;
} DebugResult;

bool same_debug_request(const DebugRequest *a, const DebugRequest *b);

// Returns a reference-counted result (ref_count.h), or NULL if the request is empty. It takes
// ownership of the two arrays, which need more than the present state to collect.
struct SceneInstance;
const DebugResult *make_debug_result(const struct SceneInstance *instance,
                                     const DebugRequest *request, bool staged,
                                     BodyDiagram *diagrams, Flash *flashes);

#endif
