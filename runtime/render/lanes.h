/* Arithmetic on four pixels at once. Red and blue are worked on together, in 16 bits each, and then
 * green and alpha. */
#pragma once

#include "core/quad.h"
#include "render/image.h"

#define TB_LANES_INLINE static inline __attribute__((always_inline))

/* Four pixels, or four shares. */
typedef uint32_t tb_pixels __attribute__((vector_size(16), aligned(4), may_alias));
typedef uint16_t tb_channels __attribute__((vector_size(16)));

TB_LANES_INLINE tb_pixels tb_pixels_of(tb_pixel p) { return (tb_pixels){p, p, p, p}; }
TB_LANES_INLINE tb_channels tb_red_blue(tb_pixels p) { return (tb_channels)p & 255; }
TB_LANES_INLINE tb_channels tb_alpha_green(tb_pixels p) { return (tb_channels)p >> 8; }
TB_LANES_INLINE tb_channels tb_doubled(tb_pixels share) {
    return (tb_channels)(share | share << 16);
}

/* Each channel over 255, rounded. */
TB_LANES_INLINE tb_pixels tb_pixels_reduced(tb_channels red_blue, tb_channels alpha_green) {
    red_blue += 128;
    alpha_green += 128;
    return (tb_pixels)((red_blue + (red_blue >> 8)) >> 8 |
                       ((alpha_green + (alpha_green >> 8)) & 0xff00));
}

/* Shares are out of 255. */
TB_LANES_INLINE tb_pixels tb_pixels_scaled(tb_pixels p, tb_pixels share) {
    return tb_pixels_reduced(tb_red_blue(p) * tb_doubled(share),
                             tb_alpha_green(p) * tb_doubled(share));
}

TB_LANES_INLINE tb_pixels tb_pixels_product(tb_pixels a, tb_pixels b) {
    return tb_pixels_reduced(tb_red_blue(a) * tb_red_blue(b),
                             tb_alpha_green(a) * tb_alpha_green(b));
}

/* No channel goes past 255. */
TB_LANES_INLINE tb_pixels tb_pixels_sum(tb_pixels a, tb_pixels b) {
    typedef uint8_t bytes __attribute__((vector_size(16)));
    bytes sum = (bytes)a + (bytes)b;
    return (tb_pixels)(sum | (bytes)(sum < (bytes)a));
}

/* Shares are out of 256. */
TB_LANES_INLINE tb_pixels tb_pixels_between(tb_pixels a, tb_pixels b, tb_pixels share) {
    tb_channels of_b = tb_doubled(share), of_a = 256 - of_b;
    return (tb_pixels)((tb_red_blue(a) * of_a + tb_red_blue(b) * of_b + 128) >> 8 |
                       ((tb_alpha_green(a) * of_a + tb_alpha_green(b) * of_b + 128) & 0xff00));
}

TB_LANES_INLINE tb_pixels tb_pixels_gather(const tb_pixel *from, tb_pixels at) {
    return (tb_pixels){from[at[0]], from[at[1]], from[at[2]], from[at[3]]};
}

/* Not a number counts as 0. */
TB_LANES_INLINE tb_quad tb_quad_within(tb_quad value, float most) {
    return tb_quad_min(tb_quad_max(value, tb_quad_of(0)), tb_quad_of(most));
}

TB_LANES_INLINE tb_pixels tb_quad_whole(tb_quad value) {
    return (tb_pixels) __builtin_convertvector(value, tb_quad_mask);
}
