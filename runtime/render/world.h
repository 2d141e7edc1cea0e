#pragma once

#include "physics/composite.h"
#include "render/canvas.h"

/* Draws all under `composite` as its `render` options say, `blend` of the way through the last
 * step. Lower layers go first; within one, bodies and then constraints, each in list order. */
void tb_draw_composite(tb_canvas *canvas, tb_composite *composite, double blend);

/* Fills a geometry's polygons and round shapes. */
void tb_draw_filled(tb_canvas *canvas, const tb_geometry *geometry, tb_pose pose, tb_color color);
