#include "base/os/path.h"

#include <stdlib.h>

bool os_is_separator(char character) { return character == '/'; }

bool os_is_absolute(const char *path) { return path[0] == '/'; }

char *os_real_path(const char *path) { return realpath(path, NULL); }
