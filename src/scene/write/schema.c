// The JSON Schema of scene files, made from the reader's own tables. It describes the usual
// spelling of each key and word, for editors to complete; the reader accepts more.
#include "scene/keys/format.h"
#include "scene/keys/point_lists.h"
#include "scene/measure/expectation.h"
#include "scene/model/colors.h"
#include "scene/write/save.h"

#include <string.h>

static void write_table(FILE *out, const FieldTable *table, int depth);

static void write_choice(FILE *out, const char *const *words) {
  fputs("\"enum\": [", out);
  for (int i = 0; words[i]; i++) fprintf(out, "%s\"%s\"", i ? ", " : "", words[i]);
  fputc(']', out);
}

static void write_number(FILE *out, const Field *field) {
  bool whole = field->type == FIELD_INTEGER || field->type == FIELD_COUNTS ||
               field->type == FIELD_TRIANGLES || field->type == FIELD_GROUPS;
  // `pattern` applies only to a string, and `minimum` and `maximum` only to a number.
  fprintf(out, "\"type\": [\"%s\", \"string\"], \"pattern\": \"^=\"", whole ? "integer" : "number");
  if (field->type == FIELD_RANGE) return; // its ends may be infinite
  fprintf(out, ", \"minimum\": %.10g, \"maximum\": %.10g", field->low,
          field->type == FIELD_GROUPS ? 31 : field->high);
}

static void write_tuple(FILE *out, const Field *field, int count) {
  fprintf(out, "\"type\": \"array\", \"minItems\": %d, \"maxItems\": %d, \"items\": {", count,
          count);
  write_number(out, field);
  fputc('}', out);
}

static void write_item(FILE *out, const Field *field) {
  if (field->words)
    write_choice(out, field->words);
  else
    write_number(out, field);
}

static void write_number_or_table(FILE *out, const Field *number, const FieldTable *table,
                                  int depth) {
  fputs("\"anyOf\": [{", out);
  write_number(out, number);
  fputs("}, {", out);
  write_table(out, table, depth);
  fputs("}]", out);
}

// Writes the schema keywords for the usual form of a field's value.
static void write_form(FILE *out, const Field *field, int depth) {
  switch (field->type) {
  case FIELD_NUMBER:
  case FIELD_INTEGER:
  case FIELD_CHOICE:
    write_item(out, field);
    break;
  case FIELD_BOOL:
    fputs("\"type\": \"boolean\"", out);
    break;
  case FIELD_COLOR:
    fputs("\"anyOf\": [{\"type\": \"string\", \"pattern\": \"^#([0-9a-fA-F]{3}){1,2}$\"}, {", out);
    write_choice(out, color_names);
    fputs("}]", out);
    break;
  case FIELD_TEXT:
  case FIELD_FILE:
    fputs("\"type\": [\"string\", \"number\"]", out);
    break;
  case FIELD_ASSIGNMENTS:
    fputs("\"type\": [\"array\", \"object\", \"string\"], \"items\": {\"pattern\": \"=\"}", out);
    break;
  case FIELD_TEXTS:
    fputs("\"type\": [\"array\", \"string\", \"null\"], \"items\": {\"type\": \"string\"}", out);
    break;
  case FIELD_MOMENT:
    write_number_or_table(out, field, field->table, depth);
    break;
  case FIELD_NAMED:
    fputs("\"type\": [\"object\", \"null\"], \"additionalProperties\": {", out);
    write_number_or_table(out, field->table->fields, field->table, depth);
    fputc('}', out);
    break;
  case FIELD_GRID:
    fputs("\"type\": \"array\", \"items\": {\"type\": \"array\", \"items\": {", out);
    write_number(out, field);
    fputs("}}", out);
    break;
  case FIELD_RECORD:
    write_table(out, field->table, depth);
    break;
  case FIELD_FLAGS:
  case FIELD_GROUPS:
  case FIELD_WORDS:
  case FIELD_POINTS:
  case FIELD_POINT_PAIR:
  case FIELD_PATH:
  case FIELD_TRIANGLES:
  case FIELD_RECORDS:
    fputs("\"type\": [\"array\", \"null\"], \"items\": {", out);
    if (field->table)
      write_table(out, field->table, depth);
    else if (field->type == FIELD_POINTS || field->type == FIELD_TRIANGLES || is_point_list(field))
      write_tuple(out, field, 3);
    else
      write_item(out, field);
    fputc('}', out);
    break;
  default:
    write_tuple(out, field, field_number_count(field));
  }
}

static void write_forms(FILE *out, const Field *field, int depth) {
  bool one = field->flags & FIELD_ONE_OR_THREE || field->type == FIELD_FLAGS ||
             field->type == FIELD_GROUPS || field->type == FIELD_WORDS;
  const char *words = field->flags & FIELD_AUTO       ? "\"auto\""
                      : field->flags & FIELD_SWITCHED ? "true, false"
                      : field->type == FIELD_RANGE    ? "\"free\", \"locked\""
                      : field->type == FIELD_GROUPS   ? "\"all\", \"none\""
                                                      : NULL;
  if (one || words) fputs("\"anyOf\": [{", out);
  write_form(out, field, depth);
  if (one) {
    fputs("}, {", out);
    write_item(out, field);
  }
  if (words) fprintf(out, "}, {\"enum\": [%s]", words);
  if (one || words) fputs("}]", out);
}

// Rows with one name may have different forms, as `size` has for a cloth and for a solid.
static void write_forms_of_name(FILE *out, const FieldTable *table, const Field *field, int depth) {
  const Field *other = field + 1;
  bool has_two = other < table->fields + table->count && same_text(other->name, field->name) &&
                 field_number_count(other) != field_number_count(field);
  if (has_two) {
    fputs("\"anyOf\": [{", out);
    write_forms(out, other, depth);
    fputs("}, {", out);
  }
  write_forms(out, field, depth);
  if (has_two) fputs("}]", out);
}

static void start_property(FILE *out, const char *name, const char *help, const char *unit,
                           int depth) {
  char text[400];
  snprintf(text, sizeof text, unit && *unit ? "%s (%s)" : "%s", help, unit);
  fprintf(out, ",\n%*s\"%s\": {\"description\": ", 2 * depth, "", name);
  print_json_text(out, text);
}

// Some keys are required only of certain kinds, as `a` is of every joint but a gear.
static void write_requirements_of_kinds(FILE *out, const FieldTable *table) {
  const Field *kind = find_field(table, "type");
  int count = 0;
  for (const Field *field = table->fields; kind && field < table->fields + table->count; field++) {
    if (!(field->flags & FIELD_REQUIRED) || !field->kinds) continue;
    fputs(count++ ? ", " : ", \"allOf\": [", out);
    fputs("{\"if\": {\"properties\": {\"type\": {\"enum\": [", out);
    for (int i = 0, listed = 0; kind->words[i]; i++)
      if (field_applies(field, i)) fprintf(out, "%s\"%s\"", listed++ ? ", " : "", kind->words[i]);
    fprintf(out, "]}}}, \"then\": {\"required\": [\"%s\"]}}", field->name);
  }
  if (count) fputc(']', out);
}

static void write_table(FILE *out, const FieldTable *table, int depth) {
  fputs("\"type\": \"object\", \"additionalProperties\": false, \"properties\": {\"<<\": {}", out);
  for (const Field *field = table->fields; field < table->fields + table->count; field++) {
    if (find_field(table, field->name) != field) continue;
    start_property(out, field->name, field->help, field->unit, depth + 1);
    if (field->type != FIELD_ANYTHING) {
      fputs(", ", out);
      write_forms_of_name(out, table, field, depth + 1);
    }
    if (strcmp(field->name, "version") == 0) fprintf(out, ", \"const\": %d", SCENE_VERSION);
    fputc('}', out);
  }
  for (int i = 0; table == &expectation_fields && i < quantity_count + TIMED_QUANTITIES; i++) {
    start_property(out, quantities[i].name, quantities[i].help, quantities[i].unit, depth + 1);
    fputs(", \"anyOf\": [{\"type\": [\"number\", \"string\"], \"pattern\": \"^=\"}, "
          "{\"$ref\": \"#/definitions/bound\"}]}",
          out);
  }
  fputc('}', out);
  for (int i = 0, required = 0; i <= table->count; i++) {
    if (i == table->count && required) fputc(']', out);
    if (i < table->count && table->fields[i].flags & FIELD_REQUIRED && !table->fields[i].kinds)
      fprintf(out, "%s\"%s\"", required++ ? ", " : ", \"required\": [", table->fields[i].name);
  }
  write_requirements_of_kinds(out, table);
}

void write_scene_schema(FILE *out) {
  fputs("{\"$schema\": \"http://json-schema.org/draft-07/schema#\", \"title\": \"Topple scene\",\n"
        "\"definitions\": {\"bound\": {",
        out);
  write_table(out, &bounds_fields, 0);
  fputs("}},\n", out);
  write_table(out, &scene_fields, 0);
  fputs("}\n", out);
}
