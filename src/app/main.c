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
  case SUBCOMMAND_CHECK:
    return options->plugins.count ? check_plugins(options) : check_main(options);
  case SUBCOMMAND_LIST:
    return list_main(options);
  case SUBCOMMAND_SCHEMA:
    write_scene_schema(stdout);
    return EXIT_SUCCESS;
  default:
#ifdef __EMSCRIPTEN__ // This is the build for Node.js. The page has no command line.
    print_message("Node.js has no OpenGL, so this build cannot draw");
    return EXIT_BAD_INPUT;
#else
    return options->subcommand == SUBCOMMAND_RENDER ? render_main(options) : window_main(options);
#endif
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
