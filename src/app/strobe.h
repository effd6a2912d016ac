// A strobe picture shows several moments at once, like a photograph taken under a flashing light.
#ifndef APP_STROBE_H
#define APP_STROBE_H

#include <stddef.h>

// The pictures are laid out as in render/screenshot.h.
typedef struct Strobe {
  size_t pixels;
  const unsigned char *background; // the scene without its moving bodies
  unsigned char *picture;          // It starts as a copy of the background.
} Strobe;

// Adds what differs from the background in one more picture. Later bodies cover earlier ones.
void add_exposure(Strobe *strobe, const unsigned char *exposure);

#endif
