#pragma once

#include "app/game_files.h"
#include "support/state.h"

/* Preloads `tumble.host.files`. `files` is borrowed. */
void tb_lua_open_files(lua_State *L, tb_game_files *files);
