// The apparatus for experiments on soft bodies.
#ifndef ACCURACY_SOFT_LAB_H
#define ACCURACY_SOFT_LAB_H

#include "accuracy/everyday.h"
#include "physics/topple_soft.h"

tp_soft_def cable_between(vec3s from, vec3s to, int segments, float radius, float young);
tp_soft_def cloth_at(vec3s position, float edge, int cells, float young);
tp_soft_def jelly_at(vec3s position, float edge, int cells, float young);
tp_soft put_soft(tp_world *world, tp_soft_def def);

void pin_at(tp_world *world, tp_soft soft, vec3s point, tp_body body);
void pin_above(tp_world *world, tp_soft soft, float y);       // to the world
void pin_rim(tp_world *world, tp_soft soft, float half_edge); // of a level cloth, to the world

void set_step_rate(tp_world *world, float rate);
void run_for(tp_world *world, float seconds);

tp_soft_state soft_state(const tp_world *world, tp_soft soft); // fails unless it is finite
double total_energy(const tp_world *world);
vec3s node_at(const tp_world *world, tp_soft soft, int node);
tp_aabb node_bounds(const tp_world *world, tp_soft soft);
float fastest_node(const tp_world *world, tp_soft soft); // m/s

// An octahedron as a mesh, with its corners on the axes. An open one lacks a face.
tp_shape octahedron_mesh(float radius, bool open);

#endif
