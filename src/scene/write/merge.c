#include "scene/write/merge.h"

#include "base/hash_map.h"
#include "base/keywords.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void merge_map(TextEdits *edits, Versions map);

static bool is_kind(const Span *span, SpanKind kind) { return span && span->kind == kind; }

static Versions versions_of_key(Versions map, const char *key) {
  return (Versions){value_of(map.source, key), value_of(map.before, key), value_of(map.after, key)};
}

// Most keys of an entry depend on its shape or its type of joint.
static bool are_same_kind(const Span *a, const Span *b) {
  const char *key = value_of(a, "shape") ? "shape" : "type";
  return same_spans(value_of(a, key), value_of(b, key));
}

// ---- Values

// Changes the smallest parts that it can, so that in [1, =h, 0] a new x leaves the y alone.
static void merge_item(TextEdits *edits, const Span *parent, int index, const Span *before,
                       const Span *after) {
  if (same_spans(before, after)) return;
  const Span *source = parent->items[index];
  int count = span_count(source);
  if (is_kind(source, SPAN_MAP) && (!before || before->kind == SPAN_MAP) &&
      (!after || after->kind == SPAN_MAP) && are_same_kind(before, after)) {
    merge_map(edits, (Versions){source, before, after});
  } else if (is_kind(source, SPAN_LIST) && is_kind(before, SPAN_LIST) &&
             is_kind(after, SPAN_LIST) && span_count(before) == count &&
             span_count(after) == count) {
    for (int i = 0; i < count; i++) merge_item(edits, source, i, before->items[i], after->items[i]);
  } else {
    replace_item(edits, parent, index, after ? flow_text(after, true) : copy_text("null"));
  }
}

// ---- Maps

// The keys of one map that are to be removed or added.
typedef struct KeyChanges {
  bool *removed; // by index among the map's items
  TextList added;
} KeyChanges;

static void add_key(KeyChanges *changes, const char *key, char *value) {
  char *text = format_text("%s:%s%s", key, *value == '\n' ? "" : " ", value);
  add_text(&changes->added, text);
  free(text);
  free(value);
}

static void remove_excluded_keys(const Span *source, const char *key, KeyChanges *changes) {
  static const char *const exclusive[][2] = {
      {"rotation", "quaternion"}, {"quaternion", "rotation"}, {"mass", "density"},
      {"density", "mass"},        {"frame_a", "anchor"},      {"frame_a", "axis"},
      {"frame_a", "up"},          {"frame_b", "anchor_b"},    {"radius", "size"}};
  for (size_t i = 0; i < sizeof exclusive / sizeof *exclusive; i++) {
    int other = same_text(key, exclusive[i][0]) ? find_key(source, exclusive[i][1]) : -1;
    if (other >= 0) changes->removed[other] = true;
  }
}

static void merge_key(TextEdits *edits, Versions map, const char *key, KeyChanges *changes) {
  Versions value = versions_of_key(map, key);
  if (same_spans(value.before, value.after)) return;
  int index = find_key(map.source, key);
  if (value.after) remove_excluded_keys(map.source, key, changes);
  // A key that was merged in with << is taken out by setting it to null.
  if (index < 0 && (value.after || find_key(map.source, "<<") >= 0))
    add_key(changes, key, value.after ? flow_text(value.after, true) : copy_text("null"));
  else if (index >= 0 && (value.after || same_text(key, "world") || value.source->anchor))
    merge_item(edits, map.source, index + 1, value.before,
               value.after || same_text(key, "world") ? value.after : &(Span){.text = ""});
  else if (index >= 0)
    changes->removed[index] = true;
}

static KeyChanges start_changes(const Span *map) {
  return (KeyChanges){.removed = allocate(span_count(map), sizeof(bool))};
}

static void finish_changes(TextEdits *edits, const Span *map, KeyChanges *changes) {
  bool is_first = true;
  for (int i = 0; i < span_count(map); i += 2) is_first &= changes->removed[i];
  remove_items(edits, map, changes->removed);
  for (int i = 0; i < changes->added.count; i++)
    insert_item(edits, map, span_count(map), is_first && i == 0,
                copy_text(changes->added.items[i]));
  free(changes->removed);
  free_text_list(&changes->added);
}

typedef void KeyMerger(TextEdits *edits, Versions map, const char *key, KeyChanges *changes);

static void merge_keys(TextEdits *edits, Versions map, KeyMerger *merge) {
  KeyChanges changes = start_changes(map.source);
  for (int i = 0; i < span_count(map.after); i += 2)
    merge(edits, map, map.after->items[i]->text, &changes);
  for (int i = 0; i < span_count(map.before); i += 2)
    if (find_key(map.after, map.before->items[i]->text) < 0)
      merge(edits, map, map.before->items[i]->text, &changes);
  finish_changes(edits, map.source, &changes);
}

static void merge_map(TextEdits *edits, Versions map) { merge_keys(edits, map, merge_key); }

// ---- The lists of bodies, joints, forces and expectations

// An entry is recognised by its name or its label or, if it has neither, by all of its text.
static char *identity_of(const Span *entry) {
  const Span *name = value_of(entry, "name") ? value_of(entry, "name") : value_of(entry, "label");
  return flow_text(name ? name : entry, false);
}

// Maps each identity to the last index that has it.
static HashMap index_entries(const Span *list) {
  HashMap indices = {0};
  for (int i = 0; i < span_count(list); i++) {
    char *identity = identity_of(list->items[i]);
    *hash_map_insert(&indices, identity, strlen(identity)) = i;
    free(identity);
  }
  return indices;
}

static int last_index(const HashMap *indices, const Span *entry) {
  char *identity = identity_of(entry);
  int index = hash_map_find(indices, identity, strlen(identity));
  free(identity);
  return index;
}

// Returns true if `entry` is named like one of the copies that `repeated` makes.
static bool is_copy_of(const Span *entry, const Span *repeated) {
  const Span *name = value_of(entry, "name"), *stem = value_of(repeated, "name");
  return name && stem && value_of(repeated, "repeat") &&
         strncmp(name->text, stem->text, strlen(stem->text)) == 0 &&
         name->text[strlen(stem->text)] == '.';
}

// When a repeat is written out, each copy starts as the person's entry under its own name, so that
// it keeps the templates and expressions. The next merge then gives it its own pose.
static char *copy_of_entry(const Span *source, const Span *entry) {
  char *name = flow_text(value_of(entry, "name"), true), *text = format_text("{name: %s", name);
  static const char *const dropped[] = {"name", "repeat", "relative_to", NULL};
  for (int i = 0; i < span_count(source); i += 2) {
    if (find_word(dropped, source->items[i]->text) >= 0) continue;
    char *key = flow_text(source->items[i], true), *value = flow_text(source->items[i + 1], false);
    append_text(&text, ", %s: %s", key, value);
    free(key);
    free(value);
  }
  append_text(&text, find_key(source, "<<") < 0 ? "}" : ", repeat: null, relative_to: null}");
  free(name);
  return text;
}

// Walks along both lists. The source's items stand for those of `before` from `first_before` on.
static void merge_entries(TextEdits *edits, Versions list, int first_before, int first_after) {
  int count = span_count(list.source);
  HashMap in_before = index_entries(list.before), in_after = index_entries(list.after);
  bool *removed = allocate(count, sizeof *removed), is_first = true;
  for (int i = 0, k = first_after; i < count || k < span_count(list.after);) {
    const Span *old = i < count ? list.before->items[first_before + i] : NULL;
    const Span *new = k < span_count(list.after) ? list.after->items[k] : NULL;
    const Span *previous =
        i > 0 && !removed[i - 1] ? list.before->items[first_before + i - 1] : NULL;
    bool old_stays = old && last_index(&in_after, old) >= k;
    bool new_was_there = new &&last_index(&in_before, new) >= first_before + i;
    bool is_copy = new && !new_was_there &&is_copy_of(new, previous) &&
                   list.source->items[i - 1]->kind == SPAN_MAP;
    if (!new || (old && !old_stays && new_was_there)) {
      removed[i++] = true;
    } else if (!old || is_copy || (old_stays && !new_was_there)) {
      insert_item(edits, list.source, i, is_first,
                  is_copy ? copy_of_entry(list.source->items[i - 1], new) : flow_text(new, true));
      is_first = false;
      k++;
    } else {
      merge_item(edits, list.source, i++, old, new);
      is_first = false;
      k++;
    }
  }
  remove_items(edits, list.source, removed);
  free(removed);
  free_hash_map(&in_before);
  free_hash_map(&in_after);
}

static int count_repeats(const Span *scene) {
  const Span *bodies = value_of(scene, "bodies");
  int count = 0;
  for (int i = 0; i < span_count(bodies); i++)
    count += value_of(bodies->items[i], "repeat") != NULL;
  return count;
}

static void remove_joins(TextEdits *edits, const Span *span) {
  for (int i = 0; i < span_count(span); i++) remove_joins(edits, span->items[i]);
  int join = find_key(span, "count") < 0 ? -1 : find_key(span, "join");
  if (join < 0) return;
  KeyChanges changes = start_changes(span);
  changes.removed[join] = true;
  finish_changes(edits, span, &changes);
}

// The joints that `join` makes come first in `before`, and have no entries in the source. They stay
// so only while they and their repeats are unchanged.
static int count_kept_joins(TextEdits *edits, Versions scene, Versions joints) {
  int joined = span_count(joints.before) - span_count(joints.source);
  if (joined <= 0) return 0;
  bool kept = span_count(joints.after) >= joined &&
              count_repeats(scene.before) == count_repeats(scene.after);
  for (int i = 0; kept && i < joined; i++)
    kept = same_spans(joints.before->items[i], joints.after->items[i]);
  if (!kept) remove_joins(edits, scene.source);
  return kept ? joined : 0;
}

// Returns the entries of a new list, each on a line of its own unless the scene is in brackets.
static char *list_text(const Span *scene, const Span *list, int first) {
  char *separator =
      scene->flow ? copy_text(", ") : format_text("\n%*s  - ", scene->items[0]->column - 1, "");
  TextList entries = {0};
  for (int i = first; i < span_count(list); i++) {
    char *entry = flow_text(list->items[i], true);
    add_text(&entries, entry);
    free(entry);
  }
  char *joined = join_texts(&entries, separator);
  char *text = scene->flow || entries.count == 0 ? format_text("[%s]", joined)
                                                 : format_text("%s%s", separator, joined);
  free(joined);
  free(separator);
  free_text_list(&entries);
  return text;
}

static void merge_section(TextEdits *edits, Versions scene, const char *key, KeyChanges *changes) {
  static const char *const lists[] = {"bodies",   "soft",   "joints", "forces",
                                      "controls", "expect", NULL};
  if (find_word(lists, key) < 0) {
    merge_key(edits, scene, key, changes);
    return;
  }
  Versions list = versions_of_key(scene, key);
  bool are_joints = same_text(key, "joints");
  int first = are_joints ? count_kept_joins(edits, scene, list) : 0;
  int extra = span_count(list.before) - span_count(list.source),
      index = find_key(scene.source, key);
  if (first == (are_joints ? extra : 0) && same_spans(list.before, list.after)) return;
  if (is_kind(list.source, SPAN_LIST) && list.source->items && (are_joints ? extra >= 0 : !extra))
    merge_entries(edits, list, extra, first);
  else if (index >= 0)
    replace_item(edits, scene.source, index + 1, list_text(scene.source, list.after, first));
  else if (first < span_count(list.after))
    add_key(changes, key, list_text(scene.source, list.after, first));
}

void merge_scene(TextEdits *edits, Versions scene) {
  Versions parameters = versions_of_key(scene, "parameters");
  if (parameters.source && !same_spans(parameters.before, parameters.after))
    merge_item(edits, scene.source, find_key(scene.source, "parameters") + 1, parameters.before,
               parameters.after);
  else
    merge_keys(edits, scene, merge_section);
}

static bool has_all_keys_of(const Span *a, const Span *b) {
  for (int i = 0; i < span_count(b); i += 2)
    if (!same_spans(value_of(a, b->items[i]->text), b->items[i + 1])) return false;
  return true;
}

bool same_scenes(const Span *a, const Span *b) {
  return has_all_keys_of(a, b) && has_all_keys_of(b, a);
}
