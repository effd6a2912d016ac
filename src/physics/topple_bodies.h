// More about one body: the velocity of a point, user data, inertia, disabling it, and surfaces that
// move or stick.
#ifndef TOPPLE_BODIES_H
#define TOPPLE_BODIES_H

#include "topple.h"

#ifdef __cplusplus
extern "C" {
#endif

// The velocity of the body at a point in the world. It is zero for a removed body.
tp_vec3 tp_point_velocity(const tp_world *world, tp_body body, tp_vec3 point);

// The `user_data` of the definition, or NULL after a removal.
void *tp_body_user_data(const tp_world *world, tp_body body);
void *tp_joint_user_data(const tp_world *world, tp_joint joint);

// Gives a dynamic body this inertia in place of its shape's; NULL gives it the shape's again. The
// matrix is in kg m^2, about the centre of mass and in the body's axes, as in tp_get_mass(). If the
// mass changes later, the inertia changes in proportion.
tp_status tp_set_inertia(tp_world *world, tp_body body, const tp_mat3 *inertia);

// A disabled body keeps its handle and its definition, but takes no part in the simulation. It does
// not move or collide, queries do not find it, and its joints do not act. It may be edited, but a
// force, an impulse, a grab or a target returns TP_DISABLED. When it is enabled, it starts with the
// velocities that tp_get_body() gives.
tp_status tp_set_enabled(tp_world *world, tp_body body, bool enabled);
bool tp_is_enabled(const tp_world *world, tp_body body); // false for a removed body

// Makes a conveyor. Friction acts as if the body's surface moved at this velocity, which is in the
// body's own axes; nothing else does. Only the part along the surface counts.
tp_status tp_set_surface_velocity(tp_world *world, tp_body body, tp_vec3 velocity);
tp_vec3 tp_get_surface_velocity(const tp_world *world, tp_body body); // zero for a removed body

// A sticky body neither bounces nor slides. It is welded to whatever it touches, by a TP_FIXED
// joint that the world adds. A weld ends when either body is teleported, when neither is sticky any
// more, or when you remove the joint.
tp_status tp_set_sticky(tp_world *world, tp_body body, bool sticky);
bool tp_is_sticky(const tp_world *world, tp_body body);

// Asks `should_collide` about this body's pairs again. Call it when the answers have changed.
tp_status tp_refilter_body(tp_world *world, tp_body body);

#ifdef __cplusplus
}
#endif
#endif
