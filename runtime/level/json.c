#include "level/json.h"

#include "level/json_text.h"

#include <cJSON.h>
#include <pthread.h>
#include <stdlib.h>

/* Allocating and freeing a large tree node by node takes longer than parsing it, so cJSON is given
 * blocks to carve up. Its allocator is one for the whole process: ours is in place only during a
 * parse, and behaves as the default one for every other thread. */
enum { FIRST_BLOCK = 4096, LARGEST_BLOCK = 1 << 20 };

typedef struct tb_json_block {
    struct tb_json_block *older;
    size_t used, size;
    char bytes[];
} block;

static _Thread_local tb_document *parsing;
static pthread_mutex_t hooks_lock = PTHREAD_MUTEX_INITIALIZER;

void *tb_document_alloc(tb_document *document, size_t size) {
    size = (size + 7) & ~(size_t)7;
    block *b = document->newest;
    if (!b || b->used + size > b->size) {
        size_t room = size + (!b                        ? FIRST_BLOCK
                              : b->size < LARGEST_BLOCK ? 2 * b->size
                                                        : LARGEST_BLOCK);
        if (!(b = tb_alloc(sizeof *b + room))) return NULL;
        *b = (block){document->newest, 0, room};
        document->newest = b;
    }
    b->used += size;
    return b->bytes + b->used - size;
}

void tb_document_release(tb_document *document) {
    for (block *b = document->newest, *older; b; b = older) {
        older = b->older;
        tb_free(b);
    }
    *document = (tb_document){0};
}

static void *allocate(size_t size) {
    return parsing ? tb_document_alloc(parsing, size) : malloc(size);
}

static void deallocate(void *memory) {
    if (!parsing) free(memory);
}

tb_document tb_json_parse(const char *text, size_t length, tb_report *report) {
    tb_document document = {0};
    /* cJSON says neither why nor quite where a parse failed, and it lets some mistakes through, so
     * our own check of the text has the first word. */
    if (!tb_json_check(text, length, report)) return document;
    pthread_mutex_lock(&hooks_lock);
    parsing = &document;
    cJSON_InitHooks(&(cJSON_Hooks){allocate, deallocate});
    document.root = cJSON_ParseWithLengthOpts(text, length + 1, NULL, true);
    cJSON_InitHooks(NULL);
    parsing = NULL;
    pthread_mutex_unlock(&hooks_lock);
    tb_problem *problem = document.root ? NULL : tb_report_add(report, true);
    if (problem) snprintf(problem->message, sizeof problem->message, "out of memory");
    return document;
}

tb_json_view tb_json_look(const tb_json *value) {
    tb_json_view view = {.number = value->valuedouble,
                         .string = value->valuestring,
                         .key = value->string,
                         .first = value->child,
                         .next = value->next};
    switch (value->type & 0xff) {
    case cJSON_False:
    case cJSON_True:
        view.type = TB_JSON_BOOL;
        view.number = cJSON_IsTrue(value);
        break;
    case cJSON_Number: view.type = TB_JSON_NUMBER; break;
    case cJSON_String: view.type = TB_JSON_STRING; break;
    case cJSON_Array: view.type = TB_JSON_LIST; break;
    case cJSON_Object: view.type = TB_JSON_OBJECT; break;
    default: view.type = TB_JSON_NULL;
    }
    return view;
}

void tb_json_write_string(FILE *to, const char *string) {
    fputc('"', to);
    for (const unsigned char *c = (const unsigned char *)string; *c; c++) {
        if (*c == '"' || *c == '\\') fputc('\\', to);
        if (*c < ' ')
            fprintf(to, "\\u%04x", *c);
        else
            fputc(*c, to);
    }
    fputc('"', to);
}
