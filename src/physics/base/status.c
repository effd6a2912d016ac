// The one table of the library's errors.
#include "physics/topple.h"

static const char *const texts[] = {
    [TP_OK] = "no error",
    [TP_OUT_OF_MEMORY] = "there is not enough memory",
    [TP_NOT_FINITE] = "a number is not finite, or is too large to compute with",
    [TP_NO_SUCH_BODY] = "the body does not exist, or has been removed",
    [TP_NO_SUCH_JOINT] = "the joint does not exist, or has been removed",
    [TP_BAD_CHOICE] = "a choice or a count is outside its range",
    [TP_BAD_LENGTH] = "a length must be from 1 mm to 10 km",
    [TP_BAD_POSITION] = "a coordinate must be within 100 km of the origin",
    [TP_BAD_ROTATION] = "a rotation must be a quaternion of unit length",
    [TP_BAD_MASS] = "a dynamic body's mass, or density x volume, must be from 1e-18 to 1e21 kg",
    [TP_BAD_MATERIAL] = ("friction, damping, stiffness and force limits must not be negative, and "
                         "restitution must be from 0 to 1"),
    [TP_BAD_SETTING] =
        "a rate must be from 1 to 10,000, and a time or a speed must not be negative",
    [TP_BAD_SCALE] = "a scale must be above zero",
    [TP_FLAT_HULL] = "a hull needs at least four points that are not in one plane",
    [TP_EMPTY_SHAPE] = "a shape needs at least one part, or one triangle that has an area",
    [TP_BAD_INDEX] = "a triangle names a vertex that does not exist",
    [TP_PART_NOT_CONVEX] = "a part must be a convex shape, such as a sphere, a box or a hull",
    [TP_MUST_BE_STATIC] =
        ("a plane must be static and a mesh or a heightfield must not be dynamic; "
         "use a hull or a compound for a body that moves freely"),
    [TP_NOT_DYNAMIC] = "the body must be dynamic",
    [TP_NOT_KINEMATIC] = "the body must be kinematic",
    [TP_JOINED_TO_ITSELF] = "a joint needs two different bodies",
    [TP_ZERO_AXIS] = "an axis must not be zero",
    [TP_BAD_LIMITS] = ("a low limit must not be above the high one, and a swing must be from 0 to "
                       "180 degrees"),
    [TP_MID_STEP] = "a step is under way; finish it first",
    [TP_NO_THREADS] = "the system would not start the worker threads",
    [TP_BAD_PLUGIN] = "a plugin is missing or gave a bad answer",
    [TP_NULL_ARGUMENT] = "a pointer that the call needs is NULL",
    [TP_IN_CALLBACK] = "a world cannot be changed or stepped inside one of its callbacks",
    [TP_EMPTY_FILTER] = "a filter's mask accepts no group; start from tp_default_filter()",
    [TP_DISABLED] = "the body is disabled",
    [TP_BAD_INERTIA] = ("an inertia must be symmetric, with principal moments from 1e-8 to 1e8 "
                        "kg m^2 for each kilogram"),
    [TP_BAD_PART_COUNT] =
        "a mesh needs one material for each triangle, and a compound for each part",
    [TP_NO_SUCH_FORCE] = "the force does not exist, or has been removed",
    [TP_BAD_FORCE] = ("a density, a drag coefficient, a frequency or a time must not be negative, "
                      "and a push must not end before it begins"),
    [TP_TOO_MANY_FORCES] = "a world may have at most 1,000 forces",
    [TP_BAD_RATIO] = ("a ratio must be from a millionth to a million in size, and a pulley's must "
                      "be positive"),
    [TP_BAD_PATH] = "a path needs from 2 to 10,000 different points, and a closed one at least 3",
    [TP_NOT_GEARABLE] = "a gear couples two different joints, each a hinge or a slider",
    [TP_BAD_GEAR_LAYOUT] =
        ("a gear's two joints must each be on something static, or else both on one body and on "
         "different axes"),
    [TP_NOT_SENSOR] = "the body is not a sensor",
    [TP_NOT_CHARACTER] = "the body is not a character",
    [TP_BAD_CHARACTER] = ("a character's values must be from 0 to 1,000, and its steepest slope "
                          "from 0 to 85 degrees"),
    [TP_NO_SUCH_SOFT] = "the soft body does not exist, or has been removed",
    [TP_BAD_ELASTICITY] = ("Young's modulus must be from 1 to 1e12 Pa, Poisson's ratio from 0 to "
                           "0.49, and a pressure above that of a vacuum"),
    [TP_BAD_SOFT_FORM] = ("a soft body needs at least one cell or segment each way, each at least "
                          "0.1 mm long, and a thickness or radius of at least 0.001 mm"),
    [TP_TOO_MANY_NODES] = "a soft body may have at most 100,000 nodes; use fewer cells or segments",
    [TP_OPEN_MESH] = ("the mesh of a solid or a balloon must be closed, with exactly two triangles "
                      "at every edge, but this one is open"),
    [TP_EMPTY_PIN] = "a pin's box holds no node of the soft body",
    [TP_BAD_SOFT_MASS] = "a soft body's mass, or density x volume, must be from 1e-12 to 1e15 kg",
};

const char *tp_status_text(tp_status status) {
  return (unsigned)status < sizeof texts / sizeof *texts ? texts[status] : "an unknown error";
}
