// The defaults of a soft body's definition, and its checks.
#include "physics/base/checks.h"
#include "physics/shapes/geometry.h"
#include "physics/soft_bodies/body/soft_body.h"

#include <string.h>

#define MIN_THICKNESS 1e-6f // m
#define MAX_YOUNG 1e12f     // Pa: about that of diamond
#define MAX_POISSON 0.49f   // At 0.5 the bulk modulus is infinite.
#define MAX_PRESSURE 1e9f   // Pa
#define MAX_SOFT_SPEED 1e3f // m/s or rad/s, as loaded

tp_soft_def tp_default_soft(tp_soft_type type) {
  int cells = type == TP_CLOTH ? 16 : type == TP_SOLID ? 4 : 8;
  return (tp_soft_def){.type = type,
                       .to = vec(1, 0, 0),
                       .length = TP_AUTO,
                       .segments = 20,
                       .bending = true,
                       .radius = type == TP_CABLE     ? 0.01f
                                 : type == TP_BALLOON ? 0.5f
                                                      : 0,
                       .size = vec(1, 1, 1),
                       .cells = {cells, cells, cells},
                       .thickness = 0.001f,
                       .pressure = 1000,
                       .rotation = NO_ROTATION,
                       .mass = TP_AUTO,
                       .density = 1000,
                       .young = type == TP_CABLE   ? 1e8f
                                : type == TP_SOLID ? 1e5f
                                                   : 1e7f,
                       .poisson = 0.3f,
                       .friction = 0.6f,
                       .drag = TP_AUTO,
                       .group = 1,
                       .mask = UINT32_MAX,
                       .self_collision = true,
                       .can_sleep = true};
}

const char *tp_soft_type_name(tp_soft_type type) {
  static const char *const names[TP_SOFT_TYPES] = {"cable", "cloth", "solid", "balloon"};
  return (unsigned)type < TP_SOFT_TYPES ? names[type] : "";
}

static bool is_length(float value) { return value >= TP_MIN_LENGTH && value <= TP_MAX_LENGTH; }

static bool has_usable_numbers(const tp_soft_def *def) {
  return is_usable(def->from) && is_usable(def->to) && is_usable(def->size) &&
         is_usable(vec(def->length, def->radius, def->thickness)) &&
         is_usable(vec(def->pressure, def->young, def->poisson)) &&
         is_usable(vec(def->break_strain, def->friction, def->damping)) &&
         is_finite(vec(def->mass, def->density, def->drag)) &&
         length(def->velocity) <= MAX_SOFT_SPEED && length(def->angular_velocity) <= MAX_SOFT_SPEED;
}

static tp_status check_cable(const tp_soft_def *def) {
  float span = length(sub(def->to, def->from));
  if (!is_length(def->length == TP_AUTO ? span : def->length) || span > TP_MAX_LENGTH)
    return TP_BAD_LENGTH;
  bool has_radius = def->radius >= MIN_THICKNESS && def->radius <= TP_MAX_LENGTH;
  return def->segments >= 1 && has_radius ? TP_OK : TP_BAD_SOFT_FORM;
}

static tp_status check_soft_mesh(const tp_soft_def *def) {
  if (def->mesh.type != TP_MESH && def->mesh.type != TP_HULL) return TP_BAD_CHOICE;
  tp_status status = tp_check_shape(&def->mesh);
  if (status || def->type == TP_CLOTH || def->mesh.type == TP_HULL) return status;
  const Mesh *mesh = &def->mesh.geometry->mesh;
  for (int i = 0; i < 3 * mesh->triangle_count; i++)
    if (mesh->triangles[i / 3].neighbors[i % 3] < 0) return TP_OPEN_MESH;
  return TP_OK;
}

static tp_status check_form(const tp_soft_def *def) {
  if (def->type == TP_CABLE) return check_cable(def);
  bool is_solid = def->type == TP_SOLID;
  if (!is_solid && (def->thickness < MIN_THICKNESS || def->thickness > TP_MAX_LENGTH))
    return TP_BAD_SOFT_FORM;
  if (def->cells[0] < 1) return TP_BAD_SOFT_FORM;
  if (def->mesh.geometry) return check_soft_mesh(def);
  if (def->type == TP_BALLOON || (is_solid && def->radius != 0))
    return is_length(def->radius) ? TP_OK : TP_BAD_LENGTH;
  if (!is_length(def->size.x) || !is_length(def->size.z) || (is_solid && !is_length(def->size.y)))
    return TP_BAD_LENGTH;
  return def->cells[2] < 1 || (is_solid && def->cells[1] < 1) ? TP_BAD_SOFT_FORM : TP_OK;
}

tp_status check_soft_definition(const tp_soft_def *def) {
  if (!def) return TP_NULL_ARGUMENT;
  if ((unsigned)def->type >= TP_SOFT_TYPES) return TP_BAD_CHOICE;
  if (!has_usable_numbers(def)) return TP_NOT_FINITE;
  tp_status status = check_pose((tp_pose){def->position, def->rotation});
  if (!status) status = check_form(def);
  if (status) return status;
  if (nodes_in_form(def) > TP_MAX_SOFT_NODES) return TP_TOO_MANY_NODES;
  if (def->young < 1 || def->young > MAX_YOUNG || def->poisson < 0 || def->poisson > MAX_POISSON ||
      def->pressure <= -TP_ATMOSPHERE || def->pressure > MAX_PRESSURE)
    return TP_BAD_ELASTICITY;
  if (def->friction < 0 || def->damping < 0 || def->break_strain < 0 ||
      (def->drag < 0 && def->drag != TP_AUTO))
    return TP_BAD_MATERIAL;
  return TP_OK;
}

bool have_same_form(const tp_soft_def *a, const tp_soft_def *b) {
  const versors p = a->rotation, q = b->rotation;
  return a->type == b->type && glms_vec3_eqv(a->from, b->from) && glms_vec3_eqv(a->to, b->to) &&
         a->length == b->length && a->segments == b->segments && a->radius == b->radius &&
         glms_vec3_eqv(a->size, b->size) && !memcmp(a->cells, b->cells, sizeof a->cells) &&
         a->mesh.geometry == b->mesh.geometry && glms_vec3_eqv(a->position, b->position) &&
         p.x == q.x && p.y == q.y && p.z == q.z && p.w == q.w &&
         glms_vec3_eqv(a->velocity, b->velocity) &&
         glms_vec3_eqv(a->angular_velocity, b->angular_velocity);
}
