// Collecting free-body diagrams from a running scene.
//
// A diagram normally shows the latest step. That step did not log a body which is asleep or was
// chosen later, and it is out of date after an edit. The diagram then shows the next step, which a
// copy of the world takes as a trial.
#ifndef SIM_DIAGRAMS_H
#define SIM_DIAGRAMS_H

#include "sim/debug_data.h"
#include "sim/scene_instance.h"

// A zeroed one is ready for use.
typedef struct DiagramCollector {
  tp_world *trial;
  bool is_edited; // The run sets this at an edit, and clears it at a step.
  // A sleeping body's forces do not change, so its trial is not repeated.
  tp_free_body at_rest[MAX_DIAGRAMS];
} DiagramCollector;

// Makes the next step log the bodies of the request.
void log_requested_forces(const SceneInstance *instance, const DebugRequest *request);
// Returns an stb_ds array, with a diagram for each body of the request that is dynamic.
BodyDiagram *collect_diagrams(DiagramCollector *collector, const SceneInstance *instance,
                              const DebugRequest *request);
void forget_diagrams(DiagramCollector *collector); // after an edit or a rewind
void free_diagram_collector(DiagramCollector *collector);

#endif
