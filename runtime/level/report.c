#include "level/report.h"

#include <string.h>

void tb_report_start(tb_report *report, const char *file) {
    snprintf(report->file, sizeof report->file, "%s", file);
    report->strict = report->from_table = false;
    report->errors = report->warnings = report->count = 0;
}

tb_problem *tb_report_add(tb_report *report, bool fatal) {
    fatal = fatal || report->strict;
    ++*(fatal ? &report->errors : &report->warnings);
    int at = report->count;
    if (at < TB_MAX_PROBLEMS) {
        report->count++;
    } else {
        while (--at >= 0 && report->problems[at].fatal) continue;
        if (!fatal || at < 0) return NULL;
    }
    report->problems[at] = (tb_problem){.fatal = fatal};
    return &report->problems[at];
}

const char *tb_report_line(const tb_report *report, const tb_problem *problem,
                           char out[TB_PROBLEM_SIZE]) {
    char place[32] = "";
    if (problem->line && !report->from_table)
        snprintf(place, sizeof place, ":%d:%d", problem->line, problem->column);
    bool continues = strncmp(problem->message, "must ", 5) == 0;
    const char *path = problem->path[0] || !continues ? problem->path : "the level";
    snprintf(out, TB_PROBLEM_SIZE, "%s%s: %s: %s%s%s", report->file, place,
             problem->fatal ? "error" : "warning", path,
             continues ? " "
             : path[0] ? ": "
                       : "",
             problem->message);
    return out;
}

void tb_report_print(const tb_report *report, FILE *to) {
    char line[TB_PROBLEM_SIZE];
    for (int i = 0; i < report->count; i++)
        fprintf(to, "%s\n", tb_report_line(report, &report->problems[i], line));
    int unlisted = report->errors + report->warnings - report->count;
    if (unlisted) fprintf(to, "%s: and %d more\n", report->file, unlisted);
}
