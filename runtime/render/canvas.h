/* Drawing shapes, text and images through an SDL renderer. */
#pragma once

#include "core/color.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/reader.h"

#include <SDL_render.h>

/* A point p is drawn at p * scale + offset, in the renderer's pixels. */
typedef struct tb_view {
    double scale;
    tb_vec offset;
} tb_view;

/* Short of memory, a call draws nothing. */
typedef struct tb_canvas {
    SDL_Renderer *renderer; /* Borrowed. */
    const tb_reader *reader;
    tb_view view;
    tb_bounds area; /* The pixels that are drawn on. */
    bool whole_pixels;

    TB_ARRAY(tb_vec) path, clipped[2];
    TB_ARRAY(SDL_Vertex) vertices;
    TB_ARRAY(uint64_t) order; /* Scratch for sorting what to draw. */
    struct tb_text_cache *text;
    TB_ARRAY(struct tb_image {
        tb_text *path;
        SDL_Texture *texture;
        int width;
        int height;
    })
    images;
} tb_canvas;

/* Before the renderer is destroyed. */
void tb_canvas_release(tb_canvas *canvas);

/* Clears everything to black, and then to `background` the largest area of the view's shape that
 * fits. Sets the view to fill that area. */
void tb_canvas_begin(tb_canvas *canvas, tb_vec size, tb_color background);
/* The view that would be, for an output of that many pixels. */
tb_view tb_view_fitting(tb_vec size, tb_vec output);
/* What can be seen, in the view's coordinates. */
tb_bounds tb_canvas_visible(const tb_canvas *canvas);

static inline tb_vec tb_view_apply(tb_view view, tb_vec p) {
    return tb_add_scaled(view.offset, p, view.scale);
}
static inline tb_vec tb_view_undo(tb_view view, tb_vec p) {
    return tb_mul(tb_sub(p, view.offset), 1 / view.scale);
}

static inline tb_color tb_faded(tb_color color, double opacity) {
    color.a = (uint8_t)lround(color.a * opacity);
    return color;
}

/* A path is built point by point, and can then be filled and stroked. */
void tb_canvas_path(tb_canvas *canvas);
void tb_canvas_point(tb_canvas *canvas, tb_vec point);
/* All within `radius` of the line from `from` to `to`: a capsule, or a circle. */
void tb_canvas_round(tb_canvas *canvas, tb_vec from, tb_vec to, double radius);
void tb_canvas_fill(tb_canvas *canvas, tb_color color); /* It must be convex. */
void tb_canvas_stroke(tb_canvas *canvas, double width, bool closed, tb_color color);

typedef enum tb_align { TB_ALIGN_LEFT, TB_ALIGN_CENTER, TB_ALIGN_RIGHT } tb_align;

/* UTF-8, with the top of its first line at `at`. */
void tb_canvas_text(tb_canvas *canvas, const char *text, tb_vec at, double size, tb_align align,
                    tb_color color);
void tb_text_cache_destroy(struct tb_text_cache *cache); /* Accepts NULL. */

/* `anchor` is the point of the image that is put at the pose, from (0, 0) to (1, 1). A file that
 * cannot be read is reported once, and false returned. */
bool tb_canvas_image(tb_canvas *canvas, tb_text *path, tb_pose pose, tb_vec scale, tb_vec anchor,
                     double opacity);
void tb_images_release(tb_canvas *canvas);
