// Reads the `forces` list.
#include "scene/read/reader.h"

#include <stdlib.h>

static void attach(Reader *reader, const Keys *keys, ForceEntry *entry) {
  const Node *name = entry->body ? given(keys, "body") : NULL;
  int index = name ? find_named_body(reader, name) : -1;
  if (index < 0) return;
  const SceneBody *body = &reader->scene->bodies[index];
  entry->force.body = body->id;
  if (body->def.type != TP_DYNAMIC)
    add_warning(reader->diagnostics, node_location(reader, name),
                "'%s' is not dynamic, so no force moves it", excerpt(entry->body).text);
}

static void read_force(Reader *reader, const Node *map) {
  Keys keys;
  if (!gather_keys(reader, map, &force_fields, &keys)) return;
  int kind = read_kind(reader, &keys, "type");
  ForceEntry entry = {.force.def = tp_default_force(kind < 0 ? TP_PUSH : kind)};
  const tp_force_def *def = &entry.force.def;
  read_keys(reader, &keys, &entry);
  attach(reader, &keys, &entry);
  if (entry.force.name && find_scene_force(reader->scene, entry.force.name) >= 0)
    report_error(reader, given(&keys, "name"), "duplicate name '%s'; give each force its own",
                 excerpt(entry.force.name).text);
  if (def->until != TP_AUTO && def->until < def->from)
    report_error(reader, given(&keys, "until"), "'until' is %g s, which is before 'from' at %g s",
                 def->until, def->from);
  add_force(&reader->scene->forces, &entry.force);
  free(entry.force.name);
  free(entry.body);
}

void read_forces(Reader *reader, const Node *list) {
  const Node *item = first_item(reader, list, "forces");
  for (; item && !should_stop(reader); item = item->next) {
    if (is_blank(item)) continue;
    if (reader->scene->forces.count == TP_MAX_FORCES) {
      report_error(reader, item, "this takes the scene past the limit of 1,000 forces");
      return;
    }
    read_force(reader, item);
  }
}
