// An answer key is a teacher's scene, whose expectations replace those of each file that is marked.
#ifndef APP_ANSWER_KEY_H
#define APP_ANSWER_KEY_H

#include "scene/scene.h"

// Returns NULL, or a message for free() that lists the locked keys whose values differ.
char *compare_locked_keys(const Scene *scene, const Scene *key);

// Gives the scene the key's expectations, and the parameters that those use.
void adopt_expectations(Scene *scene, const Scene *key);

#endif
