// Two ways to get an OpenGL context that shows nothing on a screen. headless.c chooses one.
//
// Each `open` function makes its context current and loads the OpenGL functions. It returns NULL,
// or a message that says what is wrong. Call the matching `close` function even after a failure.
#ifndef RENDER_CONTEXT_H
#define RENDER_CONTEXT_H

// EGL's surfaceless platform needs no display server, but only Linux has it.
const char *open_egl_context(void);
void close_egl_context(void);

// A hidden GLFW window works on every system, but needs a desktop session.
const char *open_hidden_window(void);
void close_hidden_window(void);

// Asks GLFW for the context and the default framebuffer that the renderer needs, in the next
// window.
void set_context_hints(void);

#endif
