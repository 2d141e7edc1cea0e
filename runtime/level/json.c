#include "level/json.h"

#include "level/json_text.h"

#include <cJSON.h>

tb_json *tb_json_parse(const char *text, size_t length, tb_report *report) {
    /* cJSON says neither why nor quite where a parse failed, and it lets some mistakes through, so
     * our own check of the text has the first word. */
    if (!tb_json_check(text, length, report)) return NULL;
    cJSON *root = cJSON_ParseWithLengthOpts(text, length + 1, NULL, true);
    tb_problem *problem = root ? NULL : tb_report_add(report, true);
    if (problem) snprintf(problem->message, sizeof problem->message, "out of memory");
    return root;
}

void tb_json_destroy(tb_json *root) { cJSON_Delete(root); }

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
