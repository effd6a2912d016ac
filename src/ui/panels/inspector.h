// The two halves of the Inspector panel.
#ifndef UI_PANELS_INSPECTOR_H
#define UI_PANELS_INSPECTOR_H

#include "ui/sandbox.h"

enum { NAME_SIZE = 256 };

void inspect_joint(Sandbox *sandbox);
// The name that outputs give the body. For one that has none, it is written into the buffer.
const char *shown_name(Sandbox *sandbox, uint32_t body, char buffer[BODY_LABEL_SIZE]);

#endif
