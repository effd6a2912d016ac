// Widgets for the keys of a scene file. The tables that drive the reader (scene/fields.h) give each
// row its name, unit, range and help, so a new key appears in the panels by itself.
#ifndef UI_PANELS_FIELDS_H
#define UI_PANELS_FIELDS_H

#include "scene/keys/fields.h"

// What a row was changed to. It can be applied to any record of the kind.
typedef struct FieldEdit {
  const Field *field; // NULL if no row was changed
  size_t offset;      // of the field's own record within the outer one
  FieldValue value;
  bool leaves_auto; // so the value is only a stand-in for what was being worked out
} FieldEdit;

// Each draws rows for a record, and fills in `edit` if one of them is used. `kind` is the record's
// shape or joint type, or -1.
void field_row(const Field *field, const void *record, FieldEdit *edit);
// The keys that are named, or for NULL all of them, but for texts. The list ends with NULL.
void field_rows(const FieldTable *table, const char *const *names, int kind, const void *record,
                FieldEdit *edit);
void apply_field_edit(const FieldEdit *edit, void *record);

// All of a table's rows, for a record that may be changed on the spot. True if it was.
bool edit_fields(const FieldTable *table, int kind, void *record);

#endif
