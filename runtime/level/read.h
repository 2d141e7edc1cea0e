/* Reading JSON values into the structs that field tables describe. Every function here reports
 * what is wrong and carries on, so that one load finds all of a file's problems. */
#pragma once

#include "core/field.h"
#include "core/maths.h"
#include "level/json_text.h"

typedef struct tb_reading {
    tb_document document;
    tb_report *report;
    tb_json_mark marks[TB_MAX_PROBLEMS];
} tb_reading;

void tb_read_error(tb_reading *r, const tb_json *value, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void tb_read_warning(tb_reading *r, const tb_json *value, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Whether the value has that type; if not, it "must be" `expectation`. */
bool tb_read_expect(tb_reading *r, const tb_json *value, tb_json_type type,
                    const char *expectation);

/* The member with that key, unless it is absent or null. */
const tb_json *tb_read_member(const tb_json *object, const char *key);

/* Reads an object's members into `record`. A key that is unknown here but is one of `options` gets
 * a hint that says so; `options` may be NULL. */
void tb_read_fields(tb_reading *r, const tb_json *object, const tb_field *fields, void *record,
                    const tb_field *options);
void tb_read_value(tb_reading *r, const tb_json *value, const tb_field *field, void *place);

#define TB_EACH_ITEM(item, list) \
    for (const tb_json *item = tb_json_look(list).first; item; (item) = tb_json_look(item).next)
