#include "accuracy/soft_lab.h"

#define PIN_REACH 1e-4f // m

tp_soft_def cable_between(vec3s from, vec3s to, int segments, float radius, float young) {
  tp_soft_def def = tp_default_soft(TP_CABLE);
  def.from = from;
  def.to = to;
  def.segments = segments;
  def.radius = radius;
  def.young = young;
  return def;
}

static tp_soft_def block_of(tp_soft_type type, vec3s position, float edge, int cells, float young) {
  tp_soft_def def = tp_default_soft(type);
  def.position = position;
  def.size = vec(edge, edge, edge);
  def.cells[0] = def.cells[1] = def.cells[2] = cells;
  def.young = young;
  return def;
}

tp_soft_def cloth_at(vec3s position, float edge, int cells, float young) {
  return block_of(TP_CLOTH, position, edge, cells, young);
}

tp_soft_def jelly_at(vec3s position, float edge, int cells, float young) {
  return block_of(TP_SOLID, position, edge, cells, young);
}

tp_soft put_soft(tp_world *world, tp_soft_def def) {
  tp_soft soft = tp_add_soft(world, &def);
  OK(tp_last_error(world));
  return soft;
}

void pin_at(tp_world *world, tp_soft soft, vec3s point, tp_body body) {
  tp_aabb box = {glms_vec3_subs(point, PIN_REACH), glms_vec3_adds(point, PIN_REACH)};
  OK(tp_pin_soft(world, soft, box, body));
}

void pin_above(tp_world *world, tp_soft soft, float y) {
  OK(tp_pin_soft(world, soft, (tp_aabb){vec(-99, y - PIN_REACH, -99), vec(99, 99, 99)}, WORLD));
}

void pin_rim(tp_world *world, tp_soft soft, float half_edge) {
  for (int side = 0; side < 4; side++) {
    tp_aabb box = {vec(-99, -99, -99), vec(99, 99, 99)};
    if (side % 2)
      box.lower.raw[side - 1] = half_edge - PIN_REACH;
    else
      box.upper.raw[side] = PIN_REACH - half_edge;
    OK(tp_pin_soft(world, soft, box, WORLD));
  }
}

void set_step_rate(tp_world *world, float rate) {
  tp_settings settings = tp_get_settings(world);
  settings.rate = rate;
  OK(tp_set_settings(world, &settings));
}

void run_for(tp_world *world, float seconds) {
  run_steps(world, (int)lroundf(seconds * tp_get_settings(world).rate));
}

tp_soft_state soft_state(const tp_world *world, tp_soft soft) {
  tp_soft_state state;
  OK(tp_get_soft_state(world, soft, &state));
  assert_true(isfinite(state.kinetic) && isfinite(state.potential) && is_finite(state.center));
  return state;
}

double total_energy(const tp_world *world) {
  tp_totals totals = tp_get_totals(world);
  return totals.kinetic + totals.potential;
}

vec3s node_at(const tp_world *world, tp_soft soft, int node) {
  tp_soft_nodes nodes = tp_get_soft_nodes(world, soft);
  assert_in_range(node, 0, nodes.count - 1);
  return nodes.positions[node];
}

tp_aabb node_bounds(const tp_world *world, tp_soft soft) {
  tp_soft_nodes nodes = tp_get_soft_nodes(world, soft);
  tp_aabb box = {node_at(world, soft, 0), node_at(world, soft, 0)};
  for (int i = 1; i < nodes.count; i++)
    box = (tp_aabb){glms_vec3_minv(box.lower, nodes.positions[i]),
                    glms_vec3_maxv(box.upper, nodes.positions[i])};
  return box;
}

float fastest_node(const tp_world *world, tp_soft soft) {
  tp_soft_nodes nodes = tp_get_soft_nodes(world, soft);
  float speed = 0;
  for (int i = 0; i < nodes.count; i++) speed = fmaxf(speed, length(nodes.velocities[i]));
  return speed;
}

tp_shape octahedron_mesh(float radius, bool open) {
  vec3s corners[6] = {0};
  int indices[8][3];
  for (int i = 0; i < 6; i++) corners[i].raw[i / 2] = i % 2 ? -radius : radius;
  for (int i = 0; i < 8; i++) {
    int x = i & 1, y = i >> 1 & 1, z = i >> 2, flips = x ^ y ^ z;
    indices[i][0] = x;
    indices[i][1 + flips] = 2 + y;
    indices[i][2 - flips] = 4 + z;
  }
  tp_shape mesh;
  OK(tp_mesh(corners, 6, (const int *)indices, open ? 7 : 8, &mesh));
  return mesh;
}
