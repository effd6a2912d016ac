// Files that the build copies into the program, so that it runs from anywhere: everything under
// scenes/ and shaders/, by its path from the top folder, and the panels' font as "font.ttf".
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

#include <stddef.h>

typedef struct EmbeddedFile {
  const char *path; // such as "shaders/body.vert"
  const char *data; // followed by a zero byte, so that text is a C string
  size_t size;      // without that byte
} EmbeddedFile;

extern const EmbeddedFile embedded_files[]; // in order of path
extern const int embedded_file_count;

const EmbeddedFile *find_embedded_file(const char *path); // NULL if there is none

#endif
