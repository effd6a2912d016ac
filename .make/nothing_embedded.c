// libtopple-scene has no bundled scenes, so it links this in place of the program's table of files.
#include "base/embedded.h"

const EmbeddedFile embedded_files[1] = {0};
const int embedded_file_count = 0;
