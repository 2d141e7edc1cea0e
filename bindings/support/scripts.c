#include "support/scripts.h"

#include <lauxlib.h>

/* A module is compiled only when it is first required. */
static int load_script(lua_State *L) {
    const tb_script *script = lua_touserdata(L, lua_upvalueindex(1));
    if (luaL_loadbuffer(L, script->begin, (size_t)(script->end - script->begin),
                        script->chunk_name))
        return lua_error(L);
    lua_call(L, 0, 1);
    return 1;
}

void tb_lua_set_loader(lua_State *L, const char *module) {
    lua_getglobal(L, "package");
    lua_getfield(L, -1, "preload");
    lua_pushvalue(L, -3);
    lua_setfield(L, -2, module);
    lua_pop(L, 3);
}

static int push_upvalue(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    return 1;
}

void tb_lua_set_module(lua_State *L, const char *module) {
    lua_pushcclosure(L, push_upvalue, 1);
    tb_lua_set_loader(L, module);
}

void tb_lua_preload(lua_State *L, const tb_script *scripts) {
    for (; scripts->module; scripts++) {
        lua_pushlightuserdata(L, (void *)scripts);
        lua_pushcclosure(L, load_script, 1);
        tb_lua_set_loader(L, scripts->module);
    }
}

void tb_lua_require(lua_State *L, const char *module) {
    lua_getglobal(L, "require");
    lua_pushstring(L, module);
    lua_call(L, 1, 1);
}
