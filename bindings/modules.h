/* The modules of `tumble` that are not a class of objects. Each adds itself to `tumble`. */
#pragma once

#include "physics/body.h"
#include "support/class.h"

void tb_lua_open_bodies(lua_State *L);
void tb_lua_open_query(lua_State *L);
void tb_lua_open_level(lua_State *L);
/* Adds what scripts/tumble/fast.lua needs to the table on top. */
void tb_lua_open_fast(lua_State *L);

/* `require("tumble")`. */
__attribute__((visibility("default"))) int luaopen_tumble(lua_State *L);
