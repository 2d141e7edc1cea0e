/* Which mods apply, and in what order.
 *
 * A mod is broken if, with it, a level no longer loads. That is found out at the start, by loading
 * them all, so that a mod is never half applied. If one fails, the mods are tried one by one. */
#include "mods/mods.h"

#include "level/level.h"

#include <string.h>

enum { DEEPEST_FOLDER = 8, MOST_ENTRIES = 20000 };

#define EACH_NAME(name, names)                               \
    for (const char *name = (names) ? (names)->chars : NULL; \
         (name) && (name) < (names)->chars + (names)->length; (name) += strlen(name) + 1)

/* ---- The list ---- */

void tb_mods_release(tb_mods *mods) {
    for (int i = 0; i < mods->all.count; i++) tb_mod_close(mods->all.items[i]);
    TB_RELEASE(mods->all);
    TB_RELEASE(mods->active);
}

tb_mod *tb_mods_find(const tb_mods *mods, const char *name) {
    for (int i = 0; i < mods->all.count; i++)
        if (strcmp(mods->all.items[i]->overlay.name, name) == 0) return mods->all.items[i];
    return NULL;
}

void tb_mods_put_last(tb_mods *mods, const tb_mod *mod) {
    tb_mod **all = mods->all.items;
    for (int i = 0; i + 1 < mods->all.count; i++) {
        if (all[i] != mod) continue;
        all[i] = all[i + 1];
        all[i + 1] = (tb_mod *)mod;
    }
}

bool tb_mods_add(tb_mods *mods, tb_mod *mod) {
    if (!mod) return false;
    tb_mod *old = tb_mods_find(mods, mod->overlay.name);
    mods->active.count = 0;
    if (old) {
        tb_mods_put_last(mods, old);
        tb_mod_close(mods->all.items[--mods->all.count]);
    }
    bool ok = TB_RESERVE(mods->active, mods->all.count + 1) && TB_PUSH(mods->all, mod);
    if (!ok) tb_mod_close(mod);
    return ok;
}

/* ---- Levels ---- */

static void find_levels(const tb_reader *reader, const char *folder, int depth, int *budget,
                        tb_paths *levels, tb_report *report) {
    tb_paths names = tb_paths_in(reader, folder);
    char path[TB_PATH_SIZE];
    TB_EACH_PATH (name, &names) {
        if (--*budget < 0 || name[0] == '.' || !tb_path_join(folder, name, path) ||
            strcmp(path, TB_MODS_FOLDER) == 0 || strcmp(path, "tests") == 0)
            continue;
        tb_file_kind kind = reader->kind(reader, path);
        if (kind == TB_FOLDER && depth < DEEPEST_FOLDER)
            find_levels(reader, path, depth + 1, budget, levels, report);
        if (kind == TB_FILE && tb_level_has_extension(path) &&
            !tb_path_has_extension(path, TB_PATCH_ENDING) &&
            tb_level_recognise(reader, path, report))
            tb_paths_add(levels, path);
    }
    tb_paths_release(&names);
}

void tb_find_levels(const tb_reader *reader, tb_paths *levels, tb_report *report) {
    find_levels(reader, "", 0, &(int){MOST_ENTRIES}, levels, report);
}

static bool loads(const tb_reader *reader, const char *path, tb_report *report) {
    tb_composite *level = tb_level_load(&(tb_level_request){reader, path}, &(tb_ids){0}, report);
    tb_release(level);
    return level;
}

/* A level that fails without mods is the game's own affair. */
static bool survives(tb_mods *mods, const char *path, tb_report *report) {
    tb_reader reader = tb_mods_reader(mods);
    if (reader.kind(&reader, path) != TB_FILE) return true;
    tb_report without = {0};
    bool ok = loads(&reader, path, report) || (mods->game.kind(&mods->game, path) == TB_FILE &&
                                               !loads(&mods->game, path, &without));
    tb_report_release(&without);
    if (ok) tb_report_release(report);
    return ok;
}

/* Tries the active mods. `levels` gains those that they add or patch. */
static bool all_survive(tb_mods *mods, tb_paths *levels, tb_report *report) {
    tb_reader reader = tb_mods_reader(mods);
    char target[TB_PATH_SIZE], shown[TB_PATH_SIZE];
    for (int i = 0; i < mods->active.count; i++) {
        const tb_mod *mod = mods->active.items[i];
        TB_EACH_PATH (path, &mod->files) {
            if (!tb_level_patched_by(&reader, path, target)) {
                if (tb_level_has_extension(path) &&
                    tb_level_recognise(&mod->package.reader, path, report))
                    tb_paths_add(levels, path);
            } else if (reader.kind(&reader, target) == TB_FILE) {
                tb_paths_add(levels, target);
            } else {
                tb_error err;
                tb_reader_explain_missing(&reader, target, &err);
                tb_report_file(
                    report, TB_ERROR, tb_reader_describe(&reader, &mod->overlay, path, shown),
                    "this is a patch for %.200s, but the game has %.200s", target, err.message);
                return false;
            }
        }
    }
    TB_EACH_PATH (path, levels)
        if (!survives(mods, path, report)) return false;
    return true;
}

/* ---- Order ---- */

static bool is_waiting(const tb_mod *mod) { return mod->wanted && !mod->active && !mod->reason; }

static tb_mod *awaited_by(const tb_mods *mods, const tb_mod *mod) {
    const tb_text *const lists[] = {mod->manifest.requires, mod->manifest.after};
    for (int i = 0; i < 2; i++) {
        EACH_NAME (name, lists[i]) {
            tb_mod *other = tb_mods_find(mods, name);
            if (other && other != mod && is_waiting(other)) return other;
        }
    }
    return NULL;
}

static void skip(tb_mod *mod, tb_text *reason) {
    mod->reason = reason ? reason : tb_text_retain(mod->manifest.name);
}

static bool lacks_requirement(const tb_mods *mods, tb_mod *mod) {
    EACH_NAME (name, mod->manifest.requires) {
        const tb_mod *other = tb_mods_find(mods, name);
        if (other && (other->active || other == mod)) continue;
        skip(mod, tb_text_format("it requires the mod \"%s\", which is %s", name,
                                 !other          ? "not installed"
                                 : other->wanted ? "skipped"
                                                 : "switched off"));
        return true;
    }
    return false;
}

static void activate(tb_mods *mods, tb_mod *mod) {
    mod->active = true;
    mod->overlay.rank = mods->active.count;
    TB_APPEND(mods->active, mod);
}

static tb_mod *first_waiting(const tb_mods *mods, bool ready) {
    for (int i = 0; i < mods->all.count; i++) {
        tb_mod *mod = mods->all.items[i];
        if (is_waiting(mod) && !(ready && awaited_by(mods, mod))) return mod;
    }
    return NULL;
}

/* With none ready, following what each waits for must lead round a circle. */
static void break_cycle(const tb_mods *mods, tb_mod *waiting) {
    for (int i = 0; i < mods->all.count; i++) waiting = awaited_by(mods, waiting);
    skip(waiting, tb_text_format("it must come after \"%s\", which in turn must come after it",
                                 awaited_by(mods, waiting)->overlay.name));
}

/* With `levels`, each mod is tried as it is added. */
static void order(tb_mods *mods, tb_paths *levels, FILE *log) {
    mods->active.count = 0;
    for (int i = 0; i < mods->all.count; i++) {
        tb_mod *mod = mods->all.items[i];
        mod->active = false;
        tb_text_drop(&mod->reason);
        if (mod->wanted && tb_report_failed(&mod->problems))
            skip(mod, tb_report_summarise(&mod->problems));
    }
    for (tb_mod *mod; (mod = first_waiting(mods, false));) {
        if (!first_waiting(mods, true)) {
            break_cycle(mods, mod);
            continue;
        }
        mod = first_waiting(mods, true);
        if (lacks_requirement(mods, mod)) continue;
        activate(mods, mod);
        tb_report report = {0};
        if (levels && !all_survive(mods, levels, &report)) {
            tb_report_print(&report, log);
            skip(mod, tb_report_summarise(&report));
            mod->active = false;
            mods->active.count--;
        }
        tb_report_release(&report);
    }
}

static void note_clashes(tb_mods *mods, const tb_mod *mod, FILE *log) {
    tb_reader reader = tb_mods_reader(mods);
    char shown[TB_PATH_SIZE];
    tb_report notes = {0};
    TB_EACH_PATH (path, &mod->files) {
        const tb_overlay *next = reader.next_overlay(&reader, path, &mod->overlay);
        /* Nearly every mod has a README. */
        if (next && !tb_path_has_extension(path, TB_PATCH_ENDING) && strchr(path, '.') &&
            !tb_path_has_extension(path, ".md") && !tb_path_has_extension(path, ".txt"))
            tb_report_file(
                &notes, TB_NOTE, tb_reader_describe(&reader, next, path, shown),
                "the mods \"%.100s\" and \"%.100s\" both have this file, and \"%.100s\" wins",
                mod->overlay.name, next->name, next->name);
    }
    tb_report_print(&notes, log);
    tb_report_release(&notes);
}

int tb_mods_arrange(tb_mods *mods, FILE *log) {
    for (int i = 0; i < mods->all.count; i++) {
        if (!mods->all.items[i]->wanted) continue;
        tb_mod_examine(mods->all.items[i], mods->check_asset);
        tb_report_print(&mods->all.items[i]->problems, log);
    }
    order(mods, NULL, log);
    tb_paths levels = {0};
    tb_report report = {0};
    if (mods->active.count && mods->is_whole_game) tb_find_levels(&mods->game, &levels, &report);
    if (mods->active.count && mods->level) tb_paths_add(&levels, mods->level);
    tb_report_release(&report);
    if (!all_survive(mods, &levels, &report)) order(mods, &levels, log);
    tb_report_release(&report);
    tb_paths_release(&levels);

    for (int i = 0; i < mods->all.count; i++) {
        const tb_mod *mod = mods->all.items[i];
        if (mod->active) note_clashes(mods, mod, log);
        if (mod->reason)
            tb_report_file(&report, TB_WARNING, mod->overlay.location,
                           "the mod \"%.100s\" is skipped: %.350s", mod->overlay.name,
                           mod->reason->chars);
    }
    tb_report_print(&report, log);
    int skipped = report.counts[TB_WARNING];
    tb_report_release(&report);
    return skipped;
}
