// This file has the table of options, and --help, which prints it.
#include "app/option_table.h"
#include "scene/keys/fields.h"

#include <stdlib.h>

enum {
  WINDOW = 1 << SUBCOMMAND_WINDOW,
  RUN = 1 << SUBCOMMAND_RUN,
  RENDER = 1 << SUBCOMMAND_RENDER,
  CHECK = 1 << SUBCOMMAND_CHECK,
  SIMULATING = WINDOW | RUN | RENDER | CHECK,
  ALL = (1 << SUBCOMMANDS) - 1
};

const char *const subcommand_names[] = {"open", "run", "render", "check", "list", "schema", NULL};

#define ROW(option, shown, kind, member, where)                                                    \
  .name = (option), .value = (shown), .type = OPTION_##kind, .offset = offsetof(Options, member),  \
  .subcommands = (where)

// clang-format off
const Option option_table[] = {
  {ROW("seconds", "S", NUMBER, seconds, WINDOW | RENDER), .low = 0.001, .high = 1e7,
   .help = "close after S seconds and print timings; or a film's length (5)"},
  {ROW("report", "F.json", TEXT, report, WINDOW), .help = "write frame and step timings on closing"},
  {ROW("frames", "F.csv", TEXT, frames, WINDOW), .help = "write a row for each frame"},
  {ROW("track", "BODY", TEXT, track, WINDOW), .help = "add that body's drawn position to --frames"},
  {ROW("trace", "F.json", TEXT, trace, WINDOW), .help = "write the threads' timeline, for Perfetto"},
  {ROW("load-ms", "N", NUMBER, load_ms, WINDOW), .high = 10000,
   .help = "add N ms of busy work to every physics step"},
  {ROW("loop", "WORD", CHOICE, loop, WINDOW), .words = loop_names,
   .help = "threaded, or coupled: step, then draw, on one thread"},
  {ROW("smoothing", "WORD", CHOICE, smoothing, WINDOW), .words = smoothing_names,
   .help = "between steps: interpolate, extrapolate or none"},
  {ROW("fps", "N", INTEGER, fps, WINDOW | RENDER), .high = 10000,
   .help = "cap the frame rate, 0 for no cap and no vsync; or a film's rate"},
  {ROW("paused", NULL, FLAG, paused, WINDOW), .help = "start with time standing still"},
  {ROW("size", "WxH", SIZE, width, WINDOW | RENDER), .low = 1, .high = 16384,
   .help = "in pixels (1280x720)"},
  {ROW("steps", "N", INTEGER, steps, RUN | RENDER), .high = 2e9,
   .help = "steps to take (600 for run, 0 for render)"},
  {ROW("json", NULL, FLAG, json, RUN), .help = "print timings and every body's state as JSON"},
  {ROW("csv", "F", TEXT, csv, RUN | CHECK),
   .help = "write each step (run) or each file's mark (check); - for stdout"},
  {ROW("nodes", "F.csv", TEXT, nodes, RUN),
   .help = "write every node of the soft bodies at each step; - for stdout"},
  {ROW("timings", "F.csv", TEXT, timings, RUN),
   .help = "write how long each step and its stages took; - for stdout"},
  {ROW("against", "KEY.yaml", TEXT, against, CHECK),
   .help = "hold each file to this scene's expectations and locked keys"},
  {ROW("every", "N", INTEGER, every, RUN), .low = 1, .high = 2e9,
   .help = "write only every Nth step to those tables"},
  {ROW("save", "F.yaml", TEXT, save, RUN), .help = "save the scene as it is at the end"},
  {ROW("output", "F.png", TEXT, output, RENDER), .letter = 'o',
   .help = "the picture to write, or a film: F.gif or F.mp4"},
  {ROW("strobe", "K", INTEGER, strobe, RENDER), .low = 1, .high = 2e9,
   .help = "show every Kth step up to --steps in one picture"},
  {ROW("show", "A,B", WORDS, show, RENDER), .words = overlay_names,
   .help = "overlays to draw, such as contacts,aabbs"},
  {ROW("sweep", "KEY=V1,V2", SWEEP, sweep_key, WINDOW | RUN),
   .help = "once for each value, printing a CSV row each"},
  {ROW("set", "KEY=VALUE", TEXTS, set, SIMULATING),
   .help = "a world key, NAME.KEY or parameters.NAME; repeatable"},
  {ROW("workers", "N", INTEGER, workers, SIMULATING), .low = 1, .high = TP_MAX_WORKERS,
   .help = "physics threads (a core each, less one for a window)"},
  {ROW("lanes", "4|8|16", INTEGER, lanes, SIMULATING), .low = 4, .high = 16,
   .help = "the solver's SIMD width (the processor's widest)"},
  {ROW("budget", "N", INTEGER, budget, SIMULATING), .low = 0, .high = 2e9,
   .help = "limit an island's sub-steps times constraints (none)"},
  {ROW("plugin", "F.so", TEXTS, plugins, SIMULATING),
   .help = "load a replacement for a stage; repeatable"},
  {ROW("help", NULL, FLAG, help, ALL), .letter = 'h', .help = "print this"},
  {ROW("version", NULL, FLAG, version, ALL), .help = "print the version"},
};

static const char *const usages[SUBCOMMANDS][2] = {
  {"topple [SCENE]", "open the sandbox"},
  {"topple run SCENE", "simulate with no window, as fast as possible"},
  {"topple render SCENE -o F.png", "write a picture or a film; needs no display"},
  {"topple check SCENE...", "validate scenes and test their expectations"},
  {"topple list", "name the bundled scenes"},
  {"topple schema", "print the JSON Schema of scene files"},
};
// clang-format on

const int option_count = sizeof option_table / sizeof *option_table;
_Static_assert(sizeof option_table / sizeof *option_table <= MAX_OPTIONS, "getopt's table fits");

// Prints a subcommand's options: the general ones if `shared` is set, and otherwise its own.
static void print_options(const char *heading, int subcommand, bool shared) {
  for (const Option *option = option_table; option < option_table + option_count; option++) {
    bool its = option->subcommands >> subcommand & 1;
    if (!its || ((option->subcommands & SIMULATING) == SIMULATING) != shared) continue;
    if (heading) printf("\n%s:\n", heading);
    heading = NULL;
    char *form = option->letter ? format_text("-%c, ", option->letter) : NULL;
    append_text(&form, "--%s %s", option->name, option->value ? option->value : "");
    printf("  %-20s %s\n", form, option->help);
    free(form);
  }
}

void print_help(Subcommand subcommand) {
  static const char *const headings[SUBCOMMANDS] = {"Options of the sandbox", "Options of run",
                                                    "Options of render", "Options of check"};
  bool all = subcommand == SUBCOMMAND_WINDOW;
  if (all) puts("Topple: a sandbox for learning how a game physics engine works.\n");
  puts("Usage:");
  for (int i = 0; i < SUBCOMMANDS; i++)
    if (all || i == (int)subcommand) printf("  %-30s %s\n", usages[i][0], usages[i][1]);
  if (SIMULATING >> subcommand & 1)
    puts("\nSCENE is a YAML or JSON file, or the name of a bundled scene.");
  for (int i = 0; i < SUBCOMMANDS; i++)
    if (all || i == (int)subcommand) print_options(headings[i], i, false);
  print_options("General options", (int)subcommand, true);
  if (all)
    puts("\nExamples:\n"
         "  topple stack\n"
         "  topple run stack --set crate.repeat.count.y=20 --csv stack.csv\n"
         "  topple avalanche --seconds 3 --sweep crate.repeat.count.y=1,4,16\n"
         "\nExit status:\n"
         "  0 success; 1 a check failed; 2 bad usage, bad input or a system error;\n"
         "  130 Ctrl+C ended a run that writes a table");
}
