/* JSON for the rest of the program, which does not see the parser. */
#pragma once

#include "level/report.h"

typedef struct cJSON tb_json;

/* A tree of values, and the memory that they are all in. */
typedef struct tb_document {
    const tb_json *root;
    struct tb_json_block *newest;
} tb_document;

/* `text[length]` must be a NUL. On a syntax error the root is NULL, and the report says where and
 * why. Release the document either way. */
tb_document tb_json_parse(const char *text, size_t length, tb_report *report);
void tb_document_release(tb_document *document);
/* Memory that lasts as long as the document. */
void *tb_document_alloc(tb_document *document, size_t size);

typedef enum tb_json_type {
    TB_JSON_NULL,
    TB_JSON_BOOL,
    TB_JSON_NUMBER,
    TB_JSON_STRING,
    TB_JSON_LIST,
    TB_JSON_OBJECT
} tb_json_type;

/* One value, borrowed from its tree. */
typedef struct tb_json_view {
    tb_json_type type;
    double number; /* 0 or 1 for a bool. */
    const char *string, *key;
    const tb_json *first, *next;
} tb_json_view;

tb_json_view tb_json_look(const tb_json *value);

void tb_json_write_string(FILE *to, const char *string);
