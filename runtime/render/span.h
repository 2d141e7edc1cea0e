/* The rasteriser's inner loops: putting paint on one row of pixels. */
#pragma once

#include "render/device.h"

/* Paints `count` pixels from x, y. `cover` gives each one's share, out of 255; NULL is all. */
void tb_span_paint(tb_image *target, int x, int y, int count, const uint8_t *cover,
                   const tb_paint *paint);
