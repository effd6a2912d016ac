// A glyph is rasterised from the font when it is first needed, into the rows of one texture atlas.
// Each label reserves the cells that it covers in a coarse grid over the screen, so the test for
// overlap with earlier labels needs no search.
#include "render/labels.h"

#include "base/embedded.h"
#include "base/lists.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <math.h>
#include <stb_truetype.h>
#include <stdlib.h>
#include <string.h>

#define TEXT_HEIGHT 15.0f // pixels at a scale of 1, the same as the panels' text
#define ATLAS_SIZE 64     // text heights along a side, which holds some thousands of glyphs
#define CELL_SIZE 4       // pixels: the precision of the test for overlap
#define BACKGROUND_COLOR 0xd01c222bu // 0xAARRGGBB: dark and nearly opaque

// In text heights. They centre the font's letters on the background, with a little room around.
#define BACKGROUND_HEIGHT 1.2f
#define BASELINE 0.88f
#define SIDE_MARGIN 0.27f
#define ASCENT 0.8f // from the top of a screen text to its baseline

typedef struct Glyph {
  int x, y, width, height; // in the atlas
  int left, top;           // offset from the current position on the baseline
  float advance;
} Glyph;

struct Labels {
  GLuint program, atlas;
  VertexStream stream;
  stbtt_fontinfo font;
  int atlas_size;     // texels along a side
  float height;       // pixels, of the labels that the atlas was made for
  int free_x, free_y; // where the next glyph goes
  int row_height;     // of the tallest glyph in that row
  bool is_full;
  struct {
    int64_t key; // the code point and the height
    Glyph value;
  } * glyphs;
  FlatVertex *vertices;
  bool *occupied;
};

Labels *create_labels(void) {
  GLuint program =
      build_program((ProgramSource){{"flat.vert"}, {"flat.frag"}, "#define ON_SCREEN\n"});
  if (!program) return NULL;
  Labels *labels = allocate(1, sizeof *labels);
  labels->program = program;
  labels->stream = make_flat_stream();
  stbtt_InitFont(&labels->font, (const unsigned char *)find_embedded_file("font.ttf")->data, 0);
  return labels;
}

void destroy_labels(Labels *labels) {
  if (!labels) return;
  glDeleteProgram(labels->program);
  glDeleteTextures(1, &labels->atlas);
  free_stream(labels->stream);
  hmfree(labels->glyphs);
  arrfree(labels->vertices);
  arrfree(labels->occupied);
  free(labels);
}

static void write_atlas(int x, int y, int width, int height, const unsigned char *bitmap) {
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, GL_RED, GL_UNSIGNED_BYTE, bitmap);
}

// Starts an empty atlas for text of this height. Its first texel is opaque, for the backgrounds.
static void clear_atlas(Labels *labels, float height) {
  static const TextureFormat format = {GL_R8, GL_RED, GL_UNSIGNED_BYTE, GL_NEAREST};
  hmfree(labels->glyphs);
  glDeleteTextures(1, &labels->atlas);
  labels->atlas_size = fminf(ATLAS_SIZE * height, max_texture_size());
  labels->atlas = make_texture(format, labels->atlas_size, labels->atlas_size);
  write_atlas(0, 0, 1, 1, &(unsigned char){255});
  labels->height = height;
  labels->free_x = 1;
  labels->free_y = 0;
  labels->row_height = 1;
  labels->is_full = false;
}

static Glyph glyph_of(Labels *labels, int code_point, float height) {
  int64_t key = (int64_t)height << 32 | code_point;
  ptrdiff_t known = hmgeti(labels->glyphs, key);
  if (known >= 0) return labels->glyphs[known].value;

  float scale = stbtt_ScaleForPixelHeight(&labels->font, height);
  int advance;
  stbtt_GetCodepointHMetrics(&labels->font, code_point, &advance, NULL);
  Glyph glyph = {.advance = advance * scale};
  unsigned char *bitmap =
      stbtt_GetCodepointBitmap(&labels->font, scale, scale, code_point, &glyph.width, &glyph.height,
                               &glyph.left, &glyph.top);
  if (labels->free_x + glyph.width > labels->atlas_size) {
    labels->free_x = 0;
    labels->free_y += labels->row_height;
    labels->row_height = 0;
  }
  labels->is_full |= labels->free_y + glyph.height > labels->atlas_size;
  if (bitmap && glyph.width <= labels->atlas_size && !labels->is_full) {
    glyph.x = labels->free_x;
    glyph.y = labels->free_y;
    write_atlas(glyph.x, glyph.y, glyph.width, glyph.height, bitmap);
    labels->free_x += glyph.width;
    if (glyph.height > labels->row_height) labels->row_height = glyph.height;
  } else {
    glyph.width = 0; // it is blank or does not fit, so it only takes up space
  }
  stbtt_FreeBitmap(bitmap, NULL);
  hmput(labels->glyphs, key, glyph);
  return glyph;
}

static void add_rectangle(Labels *labels, float x, float y, Glyph glyph, bool solid,
                          uint32_t packed_color) {
  for (int i = 0; i < 6; i++) {
    int corner = rectangle_corners[i];
    float right = (corner & 1) * glyph.width, down = (corner >> 1 & 1) * glyph.height;
    FlatVertex vertex = {
        {{x + right, y + down, 0}}, {glyph.x + right, glyph.y + down}, packed_color};
    if (solid) vertex.texel[0] = vertex.texel[1] = 0.5f;
    arrput(labels->vertices, vertex);
  }
}

// Reserves the cells under a rectangle on the screen. Returns false if any is occupied already.
// The first pass only checks them, and the second marks them.
static bool reserve_cells(Labels *labels, int columns, int x, int y, int width, int height) {
  for (int pass = 0; pass < 2; pass++)
    for (int row = y / CELL_SIZE; row <= (y + height - 1) / CELL_SIZE; row++)
      for (int column = x / CELL_SIZE; column <= (x + width - 1) / CELL_SIZE; column++) {
        bool *cell = &labels->occupied[row * columns + column];
        if (*cell) return false;
        *cell = pass;
      }
  return true;
}

static int look_up_glyphs(Labels *labels, const char *text, float height,
                          Glyph glyphs[MAX_LABEL_CHARACTERS]) {
  int count = 0;
  for (; *text && count < MAX_LABEL_CHARACTERS; count++) {
    uint32_t code_point = next_code_point(&text);
    bool cut_off = *text && count == MAX_LABEL_CHARACTERS - 1;
    glyphs[count] = glyph_of(labels, cut_off ? ELLIPSIS_CHARACTER : code_point, height);
  }
  return count;
}

// Moves a colour halfway to white, so that even a dark one can be read on the background.
static uint32_t lightened(uint32_t color) { return 0xff808080u + (color >> 1 & 0x7f7f7f); }

static void add_glyphs(Labels *labels, const Glyph *glyphs, int count, float x, float baseline,
                       uint32_t packed_color) {
  for (int i = 0; i < count; i++) {
    add_rectangle(labels, roundf(x) + glyphs[i].left, baseline + glyphs[i].top, glyphs[i], false,
                  packed_color);
    x += glyphs[i].advance;
  }
}

static void add_label(Labels *labels, const Camera *camera, vec2s at, const char *text,
                      uint32_t color) {
  int columns = camera->width / CELL_SIZE + 1, margin = SIDE_MARGIN * labels->height;
  Glyph background = {.width = 1, .height = BACKGROUND_HEIGHT * labels->height},
        glyphs[MAX_LABEL_CHARACTERS];
  int y = fmaxf(0, fminf(at.y - background.height / 2.0f, camera->height - background.height));
  if (labels->occupied[(int)at.y / CELL_SIZE * columns + (int)at.x / CELL_SIZE]) return;

  int count = look_up_glyphs(labels, text, labels->height, glyphs);
  float width = 0;
  for (int i = 0; i < count; i++) width += glyphs[i].advance;
  background.width = width + 2 * margin;
  int x = fminf(at.x + 2 * margin, camera->width - background.width);
  if (count == 0 || x < 0 || y + background.height > camera->height) return;
  if (!reserve_cells(labels, columns, x, y, background.width, background.height)) return;

  add_rectangle(labels, x, y, background, true, BACKGROUND_COLOR);
  add_glyphs(labels, glyphs, count, x + margin, y + roundf(BASELINE * labels->height),
             lightened(color));
}

// The atlas has glyphs of whole heights only. Their advances are scaled, so that a text is just as
// wide as screen_text_width() says.
static void add_text_glyphs(Labels *labels, const ScreenText *text, const char *letters,
                            float density) {
  float height = density * text->height, whole_height = fmaxf(roundf(height), 1);
  Glyph glyphs[MAX_LABEL_CHARACTERS];
  int count = look_up_glyphs(labels, letters + text->text, whole_height, glyphs);
  for (int i = 0; i < count; i++) glyphs[i].advance *= height / whole_height;
  add_glyphs(labels, glyphs, count, density * text->at.x,
             roundf(density * text->at.y + ASCENT * height), with_opacity(text->color, 1));
}

static void add_screen_figures(Labels *labels, const DebugDrawList *list, float density) {
  int vertex = 0, texts = arrlen(list->screen_texts);
  for (int i = 0; i <= texts; i++) {
    int end = i < texts ? list->screen_texts[i].after_vertices : arrlen(list->screen_vertices);
    for (; vertex < end; vertex++) {
      ScreenVertex own = list->screen_vertices[vertex];
      FlatVertex flat = {
          {{density * own.at.x, density * own.at.y, 0}}, {0.5f, 0.5f}, own.packed_color};
      arrput(labels->vertices, flat);
    }
    if (i < texts) add_text_glyphs(labels, &list->screen_texts[i], list->letters, density);
  }
}

int draw_labels(Labels *labels, const DebugDrawList *list, const Camera *camera, float scale,
                float density) {
  if (arrlen(list->labels) + arrlen(list->screen_vertices) + arrlen(list->screen_texts) == 0)
    return 0;
  bind_texture(PICTURE_UNIT, labels->atlas);
  float height = fmaxf(roundf(TEXT_HEIGHT * scale), 1);
  if (height != labels->height || labels->is_full) clear_atlas(labels, height);
  size_t cells = (size_t)(camera->width / CELL_SIZE + 1) * (size_t)(camera->height / CELL_SIZE + 1);
  arrsetlen(labels->occupied, cells);
  memset(labels->occupied, 0, cells * sizeof *labels->occupied);
  arrclear(labels->vertices);

  for (int i = 0; i < arrlen(list->labels); i++) {
    DebugLabel label = list->labels[i];
    vec2s at;
    if (camera_project(camera, label.at, &at) && at.x >= 0 && at.x < camera->width && at.y >= 0 &&
        at.y < camera->height)
      add_label(labels, camera, at, list->letters + label.text, label.color);
  }

  add_screen_figures(labels, list, density);
  glUseProgram(labels->program);
  fill_stream(labels->stream, labels->vertices, arrlenu(labels->vertices) * sizeof(FlatVertex));
  glDrawArrays(GL_TRIANGLES, 0, arrlen(labels->vertices));
  return 1;
}
