// Reading and changing a record through the description of one of its fields.
#include "scene/keys/format.h"
#include "scene/model/poses.h"

#include <cglm/struct.h>

bool field_applies(const Field *field, int kind) {
  return !field->kinds || kind < 0 || field->kinds >> kind & 1;
}

bool field_is_editable(const Field *field, int kind) {
  bool simple = field_number_count(field) > 0 || field->type == FIELD_TEXT;
  return field_applies(field, kind) && !(field->flags & FIELD_FILE_ONLY) &&
         (simple || field->type == FIELD_RECORD);
}

const Field *find_field(const FieldTable *table, const char *name) {
  for (int i = 0; i < table->count; i++)
    if (same_word(table->fields[i].name, name)) return &table->fields[i];
  return NULL;
}

int field_number_count(const Field *field) {
  switch (field->type) {
  case FIELD_RANGE:
    return 2;
  case FIELD_VECTOR:
  case FIELD_COUNTS:
  case FIELD_ROTATION:
    return 3;
  case FIELD_QUATERNION:
    return 4;
  default:
    return field->type < FIELD_TEXT;
  }
}

// How a record holds a field's numbers.
typedef enum Storage { AS_FLOATS, AS_INTS, AS_BITS, AS_BOOL } Storage;

static Storage storage_of(const Field *field) {
  switch (field->type) {
  case FIELD_BOOL:
    return field->flags & FIELD_AUTO ? AS_INTS : AS_BOOL;
  case FIELD_INTEGER:
  case FIELD_CHOICE:
  case FIELD_COUNTS:
    return AS_INTS;
  case FIELD_FLAGS:
  case FIELD_GROUPS:
  case FIELD_COLOR:
    return AS_BITS;
  default:
    return AS_FLOATS;
  }
}

static void *companion(const Field *field, const void *record) {
  return field->other ? (char *)record + field->other : NULL;
}

static double unit_of(const Field *field) { return field->flags & FIELD_ANGLE ? DEGREE : 1; }

static double unset_number(const Field *field) {
  return field->type == FIELD_COLOR ? (double)NO_COLOR : TP_AUTO;
}

static FieldValue get_rotation(versors rotation, const vec3s *written) {
  bool holds = written && same_floats(rotation_from_degrees(*written).raw, rotation.raw, 4);
  vec3s degrees = holds ? *written : degrees_from_rotation(rotation);
  return (FieldValue){.numbers = {degrees.x, degrees.y, degrees.z}};
}

FieldValue get_field(const Field *field, const void *record) {
  const void *place = field_place(field, record);
  if (field->type == FIELD_ROTATION)
    return get_rotation(*(const versors *)place, companion(field, record));

  FieldValue value = {0};
  Storage storage = storage_of(field);
  for (int i = 0; i < field_number_count(field); i++) {
    if (storage == AS_FLOATS) value.numbers[i] = ((const float *)place)[i] / unit_of(field);
    if (storage == AS_INTS) value.numbers[i] = ((const int *)place)[i];
    if (storage == AS_BITS) value.numbers[i] = *(const uint32_t *)place;
    if (storage == AS_BOOL) value.numbers[i] = *(const bool *)place;
  }
  if (field->flags & FIELD_AUTO) {
    const bool *has = companion(field, record);
    value.unset = has ? !*has : value.numbers[0] == unset_number(field);
  }
  return value;
}

static double clamped(const Field *field, double number) {
  double low = field->low, high = field->high;
  if (field->type == FIELD_RANGE && isinf(number)) return number;
  if (field->type == FIELD_BOOL) return number != 0;
  if (storage_of(field) == AS_BITS) high = field->type == FIELD_COLOR ? 0xffffff : UINT32_MAX;
  if (field->type == FIELD_CHOICE)
    for (high = 0; field->words[(int)high + 1];) high++;
  return fmin(fmax(number, low), high);
}

// One that is of unit length but for rounding is kept to the bit, so that saving loses nothing.
static versors unit_quaternion(versors q) {
  return fabsf(glms_quat_dot(q, q) - 1) < 1e-5f ? q : glms_quat_normalize(q);
}

void set_field(const Field *field, void *record, FieldValue value) {
  void *place = field_place(field, record), *other = companion(field, record);
  bool unset = value.unset && field->flags & FIELD_AUTO;
  if (other && field->flags & FIELD_AUTO) {
    *(bool *)other = !unset;
    if (unset) return;
  }
  double *numbers = value.numbers;
  int count = field_number_count(field);
  for (int i = 0; i < count; i++)
    numbers[i] = unset ? unset_number(field) : clamped(field, numbers[i]);

  if (field->type == FIELD_ROTATION) {
    vec3s degrees = {{numbers[0], numbers[1], numbers[2]}};
    *(versors *)place = rotation_from_degrees(degrees);
    if (other) *(vec3s *)other = degrees;
    return;
  }
  if (field->type == FIELD_RANGE) numbers[1] = fmax(numbers[0], numbers[1]);
  Storage storage = storage_of(field);
  for (int i = 0; i < count; i++) {
    if (storage == AS_FLOATS) ((float *)place)[i] = (float)(numbers[i] * unit_of(field));
    if (storage == AS_INTS) ((int *)place)[i] = (int)lround(numbers[i]);
    if (storage == AS_BITS) *(uint32_t *)place = (uint32_t)numbers[i];
    if (storage == AS_BOOL) *(bool *)place = numbers[i] != 0;
  }
  if (field->type == FIELD_QUATERNION) *(versors *)place = unit_quaternion(*(versors *)place);
}
