#include "mods/mod.h"

#include "level/level.h"

#include <string.h>

static void complain(tb_mod *mod, const char *path, const char *message) {
    char shown[TB_PATH_SIZE];
    tb_report_file(&mod->problems, TB_ERROR,
                   tb_reader_describe(&mod->package.reader, NULL, path, shown), "%s", message);
}

tb_mod *tb_mod_open(const tb_package *outer, const char *path) {
    tb_mod *mod = tb_alloc(sizeof *mod);
    if (!mod) return NULL;
    mod->manifest = TB_NO_MANIFEST;
    tb_error err;
    if (tb_package_open(&mod->package, outer, path, TB_MANIFEST, &err))
        mod->manifest = tb_manifest_read(&mod->package.reader, &mod->problems);
    else
        complain(mod, "", err.message);
    if (!mod->manifest.name || !mod->manifest.name->length) {
        char tidy[TB_PATH_SIZE] = "";
        tb_path_join("", path, tidy);
        const char *name = tb_path_name(tidy);
        tb_text_replace(
            &mod->manifest.name,
            tb_text_create(name, strlen(name) - (tb_path_has_extension(name, ".zip") ? 4 : 0)));
    }
    if (!mod->manifest.name) return tb_mod_close(mod), NULL;
    mod->overlay = (tb_overlay){mod->manifest.name->chars, mod->package.reader.root};
    return mod;
}

static void examine_file(tb_mod *mod, const char *path, tb_asset_check *check_asset) {
    static const char *const tiled[] = {".tsj", ".tsx", ".tj", ".tx"};
    const tb_reader *reader = &mod->package.reader;
    tb_error err;
    bool is_data = tb_level_has_extension(path);
    for (int i = 0; i < TB_COUNT_OF(tiled); i++)
        is_data = is_data || tb_path_has_extension(path, tiled[i]);
    if (tb_path_has_extension(path, ".lua")) {
        complain(mod, path, "a mod is data, and may not hold Lua files");
    } else if (is_data) {
        tb_level_recognise(reader, path, &mod->problems);
    } else if (!check_asset(reader, path, &err)) {
        complain(mod, path, err.message);
    }
    tb_paths_add(&mod->files, path);
}

void tb_mod_examine(tb_mod *mod, tb_asset_check *check_asset) {
    if (mod->examined || tb_report_failed(&mod->problems)) return;
    mod->examined = true;
    tb_paths all = {0};
    tb_error err;
    if (tb_package_audit(&mod->package, &all, &err)) {
        TB_EACH_PATH (path, &all)
            if (strcmp(path, TB_MANIFEST) != 0) examine_file(mod, path, check_asset);
    } else {
        complain(mod, "", err.message);
    }
    if (mod->files.failed) complain(mod, "", "out of memory");
    tb_paths_release(&all);
}

void tb_mod_close(tb_mod *mod) {
    tb_package_close(&mod->package);
    tb_fields_release(tb_manifest_fields, &mod->manifest);
    tb_paths_release(&mod->files);
    tb_report_release(&mod->problems);
    tb_text_release(mod->reason);
    tb_free(mod);
}
