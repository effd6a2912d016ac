#include "scene/import/height_image.h"

#include "base/memory.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
#define BROKEN "it is broken, or ends too soon"

char *import_height_image(const char *bytes, size_t size, GeometryAsset **asset) {
  if (size < strlen(PNG_SIGNATURE) || memcmp(bytes, PNG_SIGNATURE, strlen(PNG_SIGNATURE)) != 0)
    return copy_text("it is not a PNG picture");
  // The header is read first, so that a huge picture is refused before it is unpacked.
  const stbi_uc *data = (const stbi_uc *)bytes;
  int columns = 0, rows = 0, channels = 0;
  if (!stbi_info_from_memory(data, (int)size, &columns, &rows, &channels)) return copy_text(BROKEN);
  if (columns < 2 || rows < 2 || columns > TP_MAX_HEIGHTFIELD_SIDE ||
      rows > TP_MAX_HEIGHTFIELD_SIDE)
    return format_text("it has %d by %d pixels, and each side must have from 2 to %d", columns,
                       rows, TP_MAX_HEIGHTFIELD_SIDE);

  // This turns a colour into its brightness, and 8 bits into 16.
  stbi_us *greys = stbi_load_16_from_memory(data, (int)size, &columns, &rows, &channels, 1);
  if (!greys) return copy_text(BROKEN);
  float *heights = allocate((size_t)columns * rows, sizeof *heights);
  for (int i = 0; i < columns * rows; i++) heights[i] = (float)greys[i] / UINT16_MAX;
  *asset = make_heightfield_asset(heights, columns, rows);
  free(heights);
  stbi_image_free(greys);
  return NULL;
}
