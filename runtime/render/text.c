/* Each line of text is rendered once, in white, to a texture that is tinted when drawn. */
#include "core/embed.h"
#include "render/canvas.h"

#include <SDL_ttf.h>
#include <string.h>

TB_EMBED(default_font, TB_FONT_FILE);

/* A line takes the slot that its hash names, or the older of that and the next. */
enum { SLOTS = 256, LARGEST_SIZE = 512, LONGEST_LINE = 1024 };

typedef struct line {
    uint64_t key;
    unsigned long used;
    SDL_Texture *texture;
    int width, height;
} line;

typedef struct tb_text_cache {
    TTF_Font *font;
    int size;
    unsigned long clock;
    line lines[SLOTS];
} tb_text_cache;

void tb_text_cache_destroy(tb_text_cache *cache) {
    if (!cache) return;
    for (int i = 0; i < SLOTS; i++)
        if (cache->lines[i].texture) SDL_DestroyTexture(cache->lines[i].texture);
    TTF_CloseFont(cache->font);
    TTF_Quit();
    tb_free(cache);
}

static tb_text_cache *create_cache(int size) {
    if (TTF_Init() != 0) return NULL;
    TTF_Font *font =
        TTF_OpenFontRW(SDL_RWFromConstMem(default_font, (int)((uintptr_t)default_font_end -
                                                              (uintptr_t)default_font)),
                       true, size);
    tb_text_cache *cache = font ? tb_alloc(sizeof *cache) : NULL;
    if (cache) {
        cache->font = font;
        cache->size = size;
        return cache;
    }
    if (font) TTF_CloseFont(font);
    TTF_Quit();
    return NULL;
}

static const line *find_line(tb_canvas *canvas, const char *text, size_t length, int size) {
    tb_text_cache *cache = canvas->text;
    uint64_t key = tb_hash_bytes(TB_HASH_START + (uint64_t)size, text, length);
    line *slot = &cache->lines[key % SLOTS], *other = &cache->lines[(key + 1) % SLOTS];
    if (other->key == key || (slot->key != key && other->used < slot->used)) slot = other;
    if (slot->key != key) {
        char copy[LONGEST_LINE + 1] = {0};
        memcpy(copy, text, length);
        if (cache->size != size) TTF_SetFontSize(cache->font, cache->size = size);
        SDL_Surface *surface =
            TTF_RenderUTF8_Blended(cache->font, copy, (SDL_Color){255, 255, 255, 255});
        if (slot->texture) SDL_DestroyTexture(slot->texture);
        *slot = (line){.key = key};
        if (surface)
            *slot = (line){key, 0, SDL_CreateTextureFromSurface(canvas->renderer, surface),
                           surface->w, surface->h};
        SDL_FreeSurface(surface);
    }
    slot->used = ++cache->clock;
    return slot;
}

void tb_canvas_text(tb_canvas *canvas, const char *text, tb_vec at, double size, tb_align align,
                    tb_color color) {
    size *= canvas->view.scale;
    if (size < 1 || size > 8 * LARGEST_SIZE) return;
    int rendered = tb_mini((int)lround(size), LARGEST_SIZE);
    double stretch = size > LARGEST_SIZE ? size / LARGEST_SIZE : 1;
    if (!canvas->text && !(canvas->text = create_cache(rendered))) return;
    for (at = tb_view_apply(canvas->view, at); *text && at.y < canvas->area.max.y;
         at.y += 1.25 * size) {
        size_t length = strcspn(text, "\n");
        const line *found =
            length && at.y + 2 * size > canvas->area.min.y
                ? find_line(canvas, text, length < LONGEST_LINE ? length : LONGEST_LINE, rendered)
                : NULL;
        text += length + (text[length] != '\0');
        if (!found || !found->texture) continue;
        double width = found->width * stretch, left = round(at.x - width * (int)align / 2);
        if (left > canvas->area.max.x || left + width < canvas->area.min.x) continue;
        SDL_SetTextureColorMod(found->texture, color.r, color.g, color.b);
        SDL_SetTextureAlphaMod(found->texture, color.a);
        SDL_RenderCopyF(canvas->renderer, found->texture, NULL,
                        &(SDL_FRect){(float)left, (float)round(at.y), (float)width,
                                     (float)(found->height * stretch)});
    }
}
