/* Shapes become triangles. SDL batches them by itself. */
#include "render/canvas.h"

/* SDL's software renderer misdraws very large triangles, so anything that reaches this far outside
 * the area is clipped first. */
#define GUARD 512.0
#define SHARPEST_MITRE 3.0
enum { FEWEST_SEGMENTS = 8, MOST_SEGMENTS = 512 };

void tb_canvas_release(tb_canvas *canvas) {
    tb_text_cache_destroy(canvas->text);
    tb_images_release(canvas);
    TB_RELEASE(canvas->path);
    TB_RELEASE(canvas->clipped[0]);
    TB_RELEASE(canvas->clipped[1]);
    TB_RELEASE(canvas->vertices);
    TB_RELEASE(canvas->order);
    *canvas = (tb_canvas){0};
}

tb_view tb_view_fitting(tb_vec size, tb_vec output) {
    double scale = tb_min(output.x / size.x, output.y / size.y);
    return (tb_view){
        scale, {floor((output.x - size.x * scale) / 2), floor((output.y - size.y * scale) / 2)}};
}

void tb_canvas_begin(tb_canvas *canvas, tb_vec size, tb_color background) {
    SDL_Renderer *renderer = canvas->renderer;
    int width = 1, height = 1;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    canvas->view = tb_view_fitting(size, (tb_vec){tb_maxi(width, 1), tb_maxi(height, 1)});
    canvas->area = (tb_bounds){canvas->view.offset, tb_view_apply(canvas->view, size)};
    SDL_Rect area = {(int)canvas->area.min.x, (int)canvas->area.min.y,
                     (int)lround(size.x * canvas->view.scale),
                     (int)lround(size.y * canvas->view.scale)};
    SDL_RendererInfo info;
    canvas->whole_pixels =
        SDL_GetRendererInfo(renderer, &info) == 0 && (info.flags & SDL_RENDERER_SOFTWARE);
    SDL_RenderSetClipRect(renderer, NULL);
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
    SDL_RenderClear(renderer);
    SDL_RenderSetClipRect(renderer, &area);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer, background.r, background.g, background.b, background.a);
    SDL_RenderFillRect(renderer, &area);
}

tb_bounds tb_canvas_visible(const tb_canvas *canvas) {
    return (tb_bounds){tb_view_undo(canvas->view, canvas->area.min),
                       tb_view_undo(canvas->view, canvas->area.max)};
}

void tb_canvas_path(tb_canvas *canvas) { canvas->path.count = 0; }

void tb_canvas_point(tb_canvas *canvas, tb_vec point) {
    point = tb_view_apply(canvas->view, point);
    if (canvas->path.count && tb_same(point, canvas->path.items[canvas->path.count - 1])) return;
    if (!TB_PUSH(canvas->path, point)) canvas->path.count = 0;
}

void tb_canvas_round(tb_canvas *canvas, tb_vec from, tb_vec to, double radius) {
    /* Enough segments that none strays a fifth of a pixel from the curve. */
    int half = (int)tb_clamp(2.5 * sqrt(radius * canvas->view.scale), FEWEST_SEGMENTS / 2.0,
                             MOST_SEGMENTS / 2.0);
    bool circle = tb_same(from, to);
    tb_vec side = tb_mul(circle ? (tb_vec){1, 0} : tb_perp(tb_unit(tb_sub(to, from))), radius);
    tb_rot turn = tb_rot_of(TB_PI / half);
    tb_canvas_path(canvas);
    for (int end = 0; end < 2; end++) {
        tb_vec out = tb_mul(side, end ? -1 : 1);
        for (int i = 0; i < half + !circle; i++, out = tb_turn(out, turn))
            tb_canvas_point(canvas, tb_add(end ? to : from, out));
    }
}

/* Keeps what is on the near side of one line (Sutherland and Hodgman, 1974). Returns the count. */
static int clip_to(const tb_vec *points, int count, tb_vec normal, double limit, tb_vec *out,
                   int room) {
    int kept = 0;
    for (int i = 0; i < count && kept + 2 <= room; i++) {
        tb_vec a = points[i], b = points[(i + 1) % count];
        double past_a = tb_dot(a, normal) - limit, past_b = tb_dot(b, normal) - limit;
        if (past_a <= 0) out[kept++] = a;
        if ((past_a <= 0) != (past_b <= 0))
            out[kept++] = tb_add_scaled(a, tb_sub(b, a), past_a / (past_a - past_b));
    }
    return kept;
}

static int clip(tb_canvas *canvas, const tb_vec **points, int count, tb_bounds to) {
    const tb_vec normals[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    for (int side = 0; side < 4; side++) {
        if (!TB_RESERVE(canvas->clipped[side % 2], count + 8)) return 0;
        tb_vec *out = canvas->clipped[side % 2].items;
        count = clip_to(*points, count, normals[side],
                        tb_dot(side < 2 ? to.min : to.max, normals[side]), out, count + 8);
        *points = out;
    }
    return count;
}

static void fill_convex(tb_canvas *canvas, const tb_vec *points, int count, tb_color color) {
    tb_bounds around = TB_NO_BOUNDS, guard = tb_bounds_grow(canvas->area, GUARD);
    for (int i = 0; i < count; i++)
        around = tb_bounds_join(around, (tb_bounds){points[i], points[i]});
    if (!color.a || !tb_bounds_meet(around, canvas->area)) return;
    if (!tb_bounds_hold(guard, around.min) || !tb_bounds_hold(guard, around.max))
        count = clip(canvas, &points, count, guard);
    if (count < 3 || !TB_RESERVE(canvas->vertices, 3 * (count - 2))) return;
    SDL_Vertex *vertex = canvas->vertices.items;
    for (int i = 1; i + 1 < count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            tb_vec p = points[corner ? i + corner - 1 : 0];
            /* The software renderer truncates an upright rectangle's corner and its size apart,
             * which opens cracks between neighbours. */
            if (canvas->whole_pixels) p = (tb_vec){floor(p.x + 0.5), floor(p.y + 0.5)};
            *vertex++ =
                (SDL_Vertex){{(float)p.x, (float)p.y}, {color.r, color.g, color.b, color.a}};
        }
    }
    SDL_RenderGeometry(canvas->renderer, NULL, canvas->vertices.items, 3 * (count - 2), NULL, 0);
}

void tb_canvas_fill(tb_canvas *canvas, tb_color color) {
    fill_convex(canvas, canvas->path.items, canvas->path.count, color);
}

/* From a point of the path to the edge of a stroke of half-width 1. */
static tb_vec mitre_at(const tb_vec *points, int count, int i, bool closed) {
    tb_vec before = closed || i > 0 ? tb_unit(tb_sub(points[i], points[(i + count - 1) % count]))
                                    : (tb_vec){0, 0};
    tb_vec after = closed || i + 1 < count ? tb_unit(tb_sub(points[(i + 1) % count], points[i]))
                                           : (tb_vec){0, 0};
    tb_vec along = tb_unit(tb_add(before, after));
    double squareness = tb_max(tb_dot(along, before), tb_dot(along, after));
    return tb_mul(tb_perp(along), 1 / tb_max(squareness, 1 / SHARPEST_MITRE));
}

void tb_canvas_stroke(tb_canvas *canvas, double width, bool closed, tb_color color) {
    const tb_vec *points = canvas->path.items;
    int count = canvas->path.count;
    if (count < 2 || width <= 0) return;
    double half = tb_max(width * canvas->view.scale, 1) / 2;
    tb_vec from = tb_mul(mitre_at(points, count, 0, closed), half);
    for (int i = 0; i < count - !closed; i++) {
        int next = (i + 1) % count;
        tb_vec to = tb_mul(mitre_at(points, count, next, closed), half);
        tb_vec quad[] = {tb_add(points[i], from), tb_sub(points[i], from), tb_sub(points[next], to),
                         tb_add(points[next], to)};
        fill_convex(canvas, quad, 4, color);
        from = to;
    }
}
