// The size of a shape along its own axes.
#ifndef RENDER_EXTENTS_H
#define RENDER_EXTENTS_H

#include "physics/topple.h"

vec3s half_extents(const tp_shape *shape); // m: half of each edge of its local bounding box
int thinnest_axis(vec3s extents);          // the axis of the smallest extent; y wins a tie
float middle_extent(vec3s extents);        // the median of the three

#endif
