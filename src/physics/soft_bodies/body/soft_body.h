// A soft body: nodes that carry its mass, elements that give it stiffness, and facets that collide.
#ifndef SOFT_BODIES_SOFT_BODY_H
#define SOFT_BODIES_SOFT_BODY_H

#include "physics/base/index.h"
#include "physics/bvh/tree_node.h"
#include "physics/soft_bodies/body/batches.h"
#include "physics/topple_soft.h"

typedef ARRAY(vec3s) PointArray;
typedef ARRAY(float) FloatArray;

// A segment, a triangle or a tetrahedron.
typedef struct Element {
  int nodes[4];
  float size; // its length, area or volume at rest
  bool torn;
} Element;

// A piece of the surface: a triangle, a cable's segment, or a node that has lost all its elements.
// Edge i of a triangle runs from corner i to the next.
typedef struct Facet {
  int nodes[3]; // Unused places repeat the last node.
  int corners;
  int neighbors[3]; // the triangle across each edge, or NONE
  int beyond[3];    // that triangle's far corner. For a segment, the next node past each end
} Facet;

typedef struct Pin {
  int node;
  tp_body body; // zeroed for the world
  vec3s anchor; // in the body's frame
  vec3s force;  // N on the body, as a mean over the latest step
  vec3s latest; // N on the node in the latest sub-step, for the warm start
} Pin;

// What is remembered of a contact, for the warm start.
typedef struct Touch {
  int feature; // a node, or the number of nodes plus a facet
  int other;   // twice the slot of a rigid body, or one more than twice that of a soft body
  int facet;   // of the other soft body, or NONE
  int next;    // scratch: another touch of the same node
  vec3s place; // of the point of contact, in the form at rest
  vec3s normal, force;
} Touch;

// Runs of elements that share no node have the same colour, and workers may take them together.
// The runs of the last colour are the leftovers, which may share nodes.
enum { RUN_BATCHES = 32, RUN_COLORS = 32 };

// Every array of a soft body, for copying and freeing.
// clang-format off
#define SOFT_BODY_ARRAYS(X)                                                                        \
  X(positions) X(remainders) X(previous) X(velocities) X(loaded) X(rest) X(shares) X(masses)       \
  X(exempt) X(elements) X(batches) X(run_colors) X(hinges) X(facets) X(outline) X(outer_nodes)     \
  X(pins) X(touches)
// clang-format on

typedef struct SoftBody {
  tp_soft_def def;
  uint32_t generation; // 0 while the slot is free

  // ---- By node
  PointArray positions, previous, velocities, loaded;
  PointArray remainders; // what rounding left out of `positions`; a stiff material would feel it
  PointArray rest;       // the unstrained form, in the body's own frame
  FloatArray shares;     // the length, area or volume that each node stands for
  FloatArray masses;
  IntArray exempt; // the slot of a body that the node is pinned to or inside, or NONE

  // ---- Its material
  ARRAY(Element) elements;
  ARRAY(ElementBatch) batches;
  IntArray run_colors;
  ARRAY(HingeBatch) hinges;
  int torn_count;
  float mass;
  float cell;                                 // m: the typical length of an edge at rest
  float stretch_frequency, bending_frequency; // rad/s: bounds on its fastest vibrations
  float min_substep;                          // s
  float softening;   // the smallest fraction of Young's modulus that an element has
  float rest_volume; // m^3 inside a solid or a balloon

  // ---- Its surface
  ARRAY(Facet) facets;
  IntArray outline;     // the triangles or segments of tp_soft_surface
  IntArray outer_nodes; // those that belong to a facet
  Tree tree;            // of the facets. Its structure is that of the form at rest.
  uint64_t version;

  ARRAY(Pin) pins;
  ARRAY(Touch) touches;

  // ---- Its motion, between steps
  tp_aabb bounds;
  float max_speed;  // m/s: that of its fastest node
  float peak_speed; // m/s: the highest since it woke
  float rest_time;  // s for which it has been slow enough to sleep
  int substeps;
  bool asleep;
  uint64_t surroundings; // asleep: a hash of the rigid bodies near it
} SoftBody;

static inline int smaller_int(int a, int b) { return a < b ? a : b; }
static inline int larger_int(int a, int b) { return a > b ? a : b; }

static inline void set_vector(VectorColumn *column, int place, vec3s value) {
  column->x.of[place] = value.x;
  column->y.of[place] = value.y;
  column->z.of[place] = value.z;
}

static inline int node_count(const SoftBody *soft) { return soft->positions.count; }

static inline int corner_count(const SoftBody *soft) {
  return soft->def.type == TP_CABLE ? 2 : soft->def.type == TP_SOLID ? 4 : 3;
}

static inline bool holds_gas(const SoftBody *soft) {
  return soft->def.type == TP_BALLOON && soft->torn_count == 0;
}

static inline bool is_in_world(const SoftBody *soft) {
  return aabb_contains(aabb_grown((tp_aabb){ZERO, ZERO}, TP_MAX_COORDINATE), soft->bounds);
}

// The gas law stops at this fraction of a balloon's first volume, so that its pressure is finite.
#define MIN_GAS_VOLUME 0.05f

// Its length is twice the facet's area.
static inline vec3s facet_normal(const vec3s *points, const Facet *facet) {
  vec3s corner = points[facet->nodes[0]];
  return cross(sub(points[facet->nodes[1]], corner), sub(points[facet->nodes[2]], corner));
}

// The factor that turns a length, an area or a volume into a volume of material.
static inline float section_of(const tp_soft_def *def) {
  if (def->type == TP_CABLE) return GLM_PIf * def->radius * def->radius;
  return def->type == TP_SOLID ? 1 : def->thickness;
}

// A surface keeps at least this many cells from a rigid body, and from a soft one. Two meshes need
// more room, because edges that are almost flat do not collide with each other.
#define RIGID_CLEARANCE 0.01f
#define SOFT_CLEARANCE 0.04f
#define CABLE_CLEARANCE 0.001f // Every segment collides, so a cable needs very little.

static inline float skin_radius(const SoftBody *soft, float clearance) {
  if (soft->def.type == TP_CABLE) return glm_max(soft->def.radius, CABLE_CLEARANCE * soft->cell);
  if (soft->def.type == TP_SOLID) return RIGID_CLEARANCE * soft->cell;
  return glm_max(soft->def.thickness / 2, clearance * soft->cell);
}

// The material's viscosity damps its fastest vibration with half this damping ratio, and slower
// ones in proportion to their frequency. So noise at the scale of the mesh dies at once, and a
// vibration of the whole body lasts. A solid has more, because nothing else stops its wobbling.
static inline float viscosity_of(const SoftBody *soft) {
  return soft->def.type == TP_SOLID ? 0.5f : 0.2f;
}

// 1/s: the least rate at which a zigzag between neighbouring nodes dies. A wave that is n cells
// long decays about (n / 3)^4 times more slowly.
#define ZIGZAG_DECAY 40.0f

// ---- definition.c

tp_status check_soft_definition(const tp_soft_def *def); // without making its form
bool have_same_form(const tp_soft_def *a, const tp_soft_def *b);

// ---- soft_body.c

// Fills in a zeroed body. After a failure, it must still be freed.
tp_status make_soft_body(SoftBody *soft, const tp_soft_def *def, const SoftKernels *kernels);
tp_status check_soft_mass(const SoftBody *soft, const tp_soft_def *def);
void free_soft_body(SoftBody *soft); // and zeroes it
bool reserve_soft_copy(SoftBody *to, const SoftBody *from);
void copy_soft_body(SoftBody *to, const SoftBody *from);
size_t soft_body_bytes(const SoftBody *soft);
// Brings its strains and bounds up to date after its nodes were placed by hand.
void remeasure_soft_body(SoftBody *soft, const SoftKernels *kernels);
void measure_soft_motion(SoftBody *soft); // sets its tree's boxes, `bounds` and `max_speed`
void wake_soft_body(SoftBody *soft);
void stop_soft_body(SoftBody *soft); // puts it to sleep

// ---- forms.c and solid_forms.c. These set `rest`, `loaded`, `shares` and `elements`.

tp_status make_soft_form(SoftBody *soft);
tp_status make_solid_form(SoftBody *soft);
double nodes_in_form(const tp_soft_def *def); // at most
void cells_in_solid(const tp_soft_def *def, int cells[3]);
double volume_inside(const vec3s *points, const int *triangles, int count); // signed

// ---- surface.c

bool find_soft_surface(SoftBody *soft); // false when memory runs out
// Fits the tree to the facets, given a box for each node or NULL for its position. Returns the box
// around them all.
PackedBox refit_facets(SoftBody *soft, const PackedBox *node_boxes);

// ---- material.c

float mass_of_soft(const SoftBody *soft, const tp_soft_def *def);
bool make_element_batches(SoftBody *soft);
// Sets the masses, stiffnesses and hinges. It follows a change of material, of pins or of surface.
bool set_soft_material(SoftBody *soft);
void load_element_edges(SoftBody *soft);
float stable_substep(const SoftBody *soft, float dt); // s, throughout a step of dt

// ---- bending.c

bool make_hinges(SoftBody *soft, float max_frequency);
double bending_energy(const SoftBody *soft);

// ---- measure.c

// The principal strains of an element that are lowest and highest.
tp_range principal_strains(const SoftBody *soft, int element);
float volume_ratio(const SoftBody *soft, int element); // of a tetrahedron
float enclosed_volume(const SoftBody *soft);
float gas_stiffness(const SoftBody *soft);                     // Pa
float gas_pressure(const SoftBody *soft, float volume);        // Pa above the atmosphere
vec3s mean_by_mass(const SoftBody *soft, const vec3s *values); // over the nodes
tp_soft_state soft_state_of(const SoftBody *soft, vec3s gravity);

// ---- tearing.c

void tear_element(SoftBody *soft, int element);
void tear_overstrained(SoftBody *soft);
bool mend_after_tearing(SoftBody *soft); // finds its surface and hinges again

#endif
