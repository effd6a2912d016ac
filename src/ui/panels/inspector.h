// The files of the Inspector panel share these declarations.
#ifndef UI_PANELS_INSPECTOR_H
#define UI_PANELS_INSPECTOR_H

#include "ui/sandbox.h"

// The text field for a name holds this many bytes.
enum { NAME_SIZE = 256 };

void inspect_joint(Sandbox *sandbox);
void inspect_soft(Sandbox *sandbox);
// Returns the name that outputs give the body. For an unnamed body, it is written into `buffer`.
const char *shown_name(Sandbox *sandbox, uint32_t body, char buffer[BODY_LABEL_SIZE]);

// inspector_controls.c: each draws the keys that drive it, if it can be driven.
void inspect_joint_controls(Sandbox *sandbox, const SceneJoint *joint);
void inspect_character_controls(Sandbox *sandbox, const SceneBody *body);

// forces.c
void inspect_force(Sandbox *sandbox);
void draw_force_item(Sandbox *sandbox, const SceneForce *force); // a line that selects it

#endif
