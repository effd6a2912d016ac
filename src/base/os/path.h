// Paths. They are UTF-8 on every system, and their parts are separated by '/'. On Windows a path
// may also contain '\', and may start with a drive, as in C:/Users.
//
// A `char *` that these functions return is for free().
#ifndef BASE_OS_PATH_H
#define BASE_OS_PATH_H

#include <stdbool.h>

#define OS_PATH_SIZE 4096 // bytes in a buffer for a path, which is the limit of Linux

bool os_is_separator(char character);
bool os_is_absolute(const char *path);

// The last part of a path: "a/b.yaml" gives "b.yaml".
const char *os_file_name(const char *path);

// The rest of it: "a/b.yaml" gives "a/", and "b.yaml" gives "./".
char *os_folder_of(const char *path);

// The path of `name` as seen from `folder`. An absolute name is returned as it is.
char *os_join_path(const char *folder, const char *name);

// The absolute path of something that exists, with no symbolic link, ".", ".." or '\' as a part or
// a separator. Only a root ends in '/'. On failure it returns NULL and sets errno.
char *os_real_path(const char *path);

#endif
