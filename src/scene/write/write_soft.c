// Writes the `soft` list.
#include "base/lists.h"
#include "scene/model/geometry_asset.h"
#include "scene/write/writer.h"

#define INDICES_PER_LINE 16 // This keeps lines to about 100 columns.

static void write_pins(Writer *writer, const Scene *scene, const SceneSoft *soft) {
  int written = 0;
  for (const ScenePin *pin = soft->pins; pin && pin < soft->pins + arrlen(soft->pins); pin++) {
    int body = scene_body_index(scene, pin->body);
    if (pin->body && body < 0) continue; // Its nodes were freed when the body was removed.
    if (written == 0) write_key(writer, "pins");
    fputs(written++ ? ",\n      " : "[\n      ", writer->out);
    open_braces(writer);
    write_key(writer, "within");
    write_points(writer->out, (vec3s[]){pin->within.lower, pin->within.upper}, 2);
    if (body >= 0) {
      char label[BODY_LABEL_SIZE];
      write_key(writer, "body");
      write_text(writer->out, body_label(&scene->bodies[body], body, label));
    }
    close_braces(writer);
  }
  if (written) fputc(']', writer->out);
}

static void write_by_node(Writer *writer, const char *name, const vec3s *values) {
  if (!values) return;
  write_key(writer, name);
  write_points(writer->out, values, (int)arrlen(values));
}

static void write_torn(Writer *writer, const int *torn) {
  if (!torn) return;
  write_key(writer, "torn");
  for (int i = 0; i < arrlen(torn); i++)
    fprintf(writer->out, "%s%d", i == 0 ? "[" : i % INDICES_PER_LINE ? ", " : ",\n      ", torn[i]);
  fputc(']', writer->out);
}

// The reader refuses two keys that exclude each other, so the one that has no effect is left out.
static SceneSoft without_unused_keys(SceneSoft soft, const SceneSoft *defaults) {
  tp_soft_def *def = &soft.def;
  if (def->mass != TP_AUTO) def->density = defaults->def.density;
  if (soft.asset || (def->type == TP_SOLID && def->radius > 0)) def->size = defaults->def.size;
  if (soft.asset) def->radius = defaults->def.radius;
  if (soft.asset && def->type != TP_SOLID)
    memcpy(def->cells, defaults->def.cells, sizeof def->cells);
  if (!soft.asset) soft.scale = defaults->scale;
  return soft;
}

void write_soft_bodies(Writer *writer, const Scene *scene) {
  if (scene_soft_count(scene)) fputs("soft:\n", writer->out);
  for (int i = 0; i < scene_soft_count(scene); i++) {
    SceneSoft defaults = default_scene_soft(scene->soft[i].def.type);
    SceneSoft soft = without_unused_keys(scene->soft[i], &defaults);
    fputs("  - ", writer->out);
    open_braces(writer);
    write_keys(writer, &soft_fields, (int)soft.def.type, &soft, &defaults);
    if (soft.asset) {
      write_key(writer, "file");
      write_path(writer, soft.asset->path);
    }
    write_pins(writer, scene, &soft);
    write_torn(writer, soft.motion.torn);
    write_by_node(writer, "nodes", soft.motion.positions);
    write_by_node(writer, "node_velocities", soft.motion.velocities);
    close_braces(writer);
    fputc('\n', writer->out);
  }
}
