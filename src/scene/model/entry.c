#include "scene/model/entry.h"

#include "physics/topple_math.h"
#include "scene/model/geometry_asset.h"
#include "scene/model/poses.h"

#include <cglm/struct.h>
#include <stdlib.h>

BodyEntry default_entry(tp_shape_type type) {
  return (BodyEntry){.body = default_scene_body(type), .repeat.count = {1, 1, 1}};
}

BodyEntry copy_entry(const BodyEntry *entry) {
  return (BodyEntry){copy_scene_body(&entry->body), copy_text(entry->relative_to), entry->repeat};
}

void free_entry(BodyEntry *entry) {
  free_scene_body(&entry->body);
  free(entry->relative_to);
  *entry = (BodyEntry){0};
}

// The number of copies along x or z in one layer. A pyramid that is one body thick does not shrink
// in that direction, so it makes a triangular wall.
static int row_length(const Repeat *repeat, int axis, int layer) {
  int count = repeat->count[axis];
  bool wall = count == 1 && repeat->count[2 - axis] > 1;
  if (repeat->pattern != PATTERN_PYRAMID || wall) return count;
  return count > layer ? count - layer : 0;
}

long count_copies(const Repeat *repeat) {
  long long total = 0;
  for (int layer = 0; layer < repeat->count[1]; layer++) {
    long long copies = (long long)row_length(repeat, 0, layer) * row_length(repeat, 2, layer);
    total += copies;
    if (total > SCENE_MAX_BODIES) return SCENE_MAX_BODIES + 1L;
    if (copies == 0) break;
  }
  return (long)total;
}

// Returns a random number from -1 to 1. The generator is SplitMix64 (Steele, Lea and Flood, 2014)
// and not rand(), so that every machine gets the same scene.
static float next_random(RepeatIterator *iterator) {
  uint64_t bits =
      (iterator->random += 0x9e3779b97f4a7c15u) + (uint64_t)iterator->entry->repeat.seed;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
  return (float)((bits ^ bits >> 31) >> 40) / (1 << 23) - 1;
}

// The offset of the current copy from the first. It is computed in double precision, because
// rounding would leave gaps or overlaps between bodies that should just touch.
static void find_offset(const RepeatIterator *iterator, double offset[3]) {
  const Repeat *repeat = &iterator->entry->repeat;
  for (int axis = 0; axis < 3; axis++) {
    int missing = axis == 1 ? 0 : repeat->count[axis] - row_length(repeat, axis, iterator->cell[1]);
    offset[axis] = (iterator->cell[axis] + missing / 2.0) * repeat->step.raw[axis];
  }
  // A row that turns by the angle t at each copy follows a circular arc. After n steps, the chord
  // of the arc has turned by n t / 2, and its length is step * sin(n t / 2) / sin(t / 2).
  double half = repeat->turn * DEGREE / 2;
  if (fabs(tp_sin(half)) < 1e-9) return;
  int along = repeat->count[0] > 1 ? 0 : 2, n = iterator->cell[along];
  if (n == 0) return;
  double step = repeat->step.raw[along], chord = step * tp_sin(n * half) / tp_sin(half);
  offset[along] += chord * tp_cos(n * half) - n * step;
  offset[2 - along] += (along == 0 ? -chord : chord) * tp_sin(n * half);
}

static void place_copy(RepeatIterator *iterator, SceneBody *body) {
  const Repeat *repeat = &iterator->entry->repeat;
  double offset[3];
  find_offset(iterator, offset);
  for (int axis = 0; axis < 3; axis++) {
    offset[axis] += repeat->jitter.raw[axis] * next_random(iterator);
    body->def.position.raw[axis] = (float)(body->def.position.raw[axis] + offset[axis]);
  }
  if (repeat->turn == 0) return;
  // The angle grows along a row, and is the same in every row. In a single column it grows upward.
  int turns = iterator->cell[repeat->count[0] > 1 ? 0 : repeat->count[2] > 1 ? 2 : 1];
  vec3s degrees = {{0, (float)remainder((double)turns * repeat->turn, 360), 0}};
  versors turn = rotation_from_degrees(degrees);
  body->def.rotation = tp_quat_normalize(tp_quat_multiply(turn, body->def.rotation));
}

static tp_status resize_copy(RepeatIterator *iterator, SceneBody *body) {
  SceneShape *shape = &body->shape;
  float changes[3];
  for (int i = 0; i < 3; i++)
    changes[i] = iterator->entry->repeat.size_jitter * next_random(iterator);
  if (shape->asset) {
    tp_aabb bounds = tp_shape_bounds(&body->def.shape, POSE_IDENTITY);
    float width = glms_vec3_max(glms_vec3_sub(bounds.upper, bounds.lower));
    shape->scale = glms_vec3_scale(shape->scale, 1 + changes[0] / width);
  }
  const tp_shape_info *info = describe_scene_shape(shape->type);
  for (int i = 0, used = 0; i < info->parameter_count; i++)
    for (int k = 0; k < info->parameters[i].count; k++) {
      float *value = &shape_parameter(shape, &info->parameters[i])[k];
      if (*value > 0) *value += changes[used++ % 3]; // The point of a cone stays a point.
    }
  return refresh_scene_body(body);
}

static void next_cell(RepeatIterator *iterator) {
  const Repeat *repeat = &iterator->entry->repeat;
  int *cell = iterator->cell;
  if (++cell[0] < row_length(repeat, 0, cell[1])) return;
  cell[0] = 0;
  if (++cell[2] < row_length(repeat, 2, cell[1])) return;
  cell[2] = 0;
  cell[1]++;
}

tp_status next_copy(RepeatIterator *iterator, SceneBody *body) {
  const BodyEntry *entry = iterator->entry;
  *body = copy_scene_body(&entry->body);
  body->copy = iterator->made++;
  if (iterator->parent) {
    tp_pose pose = pose_from_frame(body_pose(iterator->parent), body_pose(body));
    body->def.position = pose.position;
    body->def.rotation = pose.rotation;
  }
  if (entry->repeat.given) {
    if (body->name) append_text(&body->name, ".%d", body->copy);
    place_copy(iterator, body);
    next_cell(iterator);
    if (entry->repeat.size_jitter > 0) return resize_copy(iterator, body);
  }
  return tp_check_body(&body->def);
}
