/* Shapes become triangles, which SDL batches. An edge is smoothed by a fringe one pixel wide that
 * fades out across it, so no multisampling is needed. */
#include "render/gpu.h"

#include <string.h>

/* Floats cannot place a far corner well enough, so triangles are cut off this far outside. */
#define GUARD 4096.0
#define LONGEST_FRINGE 2.0

typedef struct corner {
    tb_vec at;
    double cover;
} corner;

/* Changing a texture's filter would also change it for triangles that are still queued, so each
 * filter has its own. */
static SDL_Texture *texture_of(const tb_gpu *gpu, tb_image *image, bool linear) {
    SDL_Texture **texture = &image->textures[linear];
    if (!*texture) {
        *texture = SDL_CreateTexture(gpu->renderer, SDL_PIXELFORMAT_ARGB8888,
                                     SDL_TEXTUREACCESS_STATIC, image->width, image->height);
        if (!*texture) return NULL;
        SDL_SetTextureScaleMode(*texture, linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    }
    if (!image->is_uploaded[linear])
        SDL_UpdateTexture(*texture, NULL, image->pixels, image->width * (int)sizeof(tb_pixel));
    image->is_uploaded[linear] = true;
    return *texture;
}

static void submit(tb_gpu *gpu, const tb_paint *paint) {
    int count = gpu->vertices.count;
    gpu->vertices.count = 0;
    SDL_Texture *texture =
        count && paint->image ? texture_of(gpu, paint->image, paint->linear) : NULL;
    if (!count || (paint->image && !texture)) return;
    if (memcmp(&gpu->clip, &paint->clip, sizeof gpu->clip) != 0) {
        tb_area_px clip = gpu->clip = paint->clip;
        SDL_RenderSetClipRect(
            gpu->renderer,
            &(SDL_Rect){clip.left, clip.top, clip.right - clip.left, clip.bottom - clip.top});
    }
    if (texture)
        SDL_SetTextureBlendMode(texture, gpu->blends[paint->blend]);
    else
        SDL_SetRenderDrawBlendMode(gpu->renderer, gpu->blends[paint->blend]);
    SDL_RenderGeometry(gpu->renderer, texture, gpu->vertices.items, count, NULL, 0);
}

/* A GPU cannot be told to stay within part of a texture. So where the part has a neighbour, the
 * corner is drawn in until the outermost pixel's sample no longer reaches it. */
static float coordinate(double at, int low, int high, int size, tb_vec pace, bool linear) {
    bool upright = pace.x == 0 || pace.y == 0;
    double inset = !linear ? 1.0 / 256 : upright ? tb_max(0.5 - fabs(pace.x + pace.y) / 2, 0) : 0.5;
    return (float)(tb_clamp(at, low ? low + inset : 0, high < size ? high - inset : size) / size);
}

static SDL_Vertex vertex_of(corner c, const tb_paint *paint) {
    tb_pixel p = paint->color;
    SDL_Vertex vertex = {{(float)c.at.x, (float)c.at.y},
                         {(Uint8)((p >> 16 & 255) * c.cover), (Uint8)((p >> 8 & 255) * c.cover),
                          (Uint8)((p & 255) * c.cover), (Uint8)((p >> 24) * c.cover)}};
    if (!paint->image) return vertex;
    const tb_affine *map = &paint->to_image;
    tb_vec at = tb_affine_apply(*map, c.at);
    vertex.tex_coord.x =
        coordinate(at.x, paint->source.left, paint->source.right, paint->image->width,
                   (tb_vec){map->x.x, map->y.x}, paint->linear);
    vertex.tex_coord.y =
        coordinate(at.y, paint->source.top, paint->source.bottom, paint->image->height,
                   (tb_vec){map->x.y, map->y.y}, paint->linear);
    return vertex;
}

enum { MOST_CORNERS = 12 };

/* Keeps what is on the near side of one line (Sutherland and Hodgman, 1974). Returns the count. */
static int cut(corner *corners, int count, tb_vec normal, double limit) {
    corner kept[MOST_CORNERS];
    int used = 0;
    for (int i = 0; i < count && used + 2 <= MOST_CORNERS; i++) {
        corner a = corners[i], b = corners[(i + 1) % count];
        double past_a = tb_dot(a.at, normal) - limit, past_b = tb_dot(b.at, normal) - limit;
        if (past_a <= 0) kept[used++] = a;
        if ((past_a <= 0) == (past_b <= 0)) continue;
        double t = past_a / (past_a - past_b);
        kept[used++] =
            (corner){tb_add_scaled(a.at, tb_sub(b.at, a.at), t), a.cover + (b.cover - a.cover) * t};
    }
    memcpy(corners, kept, sizeof(corner) * (size_t)used);
    return used;
}

static void add_triangle(tb_gpu *gpu, corner a, corner b, corner c, const tb_paint *paint) {
    tb_bounds around = tb_bounds_of_points((tb_vec[]){a.at, b.at, c.at}, 3);
    tb_bounds clip = tb_area_bounds(paint->clip), guard = tb_bounds_grow(clip, GUARD);
    if (!tb_bounds_meet(around, clip) ||
        !TB_RESERVE(gpu->vertices, gpu->vertices.count + 3 * MOST_CORNERS))
        return;
    corner corners[MOST_CORNERS];
    corners[0] = a, corners[1] = b, corners[2] = c;
    int count = 3;
    if (!tb_bounds_hold(guard, around.min) || !tb_bounds_hold(guard, around.max)) {
        const tb_vec normals[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
        for (int side = 0; side < 4; side++)
            count = cut(corners, count, normals[side],
                        tb_dot(side < 2 ? guard.min : guard.max, normals[side]));
    }
    for (int i = 1; i + 1 < count; i++)
        for (int k = 0; k < 3; k++)
            TB_APPEND(gpu->vertices, vertex_of(corners[k ? i + k - 1 : 0], paint));
}

static void add_quad(tb_gpu *gpu, corner a, corner b, corner c, corner d, const tb_paint *paint) {
    add_triangle(gpu, a, b, c, paint);
    add_triangle(gpu, a, c, d, paint);
}

static corner inside(tb_vec at, tb_vec out) { return (corner){tb_add_scaled(at, out, -0.5), 1}; }
static corner outside(tb_vec at, tb_vec out) { return (corner){tb_add_scaled(at, out, 0.5), 0}; }

static void add_fringe(tb_gpu *gpu, tb_vec a, tb_vec out_a, tb_vec b, tb_vec out_b,
                       const tb_paint *paint) {
    add_quad(gpu, inside(a, out_a), outside(a, out_a), outside(b, out_b), inside(b, out_b), paint);
}

static void box(tb_device *device, tb_area_px a, const tb_paint *paint) {
    add_quad((tb_gpu *)device, (corner){{a.left, a.top}, 1}, (corner){{a.right, a.top}, 1},
             (corner){{a.right, a.bottom}, 1}, (corner){{a.left, a.bottom}, 1}, paint);
    submit((tb_gpu *)device, paint);
}

static void add_fan(tb_gpu *gpu, const int *places, int count, const tb_paint *paint) {
    corner first = {0}, before = {0};
    for (int i = 0; i < count; i++) {
        int place = places ? places[i] : i;
        corner next = inside(gpu->outline.items[place], gpu->out.items[place]);
        if (i == 0) first = next;
        if (i >= 2) add_triangle(gpu, first, before, next, paint);
        before = next;
    }
}

static void polygon(tb_device *device, const tb_vec *given, int count, bool convex,
                    const tb_paint *paint) {
    tb_gpu *gpu = (tb_gpu *)device;
    tb_error err;
    if (!TB_RESERVE(gpu->outline, count) || !TB_RESERVE(gpu->out, count)) return;
    tb_vec *points = memcpy(gpu->outline.items, given, sizeof *given * (size_t)count);
    tb_vec *out = gpu->out.items;
    count = tb_polygon_tidy(points, count);
    if (count < 3) return;
    tb_vec before = tb_perp(tb_unit(tb_sub(points[count - 1], points[0])));
    for (int i = 0; i < count; i++) {
        tb_vec after = tb_perp(tb_unit(tb_sub(points[i], points[(i + 1) % count])));
        out[i] = tb_mul(tb_add(before, after),
                        1 / tb_max(1 + tb_dot(before, after), 1 / LONGEST_FRINGE));
        before = after;
    }
    for (int i = 0, last = count - 1; i < count; last = i++)
        add_fringe(gpu, points[last], out[last], points[i], out[i], paint);
    gpu->pieces.count = 0;
    if (convex || tb_polygon_is_convex(points, count) ||
        !tb_polygon_decompose(points, count, &gpu->pieces, &err))
        add_fan(gpu, NULL, count, paint);
    else
        for (int at = 0; at < gpu->pieces.count; at += 1 + gpu->pieces.items[at])
            add_fan(gpu, gpu->pieces.items + at + 1, gpu->pieces.items[at], paint);
    submit(gpu, paint);
}

static void sprite(tb_device *device, const tb_vec *corners, const tb_paint *paint) {
    polygon(device, corners, 4, true, paint);
}

static void ribbon(tb_device *device, const tb_rib *ribs, int count, const tb_paint *paint) {
    tb_gpu *gpu = (tb_gpu *)device;
    for (const tb_rib *a = ribs, *b = ribs + 1; b < ribs + count; a = b++) {
        add_quad(gpu, inside(a->ends[0], a->out[0]), inside(a->ends[1], a->out[1]),
                 inside(b->ends[1], b->out[1]), inside(b->ends[0], b->out[0]), paint);
        for (int side = 0; side < 2; side++)
            add_fringe(gpu, a->ends[side], a->out[side], b->ends[side], b->out[side], paint);
    }
    submit(gpu, paint);
}

static SDL_BlendMode summing(SDL_BlendFactor ink, SDL_BlendFactor under) {
    return SDL_ComposeCustomBlendMode(ink, under, SDL_BLENDOPERATION_ADD, ink, under,
                                      SDL_BLENDOPERATION_ADD);
}

bool tb_gpu_open(tb_gpu *gpu, SDL_Window *window) {
    const SDL_BlendFactor one = SDL_BLENDFACTOR_ONE, rest = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    *gpu = (tb_gpu){
        {.box = box, .polygon = polygon, .sprite = sprite, .ribbon = ribbon},
        SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC),
        {[TB_BLEND_NORMAL] = summing(one, rest),
         [TB_BLEND_ADD] = summing(one, one),
         [TB_BLEND_MULTIPLY] = summing(SDL_BLENDFACTOR_DST_COLOR, rest),
         [TB_BLEND_SCREEN] = summing(one, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR),
         [TB_BLEND_ERASE] = summing(SDL_BLENDFACTOR_ZERO, rest),
         [TB_BLEND_REPLACE] = SDL_BLENDMODE_NONE}};
    if (gpu->renderer &&
        SDL_SetRenderDrawBlendMode(gpu->renderer, gpu->blends[TB_BLEND_NORMAL]) == 0)
        return true;
    tb_gpu_close(gpu);
    return false;
}

void tb_gpu_close(tb_gpu *gpu) {
    if (gpu->renderer) SDL_DestroyRenderer(gpu->renderer);
    TB_RELEASE(gpu->vertices);
    TB_RELEASE(gpu->outline);
    TB_RELEASE(gpu->out);
    TB_RELEASE(gpu->pieces);
    *gpu = (tb_gpu){0};
}

void tb_gpu_begin(tb_gpu *gpu) {
    SDL_GetRendererOutputSize(gpu->renderer, &gpu->device.width, &gpu->device.height);
    gpu->clip = (tb_area_px){0};
}
