#include "host/game.h"
int tb_run_game(const tb_command *command) { return !command; }
