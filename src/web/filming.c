// The browser records the canvas by itself, and downloads the film when it ends.
#include "ui/filming.h"

#include "web/bridge.h"

static bool is_filming; // as last agreed with the browser

void update_film(Sandbox *sandbox, Screen screen) {
  (void)screen;
  bool wanted = sandbox->editor->filming != NOT_A_FILM;
  if (wanted != is_filming) page_set_filming(is_filming = wanted);
}

void end_film(Sandbox *sandbox) { sandbox->editor->filming = NOT_A_FILM; }

void web_end_film(void) { end_film(&page_sandbox); }
