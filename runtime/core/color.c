#include "core/color.h"

#include "core/color_names.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>

static bool parse_hex(const char *digits, tb_color *out) {
    size_t count = strlen(digits);
    if (strspn(digits, "0123456789abcdef") != count) return false;
    if (count != 3 && count != 4 && count != 6 && count != 8) return false;
    unsigned long value = strtoul(digits, NULL, 16);
    int bits = count > 4 ? 8 : 4, channels = (int)count * 4 / bits;
    uint8_t channel[4] = {0, 0, 0, 255};
    for (int i = channels - 1; i >= 0; i--, value >>= bits)
        channel[i] = (uint8_t)(bits == 8 ? value & 255 : (value & 15) * 17);
    *out = (tb_color){channel[0], channel[1], channel[2], channel[3]};
    return true;
}

/* Reads one number as a share of `whole`, or of 100 before a percent sign. Not strtod, which
 * would take "1,5" for one number in some locales. */
static bool parse_share(const char **text, double whole, double *out) {
    const char *at = *text + strspn(*text, " ,/");
    double sign = *at == '-' ? -1 : 1, value = 0;
    at += sign < 0;
    const char *start = at;
    for (; *at >= '0' && *at <= '9'; at++) value = value * 10 + (*at - '0');
    if (*at == '.') {
        double place = 1;
        for (at++; *at >= '0' && *at <= '9'; at++) value += (*at - '0') * (place /= 10);
    }
    if (at == start) return false;
    *out = sign * value / (*at == '%' ? 100 : whole);
    *text = at + (*at == '%' ? 1 : strncmp(at, "deg", 3) == 0 ? 3 : 0);
    return true;
}

static uint8_t to_byte(double share) { return (uint8_t)(tb_clamp(share, 0, 1) * 255 + 0.5); }

static double hsl_channel(const double hsl[3], double sixths_from_red) {
    double hue = hsl[0] + sixths_from_red / 6, light = tb_clamp(hsl[2], 0, 1);
    double strength = tb_clamp(fabs((hue - floor(hue)) * 6 - 3) - 1, 0, 1);
    return light + tb_clamp(hsl[1], 0, 1) * (1 - fabs(2 * light - 1)) * (strength - 0.5);
}

static bool parse_function(const char *text, tb_color *out) {
    bool hsl = strncmp(text, "hsl", 3) == 0;
    if (!hsl && strncmp(text, "rgb", 3) != 0) return false;
    text += text[3] == 'a' ? 4 : 3;
    if (*text++ != '(') return false;
    double v[4] = {0, 0, 0, 1};
    for (int i = 0; i < 3; i++)
        if (!parse_share(&text, !hsl ? 255 : i ? 100 : 360, &v[i])) return false;
    parse_share(&text, 1, &v[3]);
    if (strcmp(text + strspn(text, " "), ")") != 0) return false;
    *out = hsl ? (tb_color){to_byte(hsl_channel(v, 0)), to_byte(hsl_channel(v, 4)),
                            to_byte(hsl_channel(v, 2)), to_byte(v[3])}
               : (tb_color){to_byte(v[0]), to_byte(v[1]), to_byte(v[2]), to_byte(v[3])};
    return true;
}

static int compare_name(const void *name, const void *entry) {
    return strcmp(name, ((const struct tb_named_color *)entry)->name);
}

static bool parse_name(const char *name, tb_color *out) {
    if (strcmp(name, "transparent") == 0) {
        *out = (tb_color){0};
        return true;
    }
    const struct tb_named_color *found =
        bsearch(name, tb_named_colors, TB_COUNT_OF(tb_named_colors), sizeof *found, compare_name);
    if (found)
        *out = (tb_color){(uint8_t)(found->rgb >> 16), (uint8_t)(found->rgb >> 8),
                          (uint8_t)found->rgb, 255};
    return found;
}

bool tb_color_parse(const char *text, tb_color *out, tb_error *err) {
    char lower[128] = {0};
    size_t length = strlen(text);
    for (size_t i = 0; length < sizeof lower && i < length; i++)
        lower[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
    if (lower[0] == '#' ? parse_hex(lower + 1, out)
                        : parse_function(lower, out) || parse_name(lower, out))
        return true;
    tb_guess guess = {.word = text};
    for (int i = 0; i < TB_COUNT_OF(tb_named_colors); i++)
        tb_guess_offer(&guess, tb_named_colors[i].name);
    return TB_FAIL(err, "must be a CSS colour such as \"teal\" or \"#f80\", got \"%.60s\"%s", text,
                   tb_guess_hint(&guess));
}
