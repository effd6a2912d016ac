// The constraint graph. Its vertices are bodies, and its edges are contacts and joints.
//
// Only a constraint that is awake has an edge. A step visits the edges and not the sets of contacts
// and joints, so a sleeping constraint costs no time.
#ifndef GRAPH_GRAPH_H
#define GRAPH_GRAPH_H

#include "physics/graph/contact.h"
#include "physics/graph/joint.h"

// Constraints of one colour share no dynamic body, so they can be solved at the same time.
// A constraint that finds no colour free gets NO_COLOR, and is solved on its own.
enum { COLORS = 64, NO_COLOR = COLORS }; // a body's colours fit in one uint64_t

// Bodies that are this fraction of their size apart are not resting on each other.
#define OPEN_GAP 0.25f
// A body deflects by about g h^2 times this under each weight like its own, with h the sub-step.
#define LOAD_PER_WEIGHT 2.0f

typedef struct ConstraintEdge {
  int a, b;   // bodies; b is NONE for a joint to the world
  int id;     // in the ContactSet or the JointSet
  float size; // m: the length of its bodies, against which its deflection is judged
  float load; // m/s^2: how far it last gave way as a soft constraint, over the squared sub-step
  union {
    float lasting_load; // of a contact: the part of that load which is more than a passing blow
    float frequency; // rad/s: of a joint in an articulation, the fastest vibration that it causes
  };
  uint8_t color;
  uint8_t points; // of a contact; 0 for a joint
  uint8_t rows;   // of a joint; 0 for a contact, and for an unbreakable point constraint
  uint8_t traits; // of a contact
  bool a_is_dynamic : 1, b_is_dynamic : 1;
  bool is_open : 1;     // it is a speculative contact whose bodies are still well apart
  bool driven : 1;      // it is the mouse joint, or it has a running motor
  bool too_dense : 1;   // it is a joint of a mechanism that would cost too much to factor
  bool only_limits : 1; // it is a joint for which joint_only_limits() holds
} ConstraintEdge;

typedef struct ConstraintGraph {
  ContactSet contacts;
  JointSet joints;
  ARRAY(ConstraintEdge) edges;
} ConstraintGraph;

// These serve world/copy.c and tp_destroy_world().
bool graph_reserve_copy(ConstraintGraph *to, const ConstraintGraph *from);
void graph_copy(ConstraintGraph *to, const ConstraintGraph *from);
size_t graph_bytes(const ConstraintGraph *graph);
void graph_free(ConstraintGraph *graph);

static inline bool is_joint(const ConstraintEdge *edge) { return edge->points == 0; }

static inline bool is_open(const Contact *contact) {
  bool open = true;
  for (int i = 0; i < contact->point_count; i++)
    open &= contact->points[i].separation > OPEN_GAP * contact->size;
  return open;
}

// Copies a contact's properties to its edge. The edges of different workers share cache lines, so
// an edge is written only when it changes.
static inline void summarize_contact(ConstraintEdge *edge, Contact *contact) {
  contact->is_open = is_open(contact);
  if (edge->points == contact->point_count && edge->traits == contact->traits &&
      edge->is_open == contact->is_open)
    return;
  edge->points = (uint8_t)contact->point_count;
  edge->traits = contact->traits;
  edge->is_open = contact->is_open;
}

static inline bool bounces(const ConstraintEdge *edge) { return edge->traits & CONTACT_BOUNCES; }

// As surface_slip(), for a contact that is awake.
static inline vec3s awake_surface_slip(const BodySet *bodies, const ConstraintGraph *graph,
                                       const Contact *contact) {
  const ConstraintEdge *edge = &graph->edges.items[contact->edge];
  return surface_slip(&bodies->items[edge->a], &bodies->items[edge->b], contact);
}

// Every edge has a dynamic body. This returns it, or body a if both are dynamic.
static inline int dynamic_end(const ConstraintEdge *edge) {
  return edge->a_is_dynamic ? edge->a : edge->b;
}

// For an edge with one dynamic body, this returns the other body if that moves, and otherwise NONE.
static inline int kinematic_end(const BodySet *bodies, const ConstraintEdge *edge) {
  int other = edge->a_is_dynamic ? edge->b : edge->a;
  return other != NONE && is_awake(&bodies->items[other]) ? other : NONE;
}

// Returns the field in which the edge's contact or joint stores the edge's index.
static inline int *edge_index_field(ConstraintGraph *graph, const ConstraintEdge *edge) {
  return is_joint(edge) ? &graph->joints.items[edge->id].edge
                        : &graph->contacts.items[edge->id].edge;
}

// ---- Contacts. `ends` are those of the contact's pair.

// Takes a slot and a colour for a contact without an edge. Returns NONE when memory runs out.
int add_contact(const StepContext *context, BodySet *bodies, ConstraintGraph *graph, int pair,
                const EdgeNode ends[2]);
void remove_contact(BodySet *bodies, ConstraintGraph *graph, int index, const EdgeNode ends[2]);
// Replaces a contact's manifold, material and forces. It keeps its slot, colour and edge.
void overwrite_contact(ConstraintGraph *graph, int index, const Contact *fresh);

// ---- Joints. A joint's dynamic bodies must be awake for these.

// Gives a joint a colour and, if it has a dynamic body, an edge.
void add_joint_to_graph(const StepContext *context, BodySet *bodies, ConstraintGraph *graph,
                        int index);
void remove_joint_from_graph(BodySet *bodies, ConstraintGraph *graph, int index);
// Brings Joint.angle up to date after the bodies have moved.
void count_joint_turns(const StepContext *context, const BodySet *bodies, ConstraintGraph *graph);

// ---- Edges. Adding one that exists, or removing NONE, does nothing.

void add_contact_edge(const StepContext *context, const BodySet *bodies, ConstraintGraph *graph,
                      int index, const EdgeNode ends[2]);
void add_joint_edge(const StepContext *context, const BodySet *bodies, ConstraintGraph *graph,
                    int index);
void remove_edge(ConstraintGraph *graph, int index);

#endif
