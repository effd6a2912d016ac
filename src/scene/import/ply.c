// PLY files. A header lists elements, such as `vertex` and `face`, each with a count and some
// properties. The values follow in that order, as text or in binary.
//
// Assimp reads only the simplest files reliably. It keeps one triangle of a `tristrips` element,
// misreads what follows an element that it does not know, and can hang on a truncated file. So this
// file checks the data, and rewrites it with only positions and faces for Assimp to read.
#include "base/keywords.h"
#include "base/lists.h"
#include "base/text.h"
#include "scene/import/formats.h"
#include "scene/yaml/size_limits.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#define TRUNCATED "it is broken: it ends before all that its header lists"

// Each type has two names. An index in this list, divided by 2, is a Type.
static const char *const type_names[] = {
    "char",  "int8", "uchar",  "uint8", "short",   "int16",  "ushort",  "uint16", "int",
    "int32", "uint", "uint32", "float", "float32", "double", "float64", NULL};
typedef enum Type {
  PLY_INT8,
  PLY_UINT8,
  PLY_INT16,
  PLY_UINT16,
  PLY_INT32,
  PLY_UINT32,
  PLY_FLOAT32,
  PLY_FLOAT64,
  NO_TYPE
} Type;
static const int type_sizes[] = {1, 1, 2, 2, 4, 4, 4, 8}; // bytes

typedef enum Encoding { ASCII, BINARY_LITTLE_ENDIAN, BINARY_BIG_ENDIAN } Encoding;
static const char *const encoding_names[] = {"ascii", "binary_little_endian", "binary_big_endian",
                                             NULL};

typedef struct Property {
  Type type;
  Type count_type; // of a list; NO_TYPE for a single value
  int axis;        // 0, 1 or 2 for a vertex's x, y or z; otherwise -1
} Property;

typedef struct Element {
  char name[24];
  double count;
  Property *properties; // an stb_ds array
  int index_list;       // the property that lists vertex indices, or -1
} Element;

typedef struct Ply {
  const char *at, *end; // what is left to read
  Encoding encoding;
  Element *elements; // an stb_ds array
  double vertex_count;
  const char *error;

  char *vertices, *faces; // stb_ds arrays: the two elements of the rewritten file
  int face_count;
} Ply;

// ---- The header ---------------------------------------------------------------------------------

static void next_line(Ply *ply) {
  while (ply->at < ply->end && *ply->at != '\r' && *ply->at != '\n') ply->at++;
  if (ply->at < ply->end) ply->at += strncmp(ply->at, "\r\n", 2) == 0 ? 2 : 1;
}

static Type parse_type(Ply *ply, const char *name) {
  int index = find_word(type_names, name);
  if (index < 0) ply->error = "it is broken: its header gives a property an unknown type";
  return index < 0 ? NO_TYPE : (Type)(index / 2);
}

static bool has_polygons(const Element *element) {
  return same_word(element->name, "face") || same_word(element->name, "tristrips");
}

// `words` are "property TYPE NAME" or "property list COUNT_TYPE TYPE NAME".
static void add_property(Ply *ply, Element *element, char words[5][24]) {
  static const char *const axes[] = {"x", "y", "z", NULL};
  static const char *const index_names[] = {"vertex_indices", "vertex_index", NULL};
  Property property = {.count_type = NO_TYPE, .axis = -1};
  if (same_word(words[1], "list")) {
    property.count_type = parse_type(ply, words[2]);
    property.type = parse_type(ply, words[3]);
    if (find_word(index_names, words[4]) >= 0 || (has_polygons(element) && element->index_list < 0))
      element->index_list = (int)arrlen(element->properties);
  } else {
    property.type = parse_type(ply, words[1]);
    if (same_word(element->name, "vertex")) property.axis = find_word(axes, words[2]);
  }
  arrput(element->properties, property);
}

static void read_header(Ply *ply) {
  for (bool first = true; !ply->error; first = false) {
    char line[128], words[5][24] = {{0}};
    if (ply->at == ply->end) ply->error = TRUNCATED;
    const char *start = ply->at;
    next_line(ply);
    snprintf(line, sizeof line, "%.*s", (int)(ply->at - start), start);
    sscanf(line, "%23s %23s %23s %23s %23s", words[0], words[1], words[2], words[3], words[4]);
    if (first && !same_word(words[0], "ply")) {
      ply->error = "it is broken: it does not start with 'ply'";
    } else if (same_word(words[0], "end_header")) {
      return;
    } else if (same_word(words[0], "format")) {
      int encoding = find_word(encoding_names, words[1]);
      if (encoding < 0) ply->error = "it is broken: its header names an unknown format";
      ply->encoding = encoding;
    } else if (same_word(words[0], "element")) {
      Element element = {.count = floor(fmax(strtod(words[2], NULL), 0)), .index_list = -1};
      memcpy(element.name, words[1], sizeof element.name);
      if (same_word(element.name, "vertex")) ply->vertex_count += element.count;
      arrput(ply->elements, element);
    } else if (same_word(words[0], "property") && ply->elements) {
      add_property(ply, &arrlast(ply->elements), words);
    }
  }
}

// ---- Values -------------------------------------------------------------------------------------

typedef struct Value {
  double number;    // NaN if it is missing from its line, or is not a number
  const char *text; // as a text file writes it
  size_t length;
} Value;

static Value read_text_value(Ply *ply) {
  ply->at += strspn(ply->at, " \t");
  Value value = {NAN, ply->at, strcspn(ply->at, " \t\r\n")};
  ply->at += value.length;
  if (value.length == 0) return value;
  char *end;
  double number = strtod(value.text, &end);
  if (end == ply->at) value.number = number;
  return value;
}

static double read_binary_number(Ply *ply, Type type) {
  int size = type_sizes[type];
  if (ply->end - ply->at < size) {
    ply->error = TRUNCATED;
    return NAN;
  }
  uint64_t bits = 0;
  for (int i = 0; i < size; i++)
    bits = bits << 8 | (uint8_t)ply->at[ply->encoding == BINARY_BIG_ENDIAN ? i : size - 1 - i];
  ply->at += size;
  if (type == PLY_INT8) return (int8_t)bits;
  if (type == PLY_INT16) return (int16_t)bits;
  if (type == PLY_INT32) return (int32_t)bits;
  if (type == PLY_FLOAT32)
    return (union {
             uint32_t bits;
             float number;
           }){(uint32_t)bits}
        .number;
  if (type == PLY_FLOAT64)
    return (union {
             uint64_t bits;
             double number;
           }){bits}
        .number;
  return (double)bits;
}

static Value read_value(Ply *ply, Type type) {
  if (ply->encoding == ASCII) return read_text_value(ply);
  return (Value){.number = read_binary_number(ply, type)};
}

// ---- The rewritten file, which is text if the original is, and otherwise little-endian ----------

static void put_bytes(char **out, const void *bytes, size_t size) {
  if (size) memcpy(arraddnptr(*out, size), bytes, size);
}

static void put_integer(const Ply *ply, char **out, uint32_t value) {
  char bytes[12] = {(char)value, (char)(value >> 8), (char)(value >> 16), (char)(value >> 24)};
  put_bytes(out, bytes, ply->encoding == ASCII ? snprintf(bytes, sizeof bytes, "%u ", value) : 4);
}

static void put_vertex(Ply *ply, const Value position[3]) {
  // Assimp takes a first binary byte of '\n' for the end of the header, so a padding value leads.
  put_integer(ply, &ply->vertices, 0);
  for (int axis = 0; axis < 3; axis++) {
    if (!isfinite(position[axis].number) && !ply->error)
      ply->error = "it is broken: a vertex has a coordinate that is missing or not a finite number";
    union {
      float number;
      uint32_t bits;
    } single = {(float)position[axis].number};
    if (ply->encoding == ASCII) {
      put_bytes(&ply->vertices, position[axis].text, position[axis].length);
      arrput(ply->vertices, axis < 2 ? ' ' : '\n');
    } else {
      put_integer(ply, &ply->vertices, single.bits);
    }
  }
}

static void put_face(Ply *ply, const int *indices, int count) {
  if (count < 3) return; // A line or a point has no surface.
  put_integer(ply, &ply->faces, count);
  for (int i = 0; i < count; i++) put_integer(ply, &ply->faces, indices[i]);
  if (ply->encoding == ASCII) arrput(ply->faces, '\n');
  ply->face_count++;
  if (arrlenu(ply->faces) > 4 * (size_t)SCENE_MAX_BYTES)
    ply->error = "with its triangles written out, it is past the limit of 1 GB";
}

// In a triangle strip, each index makes a triangle with the two before it, and every second
// triangle has its winding reversed. An index of -1 starts a new strip.
static void put_strips(Ply *ply, const int *indices, int count) {
  for (int i = 0, start = 0; i < count && !ply->error; i++) {
    if (indices[i] < 0) start = i + 1;
    if (i - start < 2) continue;
    int odd = (i - start) % 2, a = indices[i - 2 + odd], b = indices[i - 1 - odd], c = indices[i];
    if (a != b && b != c && c != a) put_face(ply, (int[]){a, b, c}, 3);
  }
}

static char *import_rewritten(const Ply *ply, Surface *surface) {
  char *header = format_text("ply\nformat %s 1.0\nelement vertex %.0f\nproperty uint padding\n"
                             "property float x\nproperty float y\nproperty float z\n",
                             encoding_names[ply->encoding == ASCII ? ASCII : BINARY_LITTLE_ENDIAN],
                             ply->vertex_count);
  if (ply->face_count)
    append_text(&header, "element face %d\nproperty list uint uint vertex_indices\n",
                ply->face_count);
  append_text(&header, "end_header\n");
  char *bytes = NULL;
  put_bytes(&bytes, header, strlen(header));
  put_bytes(&bytes, ply->vertices, arrlenu(ply->vertices));
  put_bytes(&bytes, ply->faces, arrlenu(ply->faces));
  char *cause = import_bytes(bytes, arrlenu(bytes), "ply", surface);
  arrfree(bytes);
  free(header);
  return cause;
}

// ---- Elements -----------------------------------------------------------------------------------

static void read_polygons(Ply *ply, const Element *element, Type type, double count) {
  bool strips = same_word(element->name, "tristrips");
  double unsigned_restart = ldexp(1, 8 * type_sizes[type]) - 1; // -1 in an unsigned type
  int *indices = NULL;
  while (arrlen(indices) < count && !ply->error) {
    double index = read_value(ply, type).number;
    if (index >= 0 && index < fmin(ply->vertex_count, INT32_MAX))
      arrput(indices, (int)index);
    else if (strips && (index == -1 || index == unsigned_restart))
      arrput(indices, -1);
    else if (!ply->error)
      ply->error = "it is broken: a face has a vertex index that is missing or out of range";
  }
  if (!ply->error) (strips ? put_strips : put_face)(ply, indices, (int)arrlen(indices));
  arrfree(indices);
}

// Reads one vertex, face or other item. In a text file, each has a line of its own.
static void read_item(Ply *ply, const Element *element) {
  Value zero = {0, "0", 1}, position[3] = {zero, zero, zero};
  if (ply->encoding == ASCII) ply->at += strspn(ply->at, " \t\r\n");
  if (ply->at == ply->end) ply->error = TRUNCATED;
  for (int i = 0; i < arrlen(element->properties) && !ply->error; i++) {
    Property property = element->properties[i];
    double count = property.count_type == NO_TYPE ? 1 : read_value(ply, property.count_type).number;
    if (i == element->index_list && has_polygons(element)) {
      if (!(count >= 0) && !ply->error) ply->error = "it is broken: a face has no valid length";
      read_polygons(ply, element, property.type, count);
      continue;
    }
    for (int k = 0; k < count && !ply->error; k++) {
      Value value = read_value(ply, property.type);
      if (property.axis >= 0) position[property.axis] = value;
      if (ply->encoding == ASCII && value.length == 0) break; // The line has ended.
    }
  }
  if (ply->encoding == ASCII) next_line(ply);
  if (same_word(element->name, "vertex")) put_vertex(ply, position);
}

// True for faces without a list of indices, and for a surface of another kind, such as
// `range_grid`.
static bool is_unreadable_surface(const Element *element) {
  bool has_no_area = same_word(element->name, "vertex") || same_word(element->name, "edge");
  if (element->count == 0 || has_no_area) return false;
  return has_polygons(element) != (element->index_list >= 0);
}

char *import_ply(MeshFile *file, Surface *surface) {
  Ply ply = {.at = file->bytes, .end = file->bytes + file->size};
  read_header(&ply);
  for (int i = 0; i < arrlen(ply.elements); i++) {
    Element *element = &ply.elements[i];
    if (is_unreadable_surface(element) && !file->omitted)
      file->omitted = format_text("its '%s' element", element->name);
    if (!element->properties && same_word(element->name, "vertex") && !ply.error)
      ply.error = "it is broken: its vertices have no coordinates";
    for (int k = 0; element->properties && k < element->count && !ply.error; k++)
      read_item(&ply, element);
    arrfree(element->properties);
  }
  char *cause = copy_text(ply.error);
  if (!cause && ply.vertices) cause = import_rewritten(&ply, surface);
  arrfree(ply.elements);
  arrfree(ply.vertices);
  arrfree(ply.faces);
  return cause;
}
