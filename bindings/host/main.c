#include "app/command.h"
#include "core/version.h"
#include "host/game.h"

int main(int argc, char **argv) {
    tb_command command;
    tb_error err;
    if (argc < 2) {
        tb_command_print_help(stderr);
        return TB_EXIT_USAGE;
    }
    if (!tb_command_parse(argc, argv, &command, &err)) {
        fprintf(stderr, "tumble: error: %s\nSee tumble --help.\n", err.message);
        return TB_EXIT_USAGE;
    }
    switch (command.verb) {
    case TB_RUN: return tb_run_game(&command);
    case TB_TEST: /* The specs take the place of the game's script, and do the stepping. */
        command.headless = true;
        command.steps = 0;
        return tb_run_game(&command);
    case TB_CHECK: return tb_run_check(&command);
    case TB_MODS: return tb_run_mods(&command);
    case TB_SIMULATE: return tb_run_simulate(&command);
    case TB_HELP: tb_command_print_help(stdout); break;
    case TB_SHOW_VERSION: puts("tumble " TB_VERSION); break;
    }
    return TB_EXIT_OK;
}
