#include "platform/window.h"

#include <SDL.h>
#include <SDL_image.h>
#include <errno.h>

enum { LARGEST_SIDE = 16384 };

bool tb_display_open(tb_error *err) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    bool chosen = SDL_getenv("SDL_VIDEODRIVER");
#if defined(__linux__)
    /* Asking SDL would take a while, and have the Wayland library complain. */
    if (!chosen && !SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY"))
        return TB_FAIL(err, "there is no display");
#endif
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return TB_FAIL(err, "there is no display (%s)", SDL_GetError());
    /* With no display SDL still succeeds, on a driver that shows nothing. */
    const char *driver = SDL_GetCurrentVideoDriver();
    if (chosen || (SDL_strcmp(driver, "offscreen") != 0 && SDL_strcmp(driver, "dummy") != 0))
        return true;
    SDL_Quit();
    return TB_FAIL(err, "there is no display");
}

static tb_vec pixels_of(const tb_window_settings *settings) {
    return (tb_vec){tb_clamp(round(settings->width * settings->scale), 1, LARGEST_SIDE),
                    tb_clamp(round(settings->height * settings->scale), 1, LARGEST_SIDE)};
}

bool tb_window_show(tb_window *window, const tb_window_settings *settings, const tb_reader *reader,
                    tb_error *err) {
    const char *title = settings->title ? settings->title->chars : "tumble";
    tb_vec size = pixels_of(settings);
    if (!window->window) {
        window->window =
            SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, (int)size.x,
                             (int)size.y, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
        window->canvas.renderer =
            window->window ? SDL_CreateRenderer(window->window, -1, SDL_RENDERER_PRESENTVSYNC)
                           : NULL;
        window->canvas.reader = reader;
        if (!window->canvas.renderer)
            return TB_FAIL(err, "cannot open a window: %s", SDL_GetError());
    } else {
        SDL_SetWindowTitle(window->window, title);
        if (!tb_same(size, window->size))
            SDL_SetWindowSize(window->window, (int)size.x, (int)size.y);
    }
    window->size = size;
    SDL_SetWindowFullscreen(window->window,
                            settings->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    return true;
}

static void release_canvas(tb_canvas *canvas) {
    SDL_Renderer *renderer = canvas->renderer;
    tb_canvas_release(canvas);
    if (renderer) SDL_DestroyRenderer(renderer);
}

void tb_window_close(tb_window *window) {
    release_canvas(&window->canvas);
    if (window->window) SDL_DestroyWindow(window->window);
    window->window = NULL;
    SDL_Quit();
}

tb_view tb_window_pointer_view(const tb_window *window, const tb_window_settings *settings) {
    int width = 1, height = 1;
    SDL_GetWindowSize(window->window, &width, &height);
    return tb_view_fitting((tb_vec){settings->width, settings->height},
                           (tb_vec){tb_maxi(width, 1), tb_maxi(height, 1)});
}

double tb_window_frame_ms(const tb_window *window) {
    SDL_DisplayMode mode;
    bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->window), &mode) == 0 &&
                 mode.refresh_rate >= 24;
    return 1000.0 / (known ? mode.refresh_rate : 60);
}

bool tb_picture_create(tb_picture *picture, const tb_window_settings *settings,
                       const tb_reader *reader, tb_error *err) {
    tb_vec size = pixels_of(settings);
    *picture = (tb_picture){
        SDL_CreateRGBSurfaceWithFormat(0, (int)size.x, (int)size.y, 32, SDL_PIXELFORMAT_RGB888),
        {.reader = reader}};
    if (picture->surface) picture->canvas.renderer = SDL_CreateSoftwareRenderer(picture->surface);
    return picture->canvas.renderer || TB_FAIL(err, "cannot make the picture: %s", SDL_GetError());
}

bool tb_picture_save(tb_picture *picture, const char *path, tb_error *err) {
    SDL_RenderFlush(picture->canvas.renderer);
    errno = 0;
    SDL_Surface *plain = SDL_ConvertSurfaceFormat(picture->surface, SDL_PIXELFORMAT_RGB24, 0);
    bool saved = plain && IMG_SavePNG(plain, path) == 0;
    if (!saved)
        tb_error_set(err, "cannot save the screenshot: %s",
                     errno ? strerror(errno) : SDL_GetError());
    SDL_FreeSurface(plain);
    return saved;
}

void tb_picture_release(tb_picture *picture) {
    release_canvas(&picture->canvas);
    SDL_FreeSurface(picture->surface);
}
