// This part of the Inspection panel shows a table of constraint rows, and the details of one row.
#ifndef UI_PANELS_ROW_TABLE_H
#define UI_PANELS_ROW_TABLE_H

#include "ui/panel.h"

// A zeroed RowTable is ready to use. The rows are an stb_ds array, which may be empty.
typedef struct RowTable {
  int chosen;
} RowTable;

void draw_chosen_row(Sandbox *sandbox, const RowTable *table, const tp_row_facts *rows);
void draw_row_table(const Sandbox *sandbox, RowTable *table, const tp_row_facts *rows);

#endif
