// Hulls and meshes from files. Each good file is the corner of a unit cube, of volume 1/6.
#include "scene/scenes.h"

#include "scene/model/geometry_asset.h"

#include <sys/stat.h>

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
#define FACET(a, b, c)                                                                             \
  "facet normal 0 0 0\nouter loop\nvertex " a "\nvertex " b "\nvertex " c "\nendloop\nendfacet\n"
#define PLY_START                                                                                  \
  "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float "   \
  "z\n"
#define PLY_CORNERS "end_header\n0 0 0\n1 0 0\n0 1 0\n0 0 1\n"
#define PLY_FACES "element face 4\nproperty list uchar int vertex_indices\n"

static GeometryAsset *load_text(void **state, const char *name, const char *text,
                                tp_shape_type type, Diagnostics *diagnostics) {
  Path path = path_in(state, name);
  put_file(path, text);
  return load_asset(path.text, type, (SourceLocation){"s.yaml", 1, 1}, diagnostics);
}

static void every_format_gives_the_same_welded_shape(void **state) {
  const char *files[][2] = {
      {"t.obj", "mtllib gone.mtl\r\n" CORNERS "f 1 3 2\nf 1 2 4\ng more\nf 1 4 3\nf 2 3 4\n"},
      {"T.STL", "solid t\n" FACET("0 0 0", "0 1 0", "1 0 0") FACET("0 0 0", "1 0 0", "0 0 1") FACET(
                    "-0 0 0", "0 0 1", "0 1 0") FACET("1 0 0", "0 1 0", "0 0 1") "endsolid t\n"},
      {"t.ply", PLY_START PLY_FACES PLY_CORNERS "3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n"}};
  for (size_t i = 0; i < COUNT(files); i++) {
    GeometryAsset *hull = load_text(state, files[i][0], files[i][1], TP_HULL, NULL);
    GeometryAsset *mesh = load_text(state, files[i][0], files[i][1], TP_MESH, NULL);
    assert_true(hull && mesh);
    assert_near(tp_shape_mass(&hull->shape, 6).mass, 1, 1e-5);
    assert_int_equal(tp_shape_triangles(&mesh->shape).vertex_count, 4);
    assert_int_equal(tp_shape_triangles(&mesh->shape).triangle_count, 4);
    release_asset(hull);
    release_asset(mesh);
  }
}

static void a_cloud_of_points_makes_a_hull_but_no_mesh(void **state) {
  const char *files[][2] = {{"t.obj", CORNERS}, {"t.ply", PLY_START PLY_CORNERS}};
  for (size_t i = 0; i < COUNT(files); i++) {
    Diagnostics diagnostics = {0};
    GeometryAsset *hull = load_text(state, files[i][0], files[i][1], TP_HULL, &diagnostics);
    print_diagnostics(&diagnostics, stderr);
    assert_non_null(hull);
    assert_near(tp_shape_mass(&hull->shape, 6).mass, 1, 1e-5);
    assert_null(load_text(state, files[i][0], files[i][1], TP_MESH, &diagnostics));
    assert_one_diagnostic(&diagnostics, "s.yaml:1:1:", "triangle");
    release_asset(hull);
  }
}

TEST(a_gltf_torus_has_its_stated_size) {
  GeometryAsset *ring =
      load_asset(BUNDLED_PREFIX "meshes/ring.gltf", TP_MESH, (SourceLocation){0}, NULL);
  assert_non_null(ring);
  assert_near_vector(tp_shape_bounds(&ring->shape, IDENTITY_POSE).upper, vec(0.6f, 0.1f, 0.6f),
                     1e-4);
  release_asset(ring);
}

static void a_bad_file_is_named_with_the_cause(void **state) {
  const char *files[][3] = {
      {"t.obj", "", "empty"},
      {"t.fbx", CORNERS, "must end in .obj"},
      {"t.obj", CORNERS "f 1 2 9\n", "broken"},
      {"t.obj", CORNERS "v nan 0 0\nf 1 2 5\nf 2 3 4\n", "finite"},
      {"t.ply", PLY_START PLY_FACES PLY_CORNERS "3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 99\n", "broken"},
      {"t.ply", PLY_START, "ends before"},
      {"t.ply", PLY_START PLY_FACES PLY_CORNERS "3 0 2 1\n", "ends before"},
      {"t.ply",
       "ply\nformat binary_little_endian 1.0\nelement vertex 400000000\nproperty float "
       "x\nend_header\nabcd",
       "ends before"},
      {"t.gltf", "{\"asset\": ", "broken"},
      {"t.stl", "this is not a mesh at all", "broken"}};
  Diagnostics diagnostics = {0};
  for (size_t i = 0; i < COUNT(files); i++) {
    assert_null(load_text(state, files[i][0], files[i][1], TP_MESH, &diagnostics));
    assert_one_diagnostic(&diagnostics, "s.yaml:1:1:", files[i][2]);
  }
  Path pipe = path_in(state, "pipe.obj"); // reading it would wait for ever
  assert_int_equal(mkfifo(pipe.text, 0600), 0);
  assert_null(load_asset(pipe.text, TP_MESH, (SourceLocation){0}, &diagnostics));
  assert_one_diagnostic(&diagnostics, "topple:", "not an ordinary file");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_FOLDER(every_format_gives_the_same_welded_shape),
      IN_FOLDER(a_cloud_of_points_makes_a_hull_but_no_mesh),
      cmocka_unit_test(a_gltf_torus_has_its_stated_size),
      IN_FOLDER(a_bad_file_is_named_with_the_cause),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
