#include "render/canvas.h"

#include <SDL_image.h>
#include <stdio.h>
#include <string.h>

/* The software renderer turns an image by making a copy of it at full size. */
#define LARGEST_SIDE 16384.0

void tb_images_release(tb_canvas *canvas) {
    for (int i = 0; i < canvas->images.count; i++) {
        tb_text_release(canvas->images.items[i].path);
        if (canvas->images.items[i].texture) SDL_DestroyTexture(canvas->images.items[i].texture);
    }
    TB_RELEASE(canvas->images);
}

static struct tb_image load(const tb_canvas *canvas, tb_text *path) {
    struct tb_image image = {.path = tb_text_retain(path)};
    tb_error err;
    tb_text *bytes = canvas->reader->read(canvas->reader, path->chars, &err);
    if (bytes) {
        image.texture = IMG_LoadTexture_RW(canvas->renderer,
                                           SDL_RWFromConstMem(bytes->chars, bytes->length), true);
        if (image.texture)
            SDL_QueryTexture(image.texture, NULL, NULL, &image.width, &image.height);
        else
            tb_error_set(&err, "this is not an image that can be read (%s)", SDL_GetError());
    }
    char whole[TB_PATH_SIZE];
    if (!image.texture && tb_path_join(canvas->reader->root, path->chars, whole))
        fprintf(stderr, "%s: warning: %s\n", whole, err.message);
    tb_text_release(bytes);
    return image;
}

static const struct tb_image *find(tb_canvas *canvas, tb_text *path) {
    for (int i = 0; i < canvas->images.count; i++) {
        const struct tb_image *image = &canvas->images.items[i];
        if (image->path->length == path->length && strcmp(image->path->chars, path->chars) == 0)
            return image;
    }
    return TB_PUSH(canvas->images, load(canvas, path))
               ? &canvas->images.items[canvas->images.count - 1]
               : NULL;
}

bool tb_canvas_image(tb_canvas *canvas, tb_text *path, tb_pose pose, tb_vec scale, tb_vec anchor,
                     double opacity) {
    const struct tb_image *image = find(canvas, path);
    if (!image || !image->texture) return false;
    tb_vec size =
        tb_mul(tb_stretch((tb_vec){image->width, image->height}, scale), canvas->view.scale);
    tb_vec to_middle = tb_turn_by(tb_stretch(tb_sub((tb_vec){0.5, 0.5}, anchor), size), pose.angle);
    tb_vec middle = tb_add(tb_view_apply(canvas->view, pose.position), to_middle);
    double reach = tb_length(size) / 2;
    if (reach > LARGEST_SIDE / 2 || !tb_bounds_meet(tb_bounds_around(middle, reach), canvas->area))
        return true;
    SDL_FRect to = {(float)(middle.x - fabs(size.x) / 2), (float)(middle.y - fabs(size.y) / 2),
                    (float)fabs(size.x), (float)fabs(size.y)};
    int flip = (size.x < 0 ? SDL_FLIP_HORIZONTAL : 0) | (size.y < 0 ? SDL_FLIP_VERTICAL : 0);
    SDL_SetTextureBlendMode(image->texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureAlphaMod(image->texture, (Uint8)lround(255 * opacity));
    SDL_RenderCopyExF(canvas->renderer, image->texture, NULL, &to,
                      fmod(pose.angle * 180 / TB_PI, 360), NULL, (SDL_RendererFlip)flip);
    return true;
}
