/* A call that can fail returns false or NULL, changes nothing, and explains itself in a tb_error,
 * in words for the game's author. */
#pragma once

#include <stdbool.h>

/* Holds its text inline, so a Lua error can unwind past it without a leak. */
typedef struct tb_error {
    char message[512];
} tb_error;

void tb_error_set(tb_error *err, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Both are false, for `return TB_FAIL(err, ...)`. */
#define TB_FAIL(err, ...) (tb_error_set(err, __VA_ARGS__), false)
#define TB_NO_MEMORY(err) TB_FAIL(err, "out of memory")
