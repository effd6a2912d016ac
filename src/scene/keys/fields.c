// Reading and writing a member of a record through its Field.
#include "physics/topple_math.h"
#include "scene/keys/format.h"
#include "scene/model/poses.h"

#include <cglm/struct.h>
#include <stdlib.h>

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

const Field *find_field_of_kind(const FieldTable *table, const char *name, int kind) {
  for (const Field *field = table->fields; field < table->fields + table->count; field++)
    if (field_applies(field, kind) && same_word(field->name, name)) return field;
  return find_field(table, name);
}

int find_part(const Field *field, const char *name) {
  static const char *const axes[] = {"x", "y", "z", "w", NULL};
  static const char *const ends[] = {"low", "high", NULL};
  static const char *const level_axes[] = {"x", "z", NULL};
  const char *const *words = field->flags & FIELD_X_AND_Z ? level_axes : axes;
  char *end;
  long index = strtol(name, &end, 10);
  if (end == name || *end) return find_word(field->type == FIELD_RANGE ? ends : words, name);
  return index >= 0 && index <= INT32_MAX ? (int)index : -1;
}

int field_number_count(const Field *field) {
  if (field->flags & FIELD_X_AND_Z) return 2;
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

static void *related_member(const Field *field, const void *record) {
  return field->other ? (char *)record + field->other : NULL;
}

// The distance in the record from one of a field's numbers to the next.
static ptrdiff_t stride_of(const Field *field) { return field->flags & FIELD_X_AND_Z ? 2 : 1; }

static double unit_of(const Field *field) { return field->flags & FIELD_ANGLE ? DEGREE : 1; }

static double unset_number(const Field *field) {
  return field->type == FIELD_COLOR ? (double)NO_COLOR : TP_AUTO;
}

static FieldValue get_rotation(versors rotation, const vec3s *written) {
  bool is_current = written && same_floats(rotation_from_degrees(*written).raw, rotation.raw, 4);
  vec3s degrees = is_current ? *written : degrees_from_rotation(rotation);
  return (FieldValue){.numbers = {degrees.x, degrees.y, degrees.z}};
}

FieldValue get_field(const Field *field, const void *record) {
  const void *address = field_address(field, record);
  if (field->type == FIELD_ROTATION)
    return get_rotation(*(const versors *)address, related_member(field, record));

  FieldValue value = {0};
  if (field->flags & FIELD_SWITCHED) value.numbers[0] = *((const bool *)record + field->other);
  Storage storage = storage_of(field);
  for (int i = 0; i < field_number_count(field); i++) {
    if (storage == AS_FLOATS)
      value.numbers[i] = ((const float *)address)[i * stride_of(field)] / unit_of(field);
    if (storage == AS_INTS) value.numbers[i] = ((const int *)address)[i * stride_of(field)];
    if (storage == AS_BITS) value.numbers[i] = *(const uint32_t *)address;
    if (storage == AS_BOOL) value.numbers[i] = *(const bool *)address;
  }
  if (field->flags & FIELD_AUTO) {
    const bool *has = related_member(field, record);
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

// Normalises a quaternion, unless its length is already 1 apart from rounding. Keeping every bit of
// such a quaternion means that saving and loading do not change it.
static versors unit_quaternion(versors q) {
  return fabsf(tp_quat_dot(q, q) - 1) < 1e-5f ? q : tp_quat_normalize(q);
}

void set_field(const Field *field, void *record, FieldValue value) {
  void *address = field_address(field, record), *other = related_member(field, record);
  bool unset = value.unset && field->flags & FIELD_AUTO;
  if (other && field->flags & FIELD_AUTO) {
    *(bool *)other = !unset;
    if (unset) return;
  }
  double *numbers = value.numbers;
  if (other && field->flags & FIELD_SWITCHED) *(bool *)other = numbers[0] != 0;
  int count = field_number_count(field);
  for (int i = 0; i < count; i++)
    numbers[i] = unset ? unset_number(field) : clamped(field, numbers[i]);

  if (field->type == FIELD_ROTATION) {
    vec3s degrees = {{numbers[0], numbers[1], numbers[2]}};
    *(versors *)address = rotation_from_degrees(degrees);
    if (other) *(vec3s *)other = degrees;
    return;
  }
  if (field->type == FIELD_RANGE) numbers[1] = fmax(numbers[0], numbers[1]);
  Storage storage = storage_of(field);
  for (int i = 0; i < count; i++) {
    if (storage == AS_FLOATS)
      ((float *)address)[i * stride_of(field)] = (float)(numbers[i] * unit_of(field));
    if (storage == AS_INTS) ((int *)address)[i * stride_of(field)] = (int)lround(numbers[i]);
    if (storage == AS_BITS) *(uint32_t *)address = (uint32_t)numbers[i];
    if (storage == AS_BOOL) *(bool *)address = numbers[i] != 0;
  }
  if (field->type == FIELD_QUATERNION) *(versors *)address = unit_quaternion(*(versors *)address);
}
