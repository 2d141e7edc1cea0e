/* tumble.graphics. */
#include "host/display.h"
#include "physics/engine.h"
#include "render/world.h"

#define FARTHEST 1e9

static const tb_color white = {255, 255, 255, 255}, default_background = {24, 26, 36, 255};

typedef struct style {
    tb_text *fill, *stroke, *color;
    double line_width, opacity, size;
    int align;
} style;

#define AT(member) .offset = offsetof(style, member)
#define OPACITY \
    { "opacity", TB_FIELD_NUMBER, AT(opacity), .max = 1 }
#define LINE_WIDTH \
    { "lineWidth", TB_FIELD_NUMBER, AT(line_width), .max = 1e4 }

/* The first field of each is what a plain colour string stands for. */
static const tb_field shape_fields[] = {{"fill", TB_FIELD_COLOR, AT(fill)},
                                        {"stroke", TB_FIELD_COLOR, AT(stroke)},
                                        LINE_WIDTH,
                                        OPACITY,
                                        {0}};
static const tb_field line_fields[] = {
    {"stroke", TB_FIELD_COLOR, AT(stroke)}, LINE_WIDTH, OPACITY, {0}};
static const char *const alignments[] = {"left", "center", "right", NULL};
static const tb_field text_fields[] = {{"color", TB_FIELD_COLOR, AT(color)},
                                       {"size", TB_FIELD_NUMBER, AT(size), .min = 0.01, .max = 1e4},
                                       {"align", TB_FIELD_CHOICE, AT(align), .choices = alignments},
                                       OPACITY,
                                       {0}};

static void release_style(style *s) {
    tb_text_release(s->fill);
    tb_text_release(s->stroke);
    tb_text_release(s->color);
}

#define DEFAULT_STYLE \
    { .line_width = 1, .opacity = 1, .size = 16 }

static void read_style(lua_State *L, int index, const tb_field *fields, style *out) {
    if (lua_type(L, index) == LUA_TSTRING)
        tb_lua_read_field(L, index, TB_ARGUMENT(index, "style"), fields,
                          (char *)out + fields->offset);
    else
        tb_lua_read_fields(L, index, TB_ARGUMENT(index, "style"), fields, out);
}

static tb_color paint(const tb_text *color, const style *s) {
    return tb_faded(color ? tb_field_color(color) : white, s->opacity);
}

static tb_canvas *canvas_of(lua_State *L) {
    tb_canvas *canvas = tb_lua_display(L)->canvas;
    if (!canvas) tb_lua_fail(L, "drawing works only inside tumble.draw");
    return canvas;
}

static tb_vec check_pair(lua_State *L, int index, const char *x, const char *y) {
    double first = tb_lua_check_number(L, index, x, FARTHEST);
    return (tb_vec){first, tb_lua_check_number(L, index + 1, y, FARTHEST)};
}

static void trace(tb_canvas *canvas, const tb_vec *points, int count) {
    tb_canvas_path(canvas);
    for (int i = 0; i < count; i++) tb_canvas_point(canvas, points[i]);
}

static bool is_filled(const style *s) { return s->fill || !s->stroke; }

static int finish_shape(tb_canvas *canvas, const style *s, bool convex) {
    if (convex && is_filled(s)) tb_canvas_fill(canvas, paint(s->fill, s));
    if (s->stroke) tb_canvas_stroke(canvas, s->line_width, true, paint(s->stroke, s));
    return 0;
}

static int rectangle(lua_State *L) {
    tb_vec a = check_pair(L, 1, "x", "y"), b = tb_add(a, check_pair(L, 3, "width", "height"));
    style s TB_SCOPED(release_style) = DEFAULT_STYLE;
    read_style(L, 5, shape_fields, &s);
    trace(canvas_of(L), (tb_vec[]){a, {b.x, a.y}, b, {a.x, b.y}}, 4);
    return finish_shape(canvas_of(L), &s, true);
}

static int circle(lua_State *L) {
    tb_vec centre = check_pair(L, 1, "x", "y");
    double radius = tb_lua_check_range(L, 3, "radius", 0, FARTHEST);
    style s TB_SCOPED(release_style) = DEFAULT_STYLE;
    read_style(L, 4, shape_fields, &s);
    tb_canvas_round(canvas_of(L), centre, centre, radius);
    return finish_shape(canvas_of(L), &s, true);
}

static int polygon(lua_State *L) {
    tb_sketch sketch TB_SCOPED(tb_sketch_release) = {0};
    style s TB_SCOPED(release_style) = DEFAULT_STYLE;
    tb_lua_read_outline(L, 1, TB_ARGUMENT(1, "points"), TB_OUTLINE_POLYGON, &sketch);
    read_style(L, 2, shape_fields, &s);
    tb_canvas *canvas = canvas_of(L);
    tb_outline outline = {.points = sketch.points.items,
                          .count = tb_polygon_tidy(sketch.points.items, sketch.points.count)};
    bool convex = outline.count < 3 || tb_polygon_is_convex(outline.points, outline.count);
    if (!convex && is_filled(&s)) {
        tb_error err;
        tb_geometry *geometry = tb_geometry_create(&outline, 1, NULL, &err);
        tb_lua_ensure(L, geometry, &err);
        tb_draw_filled(canvas, geometry, (tb_pose){{0, 0}, 0}, paint(s.fill, &s));
        tb_geometry_release(geometry);
    }
    trace(canvas, outline.points, outline.count);
    return finish_shape(canvas, &s, convex);
}

static int line(lua_State *L) {
    tb_sketch sketch TB_SCOPED(tb_sketch_release) = {0};
    style s TB_SCOPED(release_style) = DEFAULT_STYLE;
    if (lua_istable(L, 1)) {
        tb_lua_read_outline(L, 1, TB_ARGUMENT(1, "points"), TB_OUTLINE_LINE, &sketch);
    } else {
        tb_sketch_begin(&sketch, TB_OUTLINE_LINE, 0);
        tb_sketch_point(&sketch, check_pair(L, 1, "x1", "y1"));
        tb_sketch_point(&sketch, check_pair(L, 3, "x2", "y2"));
    }
    read_style(L, lua_istable(L, 1) ? 2 : 5, line_fields, &s);
    trace(canvas_of(L), sketch.points.items, sketch.points.count);
    tb_canvas_stroke(canvas_of(L), s.line_width, false, paint(s.stroke, &s));
    return 0;
}

static int text(lua_State *L) {
    if (!lua_isstring(L, 1)) tb_lua_mismatch(L, 1, TB_ARGUMENT(1, "text"), "a string or a number");
    tb_vec at = check_pair(L, 2, "x", "y");
    style s TB_SCOPED(release_style) = DEFAULT_STYLE;
    read_style(L, 4, text_fields, &s);
    tb_canvas_text(canvas_of(L), lua_tostring(L, 1), at, s.size, (tb_align)s.align,
                   paint(s.color, &s));
    return 0;
}

static int set_background(lua_State *L) {
    tb_display *display = tb_lua_display(L);
    tb_error err;
    if (!lua_isnoneornil(L, 1) &&
        !tb_color_parse(tb_lua_check_string(L, 1, "color"), &display->background, &err))
        tb_lua_reject(L, TB_ARGUMENT(1, "color"), err.message);
    display->has_background = !lua_isnoneornil(L, 1);
    return 0;
}

/* ---- The camera ---- */

typedef struct saved_view {
    tb_canvas *canvas;
    tb_view view;
} saved_view;

static void restore_view(const saved_view *saved) { saved->canvas->view = saved->view; }

static void enter_world(lua_State *L, const saved_view *saved) {
    const tb_display *display = tb_lua_display(L);
    tb_vec middle = tb_view_apply(
        display->screen, (tb_vec){display->settings.width / 2.0, display->settings.height / 2.0});
    double scale = display->screen.scale * display->zoom;
    saved->canvas->view = (tb_view){scale, tb_add_scaled(middle, display->camera, -scale)};
}

static int draw_world(lua_State *L) {
    lua_settop(L, 1);
    if (lua_isnil(L, 1)) {
        tb_lua_push_function(L, "engine", "world");
        lua_replace(L, 1);
    }
    tb_composite *composite = tb_lua_check_object(L, 1, "composite", TB_COMPOSITE);
    saved_view saved TB_SCOPED(restore_view) = {canvas_of(L), canvas_of(L)->view};
    enter_world(L, &saved);
    tb_draw_composite(saved.canvas, composite, tb_lua_state_of(L)->blend);
    return 0;
}

static int in_world(lua_State *L) {
    saved_view saved TB_SCOPED(restore_view) = {canvas_of(L), canvas_of(L)->view};
    enter_world(L, &saved);
    lua_call(L, 0, 0);
    return 0;
}

static int set_camera(lua_State *L) {
    tb_display *display = tb_lua_display(L);
    display->camera = (tb_vec){tb_clamp(luaL_checknumber(L, 1), -FARTHEST, FARTHEST),
                               tb_clamp(luaL_checknumber(L, 2), -FARTHEST, FARTHEST)};
    display->zoom = tb_lua_check_range(L, 3, "zoom", 1e-6, 1e6);
    return 0;
}

/* The game's own background comes before a level's. */
static int begin_frame(lua_State *L) {
    tb_display *display = tb_lua_display(L);
    const tb_text *of_level = ((tb_engine *)tb_lua_check_object(L, 1, "tumble.engine", TB_ENGINE))
                                  ->settings.world.background;
    tb_lua_state_of(L)->blend = tb_lua_check_range(L, 2, "blend", 0, 1);
    tb_color background = display->has_background ? display->background
                          : of_level              ? tb_field_color(of_level)
                                                  : default_background;
    tb_canvas_begin(canvas_of(L), (tb_vec){display->settings.width, display->settings.height},
                    background);
    display->screen = display->canvas->view;
    return 0;
}

void tb_lua_open_graphics(lua_State *L) {
    static const luaL_Reg functions[] = {{"drawWorld", draw_world},
                                         {"setBackground", set_background},
                                         {"rectangle", rectangle},
                                         {"circle", circle},
                                         {"polygon", polygon},
                                         {"line", line},
                                         {"text", text},
                                         {0}};
    luaL_register(
        L, NULL,
        (const luaL_Reg[]){
            {"inWorld", in_world}, {"setCamera", set_camera}, {"beginFrame", begin_frame}, {0}});
    tb_lua_new_module(L, "graphics", functions);
    lua_pop(L, 1);
}
