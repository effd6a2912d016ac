#include "scene/build/roles.h"

#include "physics/topple_bodies.h"
#include "physics/topple_sensors.h"

tp_status apply_roles(tp_world *world, tp_body body, const SceneRoles *roles) {
  const SceneCharacter *character = roles->is_character ? &roles->character : NULL;
  tp_status status = tp_set_surface_velocity(world, body, roles->surface_velocity);
  if (!status) status = tp_set_sticky(world, body, roles->is_sticky);
  if (!status) status = tp_set_sensor(world, body, roles->is_sensor);
  if (!status) status = tp_set_character(world, body, character ? &character->def : NULL);
  if (!status && character) status = tp_steer_character(world, body, character->walk, false);
  return status;
}
