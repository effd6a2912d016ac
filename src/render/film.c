#include "render/film.h"

#include "base/os/pipe.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

// A GIF has 256 colours. To choose one palette for a whole film, ffmpeg must hold every frame, at
// four bytes a pixel. A film of more pixels than this gets a palette for each frame instead.
#define MAX_PIXELS_HELD 2.5e8

FilmFormat film_format(const char *path) {
  const char *ending = path ? strrchr(path, '.') : NULL;
  if (ending && strcasecmp(ending, ".gif") == 0) return FILM_GIF;
  return ending && strcasecmp(ending, ".mp4") == 0 ? FILM_MP4 : NOT_A_FILM;
}

// A GIF counts time in hundredths of a second, so it cannot show 30 equal frames a second.
int default_film_fps(FilmFormat format) { return format == FILM_GIF ? 25 : 30; }

static const char *encoding_of(FilmFormat format, double pixels) {
  // Every player takes H.264 in 4:2:0, which needs an even width and height.
  if (format == FILM_MP4)
    return "-vf \"vflip,pad=ceil(iw/2)*2:ceil(ih/2)*2\" -c:v libx264 -pix_fmt yuv420p -crf 18 "
           "-preset veryfast "
           "-movflags +faststart";
  if (pixels > MAX_PIXELS_HELD)
    return "-vf \"vflip,split[a][b];[a]palettegen=stats_mode=single[p];"
           "[b][p]paletteuse=dither=bayer:new=1\"";
  return "-vf \"vflip,split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer\"";
}

FILE *start_film(const char *path, int width, int height, int fps, int frames) {
  char *command = format_text(
      "ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -video_size %dx%d -framerate %d -i - %s",
      width, height, fps, encoding_of(film_format(path), (double)width * height * frames));
  // The prefix keeps ffmpeg from taking a name for an option or for a network address.
  char *target = format_text("file:%s", path);
  FILE *film = os_open_pipe(command, target);
  free(target);
  free(command);
  return film;
}

bool finish_film(FILE *film) {
  bool written = fflush(film) == 0 && !ferror(film);
  return os_close_pipe(film) && written;
}
