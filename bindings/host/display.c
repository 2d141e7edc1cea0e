/* tumble.window, and what the scripts that draw are built on. */
#include "host/display.h"

#include "support/scripts.h"

#define DISPLAY_KEY "tumble.display"
#define AT(member) .offset = offsetof(tb_window_settings, member)

const tb_field tb_window_fields[] = {
    {"title", TB_FIELD_TEXT, AT(title)},
    {"width", TB_FIELD_INTEGER, AT(width), .min = 1, .max = 8192},
    {"height", TB_FIELD_INTEGER, AT(height), .min = 1, .max = 8192},
    {"scale", TB_FIELD_NUMBER, AT(scale), .min = 0.1, .max = 16},
    {"fullscreen", TB_FIELD_BOOL, AT(fullscreen)},
    {0},
};

tb_display *tb_lua_display(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, DISPLAY_KEY);
    tb_display *display = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return display;
}

static void release_settings(tb_window_settings *settings) {
    tb_fields_release(tb_window_fields, settings);
}

static int window_set(lua_State *L) {
    tb_display *display = tb_lua_display(L);
    tb_lua_check_type(L, 1, "options", LUA_TTABLE);
    tb_window_settings settings TB_SCOPED(release_settings) = display->settings;
    tb_fields_retain(tb_window_fields, &settings);
    tb_lua_read_fields(L, 1, TB_ARGUMENT(1, "options"), tb_window_fields, &settings);
    tb_window_settings old = display->settings;
    display->settings = settings;
    display->settings_changed = true;
    settings = old;
    return 0;
}

static int window_size(lua_State *L) {
    lua_pushinteger(L, tb_lua_display(L)->settings.width);
    lua_pushinteger(L, tb_lua_display(L)->settings.height);
    return 2;
}

void tb_lua_open_display(lua_State *L, tb_display *display) {
    int top = lua_gettop(L);
    lua_pushlightuserdata(L, display);
    lua_setfield(L, LUA_REGISTRYINDEX, DISPLAY_KEY);
    tb_lua_new_module(L, "window",
                      (const luaL_Reg[]){{"set", window_set}, {"size", window_size}, {0}});
    lua_newtable(L);
    luaL_register(L, NULL, (const luaL_Reg[]){{"size", window_size}, {0}});
    tb_lua_open_graphics(L);
    tb_lua_set_module(L, "tumble.host.display");
    lua_settop(L, top);
}
