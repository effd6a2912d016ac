// A film is encoded by ffmpeg, which is given the raw frames through a pipe.
#ifndef RENDER_FILM_H
#define RENDER_FILM_H

#include <stdbool.h>
#include <stdio.h>

typedef enum FilmFormat { NOT_A_FILM, FILM_GIF, FILM_MP4 } FilmFormat;

FilmFormat film_format(const char *path); // by its ending; the path may be NULL
int default_film_fps(FilmFormat format);

// Returns a stream for the frames, as render/screenshot.h lays them out. On failure it returns
// NULL and sets errno.
FILE *start_film(const char *path, int width, int height, int fps, int frames);
bool finish_film(FILE *film);

// This explains why finish_film() returned false.
#define FFMPEG_FAILED                                                                              \
  "ffmpeg failed or is not installed; on Debian and Ubuntu, `sudo apt install ffmpeg` installs it"

#endif
