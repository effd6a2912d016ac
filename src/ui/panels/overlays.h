// The Overlays panel owns the window's overlays, and the Lab panel switches some of them too.
#ifndef UI_PANELS_OVERLAYS_H
#define UI_PANELS_OVERLAYS_H

#include "render/overlays.h"
#include "ui/panel.h"

Overlays *window_overlays(const Sandbox *sandbox);
void draw_overlay_switch(Sandbox *sandbox, int overlay); // a checkbox, with its legend

#endif
