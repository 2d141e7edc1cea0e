/* The game's files, for the host's scripts. */
#include "host/files.h"

#include "files/disk.h"
#include "support/scripts.h"
#include "support/values.h"

static void release_text(tb_text **text) { tb_text_release(*text); }

static int push_failure(lua_State *L, const tb_error *err) {
    lua_pushnil(L);
    lua_pushstring(L, err->message);
    return 2;
}

static int read_file(lua_State *L) {
    const tb_reader *reader = &tb_lua_state_of(L)->reader;
    tb_error err;
    tb_text *text TB_SCOPED(release_text) = reader->read(reader, luaL_checkstring(L, 1), &err);
    if (!text) return push_failure(L, &err);
    lua_pushlstring(L, text->chars, (size_t)text->length);
    return 1;
}

static int describe(lua_State *L) {
    char whole[TB_PATH_SIZE];
    tb_path_join(tb_lua_state_of(L)->reader.root, luaL_checkstring(L, 1), whole);
    lua_pushstring(L, whole);
    return 1;
}

void tb_lua_open_files(lua_State *L, tb_game_files *files) {
    tb_lua_state_of(L)->reader = files->reader;
    lua_newtable(L);
    luaL_register(L, NULL, (const luaL_Reg[]){{"read", read_file}, {"describe", describe}, {0}});
    lua_pushstring(L, files->data_folder);
    lua_setfield(L, -2, "dataFolder");
    tb_lua_set_module(L, "tumble.host.files");
}
