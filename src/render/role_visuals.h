// What shows a body's role: the times beside a sensor, and the moving arrows on a conveyor.
#ifndef RENDER_ROLE_VISUALS_H
#define RENDER_ROLE_VISUALS_H

#include "render/debug_draw.h"
#include "sim/view.h"

const tp_sensor_reading *shown_reading(const Snapshot *snapshot, tp_body sensor); // or NULL
void add_role_visuals(DebugDrawList *list, const View *view);

#endif
