// The simplest kernels, which move the nodes and stretch a cable, and the table of them all.
#include "physics/soft_bodies/simd/lanes.h"

// m/s along each axis. Only absurd input reaches it, and it keeps every number finite.
#define MAX_NODE_SPEED 1e4f

// ---- Nodes. Every coordinate is treated alike, so a lane holds one coordinate of one node.

enum { GROUP_PARTS = 16 / LANES }; // in a group of four nodes

// Contacts and pins begin with what they did in the last sub-step. Until the drift, `push` holds
// the velocity without them.
static void kick_nodes(const NodeArrays *nodes, int first, int end) {
  Float *velocity = (Float *)nodes->velocity, *force = (Float *)nodes->force;
  Float *push = (Float *)nodes->push;
  const Float *held = (Float *)nodes->held, *gain = (Float *)nodes->gain;
  const Float *loss = (Float *)nodes->loss;
  for (int i = first * GROUP_PARTS; i < end * GROUP_PARTS; i++) {
    Float unpushed = velocity[i] + (gain[i] * (force[i] + held[i]) - loss[i] * velocity[i]);
    unpushed = simd_clamp(unpushed, simd_splat(-MAX_NODE_SPEED), simd_splat(MAX_NODE_SPEED));
    velocity[i] = unpushed + push[i];
    push[i] = unpushed;
    force[i] = (Float){0};
  }
}

static void drift_nodes(const NodeArrays *nodes, int first, int end, float seconds) {
  Float *displacement = (Float *)nodes->displacement, *push = (Float *)nodes->push;
  const Float *velocity = (Float *)nodes->velocity;
  for (int i = first * GROUP_PARTS; i < end * GROUP_PARTS; i++) {
    push[i] = velocity[i] - push[i];
    displacement[i] += seconds * velocity[i];
  }
}

// The same as load_element_edges() in body/material.c, for nodes that are in an island's arrays.
static void load_edges(const ElementPass *pass, int count, int corners) {
  FOR_EACH_PART(batch, part, pass->batches, count) {
    Vec first = gather_nodes(pass->nodes.start, batch->nodes[0], part);
    for (int k = 1; k < corners; k++)
      store_vec(&batch->edges[k - 1], part,
                vsub(gather_nodes(pass->nodes.start, batch->nodes[k], part), first));
  }
}

// ---- Segments. By Hooke's law the tension is E A times the strain.

static void segment_law(const ElementPass *pass, ElementBatch *batches, int count,
                        ChunkVectors vectors) {
  FOR_EACH_PART(batch, part, batches, count) {
    Vec edge = vectors[unit][0];
    Float length = simd_sqrt(vdot(edge, edge) + TINY_SQUARE);
    Float inverse_rest = batch->inverse_length.part[part], strain = length * inverse_rest - 1;
    strain += viscous_strain(pass, &batch->strain[XX].part[part], strain);
    Float tension = batch->stiffness.part[part] * inverse_rest * strain;
    vectors[unit][0] = vscale(vscale(edge, 1 / length), tension);
    vectors[unit][1] = vnegate(vectors[unit][0]);
  }
}

static void segment_forces(const ElementPass *pass, int first, int end) {
  apply_law(pass, first, end, segment_law, 2);
}

static void segment_strains(ElementBatch *batches, int count) {
  FOR_EACH_PART(batch, part, batches, count) {
    Float length = vlength(vec_of(&batch->edges[0], part));
    batch->strain[XX].part[part] = length * batch->inverse_length.part[part] - 1;
  }
}

const SoftKernels OWN(soft_kernels) = {
    .element_forces = {segment_forces, OWN(triangle_forces), OWN(tetrahedron_forces)},
    .load_edges = load_edges,
    .element_strains = {segment_strains, OWN(triangle_strains), OWN(tetrahedron_strains)},
    .cable_hinges = OWN(cable_hinge_forces),
    .sheet_hinges = OWN(sheet_hinge_forces),
    .enclosed_volume = OWN(volume_in_triangles),
    .solve_contacts = OWN(solve_contact_batch),
    .kick = kick_nodes,
    .drift = drift_nodes};
