/* The window, and the picture that stands in for it when there is none. */
#pragma once

#include "render/canvas.h"

typedef struct tb_window_settings {
    tb_text *title;    /* May be NULL. */
    int width, height; /* The view that the game draws on, whatever the window's size. */
    double scale;      /* The window's size at first, as a multiple of that. */
    bool fullscreen;
} tb_window_settings;

/* All zeros is closed. */
typedef struct tb_window {
    SDL_Window *window;
    tb_canvas canvas;
    tb_vec size; /* As last asked for. */
} tb_window;

/* False, with the reason, if there is nowhere to show a window. */
bool tb_display_open(tb_error *err);

/* Opens the window, or changes it. */
bool tb_window_show(tb_window *window, const tb_window_settings *settings, const tb_reader *reader,
                    tb_error *err);
void tb_window_close(tb_window *window);
/* From the game's view to the coordinates that the window's mouse events use. */
tb_view tb_window_pointer_view(const tb_window *window, const tb_window_settings *settings);
/* How long the display shows a frame. */
double tb_window_frame_ms(const tb_window *window);

/* Drawn in software, so its pixels are the same on every machine. */
typedef struct tb_picture {
    SDL_Surface *surface;
    tb_canvas canvas;
} tb_picture;

/* Release it even if this fails. */
bool tb_picture_create(tb_picture *picture, const tb_window_settings *settings,
                       const tb_reader *reader, tb_error *err);
bool tb_picture_save(tb_picture *picture, const char *path, tb_error *err);
void tb_picture_release(tb_picture *picture);
