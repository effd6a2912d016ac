// The option table describes every option once, for both the parser and --help.
#ifndef APP_OPTION_TABLE_H
#define APP_OPTION_TABLE_H

#include "app/options.h"

typedef enum OptionType {
  OPTION_FLAG,    // bool
  OPTION_INTEGER, // int
  OPTION_NUMBER,  // double
  OPTION_CHOICE,  // int: an index of `words`
  OPTION_TEXT,    // const char *
  OPTION_TEXTS,   // TextList: the option may be repeated
  OPTION_WORDS,   // TextList of `words`, with commas between
  OPTION_SIZE,    // width and height
  OPTION_SWEEP
} OptionType;

typedef struct Option {
  const char *name, *value; // `value` is how --help shows the argument, or NULL for a flag.
  OptionType type;
  size_t offset;        // in Options
  unsigned subcommands; // a bit for each subcommand that takes it
  const char *help;
  double low, high;
  const char *const *words;
  char letter; // its short form, or 0
} Option;

// This is the size of getopt's table. A static assertion checks that the options fit.
enum { MAX_OPTIONS = 40 };
extern const Option option_table[];
extern const int option_count;
extern const char *const subcommand_names[]; // by Subcommand; ends with NULL

#endif
