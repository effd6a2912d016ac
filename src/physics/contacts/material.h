// Filling in the fields of a contact that depend on its bodies. Its geometry must be set first.
#ifndef CONTACTS_MATERIAL_H
#define CONTACTS_MATERIAL_H

#include "physics/graph/contact.h"

void set_material(Contact *contact, const Body *a, const Body *b);
void set_surface(Contact *contact, const Body *a, const Body *b);

#endif
