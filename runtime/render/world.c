/* Lists what may show, sorts it by layer, and draws it. Within a layer, items keep the order in
 * which they were listed. */
#include "render/world.h"

#include "core/sort.h"

typedef struct tb_world_item item;

void tb_world_memory_release(tb_world_memory *memory) {
    tb_cull_release(&memory->cull);
    TB_RELEASE(memory->items);
    TB_RELEASE(memory->order);
}

static void list_item(tb_world_memory *memory, const tb_world_look *look, int layer, item it) {
    int place = memory->items.count;
    if (layer < look->min_layer || layer > look->max_layer ||
        !TB_RESERVE(memory->order, 2 * (place + 1)) || !TB_PUSH(memory->items, it))
        return;
    memory->order.items[place] = (uint64_t)((int64_t)layer - INT32_MIN) << 32 | (uint32_t)place;
}

static bool has_parallax(const tb_composite *composite) {
    return composite->scenery && !tb_same(composite->scenery->settings.parallax, (tb_vec){1, 1});
}

static void draw_shifted_body(tb_painter *painter, const void *body, const tb_world_look *look) {
    tb_affine world = painter->pen.transform;
    tb_painter_transform(
        painter, tb_affine_scaling((tb_vec){1, 1},
                                   tb_parallax_shift(painter, ((const tb_object *)body)->parent)));
    tb_draw_body(painter, body, look);
    painter->pen.transform = world;
}

/* The broad phase cannot find bodies that are drawn elsewhere than they are, so those are listed
 * here. */
static void list_scenery(tb_world_memory *memory, const tb_composite *composite,
                         const tb_world_look *look) {
    if (composite->scenery && composite->scenery->settings.visible && !look->wireframes)
        list_item(memory, look, composite->scenery->settings.layer,
                  (item){tb_draw_scenery, composite});
    if (has_parallax(composite))
        TB_EACH_MEMBER (body, composite, TB_BODY)
            list_item(memory, look, tb_body_render_of((tb_body *)body)->layer,
                      (item){draw_shifted_body, body});
    TB_EACH_MEMBER (child, composite, TB_COMPOSITE)
        list_scenery(memory, (tb_composite *)child, look);
}

static void list_bodies(tb_painter *painter, tb_world_memory *memory, tb_composite *composite,
                        const tb_world_look *look) {
    const tb_objects *bodies = tb_cull_bodies(&memory->cull, composite, &painter->library,
                                              tb_painter_visible(painter), look->blend);
    for (int i = 0; bodies && i < bodies->count; i++) {
        const tb_body *body = (const tb_body *)bodies->items[i];
        if (!has_parallax(body->object.parent))
            list_item(memory, look, tb_body_render_of(body)->layer, (item){tb_draw_body, body});
    }
}

static void list_constraints(tb_world_memory *memory, tb_composite *composite,
                             const tb_world_look *look) {
    const tb_objects *constraints = tb_composite_all(composite, TB_CONSTRAINT);
    for (int i = 0; constraints && i < constraints->count; i++) {
        const tb_constraint *constraint = (const tb_constraint *)constraints->items[i];
        const tb_constraint_render *render = &constraint->state.settings.render;
        if (render->visible)
            list_item(memory, look, render->layer, (item){tb_draw_constraint, constraint});
    }
}

void tb_draw_composite(tb_painter *painter, tb_world_memory *memory, tb_composite *composite,
                       const tb_world_look *look) {
    memory->items.count = 0;
    list_scenery(memory, composite, look);
    list_bodies(painter, memory, composite, look);
    list_constraints(memory, composite, look);

    int count = memory->items.count;
    if (!count) return;
    tb_sort_keys(memory->order.items, memory->order.items + count, count);
    for (int i = 0; i < count; i++) {
        const item *it = &memory->items.items[(uint32_t)memory->order.items[i]];
        it->draw(painter, it->object, look);
    }
}
