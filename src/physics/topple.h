// libtopple: a 3D rigid-body engine.
//
//   tp_world *world = tp_create_world();
//   tp_body_def crate = tp_default_body();
//   crate.shape = tp_box(1, 1, 1);
//   crate.position.y = 4;
//   tp_body id = tp_add_body(world, &crate);
//   tp_step(world);
//
// Units are metres, kilograms, seconds and radians; axes are right-handed with +y up.
// Start every definition from its tp_default_...() function, then change what you need.
// A call with bad arguments changes nothing and returns a status; nothing aborts. If a world or a
// definition is NULL, the status is TP_NULL_ARGUMENT, and a call without a status finds nothing.
// No call can detect a pointer to freed memory: see tp_destroy_world() and tp_release_shape().
// The library has no global state. Worlds are independent, and one thread at a time may use each.
// Shapes never change, so any thread may use them.
#ifndef TOPPLE_H
#define TOPPLE_H

// cglm gives C++ the members .x, .y and .z only if it is asked before its first include.
#if !defined(CGLM_USE_ANONYMOUS_STRUCT) && !defined(CGLM_NO_ANONYMOUS_STRUCT)
#define CGLM_USE_ANONYMOUS_STRUCT 1
#endif

#include <cglm/types-struct.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TP_VERSION "0.1.0"

// ---- Values -----------------------------------------------------------------------------------

typedef vec3s tp_vec3;   // .x .y .z, from cglm
typedef versors tp_quat; // .x .y .z .w, of unit length
typedef mat3s tp_mat3;   // .col[0..2]

typedef struct tp_pose {
  tp_vec3 position;
  tp_quat rotation;
} tp_pose;

typedef struct tp_aabb {
  tp_vec3 lower, upper;
} tp_aabb;

// An option such as CGLM_ALL_UNALIGNED or -fpack-struct would lay these structs out differently
// from the library. This array then has a negative size, in every version of C and C++.
typedef char tp_layout_is_changed_by_an_option_such_as_CGLM_ALL_UNALIGNED
    [sizeof(tp_vec3) == 12 && sizeof(tp_mat3) == 36 && sizeof(tp_pose) == 32 ? 1 : -1];

// In a field that allows it, this asks the engine to choose the value.
#define TP_AUTO (-1)

#define TP_MIN_LENGTH 0.001f        // m: the smallest edge or radius of a shape
#define TP_MAX_LENGTH 10000.0f      // m: the largest
#define TP_MAX_COORDINATE 100000.0f // m: a body that travels beyond this is removed
#define TP_MAX_SUBSTEPS 256
#define TP_MAX_WORKERS 64

typedef enum tp_status {
  TP_OK,
  TP_OUT_OF_MEMORY,
  TP_NOT_FINITE,
  TP_NO_SUCH_BODY,
  TP_NO_SUCH_JOINT,
  TP_BAD_CHOICE, // an enum or a count outside its range
  TP_BAD_LENGTH,
  TP_BAD_POSITION,
  TP_BAD_ROTATION,
  TP_BAD_MASS,
  TP_BAD_MATERIAL,
  TP_BAD_SETTING,
  TP_BAD_SCALE,
  TP_FLAT_HULL,
  TP_EMPTY_SHAPE,
  TP_BAD_INDEX,
  TP_PART_NOT_CONVEX,
  TP_MUST_BE_STATIC,
  TP_NOT_DYNAMIC,
  TP_NOT_KINEMATIC,
  TP_JOINED_TO_ITSELF,
  TP_ZERO_AXIS,
  TP_BAD_LIMITS,
  TP_MID_STEP,
  TP_NO_THREADS,
  TP_BAD_PLUGIN,
  TP_NULL_ARGUMENT,
  TP_IN_CALLBACK,
  TP_EMPTY_FILTER,
  TP_DISABLED,
  TP_BAD_INERTIA,
  TP_BAD_PART_COUNT,
  TP_NO_SUCH_FORCE,
  TP_BAD_FORCE,
  TP_TOO_MANY_FORCES,
  TP_BAD_RATIO,
  TP_BAD_PATH,
  TP_NOT_GEARABLE,
  TP_BAD_GEAR_LAYOUT,
  TP_NOT_SENSOR,
  TP_NOT_CHARACTER,
  TP_BAD_CHARACTER,
  TP_NO_SUCH_SOFT,
  TP_BAD_ELASTICITY,
  TP_BAD_SOFT_FORM,
  TP_TOO_MANY_NODES,
  TP_OPEN_MESH,
  TP_EMPTY_PIN,
  TP_BAD_SOFT_MASS,
} tp_status;

// What went wrong and what would be right, as a sentence without a full stop.
const char *tp_status_text(tp_status status);

// The pose a fraction `alpha` of the way from one pose to another.
tp_pose tp_blend_poses(tp_pose from, tp_pose to, float alpha);

// ---- Shapes -----------------------------------------------------------------------------------

typedef enum tp_shape_type {
  TP_SPHERE,
  TP_CAPSULE,
  TP_BOX,
  TP_CYLINDER,
  TP_HULL,
  TP_PLANE,
  TP_MESH,
  TP_COMPOUND,
  TP_CONE,
  TP_SHAPE_TYPES
} tp_shape_type;

// A shape is a small value. Hulls, meshes and compounds also point to shared geometry, which lives
// until the last reference to it is released. A world takes its own references.
typedef struct tp_shape {
  tp_shape_type type;
  tp_vec3 size; // box: full edges. A cone keeps the radius of its top in size.x
  float radius; // sphere, capsule, cylinder, and the base of a cone
  float length; // capsule, cylinder, cone: the straight part, along y
  struct tp_geometry *geometry;
} tp_shape;

typedef struct tp_part {
  tp_shape shape; // any convex shape
  tp_pose pose;
} tp_part;

tp_shape tp_sphere(float radius);
tp_shape tp_capsule(float radius, float length);
tp_shape tp_box(float x, float y, float z);
tp_shape tp_cylinder(float radius, float length);
// The base is at y = -length / 2. A top radius of 0 gives a point, and any other a flat top.
tp_shape tp_cone(float radius, float length, float top_radius);
tp_shape tp_plane(void); // solid wherever y <= 0; static bodies only

// Each of these five gives the caller a reference, to be returned with tp_release_shape().
tp_status tp_hull(const tp_vec3 *points, int count, tp_shape *shape);
tp_status tp_compound(const tp_part *parts, int count, tp_shape *shape);
// Three indices a triangle, counter-clockwise from outside. Not for dynamic bodies.
tp_status tp_mesh(const tp_vec3 *vertices, int vertex_count, const int *indices, int triangle_count,
                  tp_shape *shape);
// Makes a mesh from `rows` rows of `columns` heights, from 2 to TP_MAX_HEIGHTFIELD_SIDE of each. A
// row runs along x, and the first is at the least z. The mesh is centred on the origin, spans
// size.x by size.z, and has its heights multiplied by size.y.
#define TP_MAX_HEIGHTFIELD_SIDE 1025
tp_status tp_heightfield(const float *heights, int columns, int rows, tp_vec3 size,
                         tp_shape *shape);
// Makes a stretched copy. A round cross-section stays round, and takes the largest factor across
// it.
tp_status tp_scale_shape(const tp_shape *shape, tp_vec3 factors, tp_shape *scaled);

// Release each reference exactly once, and then stop using that tp_shape. A second release is
// undefined, as a second free() is. Both calls do nothing for NULL or a shape without geometry, so
// zeroing a shape after its release makes another one harmless.
void tp_retain_shape(const tp_shape *shape);
void tp_release_shape(const tp_shape *shape);
tp_status tp_check_shape(const tp_shape *shape);

typedef struct tp_triangles {
  const tp_vec3 *vertices;
  const int *indices; // three a triangle, counter-clockwise from outside
  int vertex_count, triangle_count;
} tp_triangles;

tp_triangles tp_shape_triangles(const tp_shape *shape); // of a hull or a mesh; otherwise empty
const tp_part *tp_shape_parts(const tp_shape *shape, int *count); // of a compound

typedef struct tp_mass {
  float mass;      // kg
  tp_vec3 center;  // in the shape's frame
  tp_mat3 inertia; // kg m^2, about the centre, in the shape's axes
} tp_mass;

// Zero for a plane or a mesh. Where the parts of a compound overlap, each counts.
tp_mass tp_shape_mass(const tp_shape *shape, float density);
tp_aabb tp_shape_bounds(const tp_shape *shape, tp_pose pose);

// ---- Collision of two shapes, without a world ---------------------------------------------------

#define TP_MANIFOLD_POINTS 4

typedef struct tp_manifold_point {
  tp_vec3 position; // midway between the two surfaces
  float separation; // m along the normal; negative where they overlap
} tp_manifold_point;

// The points at which two shapes touch, with one normal. A convex pair has one manifold, and a mesh
// or a compound may have several.
typedef struct tp_manifold {
  tp_vec3 normal; // unit, from a towards b
  int point_count;
  tp_manifold_point points[TP_MANIFOLD_POINTS];
} tp_manifold;

// Finds where two shapes are within `margin` of each other. Returns the number of manifolds, and
// writes the first `capacity` of them.
int tp_collide(const tp_shape *a, tp_pose pose_a, const tp_shape *b, tp_pose pose_b, float margin,
               tp_manifold *manifolds, int capacity);

// ---- Worlds -----------------------------------------------------------------------------------

typedef struct tp_world tp_world;

// The last choice of each is a replacement of your own: see topple_plugin.h.
typedef enum tp_solver { TP_SOFT_STEP, TP_SEQUENTIAL_IMPULSE, TP_PGS, TP_PLUGIN_SOLVER } tp_solver;
typedef enum tp_integrator {
  TP_SEMI_IMPLICIT,
  TP_EXPLICIT,
  TP_RK4,
  TP_PLUGIN_INTEGRATOR
} tp_integrator;
typedef enum tp_broadphase { TP_TREE, TP_SWEEP, TP_BRUTE, TP_PLUGIN_BROADPHASE } tp_broadphase;
typedef enum tp_narrowphase { TP_BEST_FIT, TP_SAT, TP_GJK, TP_PLUGIN_NARROWPHASE } tp_narrowphase;

typedef struct tp_settings {
  tp_vec3 gravity; // m/s^2 (0, -9.81, 0)
  float rate;      // steps a second, 1 to 10,000 (60)
  tp_solver solver;
  int substeps;             // of the soft step; TP_AUTO chooses for each island (TP_AUTO)
  int iterations;           // of the reference solvers, 1 to 10,000 (10)
  tp_integrator integrator; // of gravity and springs under the reference solvers
  tp_broadphase broadphase;
  tp_narrowphase narrowphase; // a pair that the choice cannot handle uses TP_BEST_FIT
  bool sleep, ccd, warm_start, gyroscopic, position_correction; // (all true)
  float sleep_time;       // s at rest before an island sleeps (0.5)
  float bounce_threshold; // m/s: slower impacts do not bounce (0.2)
} tp_settings;

tp_world *tp_create_world(void); // NULL when out of memory
// The pointer must not be used again. Inside one of the world's callbacks, this is refused.
void tp_destroy_world(tp_world *world);

tp_settings tp_default_settings(void);
tp_settings tp_get_settings(const tp_world *world);
tp_status tp_set_settings(tp_world *world, const tp_settings *settings);

// Neither setting changes any result. The workers include the calling thread (1). Lanes are the
// SIMD width: 4, 8 or 16 (the widest that the processor has).
tp_status tp_set_workers(tp_world *world, int workers);
tp_status tp_set_lanes(tp_world *world, int lanes);
int tp_get_workers(const tp_world *world);
int tp_get_lanes(const tp_world *world);

// With automatic sub-steps, each island gets as many as its accuracy needs, whatever they cost. A
// budget limits an island's sub-steps times its constraints, though never to fewer than 4
// sub-steps. Such an island is softer than it should be, and may lean or sink. The default, 0, is
// no limit.
tp_status tp_set_substep_budget(tp_world *world, int budget);
int tp_get_substep_budget(const tp_world *world);

typedef struct tp_budget_report {
  int limited_islands; // those that the budget held back in the latest step
  int needed_substeps; // the most that one of them would have had without it
} tp_budget_report;

tp_budget_report tp_get_budget_report(const tp_world *world);

// Advances the world by 1 / rate seconds.
tp_status tp_step(tp_world *world);

// Makes `to` an exact copy of `from`: the same handles hold, and both step to the same bits.
// `to` keeps its own workers, lanes and callbacks. Copy the other way to restore. A handle that a
// restore makes stale is never given to another body or joint of that world.
tp_status tp_copy_world(tp_world *to, const tp_world *from);
size_t tp_world_bytes(const tp_world *world); // what a copy of it takes
uint64_t tp_hash(const tp_world *world);      // of every pose and velocity

// Why the latest call that returns a handle returned none, or why a call that returns nothing was
// refused.
tp_status tp_last_error(const tp_world *world);

// Turns elapsed time into fixed steps:
//   for (int n = tp_advance_clock(&clock, elapsed); n > 0; n--) tp_step(world);
//   draw(tp_interpolated_pose(world, id, clock.alpha));
typedef struct tp_clock {
  double step;    // s
  int max_steps;  // the most that one call asks for; time beyond that is dropped
  double owed;    // s not yet stepped
  double dropped; // s in all
  float alpha;    // owed / step
} tp_clock;

tp_clock tp_make_clock(float rate, int max_steps);
int tp_advance_clock(tp_clock *clock, double elapsed);

// ---- Bodies -----------------------------------------------------------------------------------

// A handle is safe to use after its body is removed, because the slot's generation has changed. A
// zeroed handle names nothing. Until something is removed, indices count up from 0.
typedef struct tp_body {
  uint32_t index, generation;
} tp_body;

typedef enum tp_body_type {
  TP_DYNAMIC,  // moved by forces and contacts
  TP_STATIC,   // never moves
  TP_KINEMATIC // moves at the velocity it is given, and nothing pushes back
} tp_body_type;

enum {
  TP_LOCK_X = 1,
  TP_LOCK_Y = 2,
  TP_LOCK_Z = 4,
  TP_LOCK_RX = 8,
  TP_LOCK_RY = 16,
  TP_LOCK_RZ = 32
};

typedef struct tp_body_def {
  tp_body_type type;
  tp_shape shape; // (a cube of 1 m)

  float damping, angular_damping; // 1/s (0)
  unsigned lock;                  // TP_LOCK_ bits: world axes that it may not move along or about
  float sleep_time;               // s, or TP_AUTO for the world's (TP_AUTO)
  bool can_sleep;                 // (true)
  bool has_gravity;               // use `gravity` in place of the world's
  tp_vec3 gravity;

  tp_vec3 position; // of the body's origin
  tp_quat rotation;
  tp_vec3 velocity, angular_velocity; // of the centre of mass, in world axes

  float mass;    // kg, or TP_AUTO for density x volume (TP_AUTO)
  float density; // kg/m^3 (1000)
  bool has_center_of_mass;
  tp_vec3 center_of_mass; // in the body's frame; the shape's inertia moves there with it

  // A pair uses sqrt(a b) for friction, and the larger rolling friction and restitution.
  float friction;         // (0.6)
  float static_friction;  // until a contact slips, or TP_AUTO for `friction` (TP_AUTO)
  float rolling_friction; // resisting torque / (normal force x radius) (0)
  float restitution;      // 0 to 1 (0)

  uint32_t group; // a bit for each group that it is in (1)
  uint32_t mask;  // a bit for each group that it hits; both bodies must agree (all)
  void *user_data;
} tp_body_def;

typedef struct tp_body_state {
  tp_pose pose;
  tp_pose previous; // before the latest step; equal to `pose` if new, teleported or asleep
  tp_vec3 center;   // of mass, in the world
  tp_vec3 velocity, angular_velocity;
  bool asleep;  // false for a static body
  int island;   // shared by bodies that were solved together in the latest step; otherwise -1
  int substeps; // that the soft step gives its island
} tp_body_state;

tp_body_def tp_default_body(void);
tp_status tp_check_body(const tp_body_def *def);
tp_body tp_add_body(tp_world *world, const tp_body_def *def); // see tp_last_error()
tp_status tp_remove_body(tp_world *world, tp_body body);      // and its joints
bool tp_body_exists(const tp_world *world, tp_body body);

// To visit every body: for i below tp_body_slots(), tp_body_at() gives a body or a zeroed handle.
int tp_body_slots(const tp_world *world);
tp_body tp_body_at(const tp_world *world, int index);

// To change any property: get the definition, which has the current pose and velocities, edit it
// and set it. The shape that you get is borrowed.
tp_status tp_get_body(const tp_world *world, tp_body body, tp_body_def *def);
tp_status tp_set_body(tp_world *world, tp_body body, const tp_body_def *def);

tp_status tp_get_state(const tp_world *world, tp_body body, tp_body_state *state);
tp_status tp_get_mass(const tp_world *world, tp_body body, tp_mass *mass);
tp_pose tp_get_pose(const tp_world *world, tp_body body); // the identity for a removed body
tp_pose tp_interpolated_pose(const tp_world *world, tp_body body, float alpha);

// All of these wake the body. Points and vectors are in world space.
tp_status tp_set_pose(tp_world *world, tp_body body, tp_pose pose); // a teleport
tp_status tp_set_velocity(tp_world *world, tp_body body, tp_vec3 linear, tp_vec3 angular);
// Moves a kinematic body to arrive at `target` after `seconds`, at least one step, and stop there.
// A teleport stops it at once, and a new velocity replaces the target.
tp_status tp_move_to(tp_world *world, tp_body body, tp_pose target, float seconds);
// A force or a torque acts throughout the next step; an impulse acts at once.
tp_status tp_apply_force(tp_world *world, tp_body body, tp_vec3 force, tp_vec3 point);
tp_status tp_apply_torque(tp_world *world, tp_body body, tp_vec3 torque);
tp_status tp_apply_impulse(tp_world *world, tp_body body, tp_vec3 impulse, tp_vec3 point);
tp_status tp_apply_angular_impulse(tp_world *world, tp_body body, tp_vec3 impulse);

tp_status tp_wake(tp_world *world, tp_body body); // with everything that fell asleep with it
tp_status tp_sleep(tp_world *world,
                   tp_body body); // with everything that it touches or is joined to

// ---- Joints -----------------------------------------------------------------------------------

typedef struct tp_joint {
  uint32_t index, generation;
} tp_joint;

typedef enum tp_joint_type {
  TP_BALL,       // the frames share their origin
  TP_HINGE,      // and their x axis
  TP_SLIDER,     // they turn together, and a moves only along x
  TP_CONE_TWIST, // a ball joint; a's x axis stays in a cone about b's, and its twist is limited
  TP_SIX_DOF,    // each of b's axes is free, locked or limited
  TP_DISTANCE,   // the origins stay `length` apart
  TP_ROPE,       // or at most that
  TP_SPRING,     // or are pulled towards that
  TP_FIXED,
  TP_GEAR,   // This and the next three need a tp_joint_spec: see topple_joints.h.
  TP_PULLEY, // a rope from a, over two fixed points, to b
  TP_PATH,   // a's origin slides along a curve that is fixed in frame b
  TP_WHEEL,  // a spins about its x axis, and is sprung along and steered about b's y axis
  TP_JOINT_TYPES
} tp_joint_type;

// In metres or radians. Infinite ends leave an axis free; equal ends lock it.
typedef struct tp_range {
  float low, high;
} tp_range;

// Positions, angles and speeds are those of frame a, relative to frame b.
typedef struct tp_joint_def {
  tp_joint_type type;
  tp_body a, b;             // a zeroed b is the world
  tp_pose frame_a, frame_b; // each in its body's frame
  tp_range limits;          // hinge, slider, and the twist of a cone-twist (free)
  float motor_speed;        // hinge, slider: rad/s or m/s
  float motor_max_force;    // N m or N (0: no motor)
  float swing;              // cone-twist: half the cone's angle (pi / 4)
  tp_range axes[6];         // six-dof: along x, y, z, then about them (all locked at 0)
  float length;             // distance, rope, spring; TP_AUTO for the length when added (TP_AUTO)
  float stiffness, damping; // spring: N/m (100) and N s/m (0)
  bool collide;             // may a and b touch? (false)
  void *user_data;
} tp_joint_def;

typedef struct tp_joint_state {
  tp_pose frame_a, frame_b; // in the world
  float position, speed;    // hinge and twist angle, slider travel, or length; and its rate
  tp_vec3 force, torque;    // on a, about frame a's origin, in the latest step
} tp_joint_state;

tp_joint_def tp_default_joint(tp_joint_type type);
// Sets both frames of `def`, whose bodies are set, from a point and an x axis in the world.
tp_status tp_place_joint(const tp_world *world, tp_joint_def *def, tp_vec3 anchor, tp_vec3 axis);
// See tp_last_error(). A body that could not be added has a zeroed handle too. So if tp_add_body()
// has failed since the latest step, a zeroed b is refused until tp_last_error() has been called.
tp_joint tp_add_joint(tp_world *world, const tp_joint_def *def);
tp_status tp_remove_joint(tp_world *world, tp_joint joint);
bool tp_joint_exists(const tp_world *world, tp_joint joint);
int tp_joint_slots(const tp_world *world);
tp_joint tp_joint_at(const tp_world *world, int index);
tp_status tp_get_joint(const tp_world *world, tp_joint joint, tp_joint_def *def);
tp_status tp_set_joint(tp_world *world, tp_joint joint, const tp_joint_def *def);
tp_status tp_get_joint_state(const tp_world *world, tp_joint joint, tp_joint_state *state);

// A world has one mouse joint, which pulls a point of a dynamic body towards a target with bounded
// force. It is released when the body is removed or stops being dynamic.
typedef struct tp_grab_def {
  tp_body body;
  tp_vec3 point;          // in the body's frame
  bool hold_rotation;     // also turn the body to the target's rotation (true)
  float max_acceleration; // m/s^2: the force is at most this times the body's mass (200)
} tp_grab_def;

tp_grab_def tp_default_grab(void);
tp_status tp_grab(tp_world *world, const tp_grab_def *def); // the target starts where the point is
tp_status tp_move_grab(tp_world *world, tp_pose target);
void tp_release_grab(tp_world *world);
tp_body tp_grabbed_body(const tp_world *world);

// ---- What a step did. Arrays hold until the next step. -----------------------------------------

typedef struct tp_contact_event {
  bool began; // otherwise the contact ended, perhaps because a body was removed
  tp_body a, b;
  tp_vec3 point, normal; // the normal points from a to b
  float impulse;         // N s along the normal, in the contact's first or last step
} tp_contact_event;

const tp_contact_event *tp_contact_events(const tp_world *world, int *count);
// This includes those that fell asleep, and those that an edit or a restore moved before the step.
const tp_body *tp_moved_bodies(const tp_world *world, int *count);
const tp_body *tp_retired_bodies(const tp_world *world,
                                 int *count); // removed for leaving the world

// One manifold between two bodies, as the latest step solved it.
typedef struct tp_contact {
  tp_body a, b;
  tp_manifold manifold;
  float normal_force[TP_MANIFOLD_POINTS];        // N on b, along the normal
  tp_vec3 friction_force, friction_point;        // N on b, and where it acts
  float friction, rolling_friction, restitution; // the pair's values
  bool slipping, asleep;
  int color; // in the constraint graph
} tp_contact;

// The contacts of one body, or of the whole world for a zeroed handle. Returns their number, and
// writes the first `capacity` of them.
int tp_get_contacts(const tp_world *world, tp_body body, tp_contact *contacts, int capacity);

typedef enum tp_stage {
  TP_STAGE_FORCES,
  TP_STAGE_BOUNDS,
  TP_STAGE_PAIRS,
  TP_STAGE_MANIFOLDS,
  TP_STAGE_ISLANDS,
  TP_STAGE_IMPULSES,
  TP_STAGE_POSES,
  TP_STAGES
} tp_stage;

const char *tp_stage_name(tp_stage stage); // "forces", "bounds", ...

typedef struct tp_stats {
  uint64_t steps;
  double time; // s simulated
  int bodies, awake, joints, pairs;
  int contacts, islands, colors, most_substeps; // among the bodies that were awake
  int64_t bounds_tests;                         // made by the broad phase in the latest step
  float deepest_overlap;                        // m
  double step_ms, stage_ms[TP_STAGES];
} tp_stats;

tp_stats tp_get_stats(const tp_world *world);

// Sums over the dynamic bodies, at a cost that grows with the number that are awake.
typedef struct tp_totals {
  double kinetic, potential;          // J; potential is of gravity, from the origin, and of springs
  tp_vec3 momentum, angular_momentum; // the second about the origin
} tp_totals;

tp_totals tp_get_totals(const tp_world *world);

// Both callbacks run on the thread that steps. Like a filter's and a drawer's, they may read the
// world and must return normally. An edit or a step there gives TP_MID_STEP or TP_IN_CALLBACK.
typedef struct tp_callbacks {
  void *context;
  // Asked when two bodies that pass the group test first come near each other.
  bool (*should_collide)(void *context, tp_body a, tp_body b);
  void (*warn)(void *context, tp_body body, const char *message);
} tp_callbacks;

// The next step asks `should_collide` again about all the bodies that are near each other.
void tp_set_callbacks(tp_world *world, const tp_callbacks *callbacks);

// ---- Queries ----------------------------------------------------------------------------------

typedef struct tp_ray {
  tp_vec3 origin, direction; // the direction need not be of unit length
  float length;              // m; may be infinite
} tp_ray;

typedef struct tp_hit {
  tp_body body;
  tp_vec3 point, normal; // on the surface that was hit, and out of it
  float distance;        // m travelled
} tp_hit;

// A NULL filter accepts every body. A zeroed one accepts no group: see tp_query_error().
typedef struct tp_filter {
  uint32_t mask; // groups to accept (all)
  tp_body ignore;
  bool (*accept)(void *context, tp_body body); // optional
  void *context;
} tp_filter;

tp_filter tp_default_filter(void);

// Why the world's latest query was refused and so found nothing, or TP_OK if it ran.
tp_status tp_query_error(const tp_world *world);

// One rule for every shape: the surface is part of it, and a ray hits where it first arrives from
// outside. So a ray misses a shape that it starts in or on, and the back of a mesh's triangle. One
// that lies in a face's plane never hits that face, but does hit the next face at their edge.
bool tp_shape_ray(const tp_shape *shape, tp_pose pose, tp_ray ray, tp_hit *hit);
bool tp_shape_contains(const tp_shape *shape, tp_pose pose, tp_vec3 point); // never for a mesh
// Moves a from pose_a by `travel` until it touches b. An overlap at the start is a hit at 0. But a
// shape that only rests on a surface may move along it or away from it. It rests there if it is no
// deeper than 6 mm, and no deeper than 2.5% of the thinner shape's inner radius.
bool tp_shape_sweep(const tp_shape *a, tp_pose pose_a, tp_vec3 travel, const tp_shape *b,
                    tp_pose pose_b, tp_hit *hit);

// Those that return an int return the number found, and write the first `capacity` of them: hits
// from near to far, bodies by index. Overlaps are tested against shapes, not their bounds.
// Arguments that make no sense, such as NaN or a zeroed rotation, find nothing.
bool tp_cast_ray(const tp_world *world, tp_ray ray, const tp_filter *filter, tp_hit *hit);
int tp_cast_ray_all(const tp_world *world, tp_ray ray, const tp_filter *filter, tp_hit *hits,
                    int capacity);
bool tp_sweep_sphere(const tp_world *world, tp_vec3 center, float radius, tp_vec3 travel,
                     const tp_filter *filter, tp_hit *hit);
bool tp_sweep_shape(const tp_world *world, const tp_shape *shape, tp_pose pose, tp_vec3 travel,
                    const tp_filter *filter, tp_hit *hit);
int tp_overlap_point(const tp_world *world, tp_vec3 point, const tp_filter *filter, tp_body *bodies,
                     int capacity);
int tp_overlap_sphere(const tp_world *world, tp_vec3 center, float radius, const tp_filter *filter,
                      tp_body *bodies, int capacity);
int tp_overlap_aabb(const tp_world *world, tp_aabb box, const tp_filter *filter, tp_body *bodies,
                    int capacity);
int tp_overlap_box(const tp_world *world, tp_pose pose, tp_vec3 size, const tp_filter *filter,
                   tp_body *bodies, int capacity);
int tp_overlap_shape(const tp_world *world, const tp_shape *shape, tp_pose pose,
                     const tp_filter *filter, tp_body *bodies, int capacity);

// A camera at `pose` that looks along its -z axis, with +y up.
typedef struct tp_frustum {
  tp_pose pose;
  float field_of_view, aspect; // vertical, in radians; width / height
  float near_distance, far_distance;
} tp_frustum;

int tp_overlap_frustum(const tp_world *world, tp_frustum frustum, const tp_filter *filter,
                       tp_body *bodies, int capacity);

// ---- Debug drawing ----------------------------------------------------------------------------

typedef enum tp_draw_category {
  TP_DRAW_SHAPES,
  TP_DRAW_AABBS,
  TP_DRAW_TREE,
  TP_DRAW_PAIRS,
  TP_DRAW_CONTACTS,
  TP_DRAW_FORCES,
  TP_DRAW_FRICTION,
  TP_DRAW_VELOCITIES,
  TP_DRAW_CENTERS,
  TP_DRAW_JOINTS,
  TP_DRAW_ISLANDS,
  TP_DRAW_COLORS,
  TP_DRAW_SLEEP,
  TP_DRAW_TRIANGLES, // of meshes, that the mid-phase passes to the narrow phase
  TP_DRAW_CATEGORIES
} tp_draw_category;

const char *tp_draw_category_name(tp_draw_category category); // "shapes", "aabbs", ...

// Positions are in the world and colours are 0xRRGGBB. `body` is the body that a line, point or
// label belongs to, if any, so that a renderer can move it with an interpolated pose. Any function
// may be NULL.
typedef struct tp_drawer {
  uint32_t categories; // 1 << category for each that is wanted
  void *context;
  void (*line)(void *context, tp_body body, tp_vec3 from, tp_vec3 to, uint32_t color);
  void (*point)(void *context, tp_body body, tp_vec3 at, uint32_t color);
  void (*text)(void *context, tp_body body, tp_vec3 at, const char *text, uint32_t color);
} tp_drawer;

void tp_draw_world(const tp_world *world, const tp_drawer *drawer);

#ifdef __cplusplus
}
#endif
#endif
