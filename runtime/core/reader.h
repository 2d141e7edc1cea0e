/* Where files come from, for code that should not care. */
#pragma once

#include "core/error.h"
#include "core/path.h"
#include "core/text.h"

enum { TB_MAX_FILE_BYTES = 64 << 20 };

typedef struct tb_reader {
    /* The caller releases the result. A message does not repeat the path. */
    tb_text *(*read)(const struct tb_reader *self, const char *path, tb_error *err);
    char root[TB_PATH_SIZE]; /* What paths start from, as the user would write it. */
    bool confined;           /* Paths inside files may not leave the root. */
} tb_reader;
