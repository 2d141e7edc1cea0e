/* A list of small records packed into one shared text, so that a struct of options can hold it and
 * still be copied by assignment. A record is a path and a few whole numbers. */
#pragma once

#include "core/field.h"

enum { TB_RECORD_NUMBERS = 5, TB_MAX_RECORDS = 1000 };

/* What the `fields` of a TB_FIELD_RECORDS describe. It starts as zeros. */
typedef struct tb_record {
    tb_text *path; /* Owned; may be NULL. */
    int numbers[TB_RECORD_NUMBERS];
} tb_record;

/* One record of a list, borrowed. */
typedef struct tb_record_view {
    const char *path; /* Empty if it has none. */
    int numbers[TB_RECORD_NUMBERS];
    int end; /* Where the next begins. */
} tb_record_view;

/* Replaces `*list`, which may be NULL, with a longer one. The message begins "must". */
bool tb_records_append(tb_text **list, const tb_record *record, tb_error *err);
/* Steps through a list, which may be NULL. `view` starts as zeros. */
bool tb_records_next(const tb_text *list, tb_record_view *view);
