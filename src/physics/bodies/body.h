// A rigid body: its shape, its state of motion, and attributes such as mass and material.
#ifndef BODIES_BODY_H
#define BODIES_BODY_H

#include "physics/base/index.h"
#include "physics/base/vector.h"
#include "physics/shapes/shape.h"

// A symmetric 3 x 3 matrix.
typedef struct SymMat3 {
  float xx, yy, zz, xy, xz, yz;
} SymMat3;

static inline vec3s symmetric_times(SymMat3 m, vec3s v) {
  return vec(m.xx * v.x + m.xy * v.y + m.xz * v.z, m.xy * v.x + m.yy * v.y + m.yz * v.z,
             m.xz * v.x + m.yz * v.y + m.zz * v.z);
}

// The bits of Body.roles. world/roles.h has the rest.
enum { ROLE_SENSOR = 1, ROLE_CONVEYOR = 2, ROLE_STICKY = 4, ROLE_CHARACTER = 8 };

// A step visits every awake body several times, so fields that are used together share a cache
// line.
typedef struct Body {
  // ---- Its pose, and the motion that the forces stage predicts for this step
  _Alignas(64) tp_pose pose; // the pose of the body's origin
  vec3s center;              // the centre of mass, in the world
  vec3s predicted_displacement;
  float predicted_arc; // m: the furthest that rotation will move a point of its surface
  float sweep_radius;  // m: that distance for each radian; zero for a centred sphere
  float rounding;      // m: as given by shape_rounding()

  // ---- Its motion
  vec3s velocity, angular_velocity;
  vec3s acceleration, angular_acceleration; // due to gravity and all the other forces
  ShapeExtent extent;
  int awake_index;    // in BodySet.awake; NONE if it is asleep, static, or kinematic and at rest
  bool unconstrained; // no constraint pushed it in its latest sub-step
  uint8_t roles;      // ROLE_ bits, which few bodies have
  bool has_force;     // its BodyInput holds a force and a torque

  // ---- Its mass. The inverses are zero along locked axes, and for a body that is not dynamic.
  vec3s inverse_mass;      // along the world's x, y and z
  SymMat3 inverse_inertia; // in world axes, at the current rotation
  float mass;
  vec3s moments; // the principal moments of inertia, smallest first
  int joint_count;
  float remembered_need; // the sub-steps that its island has lately needed
  float recent_speed;    // m/s: its average speed while it has been slow enough to sleep
  float force_frequency; // rad/s: of the fastest motion that the lasting forces give it

  // ---- The solver's result for this step
  versors delta_rotation; // about the centre: the new rotation is delta_rotation x rotation
  vec3s delta_position;   // of the centre
  vec3s local_center;     // the centre of mass, in the body's frame
  int island;             // NONE unless it was solved in the latest step
  float rest_time;        // s for which it has been slow enough to sleep
  int target_steps;       // the steps left to reach its kinematic target; NONE without a target
  uint32_t generation;    // odd while the slot holds a body
  int16_t substeps, collision_steps; // of its island, in the latest step
  int next; // asleep: the next body that fell asleep with it. Free: the next free slot

  vec3s half_box;    // of a box about its centre of mass that contains it, in its own axes
  float arc_scale;   // m: a manifold lasts while rotation moves the surface by less than about this
  tp_pose previous;  // its pose before the latest step
  versors principal; // the rotation from the principal axes to the body's axes
  uint64_t colors;   // a bit for each graph colour that its constraints use
  int first_pair, first_joint; // the heads of its two lists: see graph/edge_node.h

  // ---- What its contacts need to know of its roles
  vec3s surface_velocity;  // of a conveyor, in its own axes
  vec3s walk_velocity;     // of a character over level ground, in the world's axes
  float grip;              // of a character
  float min_ground_cosine; // of a character: the cosine of the steepest slope that it stands on

  // Its shape and attributes. The pose and velocities in here are not kept up to date.
  _Alignas(64) tp_body_def def;
} Body;

// The force or target that the user has given a body. Few bodies have one, so it is stored apart.
typedef union BodyInput {
  struct {
    vec3s force, torque; // for the next step, about the centre; valid while Body.has_force
  };
  tp_pose target; // from tp_move_to(); valid while Body.target_steps is not NONE
} BodyInput;

static inline bool is_dynamic(const Body *body) { return body->def.type == TP_DYNAMIC; }
static inline bool is_awake(const Body *body) { return body->awake_index != NONE; }
static inline bool is_asleep(const Body *body) { return !is_awake(body) && is_dynamic(body); }
static inline bool is_live(const Body *body) { return body->generation & 1; }

// An upper bound, in metres, on how much two bodies are predicted to approach in this step.
static inline float predicted_approach(const Body *a, const Body *b) {
  return length(sub(b->predicted_displacement, a->predicted_displacement)) + a->predicted_arc +
         b->predicted_arc;
}

enum { ROTATION_LOCKS = TP_LOCK_RX | TP_LOCK_RY | TP_LOCK_RZ };

// Returns whether its inertia is the same about every axis, as that of a sphere or a cube is.
static inline bool is_isotropic(const Body *body) { return body->moments.x == body->moments.z; }

// Returns whether its inertia in world axes changes as it rotates, in a way that the solver
// follows.
static inline bool has_changing_inertia(const Body *body) {
  return !is_isotropic(body) && !(body->def.lock & ROTATION_LOCKS);
}

// The velocity of the point at the lever arm `arm` from the centre of mass.
static inline vec3s point_velocity(const Body *body, vec3s arm) {
  return add(body->velocity, cross(body->angular_velocity, arm));
}

static inline vec3s up_of(const Body *character) {
  return rotate(character->pose.rotation, vec(0, 1, 0));
}

// Is the body a character that can stand on a surface with this outward normal?
static inline bool can_stand_on(const Body *body, vec3s normal) {
  return body->roles & ROLE_CHARACTER && dot(normal, up_of(body)) >= body->min_ground_cosine;
}

// ---- mass.c

void set_mass(Body *body);                // computes its mass and inertia from its definition
void set_inertia(Body *body, mat3s unit); // replaces its inertia with mass x `unit`
void update_inverse_inertia(Body *body);  // must be called after the body rotates
vec3s angular_momentum(const Body *body); // about its centre of mass
SymMat3 inverse_inertia_at(const Body *body, versors rotation);
vec3s momentum_at(const Body *body, versors rotation, vec3s angular_velocity);
void apply_locks(Body *body); // zeroes the components of velocity that the body may not have

#endif
