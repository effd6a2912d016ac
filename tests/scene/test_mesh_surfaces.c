// A mesh file gives its whole surface, facing outward, or else a message that names the cause.
// Most files here hold the corner of a unit cube, which has four triangles and a volume of 1/6.
#include "scene/scenes.h"

#include "scene/model/geometry_asset.h"

#define CORNERS "0 0 0\n1 0 0\n0 1 0\n0 0 1\n"
#define OBJ_CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
#define OBJ_FACES "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
#define PLY_VERTEX "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
#define PLY_LIST(element) "element " element "\nproperty list int int vertex_indices\n"
#define PLY_TEXT "ply\nformat ascii 1.0\n"
#define PLY_FACES "3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n"
#define FACET(a, b, c)                                                                             \
  "facet normal 0 0 0\nouter loop\nvertex " a "\nvertex " b "\nvertex " c "\nendloop\nendfacet\n"
#define SOLID                                                                                      \
  "solid t\n" FACET("0 0 0", "0 1 0", "1 0 0") FACET("0 0 0", "1 0 0", "0 0 1")                    \
      FACET("0 0 0", "0 0 1", "0 1 0") FACET("1 0 0", "0 1 0", "0 0 1") "endsolid t\n"
#define EMPTY_SOLID "solid nothing\nendsolid nothing\n"

static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};

static Path put_bytes(void **state, const char *name, const void *bytes, size_t size) {
  Path path = path_in(state, name);
  FILE *out = fopen(path.text, "wb");
  assert_non_null(out);
  assert_int_equal(fwrite(bytes, 1, size, out), size);
  assert_int_equal(fclose(out), 0);
  return path;
}

static Path put_text(void **state, const char *name, const char *text) {
  return put_bytes(state, name, text, strlen(text));
}

// By the divergence theorem, the sum of a . (b x c) / 6 over a closed surface is its volume. It is
// negative if the triangles face inward, and wrong if any is missing or reversed.
static void assert_closed_surface(Path path, int triangle_count, double volume) {
  Diagnostics diagnostics = {0};
  GeometryAsset *mesh = load_asset(path.text, TP_MESH, (SourceLocation){0}, &diagnostics);
  print_diagnostics(&diagnostics, stderr);
  assert_int_equal(diagnostics.count, 0);
  tp_triangles surface = tp_shape_triangles(&mesh->shape);
  double sum = 0;
  for (int i = 0; i < surface.triangle_count; i++) {
    vec3s v[3]; // measured from a point in no face's plane, so that every face counts
    for (int k = 0; k < 3; k++)
      v[k] = glms_vec3_sub(surface.vertices[surface.indices[3 * i + k]], vec(-0.3f, -0.7f, -1.3f));
    sum += glms_vec3_dot(v[0], glms_vec3_cross(v[1], v[2])) / 6;
  }
  assert_int_equal(surface.triangle_count, triangle_count);
  assert_near(sum, volume, 1e-5);
  release_asset(mesh);
}

static void assert_cause(Path path, const char *words) {
  Diagnostics diagnostics = {0};
  assert_null(load_asset(path.text, TP_MESH, (SourceLocation){"s.yaml", 1, 1}, &diagnostics));
  assert_one_diagnostic(&diagnostics, "s.yaml:1:1:", words);
}

// Node 0 is the root.
static Path put_gltf(void **state, const char *nodes) {
  struct {
    float corners[12];
    uint16_t indices[12];
  } buffer = {.indices = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}};
  memcpy(buffer.corners, corners, sizeof corners);
  put_bytes(state, "t.bin", &buffer, sizeof buffer);
  char *text = format_text(
      "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [%s],"
      "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}],"
      "'buffers': [{'uri': 't.bin', 'byteLength': 72}],"
      "'bufferViews': [{'buffer': 0, 'byteLength': 48},"
      "  {'buffer': 0, 'byteOffset': 48, 'byteLength': 24}],"
      "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3'},"
      "  {'bufferView': 1, 'componentType': 5123, 'count': 12, 'type': 'SCALAR'}]}",
      nodes);
  for (char *c = text; *c; c++)
    if (*c == '\'') *c = '"';
  Path path = put_text(state, "t.gltf", text);
  free(text);
  return path;
}

static void a_mirrored_gltf_node_still_faces_outward(void **state) {
  const char *nodes[] = {
      "{'mesh': 0}",
      "{'mesh': 0, 'scale': [-1, 1, 1]}",
      "{'mesh': 0, 'scale': [-1, -1, 1]}",
      "{'mesh': 0, 'scale': [-1, -1, -1]}",
      "{'mesh': 0, 'matrix': [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}",
      "{'children': [1], 'scale': [1, 1, -1]}, {'mesh': 0}",
      "{'children': [1], 'scale': [1, 1, -1]}, {'mesh': 0, 'scale': [1, -1, 1]}"};
  for (size_t i = 0; i < COUNT(nodes); i++)
    assert_closed_surface(put_gltf(state, nodes[i]), 4, 1.0 / 6);
}

static void one_gltf_mesh_can_be_used_both_mirrored_and_not(void **state) {
  assert_closed_surface(put_gltf(state,
                                 "{'mesh': 0, 'children': [1]}, "
                                 "{'mesh': 0, 'scale': [-1, 1, 1], 'translation': [-1, 0, 0]}"),
                        8, 2.0 / 6);
}

static void a_gltf_transform_close_to_the_identity_is_applied(void **state) {
  assert_closed_surface(put_gltf(state, "{'mesh': 0, 'scale': [1.005, 1, 1]}"), 4, 1.005 / 6);
}

TEST(a_mirroring_scale_in_a_scene_is_refused_by_name) {
  assert_refused("bodies: [{shape: mesh, file: 'bundled:meshes/bowl.obj', scale: [-1, 1, 1]}]",
                 "s.yaml:1:", "cannot mirror");
  assert_refused("bodies: [{shape: compound, parts: [{shape: box, scale: -1}]}]",
                 "s.yaml:1:", "cannot mirror");
}

static void ply_triangle_strips_give_the_whole_surface(void **state) {
  const char *files[] = {
      PLY_TEXT PLY_VERTEX PLY_LIST("tristrips 1") "end_header\n" CORNERS "6 0 2 1 3 0 2\n",
      PLY_TEXT PLY_VERTEX PLY_LIST("tristrips 1") "end_header\n" CORNERS
                                                  "10 0 2 1 -1 1 2 3 0 1 -1\n",
      PLY_TEXT PLY_VERTEX PLY_LIST("tristrips 1") "end_header\n" CORNERS "8 0 0 0 2 1 3 0 2\n",
      PLY_TEXT PLY_VERTEX PLY_LIST("face 1")
          PLY_LIST("tristrips 2") "end_header\n" CORNERS "3 0 2 1\n4 1 2 3 0\n3 0 1 3\n"};
  for (size_t i = 0; i < COUNT(files); i++)
    assert_closed_surface(put_text(state, "t.ply", files[i]), 4, 1.0 / 6);
}

static void binary_ply_is_read_in_either_byte_order(void **state) {
  uint32_t words[19] = {[12] = 6, 0, 2, 1, 3, 0, 2};
  memcpy(words, corners, sizeof corners);
  words[0] = '\n'; // This is the float 1e-44, and its first byte looks like part of the header.
  for (int big = 0; big < 2; big++) {
    char bytes[400];
    int size = snprintf(
        bytes, sizeof bytes,
        "ply\nformat binary_%s_endian 1.0\n" PLY_VERTEX PLY_LIST("tristrips 1") "end_header\n",
        big ? "big" : "little");
    for (size_t i = 0; i < COUNT(words); i++)
      for (int k = 0; k < 4; k++) bytes[size++] = (char)(words[i] >> 8 * (big ? 3 - k : k));
    assert_closed_surface(put_bytes(state, "t.ply", bytes, size), 4, 1.0 / 6);
    assert_cause(put_bytes(state, "t.ply", bytes, size - 1), "ends before");
  }
}

static void other_ply_elements_do_not_disturb_the_surface(void **state) {
  const char *files[] = {
      PLY_TEXT "element camera 1\nproperty float a\nproperty float b\n" PLY_VERTEX PLY_LIST(
          "face 4") "end_header\n7 8\n" CORNERS PLY_FACES,
      PLY_TEXT PLY_LIST("face 4") PLY_VERTEX "end_header\n" PLY_FACES CORNERS,
      PLY_TEXT PLY_VERTEX
      "element face 4\nproperty list uchar int corners\nend_header\n" CORNERS PLY_FACES};
  for (size_t i = 0; i < COUNT(files); i++)
    assert_closed_surface(put_text(state, "t.ply", files[i]), 4, 1.0 / 6);
}

static void a_part_that_cannot_be_read_gets_a_warning(void **state) {
  const char *files[][3] = {
      {"t.ply",
       PLY_TEXT PLY_VERTEX PLY_LIST("face 4")
           PLY_LIST("range_grid 1") "end_header\n" CORNERS PLY_FACES "1 0\n",
       "range_grid"},
      {"t.obj", OBJ_CORNERS OBJ_FACES "surf 0 1 0 1 1 2 3 4\nend\n", "free-form"}};
  for (size_t i = 0; i < COUNT(files); i++) {
    Diagnostics diagnostics = {0};
    Path path = put_text(state, files[i][0], files[i][1]);
    GeometryAsset *mesh =
        load_asset(path.text, TP_MESH, (SourceLocation){"s.yaml", 1, 1}, &diagnostics);
    assert_non_null(mesh);
    assert_one_diagnostic(&diagnostics, "s.yaml:1:1: warning", files[i][2]);
    release_asset(mesh);
  }
}

static void an_obj_file_loses_no_line_to_indentation_or_a_byte_order_mark(void **state) {
  const char *files[] = {"\xef\xbb\xbf" OBJ_CORNERS OBJ_FACES,
                         "v 0 0 0\n  v 1 0 0\n\tv 0 1 0\nv 0 0 1\n" OBJ_FACES,
                         OBJ_CORNERS "f 1 3 2\n  f 1 2 4\nf 1 4\\\n 3\nf 2 3 4"};
  for (size_t i = 0; i < COUNT(files); i++)
    assert_closed_surface(put_text(state, "t.obj", files[i]), 4, 1.0 / 6);
}

static void empty_stl_solids_are_skipped(void **state) {
  const char *files[] = {SOLID EMPTY_SOLID, EMPTY_SOLID SOLID, EMPTY_SOLID SOLID EMPTY_SOLID};
  for (size_t i = 0; i < COUNT(files); i++)
    assert_closed_surface(put_text(state, "t.stl", files[i]), 4, 1.0 / 6);
  assert_cause(put_text(state, "t.stl", EMPTY_SOLID), "no vertices");
}

static void utf16_is_named_as_the_cause(void **state) {
  const char *files[][2] = {
      {"t.obj", OBJ_CORNERS OBJ_FACES},
      {"t.stl", SOLID},
      {"t.ply", PLY_TEXT PLY_VERTEX PLY_LIST("face 4") "end_header\n" CORNERS PLY_FACES}};
  for (size_t i = 0; i < COUNT(files); i++) {
    uint16_t wide[600] = {0xfeff};
    size_t length = strlen(files[i][1]);
    for (size_t k = 0; k < length; k++) wide[k + 1] = (uint8_t)files[i][1][k];
    assert_cause(put_bytes(state, files[i][0], wide, 2 * length + 2), "UTF-16");
    assert_cause(put_bytes(state, files[i][0], wide + 1, 2 * length), "UTF-16");
  }
}

static void a_file_of_another_kind_is_named_as_the_cause(void **state) {
  const char *files[][3] = {
      {"t.gltf", "{\"asset\": {\"version\": \"1.0\"}, \"meshes\": {}}", "glTF 1"},
      {"t.gltf", "{\"accessors\": {}, \"meshes\": {}}", "glTF 1"},
      {"t.gltf",
       "{\"asset\": {\"version\": \"2.0\"}, \"extensionsRequired\": [\"EXT_meshopt_compression\"]}",
       "without compression"},
      {"t.obj", "<!DOCTYPE html>\n<html><title>Not found</title></html>\n", "web page"},
      {"t.stl", "version https://git-lfs.github.com/spec/v1\nsize 12\n", "Git LFS"},
      {"t.ply", "\x1f\x8b\x08", "gzip"},
      {"t.ply", SOLID, "end in .stl"}};
  for (size_t i = 0; i < COUNT(files); i++)
    assert_cause(put_text(state, files[i][0], files[i][1]), files[i][2]);
  const char glb[24] = {'g', 'l', 'T', 'F', 1, [8] = 24, [12] = 4, [20] = '{', '}', ' ', ' '};
  assert_cause(put_bytes(state, "t.glb", glb, sizeof glb), "glTF 1");
  const char stl[100] = {[80] = 2};
  assert_cause(put_bytes(state, "t.stl", stl, sizeof stl), "lists 2 triangles");
}

// The example is taken from the manual, so that the manual cannot be wrong.
static void the_documented_keys_convert_millimetres_with_z_up(void **state) {
  FILE *manual = fopen("docs/scene-format.md", "r");
  assert_non_null(manual);
  char line[400] = "";
  while (!strstr(line, "file: part.stl")) assert_non_null(fgets(line, sizeof line, manual));
  fclose(manual);
  // The part is 1 m along x, 2 m along y and 30 m tall.
  put_text(state, "part.stl",
           "solid p\n" FACET("0 0 0", "1000 0 0", "0 2000 30000") "endsolid p\n");
  char *text = format_text("bodies:\n%s", line);
  Scene *scene = opened(put_text(state, "s.yaml", text).text);
  const tp_body_def *def = &scene->bodies[0].def;
  tp_triangles surface = tp_shape_triangles(&def->shape);
  vec3s sum = vec(0, 0, 0);
  for (int i = 0; i < surface.vertex_count; i++) sum = glms_vec3_add(sum, surface.vertices[i]);
  assert_near_vector(glms_quat_rotatev(def->rotation, sum), vec(1, 30, -2), 1e-4);
  free_scene(scene);
  free(text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      IN_FOLDER(a_mirrored_gltf_node_still_faces_outward),
      IN_FOLDER(one_gltf_mesh_can_be_used_both_mirrored_and_not),
      IN_FOLDER(a_gltf_transform_close_to_the_identity_is_applied),
      cmocka_unit_test(a_mirroring_scale_in_a_scene_is_refused_by_name),
      IN_FOLDER(ply_triangle_strips_give_the_whole_surface),
      IN_FOLDER(binary_ply_is_read_in_either_byte_order),
      IN_FOLDER(other_ply_elements_do_not_disturb_the_surface),
      IN_FOLDER(a_part_that_cannot_be_read_gets_a_warning),
      IN_FOLDER(an_obj_file_loses_no_line_to_indentation_or_a_byte_order_mark),
      IN_FOLDER(empty_stl_solids_are_skipped),
      IN_FOLDER(utf16_is_named_as_the_cause),
      IN_FOLDER(a_file_of_another_kind_is_named_as_the_cause),
      IN_FOLDER(the_documented_keys_convert_millimetres_with_z_up),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
