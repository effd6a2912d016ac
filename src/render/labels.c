// Letters are drawn from the font when first needed, into rows of one sheet. Labels claim cells of
// a coarse grid over the screen, so that telling whether one would cover another takes no search.
#include "render/labels.h"

#include "base/embedded.h"
#include "render/lists.h"

#include <locale.h>
#include <math.h>
#include <stb_truetype.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define SHEET_SIZE 1024
#define TEXT_HEIGHT 15.0f // pixels at a scale of 1
#define MOST_LETTERS 48   // a longer label ends in an ellipsis
#define CELL 4            // pixels
#define PLATE 0xd01c222bu

typedef struct Glyph {
  int x, y, width, height; // in the sheet
  int left, top;           // from the pen, on the baseline
  float advance;
} Glyph;

struct Labels {
  GLuint program, sheet;
  Stream stream;
  stbtt_fontinfo font;
  locale_t utf8;
  float height;       // of the letters in the sheet
  int free_x, free_y; // where the next one goes
  struct {
    int key;
    Glyph value;
  } * glyphs;
  FlatVertex *vertices;
  bool *taken;
};

Labels *create_labels(void) {
  Labels *labels = calloc(1, sizeof *labels);
  if (!labels) return NULL;
  labels->program =
      build_program((ProgramSource){{"flat.vert"}, {"flat.frag"}, "#define ON_SCREEN\n"});
  labels->sheet = make_texture(GL_R8, SHEET_SIZE, SHEET_SIZE);
  labels->stream = make_flat_stream();
  labels->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
  stbtt_InitFont(&labels->font, (const unsigned char *)find_embedded_file("font.ttf")->data, 0);
  return labels;
}

void destroy_labels(Labels *labels) {
  if (!labels) return;
  glDeleteProgram(labels->program);
  glDeleteTextures(1, &labels->sheet);
  free_stream(labels->stream);
  if (labels->utf8) freelocale(labels->utf8);
  hmfree(labels->glyphs);
  arrfree(labels->vertices);
  arrfree(labels->taken);
  free(labels);
}

static void write_sheet(int x, int y, int width, int height, const unsigned char *ink) {
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, GL_RED, GL_UNSIGNED_BYTE, ink);
}

// The first texel is solid, for the plates.
static void empty_sheet(Labels *labels, float height) {
  hmfree(labels->glyphs);
  write_sheet(0, 0, 1, 1, &(unsigned char){255});
  labels->height = height;
  labels->free_x = 1;
  labels->free_y = 0;
}

static Glyph glyph_of(Labels *labels, int letter) {
  ptrdiff_t known = hmgeti(labels->glyphs, letter);
  if (known >= 0) return labels->glyphs[known].value;

  float scale = stbtt_ScaleForPixelHeight(&labels->font, labels->height);
  int advance, row_height = 2 * labels->height;
  stbtt_GetCodepointHMetrics(&labels->font, letter, &advance, NULL);
  Glyph glyph = {.advance = advance * scale};
  unsigned char *ink = stbtt_GetCodepointBitmap(&labels->font, scale, scale, letter, &glyph.width,
                                                &glyph.height, &glyph.left, &glyph.top);
  if (labels->free_x + glyph.width > SHEET_SIZE) {
    labels->free_x = 0;
    labels->free_y += row_height;
  }
  if (ink && glyph.height <= row_height && labels->free_y + row_height <= SHEET_SIZE) {
    glyph.x = labels->free_x;
    glyph.y = labels->free_y;
    write_sheet(glyph.x, glyph.y, glyph.width, glyph.height, ink);
    labels->free_x += glyph.width;
  } else {
    glyph.width = 0;
  }
  stbtt_FreeBitmap(ink, NULL);
  hmput(labels->glyphs, letter, glyph);
  return glyph;
}

static void add_rectangle(Labels *labels, float x, float y, Glyph glyph, bool solid,
                          uint32_t paint) {
  for (const char *corner = "021123"; *corner; corner++) {
    float right = (*corner & 1) * glyph.width, down = (*corner >> 1 & 1) * glyph.height;
    FlatVertex vertex = {{{x + right, y + down, 0}}, {glyph.x + right, glyph.y + down}, paint};
    if (solid) vertex.texel[0] = vertex.texel[1] = 0.5f;
    arrput(labels->vertices, vertex);
  }
}

// Takes the cells under a rectangle that lies on the screen, unless one of them is taken already.
static bool claim(Labels *labels, int columns, int x, int y, int width, int height) {
  for (int pass = 0; pass < 2; pass++)
    for (int row = y / CELL; row <= (y + height - 1) / CELL; row++)
      for (int column = x / CELL; column <= (x + width - 1) / CELL; column++) {
        bool *cell = &labels->taken[row * columns + column];
        if (*cell) return false;
        *cell = pass;
      }
  return true;
}

static int read_letters(Labels *labels, const char *text, Glyph glyphs[MOST_LETTERS]) {
  mbstate_t state = {0};
  int count = 0;
  for (; *text && count < MOST_LETTERS; count++) {
    wchar_t letter;
    size_t size = mbrtowc(&letter, text, strnlen(text, 4), &state);
    if (size > 4) break;
    text += size;
    glyphs[count] = glyph_of(labels, *text && count == MOST_LETTERS - 1 ? 0x2026 : letter);
  }
  return count;
}

// Halfway to white, so that a dark colour can be read on the plate.
static uint32_t legible(uint32_t color) { return 0xff808080u + (color >> 1 & 0x7f7f7f); }

static void add_label(Labels *labels, const Camera *camera, vec2s at, const char *text,
                      uint32_t color) {
  int columns = camera->width / CELL + 1, margin = 0.27f * labels->height;
  Glyph plate = {.width = 1, .height = 1.2f * labels->height}, glyphs[MOST_LETTERS];
  int y = fmaxf(0, fminf(at.y - plate.height / 2.0f, camera->height - plate.height));
  if (labels->taken[(int)at.y / CELL * columns + (int)at.x / CELL]) return;

  int count = read_letters(labels, text, glyphs);
  float width = 0;
  for (int i = 0; i < count; i++) width += glyphs[i].advance;
  plate.width = width + 2 * margin;
  int x = fminf(at.x + 2 * margin, camera->width - plate.width);
  if (count == 0 || x < 0 || y + plate.height > camera->height) return;
  if (!claim(labels, columns, x, y, plate.width, plate.height)) return;

  add_rectangle(labels, x, y, plate, true, PLATE);
  float pen = x + margin, baseline = y + roundf(0.88f * labels->height);
  for (int i = 0; i < count; i++) {
    add_rectangle(labels, roundf(pen) + glyphs[i].left, baseline + glyphs[i].top, glyphs[i], false,
                  legible(color));
    pen += glyphs[i].advance;
  }
}

int draw_labels(Labels *labels, const Marks *marks, const Camera *camera, float scale) {
  if (arrlen(marks->labels) == 0) return 0;
  bind_texture(PICTURE_UNIT, labels->sheet);
  float height = roundf(TEXT_HEIGHT * scale);
  if (height != labels->height || labels->free_y + 2 * height > SHEET_SIZE)
    empty_sheet(labels, height);
  size_t cells = (size_t)(camera->width / CELL + 1) * (size_t)(camera->height / CELL + 1);
  arrsetlen(labels->taken, cells);
  memset(labels->taken, 0, cells * sizeof *labels->taken);
  arrclear(labels->vertices);

  locale_t usual = uselocale(labels->utf8);
  for (int i = 0; i < arrlen(marks->labels); i++) {
    MarkLabel label = marks->labels[i];
    vec2s at;
    if (camera_project(camera, label.at, &at) && at.x >= 0 && at.x < camera->width && at.y >= 0 &&
        at.y < camera->height)
      add_label(labels, camera, at, marks->letters + label.text, label.color);
  }
  uselocale(usual);

  glUseProgram(labels->program);
  fill_stream(labels->stream, labels->vertices, arrlenu(labels->vertices) * sizeof(FlatVertex));
  glDrawArrays(GL_TRIANGLES, 0, arrlen(labels->vertices));
  return 1;
}
