// Shorthand for the files that hold the tables of keys.
#ifndef SCENE_TABLE_H
#define SCENE_TABLE_H

#include "scene/keys/format.h"

#include <stddef.h>

// Starts a row that describes `member` of the struct that the macro OWNER names.
#define KEY(key, kind, member)                                                                     \
  .name = (key), .type = FIELD_##kind, .offset = offsetof(OWNER, member)
#define RANGE(from, to) .low = (from), .high = (to)
#define WITHIN(size) RANGE(-(size), size)
#define LENGTH .unit = "m", RANGE(0.001, TP_MAX_LENGTH)
#define COORDINATE .unit = "m", WITHIN(TP_MAX_COORDINATE)
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ONLY(kind) (1u << (kind))
#define TABLE(noun, rows)                                                                          \
  { (noun), (rows), sizeof(rows) / sizeof *(rows) }

// The limit for a mass, a force or a stiffness. These have no natural scale, so it only keeps them
// well inside the range of a float.
#define MAX_MAGNITUDE 1e30
#define MAX_SPEED 1e6 // m/s, rad/s or m/s²; far above any real scene, and its square fits a float

// The three keys of a pose. `position` and `rotation` are members of OWNER, and `degrees` is the
// offset of the member that keeps the angles as written, or 0 if there is none.
#define POSE_KEYS(position, rotation, degrees, what)                                               \
  {KEY("position", VECTOR, position), COORDINATE, .help = "Where " what " is."},                   \
      {KEY("rotation", ROTATION, rotation), .unit = "degrees", WITHIN(36000), .other = (degrees),  \
       .help = "Turns about the fixed x, then y, then z axes."},                                   \
  {                                                                                                \
    KEY("quaternion", QUATERNION, rotation), WITHIN(1000),                                         \
        .flags = FIELD_FILE_ONLY, .help = "The rotation as [x, y, z, w], in place of `rotation`."  \
  }

#endif
