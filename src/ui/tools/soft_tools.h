// The tools' work on soft bodies: placing, pinning and duplicating them.
#ifndef UI_TOOLS_SOFT_TOOLS_H
#define UI_TOOLS_SOFT_TOOLS_H

#include "ui/sandbox.h"

typedef struct SoftPlacer {
  SceneSoft models[TP_SOFT_TYPES]; // the body that is placed for each type; zeroed until it is used
  tp_soft_type type;
  bool possible; // in this frame, a body can be placed at `position`
  vec3s position;
} SoftPlacer;

// ---- soft_place.c -------------------------------------------------------------------------------

void choose_soft_type(Sandbox *sandbox, tp_soft_type type);
SceneSoft *chosen_soft_model(Sandbox *sandbox);
// Takes ownership of an edited copy of that model, and keeps it if it is valid.
void replace_soft_model(Sandbox *sandbox, SceneSoft model);
void free_soft_models(SoftPlacer *placer);
void turn_soft_model(Sandbox *sandbox, float degrees);
void update_soft_placer(Sandbox *sandbox);
void draw_soft_preview(Sandbox *sandbox);
void place_soft(Sandbox *sandbox);
// Returns the id of a copy of the body, or 0 if it is not soft. Pins to bodies are left out.
uint32_t duplicate_soft(Sandbox *sandbox, uint32_t id, vec3s offset);
void report_soft_edit(Sandbox *sandbox, const char *problem); // does nothing for NULL

// ---- pinning.c: each returns false, and does nothing, if no soft body is involved.
// ---------------

bool toggle_pin(Sandbox *sandbox);   // of the node that is dragged or pointed at
bool click_to_pin(Sandbox *sandbox); // with the Join tool
bool draw_pin_preview(Sandbox *sandbox);

// Finds where a node is on screen. Returns false if there is no such soft body or node.
bool find_node(const Sandbox *sandbox, uint32_t id, int node, vec3s *position);

#endif
