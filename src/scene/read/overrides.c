// Applies --set KEY=VALUE to the tree before the tree is read, so that an overridden value is
// validated by the same code as any other. YAML aliases share nodes, so the nodes along the key's
// path are copied before they are changed (copy on write).
#include "base/memory.h"
#include "scene/read/reader.h"

#include <stdlib.h>
#include <string.h>

typedef struct Override {
  Reader *reader;
  Node here; // an empty node whose location is this override
} Override;

static Node *make_node(Override *override, NodeKind kind, const char *text) {
  Node node = override->here;
  node.kind = kind;
  node.text = text;
  return new_node(&override->reader->document, node);
}

static void relocate(Node *node, const Node *here) {
  node->line = here->line;
  node->column = here->column;
  if (node->kind == NODE_TEXT) return;
  for (Node *child = node->first; child; child = child->next) relocate(child, here);
}

// A comma inside the brackets of an expression, as in `=max(a, b)`, does not make a list.
static bool has_list_comma(const char *text) {
  for (int depth = 0; *text; text++) {
    depth += (*text == '(') - (*text == ')');
    if (*text == ',' && depth <= 0) return true;
  }
  return false;
}

// A value is parsed as YAML only if it starts with a bracket or a quote, so `color=#ff0000` needs
// no quotes. Any other value with commas, such as `0,-1,0`, is a list.
static Node *parse_value(Override *override, const char *text) {
  Reader *reader = override->reader;
  text += strspn(text, " ");
  bool is_yaml = *text && strchr("[{\"'", *text);
  if (!is_yaml && !has_list_comma(text))
    return make_node(override, NODE_TEXT, keep_text(&reader->document, text, strlen(text)));

  char *yaml = format_text(is_yaml ? "%s" : "[%s]", text);
  Node *value = parse_document_text(&reader->document, yaml, strlen(yaml), NULL, NULL, NULL);
  free(yaml);
  if (value) relocate(value, &override->here);
  if (!value)
    report_error(reader, &override->here, "a bracket or a quote in the value is not closed");
  return value;
}

static void replace(Node *node, const Node *value) {
  Node *next = node->next;
  *node = *value;
  node->next = next;
}

// Inserts a key before the map's other keys, so that it takes priority. Its value starts as a copy
// of the value that it overrides. Returns that copy.
static Node *override_key(Override *override, Node *map, const char *name) {
  if (is_nothing(map)) replace(map, make_node(override, NODE_MAP, NULL));
  if (map->kind != NODE_MAP) return NULL; // The reader will report that this is not a map.
  const Node *hidden = find_value(map, name);
  Node *key = make_node(override, NODE_TEXT, name);
  key->next = new_node(&override->reader->document, hidden ? *hidden : override->here);
  key->next->next = map->first;
  map->first = key;
  map->count += 2;
  return key->next;
}

// Replaces a list's items up to `index` with copies, and returns the copy at `index`.
static Node *unshare_item(Override *override, Node *list, int index) {
  Node **link = &list->first;
  for (;; link = &(*link)->next) {
    Node *copy = new_node(&override->reader->document, **link);
    copy->next = (*link)->next;
    *link = copy;
    if (index-- == 0) return copy;
  }
}

// Turns a vector that was left out, or given as one number, into a list of its components.
static void expand_vector(Override *override, Node *vector, const Field *field) {
  bool one = !is_nothing(vector) && field->flags & FIELD_ONE_OR_THREE;
  Node part = one ? *vector : *make_node(override, NODE_UNCHANGED, NULL);
  replace(vector, make_node(override, NODE_LIST, NULL));
  for (; vector->count < field_number_count(field); vector->count++) {
    Node *item = new_node(&override->reader->document, part);
    item->next = vector->first;
    vector->first = item;
  }
}

static Node *unshare_element(Override *override, Node *list, const Field *field, const char *name) {
  if (list->kind == NODE_TEXT && field_number_count(field) > 1)
    expand_vector(override, list, field);
  int index = find_part(field, name);
  if (list->kind == NODE_LIST && index >= 0 && index < list->count)
    return unshare_item(override, list, index);
  report_error(override->reader, &override->here, "'%s' has no part '%s'%s", field->name,
               excerpt(name).text,
               field->type == FIELD_RANGE       ? "; use low or high"
               : field->flags & FIELD_X_AND_Z   ? "; use x or z"
               : field_number_count(field) >= 3 ? "; use x, y or z"
                                                : "");
  return NULL;
}

// The form of a key such as `size` depends on the type of the soft body. Returns that type, or -1.
static int soft_kind(const Node *map) {
  const Node *type = find_value(map, "type");
  return type && type->kind == NODE_TEXT ? find_word(soft_names, type->text) : -1;
}

// Follows the dotted path from a record, and returns the node that it ends at.
static Node *descend(Override *override, Node *node, const FieldTable *table, char *path) {
  // After the first iteration, this is the field that describes `node`.
  const Field *field = table->fields;
  for (char *name = path; name && node; name = path) {
    path = strchr(name, '.');
    if (path) *path++ = 0;
    if (table) {
      field = find_field_of_kind(table, name, table == &soft_fields ? soft_kind(node) : -1);
      node =
          override_key(override, node, keep_text(&override->reader->document, name, strlen(name)));
      if (!field) return NULL; // The reader will report the unknown key.
      table = field->type == FIELD_RECORD ? field->table : NULL;
    } else {
      node = unshare_element(override, node, field, name);
      table = field->type == FIELD_RECORDS ? field->table : NULL;
    }
  }
  return node;
}

typedef struct Target {
  const char *list; // "bodies", "joints" or "forces"
  int index;
  size_t name_length;
} Target;

// Finds the entry whose name is the longest prefix of the key, since a name may contain dots.
static void find_entry(const Node *root, const char *list_name, const char *key, Target *best,
                       TextList *names) {
  const Node *list = find_value(root, list_name);
  int index = 0;
  for (const Node *item = list && list->kind == NODE_LIST ? list->first : NULL; item;
       item = item->next, index++) {
    const Node *name = find_value(item, "name");
    if (!name || name->kind != NODE_TEXT) continue;
    if (names->count < MAX_NAMES_COMPARED) add_text(names, excerpt(name->text).text);
    size_t length = strlen(name->text);
    if (length > best->name_length && strncmp(key, name->text, length) == 0 && key[length] == '.')
      *best = (Target){list_name, index, length};
  }
}

// Letter case matters in the name of a parameter, so override_key() cannot be used on it.
static Node *find_parameter_node(Override *override, Node *root, char *name) {
  Node *map = override_key(override, root, "parameters");
  char *key = strchr(name, '.');
  if (key) *key++ = 0;
  TextList names = {0};
  int index = 1;
  const Node *item = map->kind == NODE_MAP ? map->first : NULL;
  for (; item && strcmp(item->text, name) != 0; item = item->next->next, index += 2)
    if (names.count < MAX_NAMES_COMPARED) add_text(&names, excerpt(item->text).text);
  if (!item) {
    add_text(&names, NULL);
    char *advice = suggest_word((const char *const *)names.items, name);
    report_error(override->reader, &override->here, "no parameter is named '%s'; %s",
                 excerpt(name).text, names.count > 1 ? advice : "this scene has none");
    free(advice);
  }
  free_text_list(&names);
  if (!item) return NULL;

  Node *node = unshare_item(override, map, index);
  if (node->kind != NODE_MAP) { // `h: 5` is short for `h: {value: 5}`.
    Node value = *node;
    replace(node, make_node(override, NODE_MAP, NULL));
    replace(override_key(override, node, "value"), &value);
  }
  return key ? descend(override, node, &parameter_fields, key)
             : override_key(override, node, "value");
}

static Node *find_target(Override *override, Node *root, char *key) {
  Target entry = {0};
  TextList names = {0};
  if (strchr(key, '.')) {
    find_entry(root, "bodies", key, &entry, &names);
    find_entry(root, "soft", key, &entry, &names);
    find_entry(root, "joints", key, &entry, &names);
    find_entry(root, "forces", key, &entry, &names);
    find_entry(root, "controls", key, &entry, &names);
  }
  char *first = duplicate(key, strlen(key) + 1, 1), *rest = key + entry.name_length + 1;
  first[strcspn(first, ".")] = 0;
  const Field *section = find_field(&scene_fields, first);
  Node *target = NULL;
  if (entry.list && *rest >= '0' && *rest <= '9') {
    report_error(override->reader, &override->here,
                 "one copy of a repeated body cannot be set; leave its number out to set them all");
  } else if (entry.list) {
    Node *map = unshare_item(override, override_key(override, root, entry.list), entry.index);
    target = descend(override, map, find_field(&scene_fields, entry.list)->table, rest);
  } else if (section && section->type == FIELD_NAMED && strchr(key, '.')) {
    target = find_parameter_node(override, root, strchr(key, '.') + 1);
  } else if (section && section->type == FIELD_RECORD) {
    target = descend(override, root, &scene_fields, key);
  } else if (!section && !find_field(&world_fields, key) &&
             find_value(find_value(root, "parameters"), key)) {
    report_error(override->reader, &override->here, "to set a parameter, write parameters.%s",
                 excerpt(key).text);
  } else if (!strchr(key, '.') || find_field(&world_fields, first)) {
    target = descend(override, override_key(override, root, "world"), &world_fields, key);
  } else {
    add_text(&names, NULL);
    char *advice = suggest_word((const char *const *)names.items, first);
    report_error(override->reader, &override->here, "no body, joint or force is named '%s'; %s",
                 excerpt(first).text, names.count > 1 ? advice : "give one that name");
    free(advice);
  }
  free(first);
  free_text_list(&names);
  return target;
}

void apply_override(Reader *reader, Node *root, const char *assignment) {
  char *label = format_text("--set %s", excerpt(assignment).text);
  Override override = {reader,
                       {.text = "", .line = FROM_OVERRIDE, .column = reader->overrides.count}};
  add_text(&reader->overrides, label);
  free(label);

  const char *equals = strchr(assignment, '=');
  if (!equals || equals == assignment || !equals[1]) {
    report_error(reader, &override.here, "write it as KEY=VALUE, such as rate=120 or ball.mass=2");
    return;
  }
  char *key = format_text("%.*s", (int)(equals - assignment), assignment);
  Node *value = parse_value(&override, equals + 1);
  Node *target = value ? find_target(&override, root, key) : NULL;
  if (target) replace(target, value);
  free(key);
}
