// Overlays that are made of shapes: marks on the faces of bodies, and the images of a strobe.
#ifndef RENDER_BODY_MARKS_H
#define RENDER_BODY_MARKS_H

#include "render/debug_draw.h"
#include "sim/view.h"

// Gives each of a dynamic body's six sides a colour of its own, so that a flip can be seen.
void add_face_marks(DebugDrawList *list, const View *view);
void add_strobe_images(DebugDrawList *list, const View *view);

#endif
