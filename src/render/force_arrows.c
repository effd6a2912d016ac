#include "render/force_arrows.h"

#include "base/lists.h"
#include "physics/topple_joints.h"

#include <cglm/struct.h>
#include <string.h>

// These are fractions of the largest force, and of the force that is being resolved.
#define MIN_SHOWN_FORCE 0.001f
#define MIN_SHOWN_COMPONENT 0.03f

enum { MAX_SOURCE_NAME = 20 }; // bytes: a longer name would crowd the diagram, and is left out

typedef struct ForceStyle {
  const char *symbol;
  uint32_t color; // dark enough to be read on white
} ForceStyle;

static const ForceStyle styles[TP_FORCE_ORIGINS] = {
    [TP_FROM_GRAVITY] = {"mg", 0x1a56c4},      [TP_FROM_NORMAL] = {"N", 0xc92a2a},
    [TP_FROM_FRICTION] = {"f", 0xb85c00},      [TP_FROM_JOINT] = {"R", 0x0f7b45},
    [TP_FROM_GRAB] = {"hand", 0xb5179e},       [TP_FROM_APPLIED] = {"F", 0xb5179e},
    [TP_FROM_DAMPING] = {"damping", 0x6f42c1}, [TP_FROM_LOCK] = {"lock", 0x556070},
    [TP_FROM_CLAMPING] = {"ccd", 0x556070},    [TP_FROM_DRAG] = {"drag", 0x6f42c1},
    [TP_FROM_LIFT] = {"lift", 0x5f7a00},       [TP_FROM_BUOYANCY] = {"buoyancy", 0x007c91},
    [TP_FROM_PUSH] = {"F", 0xb5179e},          [TP_FROM_ATTRACTION] = {"gravity", 0x1a56c4},
    [TP_FROM_CALLBACK] = {"F", 0xb5179e},      [TP_FROM_SOFT_BODY] = {"contact", 0xc92a2a},
    [TP_FROM_PIN] = {"pin", 0x0f7b45}};

static float size_of(const tp_free_body *body, const tp_logged_force *force) {
  float size = glms_vec3_norm(force->force);
  bool is_constraint = force->origin == TP_FROM_NORMAL || force->origin == TP_FROM_FRICTION ||
                       force->origin == TP_FROM_JOINT || force->origin == TP_FROM_LOCK ||
                       force->origin == TP_FROM_SOFT_BODY;
  return is_constraint && size < ROUNDING_ACCELERATION * body->mass ? 0 : size;
}

float largest_force(const tp_free_body *body) {
  float largest = 0;
  for (int i = 0; i < body->force_count; i++)
    largest = fmaxf(largest, size_of(body, &body->forces[i]));
  return largest;
}

vec3s net_force(const tp_free_body *body) {
  vec3s sum = glms_vec3_zero();
  for (int i = 0; i < body->force_count; i++) sum = glms_vec3_add(sum, body->forces[i].force);
  return sum;
}

// ---- Names

// Returns NULL unless the force comes from a joint that still exists.
static const SnapshotJoint *joint_of(const Snapshot *snapshot, const tp_logged_force *force) {
  bool has_slot =
      force->origin == TP_FROM_JOINT && force->index >= 0 && force->index < snapshot->joint_slots;
  return has_slot && snapshot->joints[force->index].id ? &snapshot->joints[force->index] : NULL;
}

// Returns NULL unless the force is one of the scene's `forces`, and that still exists.
static const SceneForce *lasting_force_of(const Snapshot *snapshot, const tp_logged_force *force) {
  ForceList list = snapshot_forces(snapshot);
  for (int i = 0; i < list.count && force->origin >= TP_FROM_DRAG; i++)
    if ((int)list.items[i].handle.index == force->index) return &list.items[i];
  return NULL;
}

static const char *symbol_of(const Snapshot *snapshot, const tp_logged_force *force) {
  const SceneForce *push = force->origin == TP_FROM_PUSH ? lasting_force_of(snapshot, force) : NULL;
  if (push && push->name && strlen(push->name) <= MAX_SOURCE_NAME) return push->name;
  const SnapshotJoint *joint = joint_of(snapshot, force);
  const tp_joint_info *info = joint ? tp_describe_joint(joint->def.type) : NULL;
  if (info && info->is_spring) return "spring";
  return info && info->has_length ? "T" : styles[force->origin].symbol;
}

// Returns the name of what exerts the force, or NULL if it has none.
static const char *source_of(const Snapshot *snapshot, const tp_logged_force *force) {
  const SnapshotJoint *joint = joint_of(snapshot, force);
  if (joint) return joint->description->name;
  const SceneForce *lasting = lasting_force_of(snapshot, force);
  if (lasting && !lasting->name && lasting->def.type == TP_AIR) return "air";
  if (lasting && !lasting->name && lasting->def.type == TP_WATER) return "water";
  if (lasting) return lasting->name;
  if (force->origin != TP_FROM_NORMAL && force->origin != TP_FROM_FRICTION) return NULL;
  if (force->index < 0) return "others";
  return snapshot_has_slot(snapshot, force->index)
             ? snapshot->bodies[force->index].description->name
             : NULL;
}

// Forces that share a symbol are told apart by their sources, or else by numbers.
static void write_name(const Snapshot *snapshot, const tp_logged_force *const *shown, int index,
                       NamedArrow *arrow) {
  const char *symbol = symbol_of(snapshot, shown[index]),
             *source = source_of(snapshot, shown[index]);
  int alike = 0, number = 0;
  for (int i = 0; i < arrlen(shown); i++) {
    alike += strcmp(symbol_of(snapshot, shown[i]), symbol) == 0;
    if (i == index) number = alike;
  }
  if (alike == 1)
    snprintf(arrow->name, sizeof arrow->name, "%s", symbol);
  else if (source && strlen(source) <= MAX_SOURCE_NAME)
    snprintf(arrow->name, sizeof arrow->name, "%s (%s)", symbol, source);
  else
    snprintf(arrow->name, sizeof arrow->name, "%s%d", symbol, number);
}

// ---- Components

// Returns the largest force of a surface or, if there is none, of a joint. It may be NULL.
static const tp_logged_force *main_support(const tp_logged_force *const *shown) {
  const tp_logged_force *best = NULL;
  for (int pass = 0; pass < 2 && !best; pass++)
    for (int i = 0; i < arrlen(shown); i++)
      if (shown[i]->origin == (pass == 0 ? TP_FROM_NORMAL : TP_FROM_JOINT) &&
          (!best || glms_vec3_norm2(shown[i]->force) > glms_vec3_norm2(best->force)))
        best = shown[i];
  return best;
}

// A force that lies along one axis is its own only component, so it gets no more arrows.
static void add_components(NamedArrow **arrows, NamedArrow force, const tp_logged_force *support) {
  vec3s parts[3] = {0};
  const char *suffixes[3] = {" x", " y", " z"};
  if (support) {
    vec3s axis = glms_vec3_normalize(support->force);
    parts[0] = glms_vec3_scale(axis, glms_vec3_dot(force.vector, axis));
    parts[1] = glms_vec3_sub(force.vector, parts[0]);
    // A normal force is perpendicular to its surface, but a tension is parallel to its rope.
    suffixes[0] = support->origin == TP_FROM_NORMAL ? "⊥" : "∥";
    suffixes[1] = support->origin == TP_FROM_NORMAL ? "∥" : "⊥";
  } else {
    for (int i = 0; i < 3; i++) parts[i].raw[i] = force.vector.raw[i];
  }
  float least = MIN_SHOWN_COMPONENT * glms_vec3_norm(force.vector);
  int count = 0;
  for (int i = 0; i < 3; i++) count += glms_vec3_norm(parts[i]) > least;
  for (int i = 0; i < 3 && count > 1; i++) {
    if (glms_vec3_norm(parts[i]) <= least) continue;
    NamedArrow part = force;
    size_t used = strlen(part.name);
    snprintf(part.name + used, sizeof part.name - used, "%s", suffixes[i]);
    part.is_component = true;
    part.whole = force.vector;
    part.vector = parts[i];
    arrput(*arrows, part);
  }
}

NamedArrow *name_forces(const Snapshot *snapshot, const tp_free_body *body, ComponentAxes axes) {
  const tp_logged_force **shown = NULL;
  float least = MIN_SHOWN_FORCE * largest_force(body);
  for (int i = 0; i < body->force_count; i++)
    if (size_of(body, &body->forces[i]) > least) arrput(shown, &body->forces[i]);

  NamedArrow *arrows = NULL;
  for (int i = 0; i < arrlen(shown); i++) {
    NamedArrow arrow = {.unit = "N",
                        .color = styles[shown[i]->origin].color,
                        .vector = shown[i]->force,
                        .arm = shown[i]->arm};
    write_name(snapshot, shown, i, &arrow);
    arrput(arrows, arrow);
  }
  const tp_logged_force *support = axes == SLOPE_COMPONENTS ? main_support(shown) : NULL;
  for (int i = 0, count = arrlen(arrows); i < count && axes != NO_COMPONENTS; i++)
    add_components(&arrows, arrows[i], support);
  arrfree(shown);
  return arrows;
}
