#include "app/game_files.h"

#include "app/assets.h"
#include "files/disk.h"
#include "level/level.h"
#include "mods/switches.h"

#include <stdlib.h>
#include <string.h>

/* What a game in a zip saves goes here, in its data folder, and lies over the zip. */
#define SAVED_FILES "files"

static bool fail(const char *subject, const char *message) {
    fprintf(stderr, "%s: error: %s\n", subject, message);
    return false;
}

/* ---- The game's own files ---- */

/* A mod's level could name a link that it brought along by way of the game's folder. */
static bool is_link_in_mods(const tb_game_files *files, const char *path) {
    char inner[TB_PATH_SIZE], full[TB_PATH_SIZE];
    size_t length = strlen(TB_MODS_FOLDER "/");
    if (!tb_path_join("", path, inner) || strncmp(inner, TB_MODS_FOLDER "/", length) != 0)
        return false;
    for (; strlen(inner) > length; tb_path_folder(inner, inner))
        if (!tb_path_join(files->disk.root, inner, full) || tb_disk_is_special(full)) return true;
    return false;
}

static const tb_reader *holder_of(const tb_reader *reader, const char *path) {
    const tb_game_files *files = reader->context;
    return files->is_zip && files->disk.kind(&files->disk, path) != TB_FILE ? &files->zip.reader
                                                                            : &files->disk;
}

static tb_text *read_own(const tb_reader *reader, const char *path, tb_error *err) {
    if (is_link_in_mods(reader->context, path))
        return (void)TB_FAIL(err, "links in the folder of mods are not followed"), NULL;
    return holder_of(reader, path)->read(holder_of(reader, path), path, err);
}

static bool write_own(const tb_reader *reader, const char *path, const tb_text *bytes,
                      tb_error *err) {
    const tb_game_files *files = reader->context;
    return files->disk.write(&files->disk, path, bytes, err);
}

static tb_file_kind kind_of_own(const tb_reader *reader, const char *path) {
    const tb_game_files *files = reader->context;
    tb_file_kind kind =
        is_link_in_mods(files, path) ? TB_NO_FILE : files->disk.kind(&files->disk, path);
    return !kind && files->is_zip ? files->zip.reader.kind(&files->zip.reader, path) : kind;
}

static void list_own(const tb_reader *reader, const char *folder, tb_name_visitor *visit,
                     void *context) {
    const tb_game_files *files = reader->context;
    if (!is_link_in_mods(files, folder)) files->disk.list(&files->disk, folder, visit, context);
    if (files->is_zip) files->zip.reader.list(&files->zip.reader, folder, visit, context);
}

/* A game is known by the name of its folder or file. */
static void find_data_folder(tb_game_files *files, const char *path) {
    char whole[TB_PATH_SIZE] = "";
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && !data[0]) data = NULL;
    if (!realpath(path[0] ? path : ".", whole)) tb_disk_absolute(path, whole);
    const char *name = tb_path_name(whole);
    int length =
        (int)strlen(name) -
        (tb_path_has_extension(name, ".zip") || tb_path_has_extension(name, ".bin") ? 4 : 0);
    snprintf(files->data_folder, TB_PATH_SIZE, "%.2000s%s/tumble/%.*s",
             data   ? data
             : home ? home
                    : ".",
             data ? "" : "/.local/share", length, name);
    tb_disk_open(&files->player, files->data_folder, true);
}

static bool open_zip(tb_game_files *files) {
    char saved[TB_PATH_SIZE];
    tb_error err;
    files->is_zip = true;
    tb_path_join(files->data_folder, SAVED_FILES, saved);
    tb_disk_open(&files->disk, saved, true);
    if (!tb_package_open(&files->zip, NULL, files->path, files->entry, &err))
        return fail(files->path, tb_path_has_extension(files->path, ".zip")
                                     ? err.message
                                     : "expected a game's folder or zip, a .lua file or a level");
    return files->zip.reader.kind(&files->zip.reader, files->entry) == TB_FILE ||
           fail(files->path, "this zip has no main.lua");
}

static bool open_own(tb_game_files *files) {
    const char *path = files->path;
    char folder[TB_PATH_SIZE];
    find_data_folder(files, path);
    if (!files->is_level && tb_disk_is_folder(path)) {
        tb_disk_open(&files->disk, path, true);
        return files->disk.kind(&files->disk, files->entry) == TB_FILE ||
               fail(path, "this folder has no main.lua");
    }
    if (files->is_level || tb_level_has_extension(path)) {
        files->is_level = true;
        tb_disk_open_around(&files->disk, path, files->entry);
        if (files->disk.confined) find_data_folder(files, files->disk.root);
        return true;
    }
    if (!tb_disk_is_file(path)) return fail(path, "no such file or folder");
    if (!tb_path_has_extension(path, ".lua")) return open_zip(files);
    tb_path_folder(path, folder);
    tb_disk_open(&files->disk, folder, true);
    snprintf(files->entry, TB_PATH_SIZE, "%s", tb_path_name(path));
    if (strcmp(files->entry, "main.lua") == 0) find_data_folder(files, folder);
    return true;
}

/* ---- Mods ---- */

/* `zip` is the package that `reader` reads, if it is one. */
static bool find_mods(tb_game_files *files, const tb_reader *reader, const tb_package *zip) {
    tb_paths names = tb_paths_in(reader, TB_MODS_FOLDER);
    char inner[TB_PATH_SIZE], full[TB_PATH_SIZE];
    bool ok = !names.failed;
    if (!zip)
        tb_paths_add(&files->mod_homes, tb_reader_describe(reader, NULL, TB_MODS_FOLDER, full));
    TB_EACH_PATH (name, &names)
        if (name[0] != '.' && tb_path_join(TB_MODS_FOLDER, name, inner) &&
            (reader->kind(reader, inner) == TB_FOLDER || tb_path_has_extension(name, ".zip")))
            ok = ok &&
                 tb_mods_add(
                     &files->mods,
                     tb_mod_open(zip, zip ? inner : tb_reader_describe(reader, NULL, inner, full)));
    tb_paths_release(&names);
    return ok;
}

static bool find_installed_mods(tb_game_files *files) {
    tb_reader beside = files->disk;
    if (files->is_zip) tb_path_folder(files->path, beside.root);
    return (!files->is_zip || find_mods(files, &files->zip.reader, &files->zip)) &&
           find_mods(files, &beside, NULL) && find_mods(files, &files->player, NULL);
}

static tb_mod *find_named(const tb_game_files *files, const char *name, tb_error *err) {
    tb_guess guess = {.word = name};
    for (int i = 0; i < files->mods.all.count; i++)
        tb_guess_offer(&guess, files->mods.all.items[i]->overlay.name);
    tb_error_set(err, "no mod is called \"%.100s\"%s", name, tb_guess_hint(&guess));
    return tb_mods_find(&files->mods, name);
}

bool tb_game_files_add_mod(tb_game_files *files, const char *given) {
    tb_error err, missing;
    tb_mod *mod = find_named(files, given, &missing);
    if (!mod || strchr(given, '/')) {
        tb_error_set(&err, "no such file or folder, and %.400s", missing.message);
        if (!tb_disk_is_folder(given) && !tb_disk_is_file(given)) return fail(given, err.message);
        if (!tb_mods_add(&files->mods, mod = tb_mod_open(NULL, given)))
            return fail(given, "out of memory");
    }
    mod->wanted = true;
    tb_mods_put_last(&files->mods, mod);
    return true;
}

static bool gather(tb_game_files *files) {
    if (!open_own(files)) return false;
    tb_reader own = {read_own, write_own,        kind_of_own,
                     list_own, .context = files, .confined = files->disk.confined};
    memcpy(own.root, files->is_zip ? files->zip.reader.root : files->disk.root, TB_PATH_SIZE);
    bool is_game = files->is_level ? own.confined : strcmp(files->entry, "main.lua") == 0;
    files->mods = (tb_mods){own, files->is_level ? files->entry : NULL, is_game, tb_check_asset};
    files->reader = tb_mods_reader(&files->mods);
    if (own.confined && !find_installed_mods(files)) return fail(files->path, "out of memory");
    if (!files->choice.only_given) tb_switches_load(&files->player, &files->mods, stderr);
    for (int i = 0; i < files->choice.given.count; i++)
        if (!tb_game_files_add_mod(files, files->choice.given.items[i])) return false;
    return true;
}

static bool open_as(tb_game_files *files, const char *path, const tb_mod_choice *choice,
                    bool is_level) {
    *files = (tb_game_files){.entry = "main.lua", .is_level = is_level, .choice = *choice};
    bool ok = (snprintf(files->path, TB_PATH_SIZE, "%s", path) < TB_PATH_SIZE ||
               fail("tumble", "the path is too long")) &&
              gather(files);
    if (ok)
        files->skipped = tb_mods_arrange(&files->mods, stderr);
    else
        tb_game_files_close(files);
    return ok;
}

bool tb_game_files_open_at(tb_game_files *files, const char *path, const tb_mod_choice *choice) {
    return open_as(files, path, choice, false);
}

bool tb_game_files_open_level(tb_game_files *files, const char *path, const tb_mod_choice *choice) {
    return open_as(files, path, choice, true);
}

bool tb_game_files_open(tb_game_files *files, const tb_command *command) {
    return tb_game_files_open_at(files, command->paths[0], &command->mods);
}

void tb_game_files_close(tb_game_files *files) {
    tb_mods_release(&files->mods);
    tb_package_close(&files->zip);
    tb_paths_release(&files->mod_homes);
}

bool tb_game_files_reload(tb_game_files *files) {
    tb_paths on = {0}, off = {0};
    for (int i = 0; i < files->mods.all.count; i++)
        tb_paths_add(files->mods.all.items[i]->wanted ? &on : &off,
                     files->mods.all.items[i]->overlay.name);
    tb_game_files_close(files);
    bool ok = gather(files);
    for (int i = 0; i < files->mods.all.count; i++) {
        tb_mod *mod = files->mods.all.items[i];
        mod->wanted = tb_paths_have(&on, mod->overlay.name) ||
                      (mod->wanted && !tb_paths_have(&off, mod->overlay.name));
    }
    TB_EACH_PATH (name, &on) tb_mods_put_last(&files->mods, tb_mods_find(&files->mods, name));
    files->skipped = tb_mods_arrange(&files->mods, stderr);
    tb_paths_release(&on);
    tb_paths_release(&off);
    return ok;
}

bool tb_game_files_switch(tb_game_files *files, const char *name, bool on, bool lasting,
                          tb_error *err) {
    tb_mod *mod = find_named(files, name, err);
    if (!mod || (lasting && !tb_switches_save(&files->player, name, on, err))) return false;
    if (mod->wanted == on) return true;
    mod->wanted = on;
    files->skipped = tb_mods_arrange(&files->mods, stderr);
    return true;
}

bool tb_game_files_use(tb_game_files *files, const char *const *mods, int count, tb_error *err) {
    for (int i = 0; i < count; i++)
        if (!find_named(files, mods[i], err)) return false;
    for (int i = 0; i < files->mods.all.count; i++) files->mods.all.items[i]->wanted = false;
    for (int i = 0; i < count; i++) {
        tb_mod *mod = tb_mods_find(&files->mods, mods[i]);
        mod->wanted = true;
        tb_mods_put_last(&files->mods, mod);
    }
    files->skipped = tb_mods_arrange(&files->mods, stderr);
    return true;
}
