#include "base/os/path.h"

#include "base/os/windows/win32.h"
#include "base/text.h"

#include <string.h>

bool os_is_separator(char character) { return character == '/' || character == '\\'; }

bool os_is_absolute(const char *path) {
  return os_is_separator(path[0]) || (path[0] && path[1] == ':');
}

char *os_real_path(const char *path) {
  HANDLE file = open_to_inspect(path);
  if (!file) return NULL;
  char real[OS_PATH_SIZE];
  DWORD length = GetFinalPathNameByHandleA(file, real, sizeof real, FILE_NAME_NORMALIZED);
  CloseHandle(file);
  if (length == 0 || length >= sizeof real) {
    errno = length ? ENAMETOOLONG : EIO;
    return NULL;
  }
  // The result is //?/C:/path, or //?/UNC/server/path for a file on the network.
  use_forward_slashes(real);
  const char *rest = real + strlen("//?/");
  return strncmp(rest, "UNC/", 4) == 0 ? format_text("//%s", rest + 4) : copy_text(rest);
}
