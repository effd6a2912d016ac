// Parses the command line.
#include "app/option_table.h"
#include "base/keywords.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "render/film.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// This is 10 s at the default rate of 60 Hz.
#define DEFAULT_RUN_STEPS 600
#define MAX_FILM_SECONDS 3600
#define FIRST_LONG_CODE 256 // getopt's codes for long options start above every letter
#define OPERAND 1           // getopt's code for an argument that is not an option

static bool parse_number(const Option *option, const char *text, double *number) {
  char *end;
  *number = strtod(text, &end);
  bool whole = option->type != OPTION_NUMBER;
  if (end != text && !*end && *number >= option->low && *number <= option->high &&
      (!whole || *number == floor(*number)))
    return true;
  print_message("--%s needs a%s number from %.10g to %.10g, not '%s'", option->name,
                whole ? " whole" : "", option->low, option->high, text);
  return false;
}

static int parse_word(const Option *option, const char *text) {
  int index = find_word(option->words, text);
  if (index >= 0) return index;
  char *advice = suggest_word(option->words, text);
  print_message("--%s cannot be '%s'; %s", option->name, text, advice);
  free(advice);
  return -1;
}

// Splits at the commas that are outside brackets, so that a vector can be one value.
static TextList split_at_commas(const char *text) {
  TextList parts = {0};
  int depth = 0;
  for (const char *c = text;; c++) {
    depth += (*c == '[' || *c == '{' || *c == '(') - (*c == ']' || *c == '}' || *c == ')');
    if (*c && (*c != ',' || depth > 0)) continue;
    text += strspn(text, " ");
    char *part = format_text("%.*s", (int)(c - text), text);
    add_text(&parts, part);
    free(part);
    if (!*c) return parts;
    text = c + 1;
  }
}

static bool parse_words(const Option *option, const char *text, TextList *list) {
  TextList parts = split_at_commas(text);
  int index = 0;
  for (int i = 0; i < parts.count && index >= 0; i++) {
    index = parse_word(option, parts.items[i]);
    if (index >= 0) add_text(list, option->words[index]);
  }
  free_text_list(&parts);
  return index >= 0;
}

static bool parse_size(const Option *option, const char *text, Options *options) {
  char *end;
  long width = strtol(text, &end, 10), height = 0;
  if (*end == 'x' || *end == 'X') height = strtol(end + 1, &end, 10);
  if (*end || width < 1 || height < 1 || width > (long)option->high ||
      height > (long)option->high) {
    print_message("--size needs WIDTHxHEIGHT, such as 1280x720, each from 1 to %g, not '%s'",
                  option->high, text);
    return false;
  }
  options->width = (int)width;
  options->height = (int)height;
  return true;
}

static bool parse_sweep(const char *text, Options *options) {
  if (options->sweep_key) {
    print_message("--sweep varies one key; give it once, and fix other keys with --set");
    return false;
  }
  const char *equals = strchr(text, '=');
  if (equals && equals > text) {
    options->sweep_key = format_text("%.*s", (int)(equals - text), text);
    options->sweep_values = split_at_commas(equals + 1);
    if (!has_text(&options->sweep_values, "")) return true;
  }
  print_message("--sweep needs KEY=V1,V2, such as rate=30,60,120, not '%s'", text);
  return false;
}

static bool take_option(const Option *option, const char *text, Options *options) {
  void *place = (char *)options + option->offset;
  double number;
  switch (option->type) {
  case OPTION_FLAG:
    return *(bool *)place = true;
  case OPTION_INTEGER:
    if (!parse_number(option, text, &number)) return false;
    *(int *)place = (int)number;
    return true;
  case OPTION_NUMBER:
    return parse_number(option, text, place);
  case OPTION_CHOICE:
    *(int *)place = parse_word(option, text);
    return *(int *)place >= 0;
  case OPTION_TEXT:
    *(const char **)place = text;
    return true;
  case OPTION_TEXTS:
    add_text(place, text);
    return true;
  case OPTION_WORDS:
    return parse_words(option, text, place);
  case OPTION_SIZE:
    return parse_size(option, text, options);
  default:
    return parse_sweep(text, options);
  }
}

static const Option *option_of(int code) {
  if (code >= FIRST_LONG_CODE) return &option_table[code - FIRST_LONG_CODE];
  for (int i = 0; code && i < option_count; i++)
    if (option_table[i].letter == code) return &option_table[i];
  return NULL;
}

static void explain_bad_option(int code, const char *argument) {
  const Option *option = option_of(optopt);
  if (option) {
    print_message(code == ':' ? "--%s needs a value: %s" : "--%s takes no value%s", option->name,
                  option->value ? option->value : "");
    return;
  }
  const char *names[MAX_OPTIONS + 1] = {0};
  for (int i = 0; i < option_count; i++) names[i] = option_table[i].name;
  char *typed = optopt ? format_text("-%c", optopt) : copy_text(argument);
  typed[strcspn(typed, "=")] = 0;
  int nearest = optopt ? -1 : nearest_word(names, typed + strspn(typed, "-"));
  if (nearest >= 0)
    print_message("unknown option %s; did you mean --%s?", typed, names[nearest]);
  else
    print_message("unknown option %s; `topple --help` lists them", typed);
  free(typed);
}

static void take_operand(const char *text, bool *first, Options *options) {
  if (*first && same_text(text, "help")) { // A subcommand may follow `help`.
    options->help = true;
    return;
  }
  int subcommand = 0;
  while (subcommand_names[subcommand] && !same_text(subcommand_names[subcommand], text))
    subcommand++;
  if (*first && subcommand < SUBCOMMANDS)
    options->subcommand = subcommand;
  else
    add_text(&options->scenes, text);
  *first = false;
}

static bool read_arguments(int argc, char **argv, Options *options, bool *used) {
  struct option longs[MAX_OPTIONS + 1] = {0};
  for (int i = 0; i < option_count; i++)
    longs[i] = (struct option){option_table[i].name, option_table[i].value != NULL, NULL,
                               FIRST_LONG_CODE + i};
  bool first = true;
  optind = opterr = 0;
  for (int code; (code = getopt_long(argc, argv, "-:ho:", longs, NULL)) != -1;) {
    if (code == OPERAND) {
      take_operand(optarg, &first, options);
      continue;
    }
    const Option *option = option_of(code);
    if (!option) explain_bad_option(code, argv[optind - 1]);
    if (!option || !take_option(option, optarg, options)) return false;
    used[option - option_table] = true;
  }
  // These are the arguments after "--".
  for (; optind < argc; optind++) add_text(&options->scenes, argv[optind]);
  return true;
}

static bool check_scenes(const Options *options) {
  Subcommand subcommand = options->subcommand;
  const char *name = subcommand_names[subcommand];
  bool takes_none = subcommand == SUBCOMMAND_LIST || subcommand == SUBCOMMAND_SCHEMA;
  int count = options->scenes.count;
  int meant = subcommand == SUBCOMMAND_WINDOW && count > 0 && !os_file_exists(options->scene)
                  ? nearest_word(subcommand_names, options->scene)
                  : -1;
  if (count > 1 && meant >= 0)
    print_message("there is no command '%s'; did you mean '%s'?", options->scene,
                  subcommand_names[meant]);
  else if (count > 0 && takes_none)
    print_message("%s takes no scene, but was given '%s'", name, options->scene);
  else if (count > 1 && subcommand != SUBCOMMAND_CHECK)
    print_message("give one scene, not both '%s' and '%s'", options->scene,
                  options->scenes.items[1]);
  else if (count == 0 && !takes_none && subcommand != SUBCOMMAND_WINDOW)
    print_message("%s needs a scene: a file, or a name from `topple list`", name);
  else
    return true;
  return false;
}

// Returns ".png" for "slides/a.png", and "" for a name with no extension.
static const char *ending_of(const char *path) {
  const char *dot = path ? strrchr(os_file_name(path), '.') : NULL;
  return dot ? dot : "";
}

static const char *find_render_conflict(const Options *options) {
  FilmFormat film = film_format(options->output);
  if (!film && (options->seconds != TP_AUTO || options->fps != TP_AUTO))
    return "--seconds and --fps are for a film, so end the name after -o in .gif or .mp4";
  if (film && options->strobe)
    return "--strobe makes one picture, so end the name after -o in .png";
  if (options->strobe > options->steps) return "--strobe K needs --steps N, with N at least K";
  if (film && options->seconds > MAX_FILM_SECONDS) return "a film may last an hour at most";
  // Viewers slow down a GIF whose frames are shorter than two hundredths of a second.
  if (film && options->fps != TP_AUTO &&
      (options->fps < 1 || options->fps > (film == FILM_GIF ? 50 : 240)))
    return "--fps must be from 1 to 50 for a GIF, and from 1 to 240 for an MP4";
  return NULL;
}

static const char *find_conflict(const Options *options) {
  bool window = options->subcommand == SUBCOMMAND_WINDOW;
  if (options->lanes != TP_AUTO && options->lanes & (options->lanes - 1))
    return "--lanes must be 4, 8 or 16";
  if (options->subcommand == SUBCOMMAND_RENDER && !options->output)
    return "render needs -o F.png, the picture to write";
  if (*ending_of(options->output) && strcasecmp(ending_of(options->output), ".png") != 0 &&
      !film_format(options->output))
    return "the name after -o must end in .png for a picture, or in .gif or .mp4 for a film";
  if (options->subcommand == SUBCOMMAND_RENDER && find_render_conflict(options))
    return find_render_conflict(options);
  if (strcasecmp(ending_of(options->save), ".json") == 0)
    return "--save writes YAML, so end its name in .yaml; --json prints the bodies as JSON";
  if (options->json && same_text(options->csv, "-"))
    return "--json and `--csv -` both write to stdout; give --csv a file";
  if (same_text(options->nodes, "-") && (options->json || same_text(options->csv, "-")))
    return "`--nodes -` cannot share stdout with --json or `--csv -`; give --nodes a file";
  if (same_text(options->timings, "-") &&
      (options->json || same_text(options->csv, "-") || same_text(options->nodes, "-")))
    return "`--timings -` cannot share stdout with another output; give --timings a file";
  if (options->sweep_key && (options->nodes || options->timings))
    return "--sweep prints its own table, so it cannot go with --nodes or --timings";
  if (options->track && !options->frames)
    return "--track adds columns to --frames, so give that too";
  if (options->against && options->plugins.count)
    return "--against marks scenes and --plugin marks a plugin, so give one of them";
  if (options->subcommand == SUBCOMMAND_CHECK && options->csv && options->plugins.count)
    return "--csv lists the marks of scenes, so it cannot go with --plugin";
  if (options->every > 1 && !options->csv && !options->nodes && !options->timings)
    return "--every thins out --csv, --nodes or --timings, so give one of them too";
  if (options->sweep_key && window && options->seconds == TP_AUTO)
    return "--sweep needs --seconds in a window, or else `topple run`";
  if (options->sweep_key && (options->json || options->csv || options->save))
    return "--sweep prints its own table, so it cannot go with --json, --csv or --save";
  if (options->sweep_key && (options->report || options->frames || options->trace))
    return "--report, --frames and --trace record one run, so they cannot go with --sweep";
  return NULL;
}

// No output may overwrite another output, and only --save may overwrite the scene.
static bool check_outputs(const Options *options) {
  const struct {
    const char *option, *path;
  } outputs[] = {{"save", options->save},     {"csv", options->csv},
                 {"output", options->output}, {"report", options->report},
                 {"frames", options->frames}, {"trace", options->trace},
                 {"nodes", options->nodes},   {"timings", options->timings}};
  for (size_t i = 1; i < sizeof outputs / sizeof *outputs; i++) {
    const char *path = outputs[i].path;
    if (!path) continue;
    bool is_input = options->against && os_same_file(path, options->against);
    for (int k = 0; k < options->scenes.count; k++)
      is_input |= os_same_file(path, options->scenes.items[k]);
    if (is_input) {
      print_message("--%s %s would overwrite the scene; choose another name", outputs[i].option,
                    path);
      return false;
    }
    bool is_device = os_file_info(path).kind == OS_DEVICE; // such as /dev/null
    for (size_t k = 0; k < i && !is_device; k++) {
      if (!same_text(path, outputs[k].path)) continue;
      print_message("--%s and --%s would both write %s; give each a file of its own",
                    outputs[k].option, outputs[i].option, path);
      return false;
    }
  }
  return true;
}

static bool check_options(const Options *options, const bool *used) {
  for (int i = 0; i < option_count; i++) {
    unsigned takers = option_table[i].subcommands;
    if (!used[i] || takers >> options->subcommand & 1) continue;
    int taker = __builtin_ctz(takers);
    print_message("--%s is an option of `topple %s`; see `topple --help`", option_table[i].name,
                  taker == SUBCOMMAND_WINDOW ? "SCENE" : subcommand_names[taker]);
    return false;
  }
  const char *conflict = find_conflict(options);
  if (conflict) print_message("%s", conflict);
  return !conflict;
}

bool parse_options(int argc, char **argv, Options *options) {
  *options = (Options){.every = 1};
  options->workers = options->lanes = options->loop = options->smoothing = options->fps =
      options->width = options->height = options->steps = TP_AUTO;
  options->seconds = options->load_ms = TP_AUTO;
  bool used[MAX_OPTIONS] = {0};
  if (!read_arguments(argc, argv, options, used)) return false;

  options->scene = options->scenes.count ? options->scenes.items[0] : "default";
  options->steps_given = options->steps != TP_AUTO;
  if (!options->steps_given)
    options->steps = options->subcommand == SUBCOMMAND_RUN ? DEFAULT_RUN_STEPS : 0;
  if (options->help || options->version) return true;
  return check_scenes(options) && check_options(options, used) && check_outputs(options);
}

void free_options(Options *options) {
  free_text_list(&options->scenes);
  free_text_list(&options->set);
  free_text_list(&options->sweep_values);
  free_text_list(&options->plugins);
  free_text_list(&options->show);
  free(options->sweep_key);
  *options = (Options){0};
}
