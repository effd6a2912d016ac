// A heightfield is terrain given as a grid of heights. It becomes a triangle mesh, with two
// triangles for each cell, so it collides and is drawn as any mesh is.
//
//   corner ---- corner + 1      --> x
//     |       /    |
//     |     /      |            |
//   below ----- below + 1       v z
#include "physics/shapes/kind.h"

static void fill_grid(const float *heights, int columns, int rows, vec3s size, vec3s *vertices,
                      int *indices) {
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++) {
      int corner = row * columns + column, below = corner + columns;
      vec3s unit = vec((float)column / (float)(columns - 1) - 0.5f, heights[corner],
                       (float)row / (float)(rows - 1) - 0.5f);
      vertices[corner] = glms_vec3_mul(unit, size);
      if (row == rows - 1 || column == columns - 1) continue;
      const int cell[6] = {corner, below, corner + 1, corner + 1, below, below + 1};
      for (int i = 0; i < 6; i++) *indices++ = cell[i];
    }
}

tp_status tp_heightfield(const float *heights, int columns, int rows, tp_vec3 size,
                         tp_shape *shape) {
  if (!heights || !shape) return TP_NULL_ARGUMENT;
  if (columns < 2 || rows < 2 || columns > TP_MAX_HEIGHTFIELD_SIDE ||
      rows > TP_MAX_HEIGHTFIELD_SIDE)
    return TP_BAD_CHOICE;
  tp_status status = check_lengths(size);
  if (status) return status;

  int vertex_count = columns * rows, triangle_count = 2 * (columns - 1) * (rows - 1);
  vec3s *vertices = calloc((size_t)vertex_count, sizeof *vertices);
  int *indices = calloc((size_t)triangle_count, 3 * sizeof *indices);
  status = TP_OUT_OF_MEMORY;
  if (vertices && indices) {
    fill_grid(heights, columns, rows, size, vertices, indices);
    status = tp_mesh(vertices, vertex_count, indices, triangle_count, shape);
  }
  free(vertices);
  free(indices);
  return status;
}
