#pragma once

#include "app/game_files.h"
#include "level/level.h"

/* As tb_level_load, with the problems on stderr. */
tb_composite *tb_load_aloud(const tb_level_request *request, bool strict, tb_ids *ids);
