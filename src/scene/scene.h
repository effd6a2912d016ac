// Everything that the rest of the program uses to load, run and save scenes.
//
//   file --load_scene--> Scene --build_world--> tp_world
//   file <--save_scene-- Scene <-capture_world- tp_world
//
// Each folder may include only the folders that are listed before it:
//
//   yaml      parses text into a tree of nodes
//   model     holds a scene as plain data
//   keys      describes each key of the file format in a table
//   import    reads mesh files
//   measure   measures quantities and tests expectations
//   read      turns the tree into a Scene
//   write     turns a Scene into text
//   build     turns a Scene into a world, and back
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "scene/build/soft.h"
#include "scene/build/world.h"
#include "scene/import/mesh_file.h"
#include "scene/keys/copy.h"
#include "scene/keys/fields.h"
#include "scene/measure/expectation.h"
#include "scene/measure/formulas.h"
#include "scene/model/scene_data.h"
#include "scene/read/load.h"
#include "scene/write/save.h"

#endif
