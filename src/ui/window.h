// The sandbox in a window of its own, a frame at a time.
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
  bool unattended;    // it closes by itself, so it offers no recovered work
} WindowOptions;

// What the command line says about the first scene.
typedef struct Launch {
  TextList set;   // the overrides that it was read with (borrowed)
  SceneView view; // pacing that takes the place of the scene's own; its lists are not used
} Launch;

// Takes the scene over. On failure, returns NULL and sets `problem` to a text for free().
Window *open_window(const WindowOptions *options, Scene *scene, const Launch *launch,
                    char **problem);
// False if physics had to be left in the middle of a long step or load: then flush and _exit().
// If `patient`, it waits for physics instead.
bool close_window(Window *window, bool patient);
// After the last window. It stays open between two, since an X server resets when its last client
// leaves, and may turn the next away.
void close_display(void);

// Handles input, draws and waits for the next frame's turn. While there is nothing new to draw, it
// waits a moment for something instead. False once the user has quit.
bool run_frame(Window *window);
bool window_has_slept(const Window *window); // rather than draw, at any time
Sandbox *window_sandbox(Window *window);

#endif
