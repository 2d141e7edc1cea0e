/* The rasteriser's inner loops: putting paint on rows of pixels. */
#pragma once

#include "render/device.h"

/* Paints `count` pixels from x, y. `cover` gives each one's share, out of 255, and must be readable
 * for TB_IMAGE_SLACK more. */
void tb_span_paint(tb_image *target, int x, int y, int count, const uint8_t *cover,
                   const tb_paint *paint);
void tb_span_box(tb_image *target, tb_area_px area, const tb_paint *paint);
/* Paints what of `area` falls within the paint's source. The edges are smooth, unless the target is
 * jagged. */
void tb_span_sprite(tb_image *target, tb_area_px area, const tb_paint *paint);
