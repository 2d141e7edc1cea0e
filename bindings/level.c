/* tumble.Level. */
#include "files/levels.h"
#include "modules.h"
#include "support/names.h"

#include <string.h>

static void push_text(lua_State *L, const tb_text *text) {
    lua_pushlstring(L, text->chars, (size_t)text->length);
}

static void push_spelling(lua_State *L, const tb_report *report, const tb_problem *problem) {
    tb_text *text TB_SCOPED(tb_text_drop) = tb_report_spell(report, problem);
    tb_lua_ensure_memory(L, text);
    push_text(L, text);
}

/* ---- Loading ---- */

/* Going through text gives tables the very same rules as files. Leaves that on top. */
static tb_level_request request_table(lua_State *L, const char *name) {
    tb_lua_push_table(L, TB_LUA_NATIVE);
    lua_getfield(L, -1, "encodeLevel");
    lua_pushvalue(L, 1);
    lua_pushstring(L, name);
    lua_call(L, 2, 1);
    return (tb_level_request){.name = name, .from_table = true};
}

/* A request with no path is for the text on top. */
static tb_composite *load(lua_State *L, tb_level_request request, tb_ids *ids, tb_report *report) {
    tb_text *text TB_SCOPED(tb_text_drop) =
        request.path ? NULL : tb_text_create(lua_tostring(L, -1), lua_objlen(L, -1));
    tb_lua_ensure_memory(L, text || request.path);
    request.text = text;
    request.reader = &tb_lua_state_of(L)->reader;
    return tb_level_load(&request, ids, report);
}

/* Raises the errors, each beginning with its own place in the level. */
static int push_loaded(lua_State *L, tb_level_request request) {
    tb_report report TB_SCOPED(tb_report_release) = {0};
    tb_composite *level TB_SCOPED(tb_release_scoped) =
        load(L, request, &tb_lua_state_of(L)->ids, &report);
    if (!level) {
        push_spelling(L, &report, NULL);
        return lua_error(L);
    }
    for (int i = 0; i < report.problems.count; i++) {
        tb_lua_push_function(L, "Common", "warn");
        push_spelling(L, &report, &report.problems.items[i]);
        lua_call(L, 1, 0);
    }
    tb_lua_push(L, level);
    tb_lua_add_pressure(L, (size_t)level->members[TB_BODY].total * sizeof(tb_body));
    return 1;
}

static int level_load(lua_State *L) {
    return push_loaded(L, (tb_level_request){.path = tb_lua_check_string(L, 1, "path")});
}

static int level_parse(lua_State *L) {
    tb_lua_check_type(L, 1, "text", LUA_TSTRING);
    const char *name = lua_isnoneornil(L, 2) ? "level" : tb_lua_check_string(L, 2, "name");
    lua_pushvalue(L, 1);
    return push_loaded(L, (tb_level_request){.name = name});
}

static int level_build(lua_State *L) {
    tb_lua_check_type(L, 1, "level", LUA_TTABLE);
    return push_loaded(L, request_table(L, "Level.build"));
}

/* ---- Validating ---- */

static void put_text(lua_State *L, const char *key, const tb_text *text) {
    if (!text || !text->length) return;
    push_text(L, text);
    lua_setfield(L, -2, key);
}

static void push_problem(lua_State *L, const tb_report *report, const tb_problem *problem) {
    lua_newtable(L);
    lua_pushstring(L, tb_severity_names[problem->severity]);
    lua_setfield(L, -2, "severity");
    put_text(L, "message", problem->message);
    put_text(L, "file", problem->file);
    put_text(L, "path", problem->path);
    put_text(L, "excerpt", problem->excerpt);
    put_text(L, "mod", problem->mod);
    if (problem->line) tb_lua_put_number(L, "line", problem->line);
    if (problem->line) tb_lua_put_number(L, "column", problem->column);
    push_spelling(L, report, problem);
    lua_setfield(L, -2, "text");
    lua_newtable(L);
    for (const char *line = problem->chain ? problem->chain->chars : ""; *line;
         line += strcspn(line, "\n") + 1) {
        lua_pushlstring(L, line, strcspn(line, "\n"));
        lua_rawseti(L, -2, (int)lua_objlen(L, -2) + 1);
    }
    lua_setfield(L, -2, "chain");
}

/* No path of a level has a brace or a new line in it, and all JSON and XML of one has. */
static tb_level_request request_any(lua_State *L) {
    if (lua_istable(L, 1)) return request_table(L, "Level.validate");
    if (lua_type(L, 1) != LUA_TSTRING)
        tb_lua_mismatch(L, 1, TB_ARGUMENT(1, "level"), "a path, a level's text or a table");
    const char *given = lua_tostring(L, 1);
    lua_pushvalue(L, 1);
    bool is_path = strlen(given) == lua_objlen(L, 1) &&
                   (tb_level_has_extension(given) || (given[0] && !strpbrk(given, "{[<\"\n")));
    return is_path ? (tb_level_request){.path = given} : (tb_level_request){.name = "level"};
}

static int level_validate(lua_State *L) {
    static const tb_field options[] = {
        {"strict", TB_FIELD_BOOL, .offset = offsetof(tb_report, strict)}, {0}};
    tb_report report TB_SCOPED(tb_report_release) = {0};
    tb_lua_read_fields(L, 2, TB_ARGUMENT(2, "options"), options, &report);
    tb_level_request request = request_any(L);
    request.seek_images = true;
    tb_release(load(L, request, &(tb_ids){0}, &report));
    lua_newtable(L);
    for (int i = 0; i < report.problems.count; i++) {
        push_problem(L, &report, &report.problems.items[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_pushboolean(L, !tb_report_failed(&report));
    return 2;
}

/* ---- Saving ---- */

/* For a file in `folder`, from the game's root. The caller releases it. */
static tb_text *serialize(lua_State *L, const char *folder) {
    tb_composite *composite = tb_lua_check_object(L, 1, "composite", TB_COMPOSITE);
    const tb_reader *reader = &tb_lua_state_of(L)->reader;
    char place[TB_PATH_SIZE];
    tb_error err;
    tb_lua_store_names(L, composite);
    tb_text *text =
        tb_disk_serialize(reader, composite, tb_reader_describe(reader, NULL, folder, place), &err);
    tb_lua_ensure(L, text, &err);
    return text;
}

static int level_serialize(lua_State *L) {
    tb_text *text TB_SCOPED(tb_text_drop) = serialize(L, "");
    push_text(L, text);
    return 1;
}

static int level_save(lua_State *L) {
    const char *path = tb_lua_check_string(L, 2, "path");
    const tb_reader *reader = &tb_lua_state_of(L)->reader;
    char folder[TB_PATH_SIZE];
    tb_error err;
    tb_path_folder(path, folder);
    tb_text *text TB_SCOPED(tb_text_drop) = serialize(L, folder);
    if (!reader->write(reader, path, text, &err))
        tb_lua_fail(L, "%.200s: %s", tb_reader_describe(reader, NULL, path, folder), err.message);
    return 0;
}

void tb_lua_open_level(lua_State *L) {
    static const luaL_Reg functions[] = {{"load", level_load},
                                         {"parse", level_parse},
                                         {"build", level_build},
                                         {"validate", level_validate},
                                         {"serialize", level_serialize},
                                         {"save", level_save},
                                         {0}};
    tb_lua_new_module(L, "Level", functions);
}
