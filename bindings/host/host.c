/* tumble.quit, and what the host's scripts are built on. */
#include "host/host.h"

#include "support/scripts.h"

#define HOST_KEY "tumble.host"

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

/* So that a game started again in this Lua state numbers its objects as it did the first time. */
static int reset_ids(lua_State *L) {
    tb_lua_state_of(L)->ids = (tb_ids){0};
    return 0;
}

void tb_lua_open_host(lua_State *L, tb_host *host) {
    int top = lua_gettop(L);
    lua_pushlightuserdata(L, host);
    lua_setfield(L, LUA_REGISTRYINDEX, HOST_KEY);
    tb_lua_push_table(L, TB_LUA_MODULE);
    tb_lua_set_functions(L, "tumble", (const luaL_Reg[]){{"quit", quit}, {0}});

    lua_newtable(L);
    tb_lua_set_functions(L, "host", (const luaL_Reg[]){{"resetIds", reset_ids}, {0}});
    tb_lua_open_input(L);
    tb_lua_open_audio(L);
    tb_lua_open_storage(L);
    tb_lua_set_module(L, "tumble.host.native");
    tb_lua_preload(L, tb_host_scripts);
    lua_settop(L, top);
}
