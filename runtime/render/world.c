#include "render/world.h"

#include "core/sort.h"

#include <string.h>

#define SPRING_WIDTH 4.0
#define ANCHOR_RADIUS 3.0

static const tb_color static_fill = {62, 70, 92, 255}, sensor_fill = {120, 220, 190, 56},
                      missing_fill = {255, 0, 255, 255};
static const tb_color terrain_line = {168, 178, 200, 255}, constraint_line = {226, 230, 240, 255};
static const tb_color palette[] = {{239, 125, 87, 255}, {255, 205, 117, 255}, {114, 200, 130, 255},
                                   {84, 168, 235, 255}, {178, 140, 232, 255}, {236, 118, 156, 255}};

static tb_color darker(tb_color c) {
    return (tb_color){(uint8_t)(c.r * 5 / 8), (uint8_t)(c.g * 5 / 8), (uint8_t)(c.b * 5 / 8), c.a};
}

static tb_vec placed(tb_pose pose, tb_rot turn, tb_vec point) {
    return tb_add(pose.position, tb_turn(point, turn));
}

static void trace_outline(tb_canvas *canvas, const tb_outline *outline, tb_pose pose) {
    tb_rot turn = tb_rot_of(pose.angle);
    tb_canvas_path(canvas);
    if (outline->kind == TB_OUTLINE_ROUND)
        tb_canvas_round(canvas, placed(pose, turn, outline->points[0]),
                        placed(pose, turn, outline->points[outline->count - 1]), outline->radius);
    else
        for (int i = 0; i < outline->count; i++)
            tb_canvas_point(canvas, placed(pose, turn, outline->points[i]));
}

/* Terrain is filled from its line to the bottom of the view. */
void tb_draw_filled(tb_canvas *canvas, const tb_geometry *geometry, tb_pose pose, tb_color color) {
    tb_rot turn = tb_rot_of(pose.angle);
    for (const tb_piece *piece = geometry->pieces; piece < geometry->pieces + geometry->piece_count;
         piece++) {
        const tb_outline *outline = &geometry->outlines[piece->outline];
        tb_canvas_path(canvas);
        if (outline->kind == TB_OUTLINE_ROUND)
            trace_outline(canvas, outline, pose);
        else
            for (int i = 0; i < piece->count; i++)
                tb_canvas_point(canvas, placed(pose, turn, tb_widen(tb_piece_corner(piece, i))));
        for (int i = 1; i >= 0 && outline->kind == TB_OUTLINE_LINE; i--) {
            tb_vec top = placed(pose, turn, tb_widen(tb_piece_corner(piece, i)));
            tb_canvas_point(canvas,
                            (tb_vec){top.x, tb_max(top.y, tb_canvas_visible(canvas).max.y + 1)});
        }
        tb_canvas_fill(canvas, color);
    }
}

static tb_color default_fill(const tb_body *part, const tb_body *whole) {
    if (part->state.settings.is_sensor || whole->state.settings.is_sensor) return sensor_fill;
    if (whole->state.settings.is_static) return static_fill;
    char number[TB_NUMBER_SIZE];
    const char *id = tb_id_spell(whole->object.names.id, number);
    return palette[(tb_hash_bytes(TB_HASH_START, id, strlen(id)) >> 8) % TB_COUNT_OF(palette)];
}

/* A plain disc would not show that it turns. */
static void draw_spoke(tb_canvas *canvas, const tb_outline *outline, tb_pose pose, tb_color color) {
    if (outline->kind != TB_OUTLINE_ROUND || outline->count != 1 ||
        outline->radius * canvas->view.scale < 5)
        return;
    tb_rot turn = tb_rot_of(pose.angle);
    tb_canvas_path(canvas);
    tb_canvas_point(canvas, placed(pose, turn, outline->points[0]));
    tb_canvas_point(canvas,
                    placed(pose, turn, tb_add(outline->points[0], (tb_vec){outline->radius, 0})));
    tb_canvas_stroke(canvas, 1.5 / canvas->view.scale, false, color);
}

/* A part takes from its whole whatever it does not say itself. */
static void draw_shape(tb_canvas *canvas, const tb_body *part, const tb_body *whole, tb_pose pose,
                       double opacity) {
    const tb_body_render *own = tb_body_render_of(part), *shared = tb_body_render_of(whole);
    const tb_text *fill = own->fill ? own->fill : shared->fill,
                  *stroke = own->stroke ? own->stroke : shared->stroke;
    const tb_geometry *geometry = part->state.geometry;
    bool is_line = geometry->area == 0, plain = !fill && !stroke;
    double width = isnan(own->line_width) ? shared->line_width : own->line_width;
    if (isnan(width))
        width = plain && is_line                                    ? 2
                : stroke                                            ? 1
                : plain && geometry->inner * canvas->view.scale > 3 ? 1e-9
                                                                    : 0;

    tb_color inside = tb_faded(fill ? tb_field_color(fill) : default_fill(part, whole), opacity);
    tb_color edge = stroke             ? tb_faded(tb_field_color(stroke), opacity)
                    : plain && is_line ? tb_faded(terrain_line, opacity)
                                       : darker(inside);
    if (fill || !is_line) tb_draw_filled(canvas, geometry, pose, inside);
    for (const tb_outline *outline = geometry->outlines;
         width > 0 && outline < geometry->outlines + geometry->outline_count; outline++) {
        trace_outline(canvas, outline, pose);
        tb_canvas_stroke(canvas, width, !is_line, edge);
        if (plain && !whole->state.settings.is_static) draw_spoke(canvas, outline, pose, edge);
    }
}

static void draw_body(tb_canvas *canvas, const tb_body *body, const tb_body *whole, double blend,
                      double opacity) {
    const tb_body_render *render = tb_body_render_of(body);
    const tb_sprite *sprite = &render->sprite;
    if (!render->visible) return;
    tb_pose pose = tb_body_draw_pose(body, blend);
    opacity *= render->opacity;
    if (sprite->texture) {
        tb_vec anchor = {0.5 + sprite->x_offset, 0.5 + sprite->y_offset};
        if (!tb_canvas_image(canvas, sprite->texture, pose,
                             (tb_vec){sprite->x_scale, sprite->y_scale}, anchor, opacity))
            tb_draw_filled(canvas, body->state.geometry, pose, missing_fill);
        return;
    }
    for (int i = 0; i < body->parts.count; i++)
        draw_body(canvas, body->parts.items[i], body, blend, opacity);
    if (!body->parts.count && body->state.kind != TB_MARKER)
        draw_shape(canvas, body, whole, pose, opacity);
}

static void trace_spring(tb_canvas *canvas, tb_vec from, tb_vec to, double rest_length) {
    int bends = (int)tb_clamp(rest_length / 6, 8, 24);
    tb_vec across = tb_mul(tb_perp(tb_unit(tb_sub(to, from))), SPRING_WIDTH);
    for (int i = 1; i < bends; i++)
        tb_canvas_point(canvas,
                        tb_add_scaled(tb_add_scaled(from, tb_sub(to, from), (double)i / bends),
                                      across, i % 2 ? 1 : -1));
}

static void draw_constraint(tb_canvas *canvas, const tb_constraint *constraint, double blend) {
    const tb_constraint_settings *s = &constraint->state.settings;
    if (!s->render.visible) return;
    tb_vec ends[2] = {tb_constraint_end(constraint, 0, blend),
                      tb_constraint_end(constraint, 1, blend)};
    tb_color color = tb_faded(s->render.stroke ? tb_field_color(s->render.stroke) : constraint_line,
                              s->render.opacity);
    bool coiled = s->render.look == TB_LOOK_SPRING ||
                  (s->render.look == TB_LOOK_AUTO && tb_constraint_is_spring(constraint) &&
                   tb_length(tb_sub(ends[1], ends[0])) > 6 * SPRING_WIDTH);
    if (s->render.look != TB_LOOK_PIN) {
        tb_canvas_path(canvas);
        tb_canvas_point(canvas, ends[0]);
        if (coiled) trace_spring(canvas, ends[0], ends[1], s->length);
        tb_canvas_point(canvas, ends[1]);
        tb_canvas_stroke(canvas, s->render.line_width, false, color);
    }
    for (int side = 0; side < 2 && (s->render.anchors || s->render.look == TB_LOOK_PIN); side++) {
        tb_canvas_round(canvas, ends[side], ends[side], ANCHOR_RADIUS);
        tb_canvas_fill(canvas, color);
    }
}

/* Sprites and filled terrain reach beyond a body's shape, and are culled as they are drawn. */
static bool may_show(const tb_body *body, tb_bounds visible, double blend) {
    const tb_body_render *render = tb_body_render_of(body);
    const tb_geometry *geometry = body->state.geometry;
    if (render->sprite.texture || body->parts.count || geometry->piece_count != 1 ||
        geometry->area == 0)
        return true;
    double reach = geometry->reach + geometry->pieces->radius + 2 * tb_max(render->line_width, 1);
    return tb_bounds_meet(tb_bounds_around(tb_body_draw_pose(body, blend).position, reach),
                          visible);
}

static uint64_t order_of(int layer, int place) {
    return (uint64_t)((int64_t)layer - INT32_MIN) << 32 | (uint32_t)place;
}

void tb_draw_composite(tb_canvas *canvas, tb_composite *composite, double blend) {
    const tb_objects *bodies = tb_composite_all(composite, TB_BODY),
                     *constraints = tb_composite_all(composite, TB_CONSTRAINT);
    if (!bodies || !constraints ||
        !TB_RESERVE(canvas->order, 2 * (bodies->count + constraints->count) + 1))
        return;
    uint64_t *order = canvas->order.items;
    tb_bounds visible = tb_canvas_visible(canvas);
    int count = 0;
    for (int i = 0; i < bodies->count; i++) {
        const tb_body *body = (const tb_body *)bodies->items[i];
        if (may_show(body, visible, blend))
            order[count++] = order_of(tb_body_render_of(body)->layer, i);
    }
    for (int i = 0; i < constraints->count; i++)
        order[count++] =
            order_of(((const tb_constraint *)constraints->items[i])->state.settings.render.layer,
                     bodies->count + i);
    tb_sort_keys(order, order + count, count);
    for (int i = 0; i < count; i++) {
        int place = (int)(uint32_t)order[i];
        if (place < bodies->count)
            draw_body(canvas, (const tb_body *)bodies->items[place],
                      (const tb_body *)bodies->items[place], blend, 1);
        else
            draw_constraint(
                canvas, (const tb_constraint *)constraints->items[place - bodies->count], blend);
    }
}
