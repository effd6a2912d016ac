// A small text file that only one process can hold at a time. The system releases it however the
// process ends, so a file that can be locked belongs to no running process.
// A function that fails leaves the reason in errno.
#ifndef BASE_OS_LOCK_H
#define BASE_OS_LOCK_H

#include <stdbool.h>
#include <stddef.h>

typedef struct OsLockedFile OsLockedFile;

// Makes an empty file and locks it. `path` must end in XXXXXX, which is replaced with six letters
// or digits that make the name unique.
OsLockedFile *os_create_locked_file(char *path);

// Returns NULL if the file is missing or another process holds it. A process must not ask for a
// file that it holds already, or open it in another way: POSIX would then release the lock.
OsLockedFile *os_lock_file(const char *path);

// The file stays. It can be deleted with remove() before or after this.
void os_unlock_file(OsLockedFile *file);

bool os_write_locked_file(OsLockedFile *file, const char *text); // replaces the contents

// Reads at most `size` - 1 bytes and ends them with a zero. A failure gives an empty text.
void os_read_locked_file(OsLockedFile *file, char *text, size_t size);

#endif
