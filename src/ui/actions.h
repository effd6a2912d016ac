// One table lists every action that a menu item or a key can trigger.
#ifndef UI_ACTIONS_H
#define UI_ACTIONS_H

#include "ui/sandbox.h"

typedef enum Menu { MENU_NONE, MENU_FILE, MENU_EDIT, MENU_VIEW, MENU_SHAPES, MENU_SOFT } Menu;

void use_shortcuts(Sandbox *sandbox); // runs the action of this frame's key
void draw_menu_items(Sandbox *sandbox, Menu menu);

#endif
