/* The command line. */
#pragma once

#include "core/error.h"

#include <stdio.h>

enum { TB_EXIT_OK, TB_EXIT_FAILED, TB_EXIT_USAGE };

typedef enum tb_verb { TB_RUN, TB_CHECK, TB_SIMULATE, TB_TEST, TB_HELP, TB_SHOW_VERSION } tb_verb;

/* Borrows its strings from `argv`. */
typedef struct tb_command {
    tb_verb verb;
    char **paths, **arguments; /* The arguments are what follows "--". */
    int path_count, argument_count;
    bool headless, strict;
    const char *screenshot;
    long steps, threads, seed; /* -1 when not given. */
} tb_command;

/* May reorder `argv`. */
bool tb_command_parse(int argc, char **argv, tb_command *out, tb_error *err);
void tb_command_print_help(FILE *to);

/* The commands that need no Lua. Each returns the exit status. */
int tb_run_check(const tb_command *command);
int tb_run_simulate(const tb_command *command);
