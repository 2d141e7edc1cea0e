/* Levels: composites written as JSON. docs/levels.md describes the format. */
#pragma once

#include "core/reader.h"
#include "level/report.h"
#include "physics/composite.h"

enum { TB_LEVEL_VERSION = 1, TB_MAX_LEVEL_BODIES = 500000 };

/* Both return a composite that is in no world and is the caller's to release; or NULL, with `ids`
 * as it was, if `report` has gained errors. */
tb_composite *tb_level_load(const tb_reader *reader, const char *path, tb_ids *ids,
                            tb_report *report);
/* `text[length]` must be a NUL. Paths in it start at the reader's root. */
tb_composite *tb_level_parse(const tb_reader *reader, const char *text, size_t length, tb_ids *ids,
                             tb_report *report);
