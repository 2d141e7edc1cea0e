/* Starts a game and runs its loop. Steps are fixed; frames come as the display allows, and are
 * drawn between the last two steps. */
#include "host/game.h"

#include "core/clock.h"
#include "host/display.h"
#include "host/files.h"
#include "host/host.h"
#include "host/script_error.h"
#include "modules.h"
#include "physics/units.h"
#include "platform/events.h"
#include "platform/interrupt.h"
#include "support/scripts.h"

#include <SDL_timer.h>
#include <lualib.h>
#include <time.h>
#include <unistd.h>

/* After a stall the game slows down, instead of falling further behind trying to catch up. */
enum { MOST_STEPS_A_FRAME = 5 };
/* What a game does when it wanted a window and there is no display. */
enum { STEPS_WITH_NO_DISPLAY = 300 };
#define SCREENSHOT_WITH_NO_DISPLAY "screenshot.png"

/* These stay at the bottom of the stack. */
enum { ERROR_HANDLER = 1, GAME_MODULE };

typedef struct game {
    tb_command command;
    tb_game_files files;
    lua_State *L;
    tb_host host;
    tb_display display;
    long steps;
} game;

static lua_State *running;

static void stop_script(lua_State *L, lua_Debug *where) {
    (void)where;
    lua_pushliteral(L, "interrupted");
    lua_error(L);
}

/* The hook stays set, so a pcall in the script cannot carry on regardless. */
static void notice_interrupt(void) {
    if (running) lua_sethook(running, stop_script, LUA_MASKCOUNT, 1);
}

static int add_traceback(lua_State *L) {
    lua_sethook(L, NULL, 0, 0);
    if (!lua_isstring(L, 1) && !(luaL_callmeta(L, 1, "__tostring") && lua_isstring(L, -1)))
        lua_pushfstring(L, "an error was raised with %s in place of a message",
                        tb_lua_type_name(L, 1));
    luaL_traceback(L, L, lua_tostring(L, -1), 1);
    return 1;
}

static bool fail(const char *subject, const char *message) {
    fprintf(stderr, "%s: error: %s\n", subject, message);
    return false;
}

/* Calls what is on the stack, above the fixed slots. */
static bool call(game *g) {
    if (lua_pcall(g->L, lua_gettop(g->L) - GAME_MODULE - 1, 0, ERROR_HANDLER) == 0) return true;
    const char *message = lua_tostring(g->L, -1);
    tb_print_script_error(message ? message : "the error could not be described");
    lua_settop(g->L, GAME_MODULE);
    return false;
}

static void put_string(lua_State *L, const char *key, const char *value) {
    lua_pushstring(L, value);
    lua_setfield(L, -2, key);
}

static void push_launch(lua_State *L, const game *g) {
    const tb_command *command = &g->command;
    lua_newtable(L);
    put_string(L, g->files.is_level ? "level" : "script", g->files.entry);
    tb_lua_put_bool(L, "headless", command->headless);
    tb_lua_put_bool(L, "test", command->verb == TB_TEST);
    tb_lua_put_number(L, "seed",
                      command->seed >= 0  ? (double)command->seed
                      : command->headless ? 0
                                          : (double)time(NULL));
    lua_newtable(L);
    for (int i = 0; i < command->argument_count; i++) {
        lua_pushstring(L, command->arguments[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "args");
}

/* Returns the game module, and the function and argument that start it. */
static int open_everything(lua_State *L) {
    game *g = lua_touserdata(L, 1);
    luaL_openlibs(L);
    lua_pushcfunction(L, luaopen_tumble);
    tb_lua_set_loader(L, "tumble");
    tb_lua_require(L, "tumble");
    tb_lua_open_files(L, &g->files);
    tb_lua_open_display(L, &g->display);
    tb_lua_state_of(L)->threads = g->command.threads > 0 ? (int)g->command.threads : 0;
    tb_lua_open_host(L, &g->host);
    tb_lua_require(L, "tumble.host.game");
    lua_getfield(L, -1, "start");
    push_launch(L, g);
    return 3;
}

static bool start(game *g) {
    lua_State *L = running = g->L = luaL_newstate();
    if (!L) return fail("tumble", "out of memory");
    lua_pushcfunction(L, add_traceback);
    lua_pushcfunction(L, open_everything);
    lua_pushlightuserdata(L, g);
    return (lua_pcall(L, 1, 3, ERROR_HANDLER) == 0 || fail("tumble", lua_tostring(L, -1))) &&
           call(g);
}

static bool is_over(const game *g) {
    return g->host.quitting || g->steps == g->command.steps || tb_interrupt_status();
}

static bool step(game *g) {
    g->steps++;
    tb_input_begin_step(&g->host.input);
    lua_getfield(g->L, GAME_MODULE, "step");
    return call(g);
}

static bool draw(game *g, tb_canvas *canvas, double blend) {
    g->display.canvas = canvas;
    lua_getfield(g->L, GAME_MODULE, "draw");
    lua_pushnumber(g->L, blend);
    bool ok = call(g);
    g->display.canvas = NULL;
    tb_lua_state_of(g->L)->blend = 1;
    return ok;
}

static bool play_frame(game *g, tb_window *window, double *behind) {
    tb_error err;
    if (g->display.settings_changed &&
        !tb_window_show(window, &g->display.settings, &g->files.reader, &err))
        return fail("tumble", err.message);
    g->display.settings_changed = false;
    tb_view pointer = tb_window_pointer_view(window, &g->display.settings);
    g->host.quitting |= !tb_events_poll(&g->host.input, pointer.scale, pointer.offset);
    for (; *behind >= TB_STEP_MS && !is_over(g); *behind -= TB_STEP_MS)
        if (!step(g)) return false;
    if (!draw(g, &window->canvas, tb_min(*behind / TB_STEP_MS, 1))) return false;
    SDL_RenderPresent(window->canvas.renderer);
    return true;
}

static bool play_in_window(game *g) {
    tb_window window = {0};
    bool ok = true;
    g->display.settings_changed = true;
    for (double behind = TB_STEP_MS, last = tb_clock_ms(); ok && !is_over(g);) {
        ok = play_frame(g, &window, &behind);
        /* Some drivers claim to wait for the display and do not. Those that do need no more. */
        double spare = ok ? last + tb_window_frame_ms(&window) - tb_clock_ms() : 0;
        if (spare > 2) SDL_Delay((Uint32)spare);
        double now = tb_clock_ms();
        behind = tb_min(behind + now - last, MOST_STEPS_A_FRAME * TB_STEP_MS);
        last = now;
    }
    tb_window_close(&window);
    return ok;
}

static bool play_headless(game *g) {
    while (!is_over(g))
        if (!step(g)) return false;
    return true;
}

static bool take_screenshot(game *g, const char *path) {
    tb_picture picture;
    tb_error err;
    bool ok = (tb_picture_create(&picture, &g->display.settings, &g->files.reader, &err) ||
               fail(path, err.message)) &&
              draw(g, &picture.canvas, 1) &&
              (tb_picture_save(&picture, path, &err) || fail(path, err.message));
    tb_picture_release(&picture);
    return ok;
}

/* Returns whether the screenshot is our idea. */
static bool do_without_display(tb_command *command, const char *reason) {
    bool endless = command->steps < 0;
    command->headless = true;
    if (endless) command->steps = STEPS_WITH_NO_DISPLAY;
    fprintf(stderr, "tumble: %s, so this plays %ld steps headless\n", reason, command->steps);
    if (!endless || command->screenshot) return false;
    command->screenshot = SCREENSHOT_WITH_NO_DISPLAY;
    return true;
}

int tb_run_game(const tb_command *command) {
    game g = {.command = *command,
              .display = {.settings = {.width = 800, .height = 600, .scale = 1}, .zoom = 1}};
    if (!tb_game_files_open(&g.files, command)) return TB_EXIT_FAILED;
    setvbuf(stdout, NULL, _IOLBF, 0); /* So that nothing printed is lost if we are cut short. */
    tb_interrupt_install(notice_interrupt);
    tb_error err;
    bool unasked =
        !command->headless && !tb_display_open(&err) && do_without_display(&g.command, err.message);

    bool ok = start(&g) && (g.command.headless ? play_headless(&g) : play_in_window(&g));
    if (ok && g.command.screenshot && !tb_interrupt_status())
        ok = take_screenshot(&g, g.command.screenshot);
    char here[TB_PATH_SIZE];
    if (ok && unasked && getcwd(here, sizeof here))
        fprintf(stderr, "tumble: wrote a screenshot to %s/%s\n", here, g.command.screenshot);
    running = NULL;
    if (g.L) lua_close(g.L);
    tb_fields_release(tb_window_fields, &g.display.settings);
    tb_game_files_close(&g.files);
    return tb_interrupt_status() ? tb_interrupt_status() : ok ? g.host.status : TB_EXIT_FAILED;
}
