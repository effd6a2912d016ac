// This file collects mouse and keyboard input, one frame at a time.
//
// During a slow frame, a whole drag or several clicks can arrive at once. So events wait in a
// queue, and each frame takes only as many as it can tell apart. No event is lost or applied in the
// wrong place.
#ifndef UI_INPUT_H
#define UI_INPUT_H

#include "physics/topple.h"

#include <GLFW/glfw3.h>

enum { NO_BUTTON = -1 };

typedef enum EventKind {
  EVENT_MOVE,
  EVENT_CROSS, // the cursor enters or leaves the window
  EVENT_BUTTON,
  EVENT_WHEEL,
  EVENT_KEY,
  EVENT_CHARACTER,
  EVENT_DROP,
  EVENT_CLOSE,
  EVENT_EXPOSE // the window must be drawn again
} EventKind;

typedef struct Event {
  EventKind kind;
  int code, scancode, action, mods;
  vec2s amount; // a position, or how far the wheel turned
  char *path;
} Event;

// Buttons, keys and modifiers have GLFW's codes. A letter is the one printed on its key, and the
// Command key counts as Ctrl.
typedef struct Input {
  vec2s cursor;
  bool inside; // the cursor is inside the window
  int mods;
  bool held[GLFW_KEY_LAST + 1]; // keys that are down, unless a widget took them

  // The next members describe what happened in this frame.
  vec2s moved;
  float wheel;           // notches, positive away from the user
  int pressed, released; // a button, or NO_BUTTON
  int key;               // a key that was pressed or repeated and that no widget took, or 0
  bool repeated;
  int widget_key;        // a key pressed while a widget, menu or dialog had the focus, or 0
  bool widget_had_focus; // If set, a click only ends the typing or closes the menu.
  bool close_asked;
  char *dropped; // the path of a file that was dropped on the window
  bool any;      // whether there was an event at all

  Event *queue; // an stb_ds array
} Input;

// Starts to collect the window's events. `input` must stay at the same address.
void start_input(Input *input, GLFWwindow *window);
void free_input(Input *input);

void queue_event(Input *input, Event event); // It takes ownership of the event's path.

// Takes this frame's events, and passes them on to the widgets too. While `holding` is set, presses
// stay in the queue.
void take_input(Input *input, bool holding);
bool input_is_waiting(const Input *input);

#endif
