#include "base/os/process.h"

#include "base/os/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <mmsystem.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

// The shells of Windows pass *.yaml on as it is. This asks MinGW's start-up code to expand it.
int _dowildcard = -1;

static atomic_bool interrupted;
static UINT console_encoding; // the console outlives the program, so it gets this back

static void restore_console(void) { SetConsoleOutputCP(console_encoding); }

void os_start_program(void) {
  _fmode = _O_BINARY;
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  console_encoding = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  atexit(restore_console);
  timeBeginPeriod(1); // ms. Otherwise a sleep is rounded up to 16 ms, which is a whole step
}

// Windows resets a handler before it calls it, so a second interrupt ends the program.
static void note_interrupt(int number) {
  (void)number;
  atomic_store(&interrupted, true);
}

void os_catch_interrupts(void) {
  signal(SIGINT, note_interrupt);
  signal(SIGBREAK, note_interrupt);
}

bool os_was_interrupted(void) { return atomic_load(&interrupted); }

int os_processor_count(void) {
  DWORD_PTR allowed = 0, present;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
  return allowed ? __builtin_popcountll(allowed) : 1;
}

void os_release_large_blocks(void) {}

// _isatty() would take NUL for a terminal. A console obeys escape sequences only once it is asked
// to.
bool os_is_terminal(FILE *stream) {
  HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
  DWORD mode;
  return GetConsoleMode(console, &mode) &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}
