#include "app/game_files.h"

#include "files/disk.h"

#include <stdlib.h>
#include <string.h>

static bool fail(const char *subject, const char *message) {
    fprintf(stderr, "%s: error: %s\n", subject, message);
    return false;
}

static void find_data_folder(tb_game_files *files, const char *path) {
    char whole[TB_PATH_SIZE];
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (!realpath(path, whole)) return;
    snprintf(files->data_folder, TB_PATH_SIZE, "%.2000s%s/tumble%.255s",
             data   ? data
             : home ? home
                    : ".",
             data ? "" : "/.local/share", strrchr(whole, '/'));
}

bool tb_game_files_open(tb_game_files *files, const tb_command *command) {
    const char *path = command->paths[0];
    char folder[TB_PATH_SIZE];
    *files = (tb_game_files){.entry = "main.lua"};
    find_data_folder(files, path);
    if (tb_disk_is_folder(path)) {
        tb_disk_open(&files->reader, path, true);
        return (tb_path_join(path, "main.lua", folder) && tb_disk_is_file(folder)) ||
               fail(path, "this folder has no main.lua");
    }
    if ((files->is_level = tb_path_has_extension(path, ".json"))) {
        tb_disk_open_around(&files->reader, path, files->entry);
        return true;
    }
    if (!tb_disk_is_file(path)) return fail(path, "no such file or folder");
    tb_path_folder(path, folder);
    tb_disk_open(&files->reader, folder, true);
    snprintf(files->entry, TB_PATH_SIZE, "%s", strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
    return tb_path_has_extension(path, ".lua") ||
           fail(path, "expected a game's folder, a .lua file or a .json level");
}

void tb_game_files_close(tb_game_files *files) { *files = (tb_game_files){0}; }
