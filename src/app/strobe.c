#include "app/strobe.h"

#include <math.h>
#include <string.h>

// A shadow changes a pixel's brightness but hardly its hue, and it must not cover an earlier body.
// So a change of brightness counts for only this fraction of a change of hue.
#define BRIGHTNESS_WEIGHT 0.15f
// A pixel that differs from the background by this much, out of 255, surely shows a body.
#define SURE_CONTRAST 24

static float contrast(const unsigned char *pixel, const unsigned char *background) {
  float sum = (float)(pixel[0] + pixel[1] + pixel[2]);
  float background_sum = (float)(background[0] + background[1] + background[2]);
  float scale = sum / fmaxf(background_sum, 1), hue = 0;
  for (int i = 0; i < 3; i++)
    hue = fmaxf(hue, fabsf((float)pixel[i] - scale * (float)background[i]));
  return hue + BRIGHTNESS_WEIGHT * fabsf(sum - background_sum) / 3;
}

void add_exposure(Strobe *strobe, const unsigned char *exposure) {
  for (size_t i = 0; i < 3 * strobe->pixels; i += 3) {
    float earlier = contrast(strobe->picture + i, strobe->background + i);
    if (contrast(exposure + i, strobe->background + i) >= fminf(earlier, SURE_CONTRAST))
      memcpy(strobe->picture + i, exposure + i, 3);
  }
}
