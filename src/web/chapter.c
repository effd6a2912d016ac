// The course is published beside the page, so a chapter opens in a new tab.
#include "ui/panels/chapter.h"

#include "web/bridge.h"

void open_chapter(Sandbox *sandbox, const char *name) {
  (void)sandbox;
  page_open_chapter(name);
}
