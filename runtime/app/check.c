/* `tumble check`: of levels, mods and whole games. */
#include "app/check.h"

#include "files/disk.h"
#include "files/levels.h"

#include <string.h>

tb_composite *tb_load_aloud(const tb_level_request *request, bool strict, tb_ids *ids) {
    tb_report report = {.strict = strict};
    tb_composite *level = tb_level_load(request, ids, &report);
    tb_report_print(&report, stderr);
    tb_report_release(&report);
    return level;
}

static bool print_level(const tb_reader *reader, tb_composite *level, const char *shown) {
    char folder[TB_PATH_SIZE];
    tb_error err;
    tb_path_folder(shown, folder);
    tb_text *text = tb_disk_serialize(reader, level, folder, &err);
    bool ok = text && ((fputs(text->chars, stdout) >= 0 && fflush(stdout) == 0) ||
                       TB_FAIL(&err, "cannot write the result"));
    if (!ok) fprintf(stderr, "%s: error: %s\n", shown, err.message);
    tb_text_release(text);
    return ok;
}

static bool check_level(const tb_command *command, const tb_reader *reader, const char *path,
                        const char *shown) {
    char own[TB_PATH_SIZE];
    if (!shown) shown = tb_reader_describe(reader, NULL, path, own);
    tb_composite *level =
        tb_load_aloud(&(tb_level_request){reader, path, .name = shown, .seek_images = true},
                      command->strict, &(tb_ids){0});
    bool ok = level && (!command->print || print_level(reader, level, shown));
    if (level && !command->print)
        printf("%s: ok (bodies: %d, constraints: %d, composites: %d)\n", shown,
               level->members[TB_BODY].total, level->members[TB_CONSTRAINT].total,
               level->members[TB_COMPOSITE].total);
    tb_release(level);
    return ok;
}

static bool check_all_levels(const tb_command *command, const tb_reader *reader) {
    tb_paths levels = {0};
    tb_report report = {0};
    tb_find_levels(reader, &levels, &report);
    tb_report_print(&report, stderr);
    bool ok = !tb_report_failed(&report);
    TB_EACH_PATH (path, &levels) ok = check_level(command, reader, path, NULL) && ok;
    if (ok && !levels.list.count)
        fprintf(stderr, "%s: note: this game has no levels\n",
                reader->root[0] ? reader->root : ".");
    tb_report_release(&report);
    tb_paths_release(&levels);
    return ok;
}

/* If `path` is one of a game's mods, or in one, gives the game, the mod and the rest of the path.
 */
static bool split_at_mod(const char *path, char game[TB_PATH_SIZE], char mod[TB_PATH_SIZE],
                         char rest[TB_PATH_SIZE]) {
    tb_reader around;
    tb_disk_open_around(&around, path, rest);
    size_t start = strlen(TB_MODS_FOLDER "/");
    if (!around.confined || strncmp(rest, TB_MODS_FOLDER "/", start) != 0) return false;
    char *end = rest + start + strcspn(rest + start, "/"), *inner = end + (*end == '/');
    *end = '\0';
    tb_reader_describe(&around, NULL, rest, mod);
    snprintf(game, TB_PATH_SIZE, "%s", around.root[0] ? around.root : ".");
    memmove(rest, inner, strlen(inner) + 1);
    return !tb_level_has_extension(mod);
}

static bool check_path(const tb_command *command, const char *path) {
    char game[TB_PATH_SIZE], mod[TB_PATH_SIZE], rest[TB_PATH_SIZE], target[TB_PATH_SIZE];
    tb_mod_choice choice = command->mods;
    bool in_mod = choice.given.count < TB_MOST_REPEATS && split_at_mod(path, game, mod, rest);
    bool is_game = tb_disk_is_folder(path) || tb_path_has_extension(path, ".zip");
    if (in_mod) {
        choice.given.items[choice.given.count++] = mod;
    } else if (tb_path_has_extension(path, TB_PATCH_ENDING) ||
               strcmp(tb_path_name(path), TB_MANIFEST) == 0 ||
               (tb_path_join(path, TB_MANIFEST, target) && tb_disk_is_file(target))) {
        fprintf(stderr, "%s: error: a mod is checked with its game: tumble check GAME --mod DIR\n",
                path);
        return false;
    }
    tb_game_files files;
    if (!(in_mod || is_game ? tb_game_files_open_at(&files, in_mod ? game : path, &choice)
                            : tb_game_files_open_level(&files, path, &choice)))
        return false;
    bool ok = !files.skipped;
    for (int i = 0; i < files.mods.active.count && command->strict; i++)
        ok = ok && !files.mods.active.items[i]->problems.counts[TB_WARNING];
    if (files.is_level)
        ok = check_level(command, &files.reader, files.entry, path) && ok;
    else if (ok && in_mod && tb_level_has_extension(rest) && strcmp(rest, TB_MANIFEST) != 0)
        ok = check_level(command, &files.reader,
                         tb_level_patched_by(&files.reader, rest, target) ? target : rest, NULL);
    else if (ok || !in_mod)
        ok = check_all_levels(command, &files.reader) && ok;
    tb_game_files_close(&files);
    return ok;
}

int tb_run_check(const tb_command *command) {
    bool ok = true;
    for (int i = 0; i < command->path_count; i++) ok = check_path(command, command->paths[i]) && ok;
    return ok ? TB_EXIT_OK : TB_EXIT_FAILED;
}
