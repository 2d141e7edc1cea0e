/* The window and the frame being drawn, as their bindings see them. */
#pragma once

#include "platform/window.h"
#include "support/options.h"

typedef struct tb_display {
    tb_window_settings settings;
    bool settings_changed;

    tb_canvas *canvas; /* NULL except while a frame is drawn. */
    tb_view screen;    /* The canvas's view for screen coordinates. */
    tb_vec camera;
    double zoom;
    bool has_background;
    tb_color background;
} tb_display;

tb_display *tb_lua_display(lua_State *L);

/* Adds `tumble.window` and `tumble.graphics`, and preloads `tumble.host.display`. `display` is
 * borrowed. */
void tb_lua_open_display(lua_State *L, tb_display *display);
/* Also adds to `tumble.host.display`, which is on top of the stack. */
void tb_lua_open_graphics(lua_State *L);

extern const tb_field tb_window_fields[];
