// Folders. A function that fails leaves the reason in errno.
#ifndef BASE_OS_FOLDER_H
#define BASE_OS_FOLDER_H

#include "base/text.h"

// Adds the names in a folder to an empty list, in the order of strcmp(), without "." and "..".
bool os_list_folder(const char *path, TextList *names);

// Makes a folder that only the user can read, and any that are missing above it.
bool os_make_folders(const char *path);

// These return a path for free().
char *os_home_folder(void);  // NULL if the user has none
char *os_state_folder(void); // for what Topple keeps between runs; it may not exist yet

#endif
