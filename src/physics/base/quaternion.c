// The quaternion functions of topple_math.h, which are the engine's own from vector.h.
#include "physics/base/vector.h"

float tp_quat_dot(tp_quat a, tp_quat b) { return quat_dot(a, b); }
tp_quat tp_quat_multiply(tp_quat second, tp_quat first) { return compose(second, first); }
tp_quat tp_quat_normalize(tp_quat q) { return quat_normalize(q); }
tp_vec3 tp_quat_rotate(tp_quat q, tp_vec3 v) { return rotate(q, v); }
tp_vec3 tp_quat_unrotate(tp_quat q, tp_vec3 v) { return unrotate(q, v); }
