#pragma once

#include "core/error.h"
#include "core/text.h"

typedef enum tb_encoding { TB_UTF8, TB_UTF16_LITTLE, TB_UTF16_BIG } tb_encoding;

/* By its byte-order mark, or else by where the zeros of its first letter are. */
tb_encoding tb_encoding_of(const tb_text *bytes);
/* The same text in UTF-8, for the caller to release. Bytes that are not UTF-16 come back as they
 * are. */
tb_text *tb_decode_text(tb_text *bytes, tb_error *err);
