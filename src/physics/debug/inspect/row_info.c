// The rows of a contact or a joint, for a user to inspect. They are computed on request from what
// every solver stores: the geometry, the velocities and the forces.
#include "physics/debug/inspect/inspect.h"
#include "physics/joints/parts.h"
#include "physics/solver/solver.h"
#include "physics/topple_stages.h"

#include <stdio.h>

typedef struct Table {
  const tp_world *world;
  tp_row_facts *rows;
  int count, capacity;
  int a, b; // the bodies of the rows being added
} Table;

static void add_row_info(Table *table, const char *name, vec3s point, Row row, float force,
                         tp_range forces) {
  if (table->count++ >= table->capacity || !table->rows) return;
  const tp_world *world = table->world;
  const float h = world->context.dt;
  const tp_solver_body bodies[2] = {solver_body(&world->bodies, table->a),
                                    solver_body(&world->bodies, table->b)};
  const tp_row solver_row = {
      .b = 1, .linear = row.linear_b, .angular_a = row.angular_a, .angular_b = row.angular_b};
  tp_row_facts *info = &table->rows[table->count - 1];
  *info =
      (tp_row_facts){.a = bodies[0].body,
                     .b = bodies[1].body,
                     .is_angle = is_angle_row(&row),
                     .point = point,
                     .linear_a = add(ZERO, row.linear_a),
                     .angular_a = add(ZERO, row.angular_a), // which turns -0 into 0
                     .linear_b = add(ZERO, row.linear_b),
                     .angular_b = add(ZERO, row.angular_b),
                     .error = row.error,
                     .rate = joint_row_rate(&row, &bodies[0], &bodies[1]),
                     .effective_mass = general_effective_mass(&solver_row, row.linear_a, bodies),
                     .impulse = force * h,
                     .low = forces.low * h,
                     .high = forces.high * h};
  snprintf(info->name, sizeof info->name, "%s", name);
}

// ---- Contacts

// Returns a reference solver's rows for a contact, or NULL if they are out of date.
static const Block *solved_block(const Table *table, int index) {
  const tp_world *world = table->world;
  bool found_anew =
      world->context.stage > TP_STAGE_MANIFOLDS && world->context.stage <= TP_STAGE_IMPULSES;
  if (!world->solver.has_rows || (found_anew && world->solver.round == 0)) return NULL;
  const ReferenceSolver *solver_row = &world->solver.reference;
  for (int i = 0; i < solver_row->blocks.count; i++) {
    const ConstraintEdge *edge = &solver_row->blocks.items[i].edge;
    if (edge->id == index && edge->a == table->a && edge->b == table->b &&
        edge->points == world->graph.contacts.items[index].point_count)
      return &solver_row->blocks.items[i];
  }
  return NULL;
}

static void add_solved_friction(Table *table, const Contact *contact, const Block *block) {
  const tp_row *rows = table->world->solver.reference.velocities.rows.items;
  const float rate = table->world->context.settings.rate;
  for (int i = contact->point_count; i < block->count; i++) {
    const tp_row *row = &rows[block->first + i];
    int point = row->normal_row - block->first;
    char name[32];
    bool rolls = i >= 3 * contact->point_count;
    snprintf(name, sizeof name, "%s %d%c", rolls ? "rolling" : "friction", point + 1,
             "abc"[rolls ? i % 3 : (i - contact->point_count) % 2]);
    float most = row_bounds(row, rows).high * rate;
    add_row_info(table, name, contact_point(table->world, contact, contact->points[point].arm),
                 (Row){.linear_a = negate(row->linear),
                       .linear_b = row->linear,
                       .angular_a = row->angular_a,
                       .angular_b = row->angular_b},
                 row->impulse * rate, (tp_range){-most, most});
  }
}

// The soft step has one friction force for the whole manifold, and one torque about the normal.
static void add_central_friction(Table *table, const Contact *contact) {
  vec3s n = contact->normal, arm = contact_center(contact);
  vec3s point = contact_point(table->world, contact, arm);
  float load = total_normal_force(contact), reach = 0;
  float friction =
      contact_slips(table->world, contact) ? contact->friction : contact->static_friction;
  const vec3s axes[3] = {perpendicular(n), cross(n, perpendicular(n)), n};
  for (int k = 0; k < 2; k++)
    add_row_info(table, k ? "friction b" : "friction a", point, contact_row(contact, arm, axes[k]),
                 dot(contact->friction_force, axes[k]),
                 (tp_range){-friction * load, friction * load});

  for (int i = 0; i < contact->point_count; i++)
    reach += contact->normal_force[i] * length(cross(n, sub(contact->points[i].arm, arm)));
  if (contact->point_count > 1)
    add_row_info(table, "twist", point, angle_row(0, negate(n)), contact->twist_torque,
                 (tp_range){-friction * reach, friction * reach});

  float rolling = contact->rolling_resistance * load;
  const char *const names[3] = {"rolling a", "rolling b", "rolling c"};
  for (int k = 0; k < 3 && contact->rolling_resistance > 0; k++)
    add_row_info(table, names[k], point, angle_row(0, negate(axes[k])),
                 dot(contact->rolling_torque, axes[k]), (tp_range){-rolling, rolling});
}

static void add_rows_of_contact(Table *table, int index) {
  const Contact *contact = &table->world->graph.contacts.items[index];
  for (int i = 0; i < contact->point_count; i++) {
    ContactPoint point = contact->points[i];
    Row row = contact_row(contact, point.arm, contact->normal);
    row.error = point.separation;
    char name[32];
    snprintf(name, sizeof name, "normal %d", i + 1);
    add_row_info(table, name, contact_point(table->world, contact, point.arm), row,
                 contact->normal_force[i], (tp_range){0, INFINITY});
  }
  float bounce = bounce_force(table->world, contact);
  vec3s center = contact_center(contact);
  if (bounce > 0)
    add_row_info(table, "bounce", contact_point(table->world, contact, center),
                 contact_row(contact, center, contact->normal), bounce, (tp_range){0, INFINITY});

  const Block *block = solved_block(table, index);
  if (block)
    add_solved_friction(table, contact, block);
  else
    add_central_friction(table, contact);
}

int tp_contact_rows(const tp_world *world, tp_body a, tp_body b, tp_row_facts *rows, int capacity) {
  const Body *body = body_of(world, a);
  if (!body || (b.generation && !find_body(&world->bodies, b))) return 0;
  Table table = {.world = world, .rows = rows, .capacity = capacity};
  for (int entry = body->first_pair; entry != NONE;) {
    const Pair *pair = &world->pairs.items[entry_index(entry)];
    table.a = pair->ends[0].body;
    table.b = pair->ends[1].body;
    if (!b.generation || pair->ends[!entry_side(entry)].body == (int)b.index)
      for (int i = pair->first_contact; i != NONE; i = world->graph.contacts.items[i].next)
        add_rows_of_contact(&table, i);
    entry = pair->ends[entry_side(entry)].next;
  }
  return table.count;
}

// ---- Joints

int tp_joint_rows(const tp_world *world, tp_joint joint, tp_row_facts *rows, int capacity) {
  const Joint *found = find_joint(world, joint);
  if (!found) return 0;
  Table table = {world, rows, 0, capacity, found->ends[0].body, found->ends[1].body};
  JointFrames frames = joint_frames(&world->bodies, found);
  Row parts[MAX_JOINT_ROWS];
  joint_rows(&found->spec, &frames, parts);
  vec3s point = add(world->bodies.items[table.a].center, frames.a.position);
  for (int i = 0, count = joint_row_count(&found->spec); i < count; i++) {
    char name[32];
    joint_row_name(&found->spec, &frames, parts, i, name, sizeof name);
    add_row_info(&table, name, point, parts[i], found->forces[i], force_range(&parts[i]));
  }
  return table.count;
}
