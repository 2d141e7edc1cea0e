#pragma once

#include "core/error.h"

#include <stdint.h>

typedef struct tb_color {
    uint8_t r, g, b, a;
} tb_color;

/* Reads a CSS colour: a name, #rgb, #rgba, #rrggbb, #rrggbbaa, rgb(), rgba(), hsl() or hsla().
 * The message continues a sentence that begins with the colour's place. */
bool tb_color_parse(const char *text, tb_color *out, tb_error *err);
