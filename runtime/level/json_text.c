#include "level/json_text.h"

#include <cJSON.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 63 }; /* cJSON reads no more of one. */

typedef struct scanner {
    const char *start, *at, *end;
    tb_report *report;
} scanner;

static const char *after_mark(const char *text) {
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

static void skip_space(scanner *s) {
    while (*s->at == ' ' || *s->at == '\n' || *s->at == '\r' || *s->at == '\t') s->at++;
}

static void place(tb_problem *problem, const char *start, const char *at) {
    const char *line = start;
    problem->line = problem->column = 1;
    for (const char *next; (next = memchr(line, '\n', (size_t)(at - line))); line = next + 1)
        problem->line++;
    for (; line < at; line++) problem->column += (*line & 0xc0) != 0x80;
}

/* ---- Checking ---- */

__attribute__((format(printf, 2, 3))) static bool complain(const scanner *s, const char *format,
                                                           ...) {
    tb_problem *problem = tb_report_add(s->report, true);
    if (!problem) return false;
    place(problem, s->start, s->at);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->message, sizeof problem->message, format, arguments);
    va_end(arguments);
    return false;
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool expected(const scanner *s, const char *what) {
    const char *at = s->at;
    if (at == s->end) return complain(s, "the text ends where %s should be", what);
    if (at[0] == '/' && (at[1] == '/' || at[1] == '*')) return complain(s, "JSON has no comments");
    if (at[0] == '\'') return complain(s, "strings need double quotes, not single ones");
    if (strncmp(at, "\xe2\x80\x9c", 3) == 0)
        return complain(s, "strings need plain double quotes, not curly ones");
    if ((unsigned char)*at <= ' ' || (unsigned char)*at > '~')
        return complain(s, "expected %s, found the byte 0x%02x", what, (unsigned char)*at);
    int length = 1;
    while (length < 24 && (unsigned char)at[length] > ' ' && (unsigned char)at[length] <= '~' &&
           !strchr(",:[]{}", at[length]))
        length++;
    return complain(s, "expected %s, found %.*s", what, strchr(",:[]{}", *at) ? 1 : length, at);
}

/* The UTF-16 unit of a \u escape at `at`, or -1. */
static long escaped_unit(const char *at) {
    if (at[0] != '\\' || at[1] != 'u' || strspn(at + 2, "0123456789abcdefABCDEF") < 4) return -1;
    return strtol((char[]){at[2], at[3], at[4], at[5], '\0'}, NULL, 16);
}

static bool check_escape(scanner *s) {
    if (s->at[1] && strchr("\"\\/bfnrt", s->at[1])) return s->at += 2;
    long unit = escaped_unit(s->at);
    if (unit < 0)
        return complain(s, "this is no escape; write a backslash as \\\\, and paths with /");
    if (unit == 0) return complain(s, "a string may not contain \\u0000");
    bool paired = (unit & 0xfc00) == 0xd800 && (escaped_unit(s->at + 6) & 0xfc00) == 0xdc00;
    if ((unit & 0xf800) == 0xd800 && !paired)
        return complain(s, "this escape is half of a surrogate pair");
    return s->at += paired ? 12 : 6;
}

static bool check_utf8(scanner *s) {
    unsigned char lead = (unsigned char)*s->at;
    int length = lead >= 0xf5 || lead < 0xc2 ? 0 : lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    for (int i = 1; i < length; i++)
        if ((s->at[i] & 0xc0) != 0x80) length = 0;
    return length ? (s->at += length) != NULL
                  : complain(s, "this is not UTF-8; save the file in that encoding");
}

static bool check_string(scanner *s) {
    const char *opening = s->at++;
    for (;;) {
        while (*s->at != '"' && *s->at != '\\' && (signed char)*s->at >= ' ') s->at++;
        if (*s->at == '"') return ++s->at;
        if (*s->at == '\t') return complain(s, "write a tab inside a string as \\t");
        if (*s->at == '\\' || (signed char)*s->at < 0) {
            if (!(*s->at == '\\' ? check_escape(s) : check_utf8(s))) return false;
            continue;
        }
        s->at = opening;
        return complain(s, "this string has no closing quote on its line");
    }
}

static bool check_digits(scanner *s) {
    if (!is_digit(*s->at)) return expected(s, "a digit");
    while (is_digit(*s->at)) s->at++;
    return true;
}

static bool check_number(scanner *s) {
    const char *first = s->at;
    s->at += *s->at == '-';
    if (s->at[0] == '0' && is_digit(s->at[1]))
        return complain(s, "a number may not start with a spare 0");
    if (!check_digits(s)) return false;
    if (*s->at == '.' && !(s->at++, check_digits(s))) return false;
    if (*s->at == 'e' || *s->at == 'E') {
        s->at += s->at[1] == '+' || s->at[1] == '-' ? 2 : 1;
        if (!check_digits(s)) return false;
    }
    return s->at - first <= LONGEST_NUMBER ||
           complain(s, "a number may have at most %d characters", LONGEST_NUMBER);
}

static bool check_value(scanner *s, int depth);

static bool check_key(scanner *s) {
    if (is_digit(*s->at) && s->at[-1] == ',' && is_digit(s->at[-2]))
        return complain(s, "write decimals with a point, not a comma");
    if (*s->at != '"') return expected(s, "a key in double quotes");
    if (!check_string(s)) return false;
    skip_space(s);
    return *s->at == ':' ? ++s->at != NULL : expected(s, "a colon");
}

static bool check_members(scanner *s, int depth, char closer) {
    if (depth >= CJSON_NESTING_LIMIT - 1)
        return complain(s, "nested too deep: composites can nest at most 256 deep, and brackets %d",
                        depth);
    s->at++;
    skip_space(s);
    while (*s->at != closer) {
        if ((closer == '}' && !check_key(s)) || !check_value(s, depth + 1)) return false;
        skip_space(s);
        if (*s->at == closer) break;
        if (*s->at != ',') return expected(s, closer == '}' ? "a comma or }" : "a comma or ]");
        const char *comma = s->at++;
        skip_space(s);
        if (*s->at != closer) continue;
        s->at = comma;
        return complain(s, "remove this comma: nothing follows it before the %c", closer);
    }
    return ++s->at;
}

static bool check_value(scanner *s, int depth) {
    skip_space(s);
    if (*s->at == '"') return check_string(s);
    if (*s->at == '-' || is_digit(*s->at)) return check_number(s);
    if (*s->at == '{' || *s->at == '[') return check_members(s, depth, *s->at == '{' ? '}' : ']');
    static const char *const words[] = {"true", "false", "null"};
    for (int i = 0; i < TB_COUNT_OF(words); i++)
        if (strncmp(s->at, words[i], strlen(words[i])) == 0) return s->at += strlen(words[i]);
    return expected(s, "a value");
}

bool tb_json_check(const char *text, size_t length, tb_report *report) {
    scanner s = {after_mark(text), after_mark(text), text + length, report};
    if (length >= 2 && (!text[0] || !text[1] || (unsigned char)text[0] >= 0xfe))
        return complain(&s, "this looks like UTF-16; save the file as UTF-8");
    if (!check_value(&s, 0)) return false;
    skip_space(&s);
    return s.at == s.end || expected(&s, "the end of the text");
}

/* ---- Locating ---- */

typedef struct trail {
    const struct trail *before;
    const char *key;
    int index;
} trail;

typedef struct locator {
    scanner scanner;
    const tb_json_mark *marks;
    uint64_t sieve[64]; /* A bit for each marked value, by a hash of its address. */
} locator;

static unsigned sieve_bit(const tb_json *value) {
    return (unsigned)(((uintptr_t)value * 0x9e3779b97f4a7c15u) >> 52);
}

/* A path too long to show loses its beginning. */
static void write_path(const trail *end, bool from_one, tb_problem *problem) {
    char *at = problem->path + sizeof problem->path - 1, step[80];
    for (*at = '\0'; end; end = end->before) {
        int length = end->key ? snprintf(step, sizeof step, ".%.60s", end->key)
                              : snprintf(step, sizeof step, "[%d]", end->index + from_one);
        if (length + 3 > at - problem->path) break;
        memcpy(at -= length, step, (size_t)length);
    }
    at += *at == '.';
    for (int dots = end ? 3 : 0; dots; dots--) *--at = '.';
    memmove(problem->path, at, strlen(at) + 1);
}

static void skip_punctuation(scanner *s) { s->at += strspn(s->at, " \t\r\n,:]}"); }

/* Walks the tree and the text together. The text is known to be sound. */
static void locate(locator *l, const tb_json *value, const trail *path) {
    scanner *s = &l->scanner;
    skip_punctuation(s);
    const char *key = s->at;
    if (value->string) check_string(s);
    skip_punctuation(s);
    unsigned bit = sieve_bit(value);
    for (int i = 0; (l->sieve[bit / 64] >> bit % 64 & 1) && i < s->report->count; i++) {
        if (l->marks[i].value != value) continue;
        place(&s->report->problems[i], s->start, l->marks[i].on_key ? key : s->at);
        write_path(l->marks[i].on_key && path ? path->before : path, s->report->from_table,
                   &s->report->problems[i]);
    }
    if (*s->at != '{' && *s->at != '[') {
        check_value(s, 0);
        return;
    }
    s->at++;
    trail step = {.before = path};
    for (const tb_json *child = value->child; child; child = child->next, step.index++) {
        step.key = child->string;
        locate(l, child, &step);
    }
}

static int by_place(const void *first, const void *second) {
    const tb_problem *a = first, *b = second;
    return a->line != b->line       ? a->line - b->line
           : a->column != b->column ? a->column - b->column
                                    : strcmp(a->message, b->message);
}

void tb_json_locate(const char *text, const tb_json *root, const tb_json_mark *marks,
                    tb_report *report) {
    if (!report->count) return;
    locator l = {.scanner = {after_mark(text), after_mark(text), NULL, report}, .marks = marks};
    for (int i = 0; i < report->count; i++)
        l.sieve[sieve_bit(marks[i].value) / 64] |= (uint64_t)1 << sieve_bit(marks[i].value) % 64;
    locate(&l, root, NULL);
    qsort(report->problems, (size_t)report->count, sizeof *report->problems, by_place);
}
