// A body is three things: a shape, a state, and attributes such as mass and material.
#ifndef PHYSICS_BODY_H
#define PHYSICS_BODY_H

#include "physics/base/vector.h"
#include "physics/shapes/shape.h"

enum { NONE = -1 }; // for any index

// A symmetric 3 x 3 matrix.
typedef struct Symmetric {
  float xx, yy, zz, xy, xz, yz;
} Symmetric;

static inline vec3s symmetric_times(Symmetric m, vec3s v) {
  return vec(m.xx * v.x + m.xy * v.y + m.xz * v.z, m.xy * v.x + m.yy * v.y + m.yz * v.z,
             m.xz * v.x + m.yz * v.y + m.zz * v.z);
}

// A step visits every awake body several times, so what is used together shares a cache line.
typedef struct Body {
  // ---- Where it is, and where the forces stage expects it to go
  _Alignas(64) tp_pose pose; // of the origin
  vec3s center;              // of mass, in the world
  vec3s expected_travel;
  float expected_swing; // m that turning will move its surface
  float swing;          // the same for each radian; zero for a centred sphere

  // ---- How it moves
  vec3s velocity, angular_velocity;
  vec3s acceleration, angular_acceleration; // from gravity and applied forces
  ShapeExtent extent;
  int awake_index; // in world->awake; NONE if asleep, static, or kinematic and still
  bool in_flight;  // no constraint pushed it in its latest sub-step
  bool towering;   // as its island was in the latest step
  bool loaded;     // its Orders hold a force and a torque

  // ---- Mass. The inverses are zero unless the body is dynamic, and along locked axes.
  vec3s inverse_mass;        // along the world's x, y and z
  Symmetric inverse_inertia; // in world axes, at the current rotation
  float mass;
  vec3s moments; // the principal moments of inertia, smallest first
  int joint_count;
  float firmness;  // the sub-steps whose stiffness it has reached so far
  float calm_time; // s for which fewer sub-steps would have done

  // ---- What the solver makes of the step
  versors turned; // about the centre: the new rotation is turned x rotation
  vec3s travel;   // of the centre
  vec3s local_center;
  int island;          // NONE unless it was solved in the latest step
  float rest_time;     // s for which it has been slow enough to sleep
  int target_steps;    // left to reach its target; NONE without one
  uint32_t generation; // odd while the slot holds a body
  int substeps;
  int next; // asleep: in the ring that fell asleep together. Free: the next free slot

  tp_pose previous;  // before the latest step
  versors principal; // from the principal axes to the body's
  uint64_t colors;   // a bit for each colour that its constraints have
  int first_pair, first_joint;

  // Shape and attributes. Its pose and velocities are not kept up to date: those above are.
  _Alignas(64) tp_body_def def;
} Body;

// What the user has asked of a body. Few bodies have any, so these are kept apart.
typedef union Orders {
  struct {
    vec3s force, torque; // for the next step, about the centre; only while the body is `loaded`
  };
  tp_pose target; // of tp_move_to(); only while the body has `target_steps`
} Orders;

// Asks the processor to fetch what a loop will need AHEAD turns from now.
enum { AHEAD = 6 };
static inline void prefetch(const void *start, size_t bytes) {
  for (size_t offset = 0; offset < bytes; offset += 64)
    __builtin_prefetch((const char *)start + offset);
  __asm__ volatile(""); // or gcc drops every call to a function that does nothing but prefetch
}

static inline bool is_dynamic(const Body *body) { return body->def.type == TP_DYNAMIC; }
static inline bool is_awake(const Body *body) { return body->awake_index != NONE; }
static inline bool is_asleep(const Body *body) { return !is_awake(body) && is_dynamic(body); }
static inline bool is_live(const Body *body) { return body->generation & 1; }

// m that any point of one is expected to move towards the other in this step, at the most.
static inline float expected_closing(const Body *a, const Body *b) {
  return length(sub(b->expected_travel, a->expected_travel)) + a->expected_swing +
         b->expected_swing;
}

enum { ROTATION_LOCKS = TP_LOCK_RX | TP_LOCK_RY | TP_LOCK_RZ };

// Is its inertia the same about every axis, as that of a ball or a cube is?
static inline bool is_isotropic(const Body *body) { return body->moments.x == body->moments.z; }

// Of the point at `arm` from the centre of mass.
static inline vec3s point_velocity(const Body *body, vec3s arm) {
  return add(body->velocity, cross(body->angular_velocity, arm));
}

// mass.c
void set_mass(Body *body);                // from its definition
void update_inverse_inertia(Body *body);  // after it has turned
vec3s angular_momentum(const Body *body); // about its centre
Symmetric inverse_inertia_at(const Body *body, versors rotation);
vec3s momentum_at(const Body *body, versors rotation, vec3s angular_velocity);
void obey_locks(Body *body); // zeroes the velocities that the body may not have

#endif
