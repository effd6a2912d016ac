// A film has a fixed rate, and the window has not. So each picture is written once for every frame
// of the film that has come due since the picture before it.
#include "ui/filming.h"

#include "base/os/clock.h"
#include "render/screenshot.h"

#include <errno.h>
#include <limits.h>

// s: a longer wait between two pictures is cut to this. An encoder that cannot keep up would
// otherwise make each wait longer than the last.
#define MAX_WAIT 0.5

typedef struct Film {
  FILE *frames;
  char *name;
  int width, height, fps;
  double due; // s, from os_now(): the time of its next frame
} Film;

static void begin_film(Sandbox *sandbox, Screen screen) {
  Editor *editor = sandbox->editor;
  Film film = {.name = unused_file_name(editor->filming == FILM_GIF ? "gif" : "mp4"),
               .width = screen.pixel_width,
               .height = screen.pixel_height,
               .fps = default_film_fps(editor->filming),
               .due = os_now()};
  film.frames = start_film(film.name, film.width, film.height, film.fps, INT_MAX);
  if (film.frames) {
    editor->film = duplicate(&film, 1, sizeof film);
    return;
  }
  sandbox_notify(sandbox, GUI_BAD, "Cannot start ffmpeg: %s.", strerror(errno));
  editor->filming = NOT_A_FILM;
  free(film.name);
}

static bool write_due_frames(Film *film) {
  double now = os_now();
  if (now < film->due) return true;
  unsigned char *pixels = read_screen_pixels(film->width, film->height);
  if (!pixels) return false;
  for (film->due = fmax(film->due, now - MAX_WAIT); film->due <= now; film->due += 1.0 / film->fps)
    fwrite(pixels, 3, (size_t)film->width * film->height, film->frames);
  free(pixels);
  return !ferror(film->frames);
}

void end_film(Sandbox *sandbox) {
  Film *film = sandbox->editor->film;
  if (!film) return;
  if (finish_film(film->frames))
    announce_file(sandbox, film->name);
  else
    sandbox_notify(sandbox, GUI_BAD, "Cannot write %s, because " FFMPEG_FAILED ".", film->name);
  free(film->name);
  free(film);
  sandbox->editor->film = NULL;
  sandbox->editor->filming = NOT_A_FILM;
}

// A film has one size, so resizing the window ends it.
void update_film(Sandbox *sandbox, Screen screen) {
  Editor *editor = sandbox->editor;
  if (editor->filming && !editor->film) begin_film(sandbox, screen);
  Film *film = editor->film;
  if (film && (!editor->filming || screen.pixel_width != film->width ||
               screen.pixel_height != film->height || !write_due_frames(film)))
    end_film(sandbox);
}
