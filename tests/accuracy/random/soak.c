// Plays random scenes by the thousand, each in a process of its own so that a crash ends only one.
//
//   soak [COUNT [FIRST]]   play COUNT scenes (12,000) from seed FIRST (0), and list the failures
//   soak explain SEED      cut a failure down to the actions that it needs, and print them
//   soak replay SEED MASK  play it here, for a debugger, without the actions in MASK
#include "accuracy/random/script.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// Sanitizers and cmocka have exit statuses of their own, so the results start above those.
enum { FIRST_STATUS = 100, HANG_SECONDS = 60 };
enum { SMALL_SCENES = 2000 }; // are played by default, after all the others

static Outcome play_apart(Script script) {
  fflush(stdout);
  pid_t child = fork();
  if (child == 0) {
    if (!script.verbose) close(STDERR_FILENO);
    alarm(HANG_SECONDS);
    _exit(FIRST_STATUS + play(script));
  }
  int status;
  if (child < 0 || waitpid(child, &status, 0) < 0) {
    perror("soak");
    exit(2);
  }
  int outcome = WIFEXITED(status) ? WEXITSTATUS(status) - FIRST_STATUS : -1;
  return outcome >= 0 && outcome < OUTCOMES ? outcome : CRASHED;
}

static int survey(uint64_t count, uint64_t first) {
  uint64_t tally[OUTCOMES] = {0};
  for (uint64_t seed = first; seed < first + count; seed++) {
    Outcome outcome = play_apart((Script){.seed = seed});
    tally[outcome]++;
    if (outcome != PASSED) printf("seed %" PRIu64 ": %s\n", seed, outcome_text(outcome));
  }
  for (int i = 0; i < OUTCOMES; i++)
    if (tally[i]) printf("%6" PRIu64 " %s\n", tally[i], outcome_text(i));
  return tally[PASSED] != count;
}

// Leaves out one action at a time for as long as the failure stays the same.
static int explain(Script script) {
  Outcome outcome = play_apart(script);
  for (bool shorter = outcome != PASSED; shorter;) {
    shorter = false;
    for (int i = ALL_ACTIONS - 1; i >= 0; i--) {
      Script attempt = {script.seed, script.left_out | (uint64_t)1 << i, false};
      if (attempt.left_out == script.left_out || play_apart(attempt) != outcome) continue;
      script = attempt;
      shorter = true;
    }
  }
  script.verbose = true;
  play_apart(script);
  printf("%s: replay %u %#" PRIx64 "\n", outcome_text(outcome), script.seed, script.left_out);
  return outcome != PASSED;
}

static uint64_t number(const char *text) {
  char *end;
  uint64_t value = strtoull(text, &end, 0);
  if (*end == 0 && *text >= '0' && *text <= '9') return value;
  fputs("usage: soak [COUNT [FIRST]] | explain SEED | replay SEED MASK\n", stderr);
  exit(2);
}

int main(int argc, char **argv) {
  if (argc == 3 && strcmp(argv[1], "explain") == 0)
    return explain((Script){.seed = number(argv[2])});
  if (argc == 4 && strcmp(argv[1], "replay") == 0) {
    Outcome outcome = play((Script){number(argv[2]), number(argv[3]), true});
    puts(outcome_text(outcome));
    return outcome != PASSED;
  }
  uint64_t count = argc > 1 ? number(argv[1]) : FIRST_SMALL_SEED + SMALL_SCENES;
  return survey(count, argc > 2 ? number(argv[2]) : 0);
}
