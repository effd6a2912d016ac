// A film is encoded by ffmpeg, which is given the raw frames through a pipe.
#ifndef APP_FILM_H
#define APP_FILM_H

#include <stdbool.h>
#include <stdio.h>

typedef enum FilmFormat { NOT_A_FILM, FILM_GIF, FILM_MP4 } FilmFormat;

FilmFormat film_format(const char *path); // by its ending; the path may be NULL
int default_film_fps(FilmFormat format);

// Returns a stream for the frames, as render/screenshot.h lays them out. On failure these two
// print the reason, and return NULL or false.
FILE *start_film(const char *path, int width, int height, int fps, int frames);
bool finish_film(FILE *film, const char *path);

#endif
