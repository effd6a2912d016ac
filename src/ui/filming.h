// Recording a film of the window. A desktop uses ffmpeg (filming.c), and a page uses the browser's
// own encoder (web/filming.c).
#ifndef UI_FILMING_H
#define UI_FILMING_H

#include "ui/editor.h"

// Call this after each frame is drawn. It starts or ends the film as Editor.filming asks.
void update_film(Sandbox *sandbox, Screen screen);
void end_film(Sandbox *sandbox); // does nothing if there is no film

#endif
