/* The buttons and the pointer, for scripts/tumble/host/input.lua. */
#include "host/host.h"

static int check_button(lua_State *L) {
    return (int)tb_lua_check_range(L, 1, "button", 0, TB_MAX_BUTTONS - 1);
}

static const tb_button *button(lua_State *L) {
    return &tb_lua_host(L)->input.buttons[check_button(L)];
}

static int push_bool(lua_State *L, bool value) {
    lua_pushboolean(L, value);
    return 1;
}

static int down(lua_State *L) { return push_bool(L, button(L)->down); }
static int pressed(lua_State *L) { return push_bool(L, button(L)->pressed); }
static int released(lua_State *L) { return push_bool(L, button(L)->released); }

static int set_button(lua_State *L) {
    tb_input_set(&tb_lua_host(L)->input, check_button(L), lua_toboolean(L, 2));
    return 0;
}

static int pointer(lua_State *L) {
    lua_pushnumber(L, tb_lua_host(L)->input.pointer.x);
    lua_pushnumber(L, tb_lua_host(L)->input.pointer.y);
    return 2;
}

void tb_lua_open_input(lua_State *L) {
    static const luaL_Reg functions[] = {{"down", down},         {"pressed", pressed},
                                         {"released", released}, {"setButton", set_button},
                                         {"pointer", pointer},   {0}};
    luaL_register(L, NULL, functions);
    lua_newtable(L);
    char buffer[8];
    for (int i = 0; tb_button_name(i, buffer); i++)
        tb_lua_put_number(L, tb_button_name(i, buffer), i);
    lua_setfield(L, -2, "buttons");
}
