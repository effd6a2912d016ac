// Assimp trusts a PLY file's header. Given one that was cut short, as by a failed download, it can
// loop for ever, abort, or fill in the missing part with zeros. So such a file never reaches it.
#ifndef SCENE_PLY_H
#define SCENE_PLY_H

#include <stdbool.h>

bool ply_is_cut_short(const char *path);

#endif
