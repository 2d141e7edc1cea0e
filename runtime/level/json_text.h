/* JSON as text: its syntax, and places in it, which the parser does not keep. */
#pragma once

#include "level/json.h"

#define TB_BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Checks the syntax up to the first mistake, and lists the offset of each value or its key. */
bool tb_json_check(tb_parsing *parsing, tb_ints *offsets);

/* The rest take text that has passed that check, with no comments or trailing commas. */

/* The offset of the value of the member, or of the item, at `offset`. */
int tb_json_value_start(const char *text, int offset);

/* The keys and indexes that lead to a value, last first. */
typedef struct tb_trail {
    const struct tb_trail *before;
    const char *key; /* As written, with its quotes; NULL in a list. */
    int index;
} tb_trail;

/* Calls `visit` on each value in turn, until it returns false. The root's trail is NULL. */
typedef bool tb_trail_visitor(int offset, const tb_trail *trail, void *context);
void tb_json_trace(const char *text, tb_trail_visitor *visit, void *context);
/* As in composites[0].bodies[2].radius. A path too long to show loses its beginning. */
void tb_trail_spell(const tb_trail *trail, bool from_one, char *out, size_t size);
