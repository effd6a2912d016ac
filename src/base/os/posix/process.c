#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity()
#include "base/os/process.h"

#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

// Bytes. glibc starts from this limit, and raises it as large blocks are freed unless it is set.
#define LARGE_BLOCK (128 << 10)

static atomic_bool interrupted;

void os_start_program(void) { signal(SIGXFSZ, SIG_IGN); }

static void note_interrupt(int number) {
  (void)number;
  atomic_store(&interrupted, true);
}

void os_catch_interrupts(void) {
  // Without SA_RESTART, a write to a full pipe would fail and lose part of its text.
  struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESETHAND | SA_RESTART};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  sigaction(SIGHUP, &action, NULL);
}

bool os_was_interrupted(void) { return atomic_load(&interrupted); }

int os_processor_count(void) {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online > 1 ? (int)online : 1;
}

void os_release_large_blocks(void) {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK);
#endif
}

bool os_is_terminal(FILE *stream) { return isatty(fileno(stream)); }
