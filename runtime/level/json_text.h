/* Places in JSON text, which the parser does not keep. */
#pragma once

#include "level/json.h"

/* Checks the syntax, and reports the first mistake. `text[length]` must be a NUL. */
bool tb_json_check(const char *text, size_t length, tb_report *report);

/* What a problem is about. */
typedef struct tb_json_mark {
    const tb_json *value;
    bool on_key;
} tb_json_mark;

/* Fills in the line, column and path of each problem from its mark, in one pass over the text that
 * `root` was parsed from, and sorts the problems by place. */
void tb_json_locate(const char *text, const tb_json *root, const tb_json_mark *marks,
                    tb_report *report);
