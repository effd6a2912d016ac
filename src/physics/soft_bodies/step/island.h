// The working memory of the soft bodies' step.
//
//   SoftIsland   soft bodies that may touch, with the rigid bodies near them. They share sub-steps.
//   Member       one soft body's part of that
//   Proxy        a copy of a rigid body, which moves through the same sub-steps
//   Link         a row of a contact or a joint between two proxies
//
// The velocities and displacements of nodes are measured in a frame that moves at the island's mean
// velocity. They are then small, so a float keeps the tiny change that one sub-step makes.
#ifndef SOFT_BODIES_ISLAND_H
#define SOFT_BODIES_ISLAND_H

#include "physics/base/vector_quad.h"
#include "physics/joints/rows.h"
#include "physics/soft_bodies/soft_set.h"

static inline vec3s vec3_of(Float4 a) { return vec(a[0], a[1], a[2]); }

typedef struct ProxyMotion {
  vec3s velocity, angular_velocity; // in the world
  vec3s displacement, turn;         // their integrals since the step began
  versors rotation;                 // since the step began
} ProxyMotion;

// Linear and angular, about a centre of mass.
typedef struct Impulse {
  vec3s linear, angular;
} Impulse;

// The sums over a proxy's pinned nodes that pins.c needs. In floats, their rounding errors could be
// more than the whole inertia of a light body.
typedef struct PinSums {
  double mass, moment[3];         // The second is their masses times their arms.
  double inertia[3], products[3]; // about the proxy's centre; the products are yz, zx and xy
  double
      lacking[6]; // the impulse, linear and angular, that would give them their anchors' velocities
} PinSums;

typedef struct Proxy {
  int body;     // NONE for the world, which is proxy 0
  bool movable; // Otherwise it keeps its velocity.
  bool pushed;  // by a soft body, in this step
  bool has_pins, has_links;
  ProxyMotion now;
  ProxyMotion steady; // where the mean force of the soft bodies alone would have taken it
  vec3s center;       // as the step began
  vec3s inverse_mass;
  SymMat3 inverse_inertia;
  vec3s linear_gain, angular_gain; // in one sub-step
  float linear_loss, angular_loss; // the fractions that damping takes
  Impulse carried;                 // from the soft bodies, in one sub-step
  Impulse total;                   // in the whole step
  Impulse jolt;                    // from its pins as the step began, which is not in `total`
  ProxyMotion first;               // just after that
  PinSums pins;
  float borne_mass;    // of the nodes that are pinned to it or may touch it
  vec3s searched_turn; // its turn at the latest search for contacts
} Proxy;

typedef struct Link {
  Row row;
  int a, b;           // proxies
  int normal;         // for friction: the link whose impulse limits it; otherwise NONE
  float inverse_mass; // along the row
  float first_force;  // from the rigid solver, in the last step
  float impulse;      // in one sub-step
  float excess;       // its whole impulse under the mean forces, less that under the real ones
  vec3s arms[2];      // on a and on b
  int joint;          // its slot, or NONE for a contact
  const Contact *contact;
  int point; // of the contact
} Link;

// A contact holds up to four nodes. The point of contact is the sum of their positions times their
// weights, which are negative for those on the other side. Its gap is linear in the displacements.
typedef struct SoftContact {
  Float4 normal;           // towards the side of the positive weights
  Float4 friction_impulse; // in one sub-step, on that side
  Float4 surface_velocity; // of a rigid surface, apart from the motion of a movable proxy
  int nodes[4];            // in the island
  float weights[4];
  float responses[4]; // each weight over its node's mass
  float gap;          // m, if nothing had moved since the step began
  float impulse;      // along the normal, in one sub-step
  float mass, tangent_mass, inverse_tangent_mass, friction;
  float slop; // m of overlap that is left alone
  int count;
  int proxy;                 // a movable one, or NONE
  vec3s arm;                 // from its centre
  int feature, other, facet; // as in a Touch
  vec3s place;               // likewise
  int obstacle;              // a proxy, if the contact is unconfirmed; otherwise NONE
  int piece;                 // of a rigid body's shape
  int next;                  // the previous contact of the same feature
} SoftContact;

static inline float nodes_inverse_mass(const SoftContact *contact) {
  float sum = 0;
  for (int i = 0; i < contact->count; i++) sum += contact->weights[i] * contact->responses[i];
  return sum;
}

static inline Float4 impulse_of(const SoftContact *contact) {
  return contact->impulse * contact->normal + contact->friction_impulse;
}

typedef struct HeldPin {
  Pin *pin;
  int node, proxy;
  float mass;
  vec3s first_arm, arm; // from the proxy's centre, as the step began and now
  vec3s start;          // the node's displacement as the step began
  vec3s error;          // from the anchor to the node, then
  vec3s impulse, total; // on the node, in one sub-step and in the whole step
} HeldPin;

// The distance of a node from one convex piece of a rigid body.
typedef struct NodeProbe {
  int piece; // a number that is new for each piece and each search
  float separation;
  vec3s normal;
  float travel; // m, relative to the piece, before the next search
} NodeProbe;

typedef struct Member {
  SoftBody *soft;
  int slot;
  int root;           // union-find: another member of its island, or NONE if it is not awake
  int island;         // for the root
  IntArray neighbors; // rigid bodies, by slot
  IntArray proxies;   // for each of those
  int first;          // its first node in the island
  NodeArrays nodes;   // from that node on
  Float4 *external;   // N on each node from gravity and the other fields
  ElementPass elements;
  float outside_pressure; // Pa above the atmosphere, around a balloon
  PointMass point_mass;
  vec3s gravitation;  // m/s^2
  int hinge_interval; // sub-steps
  int next_fields;    // the sub-step at which the fields are next due
  int torn_before;
  float speed; // m/s: the mean over this step, of the node that moved furthest
  bool out_of_memory;

  // ---- Collision detection
  ARRAY(SoftContact) contacts;
  ARRAY(bool) pinned;       // by node
  PointArray points;        // the nodes, in the world
  PointArray normals;       // by node. The length of each is the area that the node stands for.
  PointArray facet_normals; // of unit length
  ARRAY(PackedBox) boxes;   // around each node's path until the next search
  PackedBox bounds;
  IntArray latest;           // by feature: its latest contact, or NONE
  IntArray sides;            // by node: its first touch, or NONE
  IntArray edges;            // those that are not flat, as three times a facet plus a corner
  ARRAY(int8_t) prominences; // by those numbers: see mesh_contacts.c
  bool touches_itself;       // perhaps
  ARRAY(NodeProbe) probes;
  int piece;
  float reach; // m: features that are this close get a contact, even if they are not closing
} Member;

typedef struct SingleContact {
  const Member *member;
  SoftContact *contact;
} SingleContact;

typedef struct ElementRun {
  const Member *member;
  int first, end; // batches
} ElementRun;

typedef struct SoftIsland {
  const SoftSurroundings *world;
  const SoftGrab *grab; // NULL unless it holds a member
  Member *grabbed;
  vec3s grab_impulse;
  Pool *pool; // NULL if one worker takes the whole island

  ARRAY(Member *) members;
  ARRAY(Proxy) proxies;
  ARRAY(Link) links;
  ARRAY(HeldPin) pins;
  ARRAY(ElementRun) runs; // by colour
  int color_start[RUN_COLORS + 1];
  ARRAY(ContactBatch) batches;
  ARRAY(SingleContact) singles; // the contacts that are in no batch
  ARRAY(uint32_t) node_colors;  // a bit for each colour of a node's contacts
  ARRAY(Float4) memory;
  NodeArrays nodes;
  int node_count; // Each member's count is rounded up to a multiple of four, and the last is spare.
  int element_count;

  vec3s frame_velocity;
  int substeps, substep; // their number, and the one that is under way
  int passes;            // over the constraints, in each sub-step
  int proxy_passes;      // over those that have a movable proxy, if that is more
  float h;               // s: one sub-step
  float time;            // s since the step began
  float span;            // s from the latest search for contacts to the next
  float travel;          // m that the fastest node or neighbour moves in that time
  bool out_of_memory;
} SoftIsland;

typedef struct SoftScratch {
  ARRAY(Member) members;     // by slot
  ARRAY(SoftIsland) islands; // Only the first `island_count` are in use.
  int island_count;
  IntArray owners;   // by rigid island: a member that is near it, or NONE
  IntArray proxy_of; // by body slot, while one island's proxies are made; otherwise zero
} SoftScratch;

static inline const Body *body_of_proxy(const SoftIsland *island, const Proxy *proxy) {
  return &island->world->bodies->items[proxy->body];
}

static inline vec3s proxy_center(const Proxy *proxy) {
  return add(proxy->center, proxy->now.displacement);
}

static inline vec3s proxy_velocity(const Proxy *proxy, vec3s arm) {
  return add(proxy->now.velocity, cross(proxy->now.angular_velocity, arm));
}

static inline void accelerate_proxy(Proxy *proxy, Impulse impulse) {
  ProxyMotion *now = &proxy->now;
  now->velocity = add(now->velocity, glms_vec3_mul(proxy->inverse_mass, impulse.linear));
  now->angular_velocity =
      add(now->angular_velocity, symmetric_times(proxy->inverse_inertia, impulse.angular));
}

static inline void add_impulse(Impulse *sum, vec3s impulse, vec3s arm) {
  sum->linear = add(sum->linear, impulse);
  sum->angular = add(sum->angular, cross(arm, impulse));
}

static inline bool groups_agree(const tp_soft_def *def, uint32_t group, uint32_t mask) {
  return def->group & mask && group & def->mask;
}

static inline bool touches_body(const SoftBody *soft, const Body *body) {
  return !(body->roles & ROLE_SENSOR) && groups_agree(&soft->def, body->def.group, body->def.mask);
}

// m: an overlap that does not matter. A facet may be this much nearer to a rigid body than its
// corners are.
static inline float tolerance_of(const SoftBody *soft) {
  return glm_min(RIGID_CLEARANCE * soft->cell, skin_radius(soft, RIGID_CLEARANCE) / 4);
}

// Features this many cells apart get a contact even when nothing moves.
#define RESTING_REACH 0.1f

// ---- neighbors.c

bool group_soft_islands(const SoftSurroundings *world, SoftSet *softs);

// ---- proxies.c

bool make_proxies(SoftIsland *island, IntArray *proxy_of);
float proxy_inverse_mass(const Proxy *proxy, vec3s linear, vec3s angular); // along a row
void begin_proxies(SoftIsland *island);
void kick_proxies(SoftIsland *island);
void drift_proxies(SoftIsland *island, float seconds);
void add_up_impulses(SoftIsland *island); // of the latest sub-step, into the totals
void finish_proxies(SoftIsland *island);
void add_force_to(const SoftSurroundings *world, Body *body, vec3s force, vec3s torque);
void apply_mean_forces(const SoftIsland *island);

// ---- links.c

bool make_links(SoftIsland *island, const IntArray *proxy_of);
void aim_links(SoftIsland *island); // at the proxies as they stand now
void warm_start_links(SoftIsland *island);
void solve_links(SoftIsland *island);
int count_proxy_passes(SoftIsland *island); // after a search for contacts

// ---- logging.c

void log_proxy(const SoftIsland *island, int index); // after the rigid solver

// ---- pins.c

bool begin_pins(SoftIsland *island);
void carry_pins(SoftIsland *island); // adds their impulses to the warm start
void solve_grab(SoftIsland *island);
void solve_pins(SoftIsland *island);
void move_pins(SoftIsland *island);
void finish_pins(SoftIsland *island);

// ---- fields.c

// s: bending, fields and tearing are looked at this often, to within a sub-step.
#define SLOW_INTERVAL (1.0f / 240)

bool pushes_change(const SoftSurroundings *world); // in this step
void apply_soft_gravitation(const SoftSurroundings *world, SoftSet *softs);
bool has_changing_fields(const SoftIsland *island);
void apply_fields(const SoftIsland *island, Member *member); // sets `external`, `gain` and `loss`

// Damping at the rate x / h leaves 1 - x damped_share(x) of a velocity. That is exp(-x) to second
// order, and is never negative.
static inline float damped_share(float x) { return 1 / (x + 1 / (1 + x / 2)); }

// ---- contacts.c

// Where two features are nearest. The nodes are numbered within the island.
typedef struct Meeting {
  int count, nodes[4];
  float weights[4];
  vec3s normal;
  float gap;
  int feature;
  int facet;           // of the other soft body, or the piece of a rigid one
  bool is_unconfirmed; // See confirm_contact().
} Meeting;

void locate_nodes(const SoftIsland *island, Member *member); // sets `points`
void find_normals(Member *member);                           // from those
int find_soft_contacts(SoftIsland *island);                  // returns the sub-steps until the next
void add_rigid_contact(const SoftIsland *island, Member *member, int index, const Meeting *meeting);
bool has_turned_too_far(const SoftIsland *island); // for the contacts of the latest search
void aim_at_proxy(const SoftIsland *island, const Member *member, int index, vec3s point,
                  SoftContact *contact);
void add_soft_contact(const SoftIsland *island, Member *member, const Member *other,
                      const Meeting *meeting);
vec3s meeting_velocity(const SoftIsland *island, const Meeting *meeting);
void remember_contacts(const SoftIsland *island, Member *member);

// Returns the point of a triangle that is nearest to `point`, and its three weights.
vec3s nearest_on_facet(const vec3s *points, const Facet *facet, vec3s point, float weights[3]);

// A contact is at a dip or a ridge of a surface only if the surface does not go on towards the
// other side. This tests the node that lies beyond it, given the direction `away` from that side.
static inline bool falls_away(const vec3s *points, int beyond, vec3s point, vec3s away) {
  const float max_slope = 0.1f;
  if (beyond == NONE) return true;
  vec3s onward = sub(points[beyond], point);
  return dot(onward, away) >= -max_slope * length(onward);
}

// ---- rigid_contacts.c and mesh_contacts.c

void find_rigid_contacts(const SoftIsland *island, Member *member);
// Takes a new plane for a contact that is about to act. Returns whether it should act after all.
bool confirm_contact(const SoftIsland *island, const Member *member, SoftContact *contact);
void prepare_mesh_contacts(const SoftIsland *island, Member *member);
void find_mesh_contacts(const SoftIsland *island, Member *member);

// ---- contact_solver.c

float contact_gap(const SoftIsland *island, const SoftContact *contact);
void carry_contacts(SoftIsland *island); // adds their impulses to the warm start
bool batch_contacts(SoftIsland *island);
void unbatch_contacts(SoftIsland *island); // copies their impulses back
void solve_batched_contacts(SoftIsland *island, bool is_first_pass);
void solve_single_contacts(SoftIsland *island, bool is_first_pass);

// ---- substeps.c

typedef void MemberTask(const SoftIsland *island, Member *member);
void for_each_member(const SoftIsland *island, MemberTask *task); // on the island's workers

#endif
