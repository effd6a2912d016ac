// Matches the keys of a map to the rows of a table.
#include "scene/read/reader.h"

#include <stdlib.h>
#include <string.h>

SourceLocation node_location(const Reader *reader, const Node *node) {
  if (node->line == FROM_OVERRIDE)
    return (SourceLocation){.file = reader->overrides.items[node->column]};
  return (SourceLocation){reader->path, node->line, node->column};
}

bool report_error(Reader *reader, const Node *node, const char *format, ...) {
  if (diagnostics_are_full(reader->diagnostics)) {
    reader->diagnostics->errors++;
    return false;
  }
  va_list values;
  va_start(values, format);
  char *message = format_text_list(format, values);
  va_end(values);
  add_error(reader->diagnostics, node_location(reader, node), "%s", message);
  free(message);
  return false;
}

bool should_stop(const Reader *reader) {
  return diagnostics_are_full(reader->diagnostics) || (reader->cancel && *reader->cancel);
}

bool has_errors(const Reader *reader) {
  return reader->diagnostics->errors > reader->earlier_errors;
}

static void explain_unknown_key(Reader *reader, const Node *key, const FieldTable *table) {
  Excerpt shown = excerpt(key->text);
  if (explain_missing_space(reader, key)) return;
  if (is_blank(key->next) && *key->text >= '0' && *key->text <= '9') {
    report_error(
        reader, key,
        "a comma cuts off '%s'; write a point for a decimal comma, and put a list in square "
        "brackets",
        shown.text);
    return;
  }
  if (is_blank(key->next) && strchr(key->text, ')')) {
    report_error(reader, key, "a comma cuts off '%s'; put the whole expression in quotes",
                 shown.text);
    return;
  }
  if (strstr(key->text, "\u00a0")) {
    report_error(reader, key, "'%s' has a no-break space, as in text pasted from a page; retype it",
                 shown.text);
    return;
  }
  const char *names[MAX_FIELDS + 1] = {0};
  for (int i = 0, count = 0; i < table->count; i++)
    if (find_field(table, table->fields[i].name) == &table->fields[i])
      names[count++] = table->fields[i].name;

  // A valid key in the wrong record needs different advice from a misspelt key.
  const FieldTable *tables[] = {&world_fields, &body_fields, &scene_fields}, *owner = NULL;
  for (int i = 0; i < 3 && !owner; i++)
    if (find_field(tables[i], key->text)) owner = tables[i];
  char *advice =
      owner && nearest_word(names, key->text) < 0
          ? format_text("it belongs to %s, so check its place and indentation", owner->noun)
          : suggest_word(names, key->text);
  report_error(reader, key, "unknown key '%s' in %s; %s", shown.text, table->noun, advice);
  free(advice);
}

static void add_key(Reader *reader, const Node *key, int rank, Keys *keys) {
  const Field *field = find_field(keys->table, key->text);
  if (!field) {
    explain_unknown_key(reader, key, keys->table);
    return;
  }
  ptrdiff_t row = field - keys->table->fields;
  if (!keys->keys[row]) {
    keys->keys[row] = key;
    keys->rank[row] = rank;
  } else if (keys->rank[row] == rank) {
    bool entry =
        keys->table == &body_fields || keys->table == &joint_fields || keys->table == &force_fields;
    report_error(reader, key, "duplicate key '%s', first on line %d; remove one%s", field->name,
                 keys->keys[row]->line, entry ? ", or start a new entry with '-'" : "");
  }
}

static void gather_layers(Reader *reader, const Node *map, int *rank, Keys *keys) {
  if (map->kind != NODE_MAP) {
    report_error(reader, map,
                 "<< merges the keys of an alias, as in '<<: *crate', or of a list of them");
    return;
  }
  // Overrides come first in the map, and each is a layer of its own.
  for (const Node *key = map->first; key && !should_stop(reader); key = key->next->next) {
    if (!is_merge_key(key)) add_key(reader, key, *rank, keys);
    *rank += key->line == FROM_OVERRIDE;
  }
  ++*rank;
  for (const Node *key = map->first; key && !should_stop(reader); key = key->next->next) {
    if (!is_merge_key(key)) continue;
    if (key->next->kind != NODE_LIST)
      gather_layers(reader, key->next, rank, keys);
    else
      for (const Node *item = key->next->first; item; item = item->next)
        gather_layers(reader, item, rank, keys);
  }
}

// A key whose value is `null` counts as left out. So does a key with no value, unless it needs a
// number, a word or a name, in which case the missing value is reported later.
static bool is_left_out(const FieldTable *table, const Field *field, const Node *value) {
  if (!is_blank(value)) return is_nothing(value);
  if (field->type == FIELD_TEXT) return table == &scene_fields || table == &step_fields;
  return field_number_count(field) == 0 && field->type != FIELD_MOMENT;
}

bool gather_keys(Reader *reader, const Node *map, const FieldTable *table, Keys *keys) {
  *keys = (Keys){.table = table, .map = map, .kind = -1};
  if (map->kind != NODE_MAP) {
    const Field *example = table == &scene_fields ? find_field(table, "bodies") : table->fields;
    if (!explain_missing_space(reader, map))
      report_error(reader, map, "%s is written as keys with values, such as '%s: ...', not as %s",
                   table->noun, example->name, map->kind == NODE_LIST ? "a list" : "one value");
    return false;
  }
  int rank = 0;
  gather_layers(reader, map, &rank, keys);
  for (int row = 0; row < table->count; row++)
    if (keys->keys[row] && is_left_out(table, &table->fields[row], keys->keys[row]->next))
      keys->keys[row] = NULL;
  return true;
}

static int row_given(const Keys *keys, const char *name) {
  for (int row = 0; row < keys->table->count; row++)
    if (keys->keys[row] && strcmp(keys->table->fields[row].name, name) == 0) return row;
  return -1;
}

const Node *given(const Keys *keys, const char *name) {
  int row = row_given(keys, name);
  return row < 0 ? NULL : keys->keys[row]->next;
}

static void explain_key_of_other_kind(Reader *reader, const Keys *keys, int row, int kind,
                                      const char *word) {
  const char *own[MAX_FIELDS + 1] = {0};
  for (int i = 0, count = 0; i < keys->table->count; i++) {
    const Field *field = &keys->table->fields[i];
    if (field->kinds && !(field->flags & FIELD_COMMON) && field_applies(field, kind))
      own[count++] = field->name;
  }
  char *list = list_words(own);
  report_error(reader, keys->keys[row], "a %s%s has no '%s'%s%s",
               keys->table == &force_fields ? "force of type " : "", word,
               keys->table->fields[row].name, *own ? "; it takes " : "", list);
  free(list);
}

int read_kind(Reader *reader, Keys *keys, const char *name) {
  const Field *fields = keys->table->fields;
  int type_row = row_given(keys, name);
  int kind = type_row < 0 ? -1 : read_word(reader, given(keys, name), name, fields[type_row].words);
  for (int row = 0; row < keys->table->count; row++) {
    if (!keys->keys[row] || field_applies(&fields[row], kind)) continue;
    // The next row may describe the same key for another kind. Otherwise the key is an error,
    // unless it comes from a lower layer than the type: a merged template may be for another type.
    if (row + 1 < keys->table->count && strcmp(fields[row].name, fields[row + 1].name) == 0) {
      keys->keys[row + 1] = keys->keys[row];
      keys->rank[row + 1] = keys->rank[row];
    } else if (keys->rank[row] <= keys->rank[type_row]) {
      explain_key_of_other_kind(reader, keys, row, kind, fields[type_row].words[kind]);
    }
    keys->keys[row] = NULL;
  }
  keys->kind = kind;
  return kind;
}

void keep_one_of(Reader *reader, Keys *keys, const char *first, const char *second) {
  int a = row_given(keys, first), b = row_given(keys, second);
  if (a < 0 || b < 0) return;
  if (keys->rank[a] == keys->rank[b])
    report_error(reader, keys->keys[b], "give '%s' or '%s', not both", first, second);
  keys->keys[keys->rank[a] <= keys->rank[b] ? b : a] = NULL;
}

// A record with an unknown key gets no error for a missing one, since it was probably misspelt.
static bool has_unknown_key(const Keys *keys) {
  for (const Node *key = keys->map->first; key; key = key->next->next)
    if (!is_merge_key(key) && !find_field(keys->table, key->text)) return true;
  return false;
}

static bool is_required(const Field *field, int kind) {
  if (!(field->flags & FIELD_REQUIRED)) return false;
  return kind < 0 ? !field->kinds || field->flags & FIELD_COMMON : field_applies(field, kind);
}

void read_keys(Reader *reader, Keys *keys, void *record) {
  keep_one_of(reader, keys, "rotation", "quaternion");
  for (int row = 0; row < keys->table->count; row++) {
    const Field *field = &keys->table->fields[row];
    if (keys->keys[row]) {
      read_value(reader, keys->keys[row]->next, field, record);
    } else if (is_required(field, keys->kind) && !has_unknown_key(keys)) {
      char *advice = field->words ? list_words(field->words) : copy_text(field->help);
      report_error(reader, keys->map, "%s needs '%s': %s", keys->table->noun, field->name, advice);
      free(advice);
    }
  }
}

bool read_record(Reader *reader, const Node *map, const FieldTable *table, void *record) {
  int errors = reader->diagnostics->errors;
  Keys keys;
  if (gather_keys(reader, map, table, &keys)) read_keys(reader, &keys, record);
  return reader->diagnostics->errors == errors;
}

const Node *first_item(Reader *reader, const Node *list, const char *name) {
  if (!list || list->kind == NODE_LIST) return list ? list->first : NULL;
  report_error(reader, list, "'%s' is a list: start each entry with '- ', or put them all in [ ]",
               name);
  return NULL;
}
