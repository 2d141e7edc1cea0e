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
    tb_window window;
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
    tb_display_init(&g->display, &g->window, &g->files.reader);
    lua_State *L = running = g->L = luaL_newstate();
    if (!L) return fail("tumble", "out of memory");
    lua_pushcfunction(L, add_traceback);
    lua_pushcfunction(L, open_everything);
    lua_pushlightuserdata(L, g);
    return (lua_pcall(L, 1, 3, ERROR_HANDLER) == 0 || fail("tumble", lua_tostring(L, -1))) &&
           call(g);
}

/* Leaves the window open. */
static void stop(game *g) {
    running = NULL;
    if (g->L) lua_close(g->L);
    g->L = NULL;
    tb_display_release(&g->display);
}

static bool is_over(const game *g) {
    return g->host.quitting || g->steps == g->command.steps || tb_interrupt_status();
}

static bool step(game *g) {
    if (g->display.wants_restart) {
        stop(g);
        if (!start(g)) return false;
    }
    g->steps++;
    tb_input_begin_step(&g->host.input);
    lua_getfield(g->L, GAME_MODULE, "step");
    return call(g);
}

static bool draw(game *g, tb_device *output, double density, double blend) {
    g->display.output = output;
    g->display.density = density;
    lua_getfield(g->L, GAME_MODULE, "draw");
    lua_pushnumber(g->L, blend);
    bool ok = call(g);
    g->display.output = NULL;
    tb_lua_state_of(g->L)->blend = 1;
    return ok;
}

static bool play_frame(game *g, double *behind) {
    tb_window *window = &g->window;
    tb_error err;
    if (g->display.settings_changed && !tb_window_show(window, &g->display.settings, &err))
        return fail("tumble", err.message);
    g->display.settings_changed = false;
    tb_view pointer = tb_window_pointer_view(window, &g->display.settings);
    g->host.quitting |= !tb_events_poll(&g->host.input, pointer.scale, pointer.offset);
    for (; *behind >= TB_STEP_MS && !is_over(g); *behind -= TB_STEP_MS)
        if (!step(g)) return false;
    tb_device *output = tb_window_begin(window, &err);
    if (!output) return fail("tumble", err.message);
    if (!draw(g, output, tb_window_density(window), tb_min(*behind / TB_STEP_MS, 1))) return false;
    tb_window_present(window);
    return true;
}

/* A game that asks for few frames needs more steps in each. */
static double most_behind(const tb_window_settings *settings) {
    double frame = settings->max_fps > 0 ? 1000 / settings->max_fps : 0;
    return tb_max(MOST_STEPS_A_FRAME * TB_STEP_MS, frame + 2 * TB_STEP_MS);
}

static bool play_in_window(game *g) {
    for (double behind = TB_STEP_MS, last = 0; !is_over(g);) {
        if (!play_frame(g, &behind)) return false;
        tb_window_wait(&g->window, &g->display.settings);
        double now = tb_clock_ms();
        if (last > 0) behind = tb_min(behind + now - last, most_behind(&g->display.settings));
        last = now;
    }
    return true;
}

static bool play_headless(game *g) {
    while (!is_over(g))
        if (!step(g)) return false;
    return true;
}

static bool take_screenshot(game *g, const char *path) {
    tb_error err, cause;
    tb_vec size = tb_window_first_size(&g->display.settings);
    tb_image *picture = tb_image_create((int)size.x, (int)size.y, &err);
    if (!picture) return fail(path, err.message);
    tb_raster raster = tb_raster_on(picture, &g->display.raster);
    bool ok = draw(g, &raster.device, 1, 1);
    if (ok && !tb_image_save(picture, path, true, &cause)) {
        tb_error_set(&err, "cannot save the screenshot: %s", cause.message);
        ok = fail(path, err.message);
    }
    tb_image_release(picture);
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
    game g = {.command = *command};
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
    stop(&g);
    if (!g.command.headless) tb_window_close(&g.window);
    tb_game_files_close(&g.files);
    return tb_interrupt_status() ? tb_interrupt_status() : ok ? g.host.status : TB_EXIT_FAILED;
}
