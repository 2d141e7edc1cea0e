#include "level/read.h"

#include <cJSON.h>
#include <stdarg.h>
#include <string.h>

enum { MOST_KEYS = 64 }; /* No table has more fields. */

static void report_at(tb_reading *r, tb_json_mark mark, bool fatal, const char *format,
                      va_list arguments) {
    tb_problem *problem = tb_report_add(r->report, fatal);
    if (!problem) return;
    r->marks[problem - r->report->problems] = mark;
    vsnprintf(problem->message, sizeof problem->message, format, arguments);
}

void tb_read_error(tb_reading *r, const tb_json *value, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_at(r, (tb_json_mark){value, false}, true, format, arguments);
    va_end(arguments);
}

/* A warning about a member is about its key. */
void tb_read_warning(tb_reading *r, const tb_json *value, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_at(r, (tb_json_mark){value, value->string != NULL}, false, format, arguments);
    va_end(arguments);
}

static void mismatch(tb_reading *r, const tb_json *value, const char *expectation) {
    static const char *const names[] = {"null",     NULL,     "a number",
                                        "a string", "a list", "an object"};
    tb_json_view view = tb_json_look(value);
    tb_read_error(r, value, "must be %s, got %s", expectation,
                  view.type != TB_JSON_BOOL ? names[view.type]
                  : view.number != 0        ? "true"
                                            : "false");
}

bool tb_read_expect(tb_reading *r, const tb_json *value, tb_json_type type,
                    const char *expectation) {
    tb_json_view view = tb_json_look(value);
    /* An empty Lua table is a list and an object alike. */
    bool fits = view.type == type || (r->report->from_table && type >= TB_JSON_LIST &&
                                      view.type >= TB_JSON_LIST && !view.first);
    if (!fits) mismatch(r, value, expectation);
    return fits;
}

const tb_json *tb_read_member(const tb_json *object, const char *key) {
    for (const cJSON *member = object->child; member; member = member->next)
        if (member->string[0] == key[0] && strcmp(member->string, key) == 0)
            return cJSON_IsNull(member) ? NULL : member;
    return NULL;
}

static void read_scalar(tb_reading *r, const tb_json *value, const tb_field *field, void *place) {
    tb_error err;
    bool ok = true;
    if (cJSON_IsNumber(value))
        ok = tb_field_store_number(field, place, value->valuedouble, &err);
    else if (cJSON_IsString(value))
        ok =
            tb_field_store_text(field, place, value->valuestring, strlen(value->valuestring), &err);
    else if (cJSON_IsBool(value) && field->kind == TB_FIELD_BOOL)
        *(bool *)place = cJSON_IsTrue(value);
    else if (cJSON_IsBool(value) && field->kind == TB_FIELD_SWITCH)
        *(int *)place = cJSON_IsTrue(value);
    else
        mismatch(r, value, tb_field_expectation(field));
    if (!ok) tb_read_error(r, value, "%s", err.message);
}

static void read_vector(tb_reading *r, const tb_json *value, const tb_field *field, tb_vec *place) {
    const tb_field parts[] = {
        {"x", TB_FIELD_NUMBER, offsetof(tb_vec, x), .min = field->min, .max = field->max},
        {"y", TB_FIELD_NUMBER, offsetof(tb_vec, y), .min = field->min, .max = field->max},
        {0}};
    if (cJSON_IsArray(value)) {
        const cJSON *x = value->child, *y = x ? x->next : NULL;
        if (!y || y->next) {
            tb_read_error(r, value, "must be [x, y]: two numbers, got %d",
                          cJSON_GetArraySize(value));
            return;
        }
        read_scalar(r, x, parts, &place->x);
        read_scalar(r, y, parts, &place->y);
    } else if (tb_read_expect(r, value, TB_JSON_OBJECT,
                              "a point, {\"x\": 0, \"y\": 0} or [0, 0]")) {
        tb_read_fields(r, value, parts, place, NULL);
        if (!tb_read_member(value, "x") || !tb_read_member(value, "y"))
            tb_read_error(r, value, "must have both x and y");
    }
}

/* cJSON prints about one double in ten a digit short, so each number is given to it as text. */
static bool spell_numbers(tb_reading *r, cJSON *value) {
    for (cJSON *child = value->child; child; child = child->next)
        if (!spell_numbers(r, child)) return false;
    if (!cJSON_IsNumber(value)) return true;
    if (!isfinite(value->valuedouble)) tb_read_error(r, value, "must be a finite number");
    if (!(value->valuestring = tb_document_alloc(&r->document, TB_NUMBER_SIZE))) return false;
    tb_format_number(value->valuedouble, value->valuestring);
    value->type = cJSON_Raw;
    return true;
}

static void read_data(tb_reading *r, const tb_json *value, tb_text **place) {
    char *printed = spell_numbers(r, (cJSON *)value) ? cJSON_PrintUnformatted(value) : NULL;
    tb_text_replace(place, printed ? tb_text_create(printed, strlen(printed)) : NULL);
    if (!*place) tb_read_error(r, value, "out of memory");
    cJSON_free(printed);
}

void tb_read_value(tb_reading *r, const tb_json *value, const tb_field *field, void *place) {
    if (field->kind == TB_FIELD_UNUSED || field->kind == TB_FIELD_CUSTOM) return;
    if (field->kind == TB_FIELD_VECTOR) {
        read_vector(r, value, field, place);
    } else if (field->kind == TB_FIELD_DATA) {
        read_data(r, value, place);
    } else if (field->kind == TB_FIELD_GROUP) {
        tb_read_fields(r, value, field->fields, place, NULL);
    } else if (cJSON_IsArray(value) &&
               (field->kind == TB_FIELD_TAGS || field->kind == TB_FIELD_RADII)) {
        TB_EACH_ITEM (item, value) read_scalar(r, item, field, place);
    } else {
        read_scalar(r, value, field, place);
    }
}

static void unknown_key(tb_reading *r, const tb_json *member, const tb_field *fields,
                        const tb_field *options) {
    size_t offset;
    tb_guess guess = {.word = member->string};
    if (r->report->count < TB_MAX_PROBLEMS) tb_field_offer_names(fields, &guess);
    if (strcmp(guess.word, "type") == 0 && tb_field_find(fields, "kind", &offset))
        guess.best = "kind";
    bool misplaced = options && tb_field_find(options, member->string, &offset);
    tb_read_warning(r, member, "unknown key \"%.60s\"%s", member->string,
                    misplaced ? " (it belongs inside \"options\")" : tb_guess_hint(&guess));
}

/* As in [0, 1] for gravity. */
static bool starts_with_xy(const tb_field *fields) { return strcmp(fields->name, "x") == 0; }

void tb_read_fields(tb_reading *r, const tb_json *object, const tb_field *fields, void *record,
                    const tb_field *options) {
    if (cJSON_IsArray(object) && object->child && starts_with_xy(fields)) {
        read_vector(r, object, fields, record);
        return;
    }
    if (!tb_read_expect(r, object, TB_JSON_OBJECT, "an object in { }")) return;
    const tb_field *seen[MOST_KEYS];
    int count = 0;
    for (const cJSON *member = object->child; member; member = member->next) {
        size_t offset = 0;
        const tb_field *field = tb_field_find(fields, member->string, &offset);
        int earlier = 0;
        while (earlier < count && seen[earlier] != field) earlier++;
        if (!field) {
            unknown_key(r, member, fields, options);
        } else if (earlier < count) {
            tb_read_error(r, member, "this key is given twice");
        } else if (count < MOST_KEYS) {
            seen[count++] = field;
            if (!cJSON_IsNull(member)) tb_read_value(r, member, field, (char *)record + offset);
        }
    }
}
