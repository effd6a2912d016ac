#include "base/os/file.h"

#include "base/os/primitives.h"
#include "base/os/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#define SECONDS_FROM_1601_TO_1970 11644473600.0 // Windows counts from 1601, in units of 100 ns

static uint64_t joined(DWORD high, DWORD low) { return (uint64_t)high << 32 | low; }

OsFileInfo os_file_info(const char *path) {
  HANDLE file = open_to_inspect(path);
  if (!file) return (OsFileInfo){.kind = OS_MISSING};
  BY_HANDLE_FILE_INFORMATION facts;
  bool on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &facts);
  CloseHandle(file);
  if (!on_disk) return (OsFileInfo){.kind = OS_DEVICE};
  uint64_t written =
      joined(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime);
  return (OsFileInfo){.kind = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER
                                                                                : OS_ORDINARY_FILE,
                      .size = (int64_t)joined(facts.nFileSizeHigh, facts.nFileSizeLow),
                      .modified = (double)written * 1e-7 - SECONDS_FROM_1601_TO_1970,
                      .device = facts.dwVolumeSerialNumber,
                      .number = joined(facts.nFileIndexHigh, facts.nFileIndexLow)};
}

bool os_empty_file(FILE *file) { return fflush(file) == 0 && _chsize(_fileno(file), 0) == 0; }

// ---- The steps of os_replace_file() -------------------------------------------------------------

bool os_can_write(const char *path) { return _access(path, W_OK) == 0; }

FILE *os_create_draft(const char *draft, const char *original) {
  (void)original; // a file takes its permissions from its folder
  int descriptor = _open(draft, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  return descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
}

bool os_flush_to_disk(FILE *file) { return _commit(_fileno(file)) == 0; }

bool os_rename_over(const char *from, const char *to) {
  return succeeded(MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
}

long os_process_id(void) { return (long)GetCurrentProcessId(); }
