// Flat mode: orthographic views, and a switch that keeps placing, joining and motion in one plane.
#ifndef UI_TOOLS_FLAT_H
#define UI_TOOLS_FLAT_H

#include "ui/sandbox.h"

typedef enum Viewpoint { VIEW_PERSPECTIVE, VIEW_SIDE, VIEW_FRONT, VIEW_TOP, VIEWPOINTS } Viewpoint;

typedef struct FlatMode {
  bool on;
  int axis;          // 0 to 2: the world axis that is normal to the plane
  float offset;      // m along that axis
  uint64_t revision; // of the document, when the bodies' locks were last checked
} FlatMode;

void choose_viewpoint(Sandbox *sandbox, Viewpoint viewpoint);
// Returns VIEWPOINTS for an orthographic view from any other direction.
Viewpoint present_viewpoint(const Sandbox *sandbox);

// Locks or frees every body, as an edit that can be undone. The plane is the one in view.
void set_flat(Sandbox *sandbox, bool on);
// The switch shows whether the bodies are locked, so it follows undo, redo and opening a file.
void update_flat(Sandbox *sandbox, bool scene_is_new);

bool is_flat(const Sandbox *sandbox);
unsigned flat_locks(const Sandbox *sandbox); // TP_LOCK_ bits; 0 unless the switch is on
// These two are for when the switch is on. The normal is on the camera's side of the plane.
vec3s flat_normal(const Sandbox *sandbox);
bool point_in_flat_plane(const Sandbox *sandbox, tp_ray ray, vec3s *point); // false if edge on
vec3s flattened(const Sandbox *sandbox, vec3s point); // unchanged unless the switch is on

#endif
