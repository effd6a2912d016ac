// The X server, the folder, and other processes.
#include "window/desk.h"

#include "base/os/clock.h"

#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define WAIT_TIMEOUT 90 // s
#define MAX_WORDS 64

static pid_t server, program;
static char folder[PATH_MAX];

double wait_limit(void) { return os_now() + WAIT_TIMEOUT; }

// The child ends with the test, however that ends.
static pid_t spawn(const char *const *words, const char *output) {
  pid_t child = fork();
  assert_true(child >= 0);
  if (child > 0) return child;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  int file = output ? open(output, O_WRONLY | O_CREAT | O_TRUNC, 0600) : -1;
  if (file >= 0) dup2(file, STDOUT_FILENO), dup2(file, STDERR_FILENO);
  execvp(words[0], (char *const *)words);
  _exit(127);
}

int wait_for_exit(pid_t process) {
  int status;
  assert_int_equal(waitpid(process, &status, 0), process);
  if (process == program) program = 0;
  return status;
}

static void start_server(void) {
  int ends[2];
  assert_int_equal(pipe(ends), 0);
  char end[16], screen[32], display[16] = ":";
  snprintf(end, sizeof end, "%d", ends[1]);
  snprintf(screen, sizeof screen, "%dx%dx24", DESK_WIDTH, DESK_HEIGHT);
  // It picks a free display, and writes the number once it is ready.
  server = spawn((const char *[]){"Xvfb", "-displayfd", end, "-screen", "0", screen, "-nolisten",
                                  "tcp", "-noreset", NULL},
                 "/dev/null");
  close(ends[1]);
  FILE *answer = fdopen(ends[0], "r");
  assert_non_null(fgets(display + 1, sizeof display - 1, answer));
  fclose(answer);
  display[strcspn(display, "\n")] = 0;
  setenv("DISPLAY", display, true);
  unsetenv("WAYLAND_DISPLAY");
}

int start_desk_with_pixels(__attribute__((unused)) void **state) {
  char pattern[] = BUILD_DIR "/desk-XXXXXX";
  assert_non_null(realpath(mkdtemp(pattern), folder));
  setenv("XDG_STATE_HOME", desk_path("state"), true);
  start_server();
  return 0;
}

// Mesa's software renderer then does everything but fill in triangles, which is most of its time.
int start_desk(void **state) {
  setenv("LP_NO_RAST", "true", true);
  return start_desk_with_pixels(state);
}

static int remove_entry(const char *path, __attribute__((unused)) const struct stat *status,
                        __attribute__((unused)) int kind, struct FTW *place) {
  return place->level > 0 ? remove(path) : 0;
}

int clear_desk(__attribute__((unused)) void **state) {
  close_sandbox();
  if (program) kill(program, SIGKILL), wait_for_exit(program);
  xdotool("mouseup 1 keyup ctrl keyup shift"); // which a failed test may have left down
  return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

int stop_desk(__attribute__((unused)) void **state) {
  kill(server, SIGTERM);
  wait_for_exit(server);
  return rmdir(folder);
}

// ---- Files --------------------------------------------------------------------------------------

const char *desk_path(const char *name) {
  static char paths[4][PATH_MAX + 256];
  static int next;
  char *path = paths[next++ % 4];
  snprintf(path, sizeof paths[0], "%s/%s", folder, name);
  return path;
}

const char *write_desk_file(const char *name, const char *text) {
  const char *path = desk_path(name);
  FILE *file = fopen(path, "w");
  assert_non_null(file);
  fputs(text, file);
  assert_int_equal(fclose(file), 0);
  return path;
}

char *read_desk_file(const char *name) {
  FILE *file = fopen(desk_path(name), "r");
  assert_non_null(file);
  char *text = NULL;
  size_t size = 0;
  bool empty = getdelim(&text, &size, 0, file) < 0;
  fclose(file);
  if (empty) free(text);
  return empty ? copy_text("") : text;
}

Scene *load_desk_scene(const char *name) {
  Diagnostics diagnostics = {0};
  Scene *scene = load_scene(desk_path(name), NULL, &diagnostics);
  print_diagnostics(&diagnostics, stderr);
  free_diagnostics(&diagnostics);
  assert_non_null(scene);
  return scene;
}

int count_autosaves(void) {
  glob_t found = {0};
  glob(desk_path("state/topple/unsaved-*.yaml"), 0, NULL, &found);
  int count = found.gl_pathc;
  globfree(&found);
  return count;
}

// ---- Other processes ----------------------------------------------------------------------------

static void run_xdotool(const char *const *words) {
  assert_int_equal(wait_for_exit(spawn(words, "/dev/null")), 0);
  if (sandbox) settle();
}

void xdotool(const char *format, ...) {
  va_list values;
  va_start(values, format);
  char *line = format_text_list(format, values), *rest = NULL;
  va_end(values);
  const char *words[MAX_WORDS + 1] = {"xdotool"};
  for (int i = 1; i < MAX_WORDS && words[i - 1]; i++)
    words[i] = strtok_r(i == 1 ? line : NULL, " ", &rest);
  run_xdotool(words);
  free(line);
}

void type_text(const char *text) {
  run_xdotool((const char *[]){"xdotool", "type", "--delay", "1", "--", text, NULL});
}

void wait_for_title(const char *pattern) {
  char patience[16];
  snprintf(patience, sizeof patience, "%d", WAIT_TIMEOUT);
  run_xdotool((const char *[]){"timeout", patience, "xdotool", "search", "--sync", "--name",
                               pattern, NULL});
}

pid_t start_topple(const char *const *arguments) {
  const char *words[MAX_WORDS + 1] = {BUILD_DIR "/topple"};
  for (int i = 0; arguments[i]; i++) words[i + 1] = arguments[i];
  return program = spawn(words, desk_path("output"));
}
