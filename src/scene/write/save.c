// Saving changes the text that a scene was read from as little as it can, so that it keeps what a
// person wrote: comments, templates, parameters and expressions.
//
// Changing one value can change others, as through an anchor, or when a joint's frames follow its
// bodies. So the text is merged (merge.h) and read again until it gives the very scene that is
// being saved. If that fails, the scene is written afresh.
#include "scene/write/save.h"

#include "base/os/capture.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "scene/import/mesh_file.h"
#include "scene/keys/copy.h"
#include "scene/read/load.h"
#include "scene/write/merge.h"
#include "scene/write/writer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// The merges are for parameters, for values, for copies of a repeat, for each of a joint's two
// frames and for aliases. One more finds that nothing is left to change.
#define MAX_MERGES 7

// A text and its spans. Both are NULL after a failure.
typedef struct ParsedText {
  char *text;
  Span *root;
} ParsedText;

static ParsedText parse_text(char *text) {
  return (ParsedText){text, text ? parse_spans(text) : NULL};
}

static void free_parsed_text(ParsedText *parsed) {
  free(parsed->text);
  free_spans(parsed->root);
}

typedef struct SaveJob {
  const Scene *scene;
  const char *folder; // Mesh paths are written relative to this.
  bool *kept;         // receives the result of write_scene_as_written()
} SaveJob;

static void print_afresh(FILE *out, const void *context) {
  const SaveJob *job = context;
  write_scene(job->scene, job->folder, out);
}

static ParsedText write_afresh(const Scene *scene, const char *folder) {
  return parse_text(scene ? os_capture_output(print_afresh, &(SaveJob){scene, folder, NULL})
                          : NULL);
}

// Rewrites every relative path of a mesh file, in templates too, to start from another folder.
static void move_paths(TextEdits *edits, const Span *span, const char *from, const char *to) {
  for (int i = 0; i < span_count(span); i++) move_paths(edits, span->items[i], from, to);
  for (const char *const *key = (const char *const[]){"file", "visual", NULL}; *key; key++) {
    const Span *value = value_of(span, *key);
    if (!value || value->kind != SPAN_TEXT || !strchr(value->text, '.') || *value->text == '=' ||
        os_is_absolute(value->text) || is_bundled_path(value->text))
      continue;
    char *joined = format_text("%s%s", from, value->text);
    for (char *c = joined; (c = strchr(c, '\\'));) *c = '/';
    char *real = is_bundled_path(joined) ? copy_text(joined) : os_real_path(joined);
    char *relative = real ? path_from_folder(to, real) : NULL;
    if (relative && !same_text(relative, value->text))
      replace_item(edits, span, find_key(span, *key) + 1, quoted_text(relative));
    free(relative);
    free(real);
    free(joined);
  }
}

static void replace_with_edited(ParsedText *source, TextEdits *edits) {
  char *text = apply_edits(edits);
  free_parsed_text(source);
  *source = parse_text(text);
}

// Returns the scene's source text, changed so that it gives the scene `after`, or else NULL.
static ParsedText merge_into_source(const Scene *scene, const char *folder, const Span *after) {
  ParsedText source = parse_text(copy_text(scene->source));
  TextEdits edits = {.text = source.text};
  char *absolute = os_real_path(folder), *path = format_text("%s/saved.yaml", folder);
  move_paths(&edits, source.root, scene->source_folder, absolute ? absolute : "");
  replace_with_edited(&source, &edits);
  bool same = false, loads = true;
  for (int merges = 0; merges < MAX_MERGES && source.root && loads && !same; merges++) {
    Scene *loaded = parse_scene(source.text, strlen(source.text), path, NULL, NULL);
    ParsedText before = write_afresh(loaded, folder);
    free_scene(loaded);
    loads = before.root;
    same = loads && same_scenes(before.root, after);
    if (loads && !same) {
      edits.text = source.text;
      merge_scene(&edits, (Versions){source.root, before.root, after});
      expand_orphaned_aliases(&edits, source.root);
      replace_with_edited(&source, &edits);
    }
    free_parsed_text(&before);
  }
  free(absolute);
  free(path);
  if (!same) free_parsed_text(&source);
  return same ? source : (ParsedText){0};
}

// Adds the comments of `from` to `lost`, unless they are in `known`. They are known afterwards.
static void find_lost_comments(ParsedText from, HashMap *known, TextList *lost) {
  TextList comments = from.root ? find_comments(from.text, from.root) : (TextList){0};
  for (int i = 0; i < comments.count; i++) {
    int *seen = hash_map_insert(known, comments.items[i], strlen(comments.items[i]));
    if (*seen < 0 && lost) add_text(lost, comments.items[i]);
    *seen = i;
  }
  free_text_list(&comments);
}

bool write_scene_as_written(const Scene *scene, const char *folder, FILE *out) {
  if (!folder || !*folder) folder = ".";
  ParsedText fresh = scene->source ? write_afresh(scene, folder) : (ParsedText){0};
  ParsedText merged = fresh.root ? merge_into_source(scene, folder, fresh.root) : (ParsedText){0};
  bool kept = merged.text;
  if (kept)
    fprintf(out, "%s%s", merged.text, merged.text[strlen(merged.text) - 1] == '\n' ? "" : "\n");
  else
    write_scene(scene, folder, out);

  // A comment whose place is gone moves to the end, and so does an expectation whose body is gone.
  ParsedText source = parse_text(copy_text(scene->source));
  HashMap known = {0};
  TextList lost = {0};
  find_lost_comments(kept ? merged : fresh, &known, NULL);
  find_lost_comments(source, &known, &lost);
  find_lost_comments(fresh, &known, &lost);
  for (int i = 0; i < lost.count; i++) fprintf(out, "%s\n", lost.items[i]);
  free_text_list(&lost);
  free_hash_map(&known);
  free_parsed_text(&source);
  free_parsed_text(&merged);
  free_parsed_text(&fresh);
  return kept || !scene->source;
}

static void write_contents(FILE *out, const void *context) {
  const SaveJob *job = context;
  *job->kept = write_scene_as_written(job->scene, job->folder, out);
}

bool save_scene(const Scene *scene, const char *path, Diagnostics *diagnostics) {
  OsFileKind kind = os_file_info(path).kind;
  // The folder of a device such as /dev/stdout is not where its output will be kept.
  char *folder = kind == OS_DEVICE ? copy_text(".") : os_folder_of(path);
  bool kept = false,
       saved = os_replace_file(path, write_contents, &(SaveJob){scene, folder, &kept});
  if (!saved)
    add_error(diagnostics, (SourceLocation){.file = path}, "cannot save: %s%s", strerror(errno),
              kind == OS_ORDINARY_FILE ? "; the old file is as it was" : "");
  else if (!kept)
    add_warning(diagnostics, (SourceLocation){.file = path},
                "the changes did not fit the text as it was written, so templates and expressions "
                "outside 'expect' became their values, and comments moved to the end");
  free(folder);
  return saved;
}
