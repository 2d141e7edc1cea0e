/* The running game, as its bindings see it. */
#pragma once

#include "platform/window.h"
#include "support/options.h"

typedef struct tb_host {
    tb_window_settings settings;
    bool settings_changed;
    tb_input input;

    tb_canvas *canvas; /* NULL except while a frame is drawn. */
    tb_view screen;    /* The canvas's view for screen coordinates. */
    tb_vec camera;
    double zoom;
    bool has_background;
    tb_color background;

    bool quitting;
    int status;
} tb_host;

tb_host *tb_lua_host(lua_State *L);

/* Adds the host's modules to `tumble`, and preloads its scripts. `host` is borrowed. */
void tb_lua_open_host(lua_State *L, tb_host *host);
/* Each also adds to `tumble.host.native`, which is on top of the stack. */
void tb_lua_open_graphics(lua_State *L);
void tb_lua_open_input(lua_State *L);

extern const tb_field tb_window_fields[];
