// Opening a lesson's chapter of the course. The browser has its own chapter.c, in src/web.
#ifndef UI_PANELS_CHAPTER_H
#define UI_PANELS_CHAPTER_H

#include "ui/sandbox.h"

// `name` is that of a bundled lesson without its folder, such as "01-bounce".
void open_chapter(Sandbox *sandbox, const char *name);

#endif
