/* A pixel is spread over four 16-bit lanes of one integer, so that one multiplication scales all
 * of its channels. All of it is integer arithmetic, and the same on every machine. */
#include "render/span.h"

#define LANES 0x00ff00ff00ff00ffu
#define ONES 0x0001000100010001u
enum { CHUNK = 256, FRACTION = 24 };

/* From the lowest lane: blue, red, green, alpha. */
typedef uint64_t wide;

static inline wide spread(tb_pixel p) { return ((wide)p << 24 | p) & LANES; }
static inline tb_pixel gather(wide w) { return (tb_pixel)(w >> 24 | w); }

/* Each lane over 255, rounded. */
static inline wide reduced(wide w) {
    w += 128 * ONES;
    return (w + (w >> 8 & LANES)) >> 8 & LANES;
}
static inline wide scaled(wide w, uint32_t share) { return reduced(w * share); }

static inline wide product(wide a, wide b) {
    return reduced((a & 0xff) * (b & 0xff) | (a & 0xff0000) * (b >> 16 & 0xff) |
                   (a & 0xff00000000) * (b >> 32 & 0xff) | (a & 0xff000000000000) * (b >> 48));
}

static inline wide saturated(wide w) { return (w | (w >> 8 & ONES) * 255) & LANES; }

/* `share` is out of 256. */
static inline wide between(wide a, wide b, uint32_t share) {
    return (a * (256 - share) + b * share + 128 * ONES) >> 8 & LANES;
}

static inline tb_pixel over(wide ink, tb_pixel under) {
    return gather(ink + scaled(spread(under), 255 - (uint32_t)(ink >> 48)));
}

/* The same sums as the GPU is asked for. All but erasing and replacing treat alpha alike. */
static tb_pixel blended(wide ink, tb_pixel pixel, tb_blend blend) {
    wide under = spread(pixel), left = scaled(under, 255 - (uint32_t)(ink >> 48)), color;
    switch (blend) {
    case TB_BLEND_ADD: color = ink + under; break;
    case TB_BLEND_MULTIPLY: return gather(saturated(product(ink, under) + left));
    case TB_BLEND_SCREEN: color = ink + under - product(ink, under); break;
    case TB_BLEND_ERASE: return gather(left);
    default: return gather(ink);
    }
    return gather(saturated(color));
}

static int64_t fixed(double value) {
    return (int64_t)(tb_clamp(value, -1e8, 1e8) * (1 << FRACTION));
}

static inline int64_t held(int64_t value, int64_t low, int64_t high) {
    value = value < low ? low : value;
    return value > high ? high : value;
}

static void sample(const tb_paint *paint, int x, int y, int count, wide *out) {
    const tb_pixel *pixels = paint->image->pixels;
    const int64_t width = paint->image->width, one = 1 << FRACTION;
    const tb_area_px source = paint->source;
    tb_vec start = tb_affine_apply(paint->to_image, (tb_vec){x + 0.5, y + 0.5});
    int64_t u = fixed(start.x), v = fixed(start.y);
    const int64_t du = fixed(paint->to_image.x.x), dv = fixed(paint->to_image.x.y);
    if (!paint->linear || paint->exact) {
        for (int i = 0; i < count; i++, u += du, v += dv)
            out[i] = spread(pixels[held(v >> FRACTION, source.top, source.bottom - 1) * width +
                                   held(u >> FRACTION, source.left, source.right - 1)]);
        return;
    }
    const int64_t left = source.left * one, right = (source.right - 1) * one;
    const int64_t top = source.top * one, bottom = (source.bottom - 1) * one;
    u -= one / 2;
    v -= one / 2;
    for (int i = 0; i < count; i++, u += du, v += dv) {
        int64_t at_u = held(u, left, right), at_v = held(v, top, bottom);
        uint32_t across = at_u >> (FRACTION - 8) & 255, down = at_v >> (FRACTION - 8) & 255;
        const tb_pixel *upper = pixels + (at_v >> FRACTION) * width + (at_u >> FRACTION);
        const tb_pixel *lower = upper + (down ? width : 0);
        out[i] = between(between(spread(upper[0]), spread(upper[across != 0]), across),
                         between(spread(lower[0]), spread(lower[across != 0]), across), down);
    }
}

static void paint_plain(tb_pixel *row, int count, const uint8_t *cover, tb_pixel color) {
    wide ink = spread(color);
    bool opaque = color >> 24 == 255;
    if (!cover && opaque) {
        for (int i = 0; i < count; i++) row[i] = color;
    } else if (!cover) {
        for (int i = 0; i < count; i++) row[i] = over(ink, row[i]);
    } else {
        for (int i = 0; i < count; i++) row[i] = over(scaled(ink, cover[i]), row[i]);
    }
}

static void paint_chunk(tb_pixel *row, int x, int y, int count, const uint8_t *cover,
                        const tb_paint *paint) {
    wide inks[CHUNK], color = spread(paint->color);
    if (paint->image)
        sample(paint, x, y, count, inks);
    else
        for (int i = 0; i < count; i++) inks[i] = color;
    if (paint->image && paint->color != 0xffffffff)
        for (int i = 0; i < count; i++) inks[i] = product(inks[i], color);
    if (paint->blend != TB_BLEND_NORMAL) {
        for (int i = 0; i < count; i++)
            row[i] = blended(cover ? scaled(inks[i], cover[i]) : inks[i], row[i], paint->blend);
    } else if (cover) {
        for (int i = 0; i < count; i++) row[i] = over(scaled(inks[i], cover[i]), row[i]);
    } else {
        for (int i = 0; i < count; i++)
            if (inks[i]) row[i] = inks[i] >> 48 == 255 ? gather(inks[i]) : over(inks[i], row[i]);
    }
}

/* True if the paint is the same all along a row, as a sky's gradient is. */
static bool is_level(const tb_paint *paint) {
    return paint->source.right - paint->source.left == 1 && paint->to_image.x.y == 0;
}

void tb_span_paint(tb_image *target, int x, int y, int count, const uint8_t *cover,
                   const tb_paint *paint) {
    tb_pixel *row = target->pixels + (size_t)y * (size_t)target->width + x;
    if (!paint->image && paint->blend == TB_BLEND_NORMAL) {
        paint_plain(row, count, cover, paint->color);
    } else if (!paint->image && paint->blend == TB_BLEND_REPLACE) {
        for (int i = 0; i < count; i++) row[i] = paint->color;
    } else if (paint->image && paint->blend == TB_BLEND_NORMAL && is_level(paint)) {
        wide ink;
        sample(paint, x, y, 1, &ink);
        paint_plain(row, count, cover, gather(product(ink, spread(paint->color))));
    } else {
        for (int done = 0; done < count; done += CHUNK)
            paint_chunk(row + done, x + done, y, tb_mini(count - done, CHUNK),
                        cover ? cover + done : NULL, paint);
    }
}
