/* tumble.Level. */
#include "level/level.h"

#include "modules.h"

/* Raises the errors, one to a line, each beginning with its own place in the level. */
static int finish(lua_State *L, tb_composite *loaded, const tb_report *report) {
    tb_composite *level TB_SCOPED(tb_release_scoped) = loaded;
    char line[TB_PROBLEM_SIZE];
    lua_pushliteral(L, "");
    for (int i = 0; i < report->count; i++) {
        tb_report_line(report, &report->problems[i], line);
        if (level) tb_lua_push_function(L, "Common", "warn");
        lua_pushfstring(L, level || !i ? "%s" : "\n%s", line);
        if (level)
            lua_call(L, 1, 0);
        else
            lua_concat(L, 2);
    }
    if (!level) return lua_error(L);
    tb_lua_push(L, level);
    tb_lua_add_pressure(L, (size_t)level->members[TB_BODY].total * sizeof(tb_body));
    return 1;
}

static int level_load(lua_State *L) {
    const char *path = tb_lua_check_string(L, 1, "path");
    tb_lua_state *state = tb_lua_state_of(L);
    tb_report report;
    tb_report_start(&report, "");
    return finish(L, tb_level_load(&state->reader, path, &state->ids, &report), &report);
}

static int parse_top(lua_State *L, const char *name, bool from_table) {
    tb_lua_state *state = tb_lua_state_of(L);
    tb_report report;
    tb_report_start(&report, name);
    report.from_table = from_table;
    return finish(L,
                  tb_level_parse(&state->reader, lua_tostring(L, -1), lua_objlen(L, -1),
                                 &state->ids, &report),
                  &report);
}

static int level_parse(lua_State *L) {
    tb_lua_check_type(L, 1, "text", LUA_TSTRING);
    const char *name = lua_isnoneornil(L, 2) ? "level" : tb_lua_check_string(L, 2, "name");
    lua_pushvalue(L, 1);
    return parse_top(L, name, false);
}

/* Going through text gives tables the very same rules as files. */
static int level_build(lua_State *L) {
    tb_lua_check_type(L, 1, "level", LUA_TTABLE);
    tb_lua_push_table(L, TB_LUA_NATIVE);
    lua_getfield(L, -1, "encodeLevel");
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
    return parse_top(L, "Level.build", true);
}

void tb_lua_open_level(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"load", level_load}, {"parse", level_parse}, {"build", level_build}, {0}};
    tb_lua_new_module(L, "Level", functions);
}
