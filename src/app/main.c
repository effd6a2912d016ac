#include "app/options.h"
#include "app/plugins.h"
#include "base/os/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int act(const Options *options) {
  if (options->help) {
    print_help(options->subcommand);
    return EXIT_SUCCESS;
  }
  if (options->version) {
    puts("topple " TP_VERSION);
    return EXIT_SUCCESS;
  }
  if (!load_plugins(options) || !check_sweep(options)) return EXIT_BAD_INPUT;
  switch (options->subcommand) {
  case SUBCOMMAND_RUN:
    return run_main(options);
  case SUBCOMMAND_RENDER:
    return render_main(options);
  case SUBCOMMAND_CHECK:
    return options->plugins.count ? check_plugins(options) : check_main(options);
  case SUBCOMMAND_LIST:
    return list_main(options);
  case SUBCOMMAND_SCHEMA:
    write_scene_schema(stdout);
    return EXIT_SUCCESS;
  default:
    return window_main(options);
  }
}

int main(int argc, char **argv) {
  os_start_program();
  Options options;
  int status = parse_options(argc, argv, &options) ? act(&options) : EXIT_BAD_INPUT;
  free_options(&options);
  if (fflush(stdout) == 0 && !ferror(stdout)) return status;
  print_message("cannot write the results: %s", strerror(errno));
  return EXIT_BAD_INPUT;
}
