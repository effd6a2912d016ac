// Finds a scene, and reads its parts in the order in which they depend on one another.
#include "scene/read/load.h"
#include "base/embedded.h"
#include "base/memory.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "scene/keys/copy.h"
#include "scene/measure/graph_request.h"
#include "scene/read/reader.h"
#include "scene/yaml/spans.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define BUNDLED_FOLDER "scenes/"
#define BUNDLED_ENDING ".yaml"

static void free_reader(Reader *reader) {
  free_document(&reader->document);
  free_text_list(&reader->overrides);
  free_hash_map(&reader->body_names);
  free_hash_map(&reader->joint_names);
  free_hash_map(&reader->asset_keys);
  for (int i = 0; i < reader->asset_count; i++) release_asset(reader->assets[i]);
  free(reader->assets);
}

// A file of a newer version gets no other errors, since its keys may be valid in a newer Topple.
static bool has_known_version(Reader *reader, const Node *version) {
  Field field = {.name = "version", .type = FIELD_NUMBER, .low = 1, .high = INT32_MAX};
  double number = SCENE_VERSION;
  if (!is_nothing(version)) read_number(reader, version, &field, &number);
  return number <= SCENE_VERSION ||
         report_error(
             reader, version,
             "this scene is of version %g, which needs a newer Topple; this one reads version %d",
             number, SCENE_VERSION);
}

static void check_graph(Reader *reader, const Node *list, const char *text, bool with_names) {
  GraphRequest request;
  char *problem = parse_graph_request(text, &request);
  if (!problem && *request.formula && with_names && !has_errors(reader)) {
    SceneIndex index = index_scene(reader->scene);
    double value;
    problem = evaluate_graph_formula(&index, request.formula, request.x.quantity, 0, 0, &value);
    free_scene_index(&index);
  }
  if (problem) report_error(reader, list, "in the graph '%s', %s", excerpt(text).text, problem);
  free(problem);
}

static void check_view(Reader *reader, const Node *map, const SceneView *view, bool with_names) {
  if (with_names && view->select && !find_named_soft(reader, view->select))
    find_named_body(reader, find_value(map, "select"));
  if (with_names && view->pair) find_named_body(reader, find_value(map, "pair"));
  if (with_names && view->follow) find_named_body(reader, find_value(map, "follow"));
  if (view->graphs.count > MAX_GRAPHS)
    report_error(reader, find_value(map, "graphs"), "'graphs' may have at most %d entries",
                 MAX_GRAPHS);
  for (int i = 0; i < view->graphs.count && i < MAX_GRAPHS; i++)
    check_graph(reader, find_value(map, "graphs"), view->graphs.items[i], with_names);
  for (int i = 0; i < view->compare.count && !should_stop(reader); i++) {
    tp_settings settings = reader->scene->settings;
    Diagnostics diagnostics = {0};
    if (!set_world_key(&settings, view->compare.items[i], &diagnostics))
      report_error(reader, find_value(map, "compare"), "in 'compare', %s",
                   diagnostics.items[0].text + strlen("--set "));
    free_diagnostics(&diagnostics);
  }
}

static void check_prediction(Reader *reader, const Node *label) {
  const Scene *scene = reader->scene;
  for (int i = 0; i < scene->expectation_count; i++)
    if (same_text(scene->expectations[i].label, label->text)) return;
  if (!has_errors(reader))
    report_error(reader, label, "no expectation has the label '%s'; give one that label",
                 excerpt(label->text).text);
}

static void read_steps(Reader *reader, const Node *list, bool with_names) {
  Lesson *lesson = &reader->scene->lesson;
  const Node *item = is_nothing(list) ? NULL : first_item(reader, list, "steps");
  for (; item && !should_stop(reader); item = item->next) {
    lesson->steps = make_room(lesson->steps, lesson->step_count, sizeof(LessonStep));
    LessonStep *step = &lesson->steps[lesson->step_count++];
    *step = (LessonStep){.view = default_scene_view()};
    read_record(reader, item, &step_fields, step);
    if (step->predict) check_prediction(reader, find_value(item, "predict"));
    with_names &= step->set.count == 0; // overrides can change which bodies there are
    check_view(reader, find_value(item, "view"), &step->view, with_names);
  }
}

static void read_scene(Reader *reader, Node *root, const TextList *set) {
  Keys keys;
  if (!has_known_version(reader, find_value(root, "version"))) return;
  int errors = reader->diagnostics->errors;
  for (int i = 0; root->kind == NODE_MAP && i < set->count && !should_stop(reader); i++)
    apply_override(reader, root, set->items[i]);
  if (reader->diagnostics->errors > errors)
    return; // a failed override leaves the tree half changed
  if (!gather_keys(reader, root, &scene_fields, &keys)) return;
  read_parameters(reader, given(&keys, "parameters"));
  read_keys(reader, &keys, reader->scene);
  read_bodies(reader, given(&keys, "bodies"));
  read_soft_bodies(reader, given(&keys, "soft"));
  read_joints(reader, given(&keys, "joints"));
  read_forces(reader, given(&keys, "forces"));
  read_controls(reader, given(&keys, "controls"));
  read_expectations(reader, given(&keys, "expect"));
  check_locked_keys(reader, given(&keys, "locked"));
  check_view(reader, given(&keys, "view"), &reader->scene->view, set->count == 0);
  read_steps(reader, find_value(given(&keys, "lesson"), "steps"), set->count == 0);
}

// Where a scene's text comes from: a stream or, if that is NULL, memory.
typedef struct SceneSource {
  FILE *stream;
  const char *text;
  size_t size;
  bool bundled; // Its mesh files are bundled too.
} SceneSource;

// The folder is made absolute, because the working folder may change before the scene is saved.
static void keep_source(Reader *reader, bool bundled) {
  Scene *scene = reader->scene;
  scene->source = reader->document.source;
  reader->document.source = NULL;
  char *absolute = bundled ? NULL : os_real_path(*reader->folder ? reader->folder : ".");
  scene->source_folder = absolute ? format_text("%s/", absolute) : copy_text(reader->folder);
  free(absolute);
  warn_of_cut_texts(scene->source, reader->path, reader->diagnostics);
}

static Scene *read_source(SceneSource source, const char *path, const LoadOptions *options,
                          Diagnostics *diagnostics) {
  const LoadOptions none = {0};
  if (!options) options = &none;
  int folder_length = path ? (int)(os_file_name(path) - path) : 0;
  char *folder =
      format_text("%s%.*s", source.bundled ? BUNDLED_PREFIX : "", folder_length, path ? path : "");
  Diagnostics discarded = {0};
  Reader reader = {.scene = create_scene(),
                   .path = path,
                   .folder = folder,
                   .diagnostics = diagnostics ? diagnostics : &discarded,
                   .cancel = options->cancel};
  reader.earlier_errors = reader.diagnostics->errors;
  Node *root = source.stream ? parse_document(&reader.document, source.stream, path, reader.cancel,
                                              reader.diagnostics)
                             : parse_document_text(&reader.document, source.text, source.size, path,
                                                   reader.cancel, reader.diagnostics);
  Scene *scene = reader.scene;
  scene->path = copy_text(path);
  scene->bundled = source.bundled;
  if (reader.document.source) keep_source(&reader, source.bundled);
  if (root) read_scene(&reader, root, &options->set);
  if (!has_errors(&reader) && should_stop(&reader))
    add_error(reader.diagnostics, (SourceLocation){.file = path}, "loading was cancelled");
  if (has_errors(&reader)) {
    free_scene(scene);
    scene = NULL;
  }
  free_reader(&reader);
  free_diagnostics(&discarded);
  free(folder);
  return scene;
}

Scene *parse_scene(const char *text, size_t size, const char *path, const LoadOptions *options,
                   Diagnostics *diagnostics) {
  return read_source((SceneSource){.text = text, .size = size}, path, options, diagnostics);
}

Scene *load_bundled_scene(const char *name, const LoadOptions *options, Diagnostics *diagnostics) {
  TextList names = bundled_scene_names();
  add_text(&names, NULL);
  const char *const *words = (const char *const *)names.items;
  int index = find_word(words, name), nearest = nearest_word(words, name);
  int length = (int)strcspn(name, ".");
  // Also suggest a scene when the user typed part of its name, or added ".yaml".
  for (int i = 0; words[i] && nearest < 0 && length > 3; i++) {
    char *stem = format_text("%.*s", length, name);
    if (strstr(words[i], stem)) nearest = i;
    free(stem);
  }
  Scene *scene = NULL;
  if (index >= 0) {
    char *path = format_text(BUNDLED_FOLDER "%s" BUNDLED_ENDING, words[index]);
    const EmbeddedFile *file = find_embedded_file(path);
    free(path);
    SceneSource source = {.text = file->data, .size = file->size, .bundled = true};
    scene = read_source(source, words[index], options, diagnostics);
  } else if (nearest >= 0) {
    add_error(diagnostics, (SourceLocation){.file = name},
              "there is no such file or bundled scene; did you mean '%s'?", words[nearest]);
  } else {
    add_error(diagnostics, (SourceLocation){.file = name},
              "there is no such file or bundled scene; `topple list` names the bundled ones");
  }
  free_text_list(&names);
  return scene;
}

static bool is_bundled_name(const char *name) {
  TextList names = bundled_scene_names();
  bool found = has_text(&names, name);
  free_text_list(&names);
  return found;
}

Scene *load_scene(const char *path_or_name, const LoadOptions *options, Diagnostics *diagnostics) {
  OsFileInfo file = os_file_info(path_or_name);
  bool missing = file.kind == OS_MISSING && (errno == ENOENT || errno == ENOTDIR);
  if (missing || (file.kind == OS_FOLDER && is_bundled_name(path_or_name)))
    return load_bundled_scene(path_or_name, options, diagnostics);
  if (file.size > SCENE_MAX_BYTES) {
    add_error(diagnostics, (SourceLocation){.file = path_or_name},
              "the file is past the limit of 256 MB");
    return NULL;
  }
  FILE *stream = fopen(path_or_name, "rb");
  if (!stream) {
    add_error(diagnostics, (SourceLocation){.file = path_or_name}, "cannot open it: %s",
              strerror(errno));
    return NULL;
  }
  Scene *scene = read_source((SceneSource){.stream = stream}, path_or_name, options, diagnostics);
  fclose(stream);
  return scene;
}

bool set_world_key(tp_settings *settings, const char *assignment, Diagnostics *diagnostics) {
  Diagnostics discarded = {0};
  Reader reader = {.diagnostics = diagnostics ? diagnostics : &discarded};
  int errors = reader.diagnostics->errors;
  Node root = {.kind = NODE_MAP};
  apply_override(&reader, &root, assignment);
  const Node *world = find_value(&root, "world");
  tp_settings changed = *settings;
  if (reader.diagnostics->errors == errors && !world)
    report_error(&reader, root.first, "only a `world` key can be set here");
  else if (reader.diagnostics->errors == errors)
    read_record(&reader, world, &world_fields, &changed);
  bool good = reader.diagnostics->errors == errors;
  if (good) *settings = changed;
  free_reader(&reader);
  free_diagnostics(&discarded);
  return good;
}

TextList bundled_scene_names(void) {
  TextList names = {0};
  // The three passes add "default", then the other scenes, then those in folders.
  for (int pass = 0; pass < 3; pass++) {
    for (int i = 0; i < embedded_file_count; i++) {
      const char *path = embedded_files[i].path, *ending = strrchr(path, '.');
      if (strstr(path, BUNDLED_FOLDER) != path || !same_text(ending, BUNDLED_ENDING)) continue;
      path += strlen(BUNDLED_FOLDER);
      char *name = format_text("%.*s", (int)(ending - path), path);
      if (pass == (same_text(name, "default") ? 0 : strchr(name, '/') ? 2 : 1))
        add_text(&names, name);
      free(name);
    }
  }
  return names;
}
