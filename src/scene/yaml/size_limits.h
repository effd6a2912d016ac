// Limits on the size of a scene. They bound the time and memory that any file can take to load, and
// they are applied while the text is still being parsed.
#ifndef SCENE_YAML_SIZE_LIMITS_H
#define SCENE_YAML_SIZE_LIMITS_H

#define SCENE_MAX_BODIES 1000000
#define SCENE_MAX_BYTES (256u << 20) // of a scene with its aliases expanded, or of a mesh file
#define SCENE_MAX_DEPTH 32           // levels of nested lists and maps; a real scene uses under 10

#endif
