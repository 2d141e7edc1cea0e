/* tumble.quit and tumble.window, and what the host's scripts are built on. */
#include "host/host.h"

#include "support/scripts.h"

#define HOST_KEY "tumble.host"
#define AT(member) .offset = offsetof(tb_window_settings, member)

const tb_field tb_window_fields[] = {
    {"title", TB_FIELD_TEXT, AT(title)},
    {"width", TB_FIELD_INTEGER, AT(width), .min = 1, .max = 8192},
    {"height", TB_FIELD_INTEGER, AT(height), .min = 1, .max = 8192},
    {"scale", TB_FIELD_NUMBER, AT(scale), .min = 0.1, .max = 16},
    {"fullscreen", TB_FIELD_BOOL, AT(fullscreen)},
    {0},
};

tb_host *tb_lua_host(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, HOST_KEY);
    tb_host *host = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return host;
}

static int quit(lua_State *L) {
    static const tb_field field = {"status", TB_FIELD_INTEGER, .max = 255};
    tb_host *host = tb_lua_host(L);
    int status = 0;
    if (!lua_isnoneornil(L, 1)) tb_lua_read_field(L, 1, TB_ARGUMENT(1, "status"), &field, &status);
    if (!host->quitting) host->status = status;
    host->quitting = true;
    return 0;
}

static void release_settings(tb_window_settings *settings) {
    tb_fields_release(tb_window_fields, settings);
}

static int window_set(lua_State *L) {
    tb_host *host = tb_lua_host(L);
    tb_lua_check_type(L, 1, "options", LUA_TTABLE);
    tb_window_settings settings TB_SCOPED(release_settings) = host->settings;
    tb_fields_retain(tb_window_fields, &settings);
    tb_lua_read_fields(L, 1, TB_ARGUMENT(1, "options"), tb_window_fields, &settings);
    tb_window_settings old = host->settings;
    host->settings = settings;
    host->settings_changed = true;
    settings = old;
    return 0;
}

static int window_size(lua_State *L) {
    lua_pushinteger(L, tb_lua_host(L)->settings.width);
    lua_pushinteger(L, tb_lua_host(L)->settings.height);
    return 2;
}

/* Source only: LuaJIT does not check bytecode, and a damaged file could crash it. */
static int compile(lua_State *L) {
    return luaL_loadfilex(L, luaL_checkstring(L, 1), "t") ? lua_error(L) : 1;
}

static int push_native(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    return 1;
}

void tb_lua_open_host(lua_State *L, tb_host *host) {
    int top = lua_gettop(L);
    lua_pushlightuserdata(L, host);
    lua_setfield(L, LUA_REGISTRYINDEX, HOST_KEY);
    tb_lua_push_table(L, TB_LUA_MODULE);
    tb_lua_set_functions(L, "tumble", (const luaL_Reg[]){{"quit", quit}, {0}});
    tb_lua_new_module(L, "window",
                      (const luaL_Reg[]){{"set", window_set}, {"size", window_size}, {0}});

    lua_newtable(L);
    luaL_register(L, NULL, (const luaL_Reg[]){{"compile", compile}, {"size", window_size}, {0}});
    tb_lua_open_graphics(L);
    tb_lua_open_input(L);
    lua_pushcclosure(L, push_native, 1);
    tb_lua_set_loader(L, "tumble.host.native");
    tb_lua_preload(L, tb_host_scripts);
    lua_settop(L, top);
}
