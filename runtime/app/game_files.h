/* Finding the game that the command line names. */
#pragma once

#include "app/command.h"
#include "core/reader.h"

typedef struct tb_game_files {
    tb_reader reader;
    char entry[TB_PATH_SIZE]; /* The script to run or the level to view, for the reader. */
    bool is_level;
    char data_folder[TB_PATH_SIZE]; /* The player's own, for this game. It may not exist yet. */
} tb_game_files;

/* Says on stderr why it fails. */
bool tb_game_files_open(tb_game_files *files, const tb_command *command);
void tb_game_files_close(tb_game_files *files);
