#include "render/tiles.h"

#include "base/lists.h"

#include <cglm/struct.h>
#include <string.h>

#define TILE_SIZE 16 // pixels: small enough to follow a body, and large enough to keep tiles few
#define BLUR_REACH 2 // pixels beyond an edge that anti-aliasing may change

void begin_tiles(Tiles *tiles, const FrameUniforms *frame, TileKind lowest, TileKind highest) {
  tiles->screen = (vec2s){{frame->screen[0], frame->screen[1]}};
  tiles->columns = ((int)tiles->screen.x + TILE_SIZE - 1) / TILE_SIZE;
  tiles->rows = ((int)tiles->screen.y + TILE_SIZE - 1) / TILE_SIZE;
  tiles->lowest = lowest;
  tiles->highest = highest;
  size_t count = (size_t)tiles->columns * tiles->rows;
  arrsetlen(tiles->kinds, count);
  arrsetlen(tiles->is_listed, count);
  memset(tiles->kinds, TILE_OPEN, count);
  tiles->to_x =
      glms_vec3_scale(frame->view_right, tiles->screen.x / 2 / glms_vec3_norm2(frame->view_right));
  tiles->to_y =
      glms_vec3_scale(frame->view_up, tiles->screen.y / 2 / glms_vec3_norm2(frame->view_up));
  tiles->forward = frame->view_forward;
  tiles->fixed_depth = frame->orthographic_distance;
}

void free_tiles(Tiles *tiles) {
  arrfree(tiles->kinds);
  arrfree(tiles->is_listed);
  arrfree(tiles->rectangles);
}

// ---- Marking

void mark_everything(Tiles *tiles, TileKind kind) {
  if (kind > tiles->highest) kind = tiles->highest;
  if (kind > tiles->lowest) tiles->lowest = kind;
}

static bool changes_nothing(const Tiles *tiles, TileKind kind) {
  return kind <= tiles->lowest || tiles->highest == tiles->lowest;
}

// Returns the tile at a number of pixels from the middle, or -1 or `count` beyond the picture.
static int tile_at(float pixels, float size, int count) {
  return (int)glm_clamp((pixels + size / 2) / TILE_SIZE + 1, 0, (float)count + 1) - 1;
}

// The corners are in pixels from the middle of the picture.
static void mark_rectangle(Tiles *tiles, vec2s lower, vec2s upper, TileKind kind) {
  int left = tile_at(lower.x - BLUR_REACH, tiles->screen.x, tiles->columns);
  int right = tile_at(upper.x + BLUR_REACH, tiles->screen.x, tiles->columns);
  int bottom = tile_at(lower.y - BLUR_REACH, tiles->screen.y, tiles->rows);
  int top = tile_at(upper.y + BLUR_REACH, tiles->screen.y, tiles->rows);
  if (kind > tiles->highest) kind = tiles->highest;
  for (int row = bottom > 0 ? bottom : 0; row <= top && row < tiles->rows; row++)
    for (int column = left > 0 ? left : 0; column <= right && column < tiles->columns; column++) {
      uint8_t *tile = &tiles->kinds[row * tiles->columns + column];
      *tile = *tile > kind ? *tile : kind;
    }
}

// Returns the depth by which the camera divides.
static float project(const Tiles *tiles, vec3s point, vec2s *pixel) {
  float depth = tiles->fixed_depth > 0 ? tiles->fixed_depth : glms_vec3_dot(point, tiles->forward);
  *pixel = (vec2s){
      {glms_vec3_dot(point, tiles->to_x) / depth, glms_vec3_dot(point, tiles->to_y) / depth}};
  return depth;
}

// A sphere that is off the axis of the view is seen as an ellipse, stretched away from the middle.
void mark_sphere(Tiles *tiles, vec3s center, float radius, TileKind kind) {
  if (changes_nothing(tiles, kind)) return;
  vec2s at;
  float depth = project(tiles, center, &at), squared_focal = glms_vec3_norm2(tiles->to_y);
  bool is_flat = tiles->fixed_depth > 0;
  if (!is_flat && !(depth > radius)) {
    if (depth > -radius) mark_everything(tiles, kind);
    return;
  }
  vec2s reach = glms_vec2_adds(is_flat ? glms_vec2_zero() : glms_vec2_mul(at, at), squared_focal);
  reach = glms_vec2_scale((vec2s){{sqrtf(reach.x), sqrtf(reach.y)}},
                          radius / (is_flat ? depth : depth - radius));
  mark_rectangle(tiles, glms_vec2_sub(at, reach), glms_vec2_add(at, reach), kind);
}

void mark_box(Tiles *tiles, OrientedBox box, TileKind kind) {
  if (changes_nothing(tiles, kind)) return;
  vec2s lower = {{INFINITY, INFINITY}}, upper = {{-INFINITY, -INFINITY}};
  for (int i = 0; i < 8; i++) {
    vec3s corner = box.center;
    for (int k = 0; k < 3; k++)
      corner = glms_vec3_muladds(box.half_edges[k], i >> k & 1 ? 1 : -1, corner);
    vec2s pixel;
    if (!(project(tiles, corner, &pixel) > 0)) {
      mark_everything(tiles, kind);
      return;
    }
    lower = glms_vec2_minv(lower, pixel);
    upper = glms_vec2_maxv(upper, pixel);
  }
  mark_rectangle(tiles, lower, upper, kind);
}

// ---- Listing

// Returns the end of the run of tiles that are yet to be listed, up to `limit`.
static int end_of_run(const Tiles *tiles, int row, int column, int limit) {
  while (column < limit && !tiles->is_listed[row * tiles->columns + column]) column++;
  return column;
}

// Each rectangle is made as wide as it can be, and then as tall.
void list_rectangles(Tiles *tiles, TileKind low, TileKind high) {
  arrclear(tiles->rectangles);
  for (int i = 0; i < tiles->columns * tiles->rows; i++) {
    TileKind kind = tiles->kinds[i] > tiles->lowest ? tiles->kinds[i] : tiles->lowest;
    tiles->is_listed[i] = kind < low || kind > high;
  }
  for (int row = 0; row < tiles->rows; row++)
    for (int left = 0; left < tiles->columns; left++) {
      int right = end_of_run(tiles, row, left, tiles->columns), top = row;
      if (right == left) continue;
      for (; top < tiles->rows && end_of_run(tiles, top, left, right) == right; top++)
        memset(&tiles->is_listed[top * tiles->columns + left], true, right - left);
      arrput(tiles->rectangles, ((PixelRectangle){left * TILE_SIZE, row * TILE_SIZE,
                                                  right * TILE_SIZE, top * TILE_SIZE}));
    }
}
