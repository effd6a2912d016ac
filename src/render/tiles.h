// The picture, cut into tiles, with what may be seen in each.
//
// A software renderer pays for every pixel of every pass, and most of a picture is only floor and
// sky. Those tiles need no depth test, no anti-aliasing and mostly no shadows, so they are drawn
// straight into the output. This file makes no OpenGL calls.
#ifndef RENDER_TILES_H
#define RENDER_TILES_H

#include "render/gpu.h"

// Each needs more work than the one before.
typedef enum TileKind {
  TILE_OPEN,     // only the floor or the sky
  TILE_SHADOWED, // a shadow may fall on the floor
  TILE_COVERED,  // something is in front of them
  TILE_EDGED     // that is an opaque body, whose edges need anti-aliasing
} TileKind;

typedef struct PixelRectangle {
  float left, bottom, right, top; // from the bottom left corner of the picture
} PixelRectangle;

typedef struct OrientedBox {
  vec3s center, half_edges[3];
} OrientedBox;

typedef struct Tiles {
  int columns, rows;
  TileKind highest;           // No tile becomes more than this.
  TileKind lowest;            // Every tile is at least this.
  uint8_t *kinds, *is_listed; // stb_ds arrays, row by row
  PixelRectangle *rectangles; // likewise
  vec3s to_x, to_y, forward;  // An offset's pixel is (offset . to_x, offset . to_y) / its depth.
  vec2s screen;
  float fixed_depth; // of an orthographic camera, or 0
} Tiles;

void begin_tiles(Tiles *tiles, const FrameUniforms *frame, TileKind lowest, TileKind highest);
void free_tiles(Tiles *tiles);

// These raise the kind of the tiles in which a shape may be seen. Points are offsets from the eye.
void mark_sphere(Tiles *tiles, vec3s center, float radius, TileKind kind);
void mark_box(Tiles *tiles, OrientedBox box, TileKind kind);
void mark_everything(Tiles *tiles, TileKind kind);

// Fills `rectangles` with a few that make up the tiles of the kinds from `low` to `high`.
void list_rectangles(Tiles *tiles, TileKind low, TileKind high);

#endif
