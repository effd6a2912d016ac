// What the shared files of this folder and the files of each system need from one another. The
// rest of the program does not include this header.
//
// The Makefile compiles posix/ for Linux and macOS, and windows/ for Windows. For the browser it
// compiles web/, and those files of posix/ that have no namesake there.
#ifndef BASE_OS_PRIMITIVES_H
#define BASE_OS_PRIMITIVES_H

#include "base/text.h"

// Calls os_add_folder_entry() for each name in the folder.
bool os_read_folder(const char *path, TextList *names);
void os_add_folder_entry(TextList *names, const char *name);

bool os_make_one_folder(const char *path);

// The steps of os_replace_file(). A draft is the new file before it is renamed. It gets the
// permissions of `original` if that exists, and errno is EEXIST if its own name is taken.
bool os_can_write(const char *path);
FILE *os_create_draft(const char *draft, const char *original);
bool os_flush_to_disk(FILE *file);
bool os_rename_over(const char *from, const char *to);
long os_process_id(void);

#endif
