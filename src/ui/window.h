// This runs the sandbox in a window, one frame at a time.
//
//   Window *window = open_window(&options, scene, &launch, &problem);
//   while (run_frame(window)) continue;
//   close_window(window, true);
#ifndef UI_WINDOW_H
#define UI_WINDOW_H

#include "ui/sandbox.h"

typedef struct Window Window;

typedef struct WindowOptions {
  int width, height; // TP_AUTO for a size that suits the screen
  SimOptions sim;
  Recorder *recorder; // borrowed
  bool measured;      // it draws every frame, even while paused
  bool unattended;    // it closes by itself, so it does not offer to recover work
} WindowOptions;

// This is what the command line says about the first scene.
typedef struct Launch {
  TextList set;   // the overrides that it was read with (borrowed)
  SceneView view; // Its pacing overrides the scene's own. Its lists are not used.
} Launch;

// Takes ownership of the scene. On failure it returns NULL and sets `problem` to a text that the
// caller frees.
Window *open_window(const WindowOptions *options, Scene *scene, const Launch *launch,
                    char **problem);
// Returns false if physics is still in a long step or load. The caller should then flush its output
// and call _Exit(). If `wait` is set, it waits for physics instead.
bool close_window(Window *window, bool wait);
// Call this after the last window. The display stays open between windows, because an X server
// resets when its last client leaves, and may refuse the next.
void close_display(void);

// Handles input, draws, and waits until the next frame is due. If there is nothing new to draw, it
// waits briefly for an event instead. Returns false once the user has quit.
bool run_frame(Window *window);
// Returns whether the window has ever slept instead of drawing.
bool window_has_slept(const Window *window);
Sandbox *window_sandbox(Window *window);

#endif
