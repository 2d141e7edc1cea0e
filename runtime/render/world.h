/* Drawing bodies and constraints as their `render` options say. */
#pragma once

#include "render/cull.h"
#include "render/painter.h"

typedef struct tb_world_look {
    double blend; /* How far through the last step. */
    double min_layer, max_layer;
    bool wireframes; /* Thin outlines in place of fills and sprites. */
} tb_world_look;

/* Scratch, kept between frames. All zeros is a new one. */
typedef struct tb_world_memory {
    tb_cull cull;
    TB_ARRAY(struct tb_world_item {
        void (*draw)(tb_painter * painter, const void *object, const tb_world_look *look);
        const void *object;
    })
    items;
    TB_ARRAY(uint64_t) order;
} tb_world_memory;

void tb_world_memory_release(tb_world_memory *memory);

/* Draws all under `composite`. Lower layers go first; within one, scenery, bodies and then
 * constraints, each in list order. */
void tb_draw_composite(tb_painter *painter, tb_world_memory *memory, tb_composite *composite,
                       const tb_world_look *look);

/* For the rest of render/: each kind of item. */
void tb_draw_scenery(tb_painter *painter, const void *composite, const tb_world_look *look);
/* How far a composite that has scenery is drawn from where it is. */
tb_vec tb_parallax_shift(const tb_painter *painter, const tb_composite *composite);
void tb_draw_body(tb_painter *painter, const void *body, const tb_world_look *look);
void tb_draw_constraint(tb_painter *painter, const void *constraint, const tb_world_look *look);
