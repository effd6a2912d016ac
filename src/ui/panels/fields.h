// These are widgets for the keys of a scene file. The reader's key tables give each row its name,
// unit, range and help, so a new key appears in the panels automatically.
#ifndef UI_PANELS_FIELDS_H
#define UI_PANELS_FIELDS_H

#include "scene/keys/fields.h"

// This is the new value of one row. It can be applied to any record of the same kind.
typedef struct FieldEdit {
  const Field *field; // NULL if no row was changed
  size_t offset;      // where the field's record is within the outer record
  FieldValue value;
  // The key was just switched off `auto`, so `value` is a placeholder for the computed value.
  bool leaves_auto;
} FieldEdit;

// Each draws rows for a record, and fills in `edit` if one of them is used. `kind` is the record's
// shape or joint type, or -1.
void field_row(const Field *field, const void *record, FieldEdit *edit);
// Draws the keys in `names`, which ends with NULL. If `names` is NULL it draws all keys. Text keys
// are skipped.
void field_rows(const FieldTable *table, const char *const *names, int kind, const void *record,
                FieldEdit *edit);
void apply_field_edit(const FieldEdit *edit, void *record);

// Draws all of a table's rows and changes the record directly. Returns whether it changed.
bool edit_fields(const FieldTable *table, int kind, void *record);

#endif
