/* Linked into a copy of the program for the fuzzer, with the linker's --wrap. It gives Lua the
 * module `faults`, which makes allocations fail; it takes Lua's own memory from malloc, so that
 * ASan watches userdata too; and TUMBLE_NO_JIT in the environment turns the compiler off. */
#include "core/memory.h"

#include <lauxlib.h>
#include <luajit.h>
#include <stdlib.h>

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
void __real_luaL_openlibs(lua_State *L);
void __wrap_luaL_openlibs(lua_State *L);
lua_State *__wrap_luaL_newstate(void);
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

static long countdown; /* Lua's allocations until the one that fails, or 0. */

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    (void)context;
    if (size > old_size && countdown && !--countdown) return NULL;
    if (size) return realloc(block, size);
    free(block);
    return NULL;
}

/* faults.call(heap, nth, fn, ...) is pcall, with the nth allocation from "c" or "lua" failing. Its
 * first result is whether there were that many. */
static int call(lua_State *L) {
    bool in_lua = luaL_checkoption(L, 1, NULL, (const char *const[]){"c", "lua", NULL});
    long nth = (long)luaL_checkinteger(L, 2), before = tb_alloc_count();
    countdown = in_lua ? nth : 0;
    tb_alloc_fail_at(in_lua ? 0 : nth);
    int status = lua_pcall(L, lua_gettop(L) - 3, LUA_MULTRET, 0);
    bool failed = in_lua ? !countdown : tb_alloc_count() - before >= nth;
    countdown = 0;
    tb_alloc_fail_at(0);
    luaL_checkstack(L, 1, "results");
    lua_pushboolean(L, failed);
    lua_replace(L, 1);
    lua_pushboolean(L, !status);
    lua_replace(L, 2);
    return lua_gettop(L);
}

lua_State *__wrap_luaL_newstate(void) { return lua_newstate(allocate, NULL); }

void __wrap_luaL_openlibs(lua_State *L) {
    __real_luaL_openlibs(L);
    if (getenv("TUMBLE_NO_JIT")) luaJIT_setmode(L, 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_OFF);
    luaL_register(L, "faults", (const luaL_Reg[]){{"call", call}, {0}});
    lua_pop(L, 1);
}
