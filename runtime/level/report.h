/* What is wrong with a file. */
#pragma once

#include "core/memory.h"
#include "core/path.h"

#include <stdio.h>

enum { TB_MAX_PROBLEMS = 50 };

typedef struct tb_problem {
    bool fatal;       /* Otherwise a warning. */
    int line, column; /* From 1; 0 when it is about the whole file. Columns count characters. */
    char path[256];   /* As in composites[0].bodies[2].radius; may be empty. */
    char message[512];
} tb_problem;

/* Holds everything inline, so there is nothing to release. */
typedef struct tb_report {
    char file[TB_PATH_SIZE];
    bool strict;     /* Set by the caller: warnings are errors. */
    bool from_table; /* Set by the caller: the text was made from a Lua table, so lines mean nothing
                        and lists count from 1. */
    int errors, warnings; /* All of them, listed or not. */
    int count;
    tb_problem problems[TB_MAX_PROBLEMS];
} tb_report;

/* Makes an empty, lenient report on `file`. */
void tb_report_start(tb_report *report, const char *file);

/* Counts a problem, and returns a blank one to fill in, or NULL if the list is full. An error
 * takes the place of a warning if it must. */
tb_problem *tb_report_add(tb_report *report, bool fatal);

/* Writes `file:line:column: error: path: message`, with no newline, and returns `out`. */
enum { TB_PROBLEM_SIZE = TB_PATH_SIZE + 1024 };
const char *tb_report_line(const tb_report *report, const tb_problem *problem,
                           char out[TB_PROBLEM_SIZE]);
void tb_report_print(const tb_report *report, FILE *to);
