/* Editions of levels, for scripts/tumble/host/level_reload.lua. */
#pragma once

#include "level/edition.h"
#include "support/state.h"

/* Pushes an empty one, which the collector releases. */
tb_edition *tb_lua_push_edition(lua_State *L);
/* Adds the functions on editions to the table on top. */
void tb_lua_open_editions(lua_State *L);
