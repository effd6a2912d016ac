// Soft bodies: cables, cloth, solids and balloons, made of materials in real units.
//
//   tp_soft_def flag = tp_default_soft(TP_CLOTH);
//   flag.young = 1e7f;
//   tp_soft id = tp_add_soft(world, &flag);
//   tp_pin_soft(world, id, pole_box, pole);
//
// A soft body's mass is in its nodes, and its stiffness is in the elements between them: segments,
// triangles or tetrahedra. Its nodes never change in number or order. It tears by losing elements.
// Soft bodies are part of tp_copy_world(), tp_hash() and tp_get_totals().
#ifndef TOPPLE_SOFT_H
#define TOPPLE_SOFT_H

#include "topple.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TP_MAX_SOFT_NODES 100000 // in one soft body
#define TP_ATMOSPHERE 101325.0f  // Pa

// A handle, like tp_body. Until a soft body is removed, indices count up from 0.
typedef struct tp_soft {
  uint32_t index, generation;
} tp_soft;

typedef enum tp_soft_type { TP_CABLE, TP_CLOTH, TP_SOLID, TP_BALLOON, TP_SOFT_TYPES } tp_soft_type;

// The form is given in the body's own frame, which `position` and `rotation` place in the world.
//
//   cable     from, to, length, segments, radius, bending
//   cloth     size.x, size.z, cells[0] and cells[2], or a mesh; and thickness
//   solid     size and cells; or a radius above zero, or a closed mesh, with cells[0] across it
//   balloon   radius with cells[0] across it, or a closed mesh; and thickness and pressure
typedef struct tp_soft_def {
  tp_soft_type type;

  tp_vec3 from, to; // (0, 0, 0) and (1, 0, 0)
  float length;     // m at rest, or TP_AUTO for their distance. A slack cable starts as an arc.
  int segments;     // (20)
  bool bending;     // Without it a cable is a string. (true)
  float radius;     // m (0.01 for a cable, 0.5 for a balloon, 0 for a solid)
  tp_vec3 size;     // m (1, 1, 1)
  int cells[3];     // (16 for cloth, 4 for a solid, 8 for a balloon)
  tp_shape mesh;    // from tp_mesh() or tp_hull(), or zeroed. The world takes its own reference.
  float thickness;  // m (0.001)
  float pressure;   // Pa above TP_ATMOSPHERE as loaded, and then by Boyle's law (1000)

  tp_vec3 position;
  tp_quat rotation;
  tp_vec3 velocity, angular_velocity; // The second is about the centre of mass.

  float mass;         // kg, or TP_AUTO for density x the material's volume at rest (TP_AUTO)
  float density;      // kg/m^3 (1000)
  float young;        // Pa, from 1 to 1e12 (1e8 for a cable, 1e5 for a solid, otherwise 1e7)
  float poisson;      // from 0 to 0.49 (0.3)
  float break_strain; // An element that is stretched by more than this tears. (0: never)
  float friction;     // A pair uses sqrt(a b). (0.6)
  float damping;      // 1/s: each node's velocity decays at this rate (0)
  float drag;         // the coefficient in air and water, or TP_AUTO to go by its type (TP_AUTO)

  uint32_t group, mask; // as for a body (1 and all)
  bool self_collision;  // (true)
  bool can_sleep;       // (true)
  void *user_data;
} tp_soft_def;

tp_soft_def tp_default_soft(tp_soft_type type);
const char *tp_soft_type_name(tp_soft_type type); // "cable", "cloth", "solid" or "balloon"

// Besides the errors of a body, this gives TP_BAD_ELASTICITY, TP_TOO_MANY_NODES, TP_OPEN_MESH and
// TP_BAD_SOFT_FORM.
tp_status tp_check_soft(const tp_soft_def *def);

tp_soft tp_add_soft(tp_world *world, const tp_soft_def *def); // see tp_last_error()
tp_status tp_remove_soft(tp_world *world, tp_soft soft);
bool tp_soft_exists(const tp_world *world, tp_soft soft);
// To visit them all: for i below tp_soft_slots(), tp_soft_at() gives one or a zeroed handle.
int tp_soft_slots(const tp_world *world);
tp_soft tp_soft_at(const tp_world *world, int index);

// Gives the definition as it was added or last set. Its mesh is borrowed.
tp_status tp_get_soft(const tp_world *world, tp_soft soft, tp_soft_def *def);
// If only the members from `mass` on, `thickness`, `pressure` or `bending` differ, the body keeps
// its motion, pins and tears. Otherwise it starts again as a new one, with the same handle.
tp_status tp_set_soft(tp_world *world, tp_soft soft, const tp_soft_def *def);

// ---- Nodes and surface. These arrays are borrowed, and hold until the next step or edit.

typedef struct tp_soft_nodes {
  int count;                             // A cable's nodes count from `from`.
  const tp_vec3 *positions, *velocities; // in the world
  const tp_vec3 *previous; // before the latest step; equal to `positions` if new, set or asleep
  const tp_vec3 *loaded;   // where the definition put them, in the world
  const float *masses;     // kg
} tp_soft_nodes;

typedef struct tp_soft_surface {
  const int *triangles; // three nodes each; counter-clockwise from outside if the body is closed
  const int *segments;  // two nodes each, for a cable
  int triangle_count, segment_count;
  float radius; // m: of a cable. Other surfaces keep this far from what they touch.
  // It is the same for two surfaces, in any worlds, only if their triangles and segments are.
  uint64_t version;
} tp_soft_surface;

// Both are empty for a handle that names nothing.
tp_soft_nodes tp_get_soft_nodes(const tp_world *world, tp_soft soft);
tp_soft_surface tp_get_soft_surface(const tp_world *world, tp_soft soft);

// Moves every node, as a teleport does. `count` must be the number of nodes, and either array may
// be NULL to leave those values alone. A pinned node is then held at its new place.
tp_status tp_set_soft_nodes(tp_world *world, tp_soft soft, const tp_vec3 *positions,
                            const tp_vec3 *velocities, int count);
tp_status tp_apply_soft_impulse(tp_world *world, tp_soft soft, int node, tp_vec3 impulse);

// Writes a strain for each node: the mean, over its elements, of the principal strain that is
// largest in size. Stretching is positive. Returns the number of nodes, and writes the first
// `capacity` of them.
int tp_get_soft_strains(const tp_world *world, tp_soft soft, float *strains, int capacity);

// ---- The whole body

typedef struct tp_soft_state {
  float mass;
  tp_vec3 center, velocity; // of mass
  tp_vec3 angular_momentum; // about the centre of mass
  tp_aabb bounds;
  double kinetic, potential; // J; the second is of gravity and other forces, and `elastic`
  double elastic;            // J in its material and its gas
  float volume;              // m^3 inside a solid or a balloon
  float pressure;            // Pa above TP_ATMOSPHERE in a balloon; zero once it has torn
  float max_strain;          // of the element that is stretched most
  int elements, torn;        // `elements` includes the torn ones
  int substeps;              // in its latest step
  // 1, unless the material is too stiff for its mass and cells: then the fraction of `young` that
  // its softest element has
  float softening;
  bool asleep;
} tp_soft_state;

// Its cost grows with the number of nodes.
tp_status tp_get_soft_state(const tp_world *world, tp_soft soft, tp_soft_state *state);
bool tp_soft_is_asleep(const tp_world *world, tp_soft soft);
tp_status tp_wake_soft(tp_world *world, tp_soft soft);
tp_status tp_sleep_soft(tp_world *world, tp_soft soft);

// ---- Pins. A pinned node follows a body and pulls back on it. Removing the body frees the node.

// Pins each node whose `loaded` position is in the box, at the place where it is now. A zeroed body
// is the world. If the box holds no node, the status is TP_EMPTY_PIN.
tp_status tp_pin_soft(tp_world *world, tp_soft soft, tp_aabb within, tp_body body);
tp_status tp_unpin_soft(tp_world *world, tp_soft soft, tp_aabb within); // likewise

typedef struct tp_soft_pin {
  int node;
  tp_body body;   // zeroed for the world
  tp_vec3 anchor; // in that body's frame
  tp_vec3 force;  // N on the body, in the latest step
} tp_soft_pin;

// Returns the number of pinned nodes, and writes the first `capacity` of them.
int tp_get_soft_pins(const tp_world *world, tp_soft soft, tp_soft_pin *pins, int capacity);

// ---- Tearing. To save a body in mid-run, keep its definition, its nodes and its torn elements.

// Returns the number of torn elements, and writes the first `capacity` of their indices, ascending.
int tp_get_torn_elements(const tp_world *world, tp_soft soft, int *elements, int capacity);
tp_status tp_tear_elements(tp_world *world, tp_soft soft, const int *elements, int count);

// ---- Picking and grabbing

typedef struct tp_soft_hit {
  tp_soft soft;
  int node;              // the corner of the triangle or segment that is nearest to the point
  tp_vec3 point, normal; // The normal faces the ray.
  float distance;        // m travelled
} tp_soft_hit;

// Finds the nearest soft body on a ray, among those in a group of `mask`, from either side. A cable
// counts as at least `min_radius` thick, so that a thread can be picked.
bool tp_cast_soft_ray(const tp_world *world, tp_ray ray, uint32_t mask, float min_radius,
                      tp_soft_hit *hit);

// A world has one grab for soft bodies. It pulls a node towards a target with a force of at most
// `max_acceleration` (m/s^2; 200 suits a mouse) times the body's mass. The target starts at the
// node.
tp_status tp_grab_soft(tp_world *world, tp_soft soft, int node, float max_acceleration);
tp_status tp_move_soft_grab(tp_world *world, tp_vec3 target);
void tp_release_soft_grab(tp_world *world);
tp_soft tp_grabbed_soft(const tp_world *world);

#ifdef __cplusplus
}
#endif
#endif
