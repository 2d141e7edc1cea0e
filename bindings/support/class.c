#include "support/class.h"

#include "physics/engine.h"
#include "support/handlers.h"
#include "support/names.h"

static const tb_lua_class *const classes[] = {&tb_lua_body, &tb_lua_constraint, &tb_lua_composite,
                                              &tb_lua_engine};

/* ---- Settings ---- */

typedef struct settings_copy {
    const tb_field *fields;
    union {
        tb_body_options body;
        tb_constraint_settings constraint;
        tb_engine_settings engine;
    } record;
} settings_copy;

static void release_copy(settings_copy *copy) { tb_fields_release(copy->fields, &copy->record); }

static settings_copy copy_of(const tb_object *object) {
    settings_copy copy = {.fields = classes[object->type]->settings};
    classes[object->type]->copy_settings(object, &copy.record);
    tb_fields_retain(copy.fields, &copy.record);
    return copy;
}

static void write_setting(lua_State *L, tb_object *object, const tb_field *field, size_t offset,
                          int value, const tb_label *label) {
    settings_copy copy TB_SCOPED(release_copy) = copy_of(object);
    tb_lua_read_field(L, value, label, field, (char *)&copy.record + offset);
    tb_error err;
    tb_lua_ensure(L, classes[object->type]->configure(object, &copy.record, &err), &err);
}

void tb_lua_assign_setting(lua_State *L, const char *name, int index) {
    tb_object *object = tb_lua_object(L, 1);
    size_t offset = 0;
    const tb_field *field = tb_field_find(classes[object->type]->settings, name, &offset);
    write_setting(L, object, field, offset, index, TB_ARGUMENT(index, name));
}

/* A live window on a group of settings, such as `body.render`. Its environment holds the owner. */
typedef struct view {
    const tb_field *group, *outer; /* The outer is NULL unless it is a group within a group. */
    size_t offset;
} view;

static void push_setting(lua_State *L, int owner, const tb_field *field, size_t offset,
                         const tb_field *within) {
    if (field->kind != TB_FIELD_GROUP) {
        settings_copy copy TB_SCOPED(release_copy) = copy_of(tb_lua_object(L, owner));
        tb_lua_push_field(L, field, (char *)&copy.record + offset);
        return;
    }
    *(view *)lua_newuserdata(L, sizeof(view)) = (view){field, within, offset};
    lua_createtable(L, 1, 0);
    lua_pushvalue(L, owner);
    lua_rawseti(L, -2, 1);
    lua_setfenv(L, -2);
    luaL_getmetatable(L, "tumble.settings");
    lua_setmetatable(L, -2);
}

/* Leaves the owner on top of the stack. NULL if the group has no such key. */
static const tb_field *field_of_view(lua_State *L, const view *v, size_t *offset) {
    lua_getfenv(L, 1);
    lua_rawgeti(L, -1, 1);
    tb_lua_check_any(L, lua_gettop(L));
    const tb_field *field = lua_type(L, 2) == LUA_TSTRING
                                ? tb_field_find(v->group->fields, lua_tostring(L, 2), offset)
                                : NULL;
    *offset += v->offset;
    return field;
}

static int index_view(lua_State *L) {
    const view *v = luaL_checkudata(L, 1, "tumble.settings");
    size_t offset = 0;
    const tb_field *field = field_of_view(L, v, &offset);
    if (field) push_setting(L, lua_gettop(L), field, offset, v->group);
    return field != NULL;
}

static int assign_view(lua_State *L) {
    const view *v = luaL_checkudata(L, 1, "tumble.settings");
    size_t offset = 0;
    const tb_field *field = field_of_view(L, v, &offset);
    tb_object *owner = tb_lua_object(L, -1);
    tb_label root = {.name = tb_type_names[owner->type]},
             outer = {&root, v->outer ? v->outer->name : NULL, 0};
    tb_label group = {v->outer ? &outer : &root, v->group->name, 0};
    if (!field) {
        tb_guess guess = {.word = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "?"};
        tb_field_offer_names(v->group->fields, &guess);
        tb_lua_reject(L, &group,
                      lua_pushfstring(L, "has no \"%s\"%s", guess.word, tb_guess_hint(&guess)));
    }
    write_setting(L, owner, field, offset, 3, &(tb_label){&group, field->name, 0});
    return 0;
}

static void open_views(lua_State *L) {
    if (luaL_newmetatable(L, "tumble.settings")) {
        lua_pushcfunction(L, index_view);
        lua_setfield(L, -2, "__index");
        lua_pushcfunction(L, assign_view);
        lua_setfield(L, -2, "__newindex");
        lua_pushliteral(L, "tumble.settings");
        lua_setfield(L, -2, "__metatable");
    }
    lua_pop(L, 1);
}

/* ---- Objects ----
 *
 * The second upvalue of __index and __newindex is the table of members. By name, it has a function
 * for a method, a light userdata for a property, and true for a setting. */

static int push_member(lua_State *L) {
    tb_lua_check_any(L, 1);
    lua_pushvalue(L, 2);
    lua_rawget(L, lua_upvalueindex(2));
    return lua_type(L, -1);
}

static int index_object(lua_State *L) {
    int kind = push_member(L);
    if (kind == LUA_TLIGHTUSERDATA) {
        const tb_lua_property *property = lua_touserdata(L, -1);
        lua_settop(L, 1);
        return property->get(L);
    }
    if (kind == LUA_TNIL) tb_lua_get_own(L, 1, 2);
    if (kind != LUA_TBOOLEAN) return 1;
    size_t offset = 0;
    const tb_field *field =
        tb_field_find(classes[tb_lua_object(L, 1)->type]->settings, lua_tostring(L, 2), &offset);
    push_setting(L, 1, field, offset, NULL);
    return 1;
}

static int assign_object(lua_State *L) {
    int kind = push_member(L);
    const tb_lua_property *property = kind == LUA_TLIGHTUSERDATA ? lua_touserdata(L, -1) : NULL;
    lua_settop(L, 3);
    if (kind == LUA_TNIL) {
        tb_lua_set_own(L, 1, 2);
    } else if (kind == LUA_TBOOLEAN) {
        tb_lua_assign_setting(L, lua_tostring(L, 2), 3);
    } else if (property && property->set) {
        lua_remove(L, 2);
        property->set(L);
    } else {
        tb_lua_reject(L, TB_ARGUMENT(2, lua_tostring(L, 2)),
                      property ? "is read-only" : "is a method; give the field another name");
    }
    return 0;
}

static int describe_object(lua_State *L) {
    const tb_object *object = tb_lua_object(L, 1);
    char id[TB_NUMBER_SIZE];
    if (!object || object->type == TB_ENGINE)
        lua_pushfstring(L, "%s: %p", object ? "engine" : "collected", lua_topointer(L, 1));
    else
        lua_pushfstring(L, "%s %s", tb_type_names[object->type], tb_id_spell(object->names.id, id));
    return 1;
}

static void add_settings(lua_State *L, const tb_field *fields) {
    for (; fields && fields->name; fields++) {
        if (fields->kind == TB_FIELD_INLINE)
            add_settings(L, fields->fields);
        else if (fields->kind != TB_FIELD_UNUSED)
            tb_lua_put_bool(L, fields->name, true);
    }
}

static void add_properties(lua_State *L, const tb_lua_property *properties) {
    for (; properties->name; properties++) {
        lua_pushlightuserdata(L, (void *)properties);
        lua_setfield(L, -2, properties->name);
    }
}

/* To the members on top, and to the module below them. */
static void add_methods(lua_State *L, const char *module, const luaL_Reg *methods) {
    tb_lua_set_functions(L, module, methods);
    for (; methods->name; methods++) {
        lua_getfield(L, -1, methods->name);
        lua_setfield(L, -3, methods->name);
    }
}

static void add_metamethod(lua_State *L, const char *name, lua_CFunction function, tb_type type,
                           int members) {
    lua_pushstring(L, tb_type_names[type]);
    lua_pushvalue(L, members);
    lua_pushcclosure(L, function, 2);
    lua_setfield(L, -2, name);
}

void tb_lua_open_class(lua_State *L, const tb_lua_class *class) {
    int top = lua_gettop(L), members = top + 2, metatable = top + 3;
    const char *name = tb_type_names[class->type];
    open_views(L);
    tb_lua_new_module(L, class->module, class->functions);
    lua_newtable(L);
    add_settings(L, class->settings);
    add_properties(L, class->type == TB_ENGINE ? tb_lua_type_property : tb_lua_name_properties);
    for (int i = 0; i < TB_COUNT_OF(class->methods) && class->methods[i]; i++) {
        add_properties(L, class->properties[i]);
        add_methods(L, class->module, class->methods[i]);
    }
    add_methods(L, class->module, tb_lua_event_functions);
    if (class->type != TB_ENGINE) add_methods(L, class->module, tb_lua_member_methods);

    lua_newtable(L);
    add_metamethod(L, "__index", index_object, class->type, members);
    add_metamethod(L, "__newindex", assign_object, class->type, members);
    add_metamethod(L, "__tostring", describe_object, class->type, members);
    add_metamethod(L, "__gc", tb_lua_finalize_proxy, class->type, members);
    lua_pushfstring(L, "tumble.%s", name);
    lua_setfield(L, metatable, "__metatable");
    lua_pushvalue(L, members);
    lua_setfield(L, metatable, "members");

    tb_lua_push_table(L, TB_LUA_METATABLES);
    lua_pushvalue(L, metatable);
    lua_rawseti(L, -2, (int)class->type + 1);
    lua_pushvalue(L, metatable);
    lua_setfield(L, -2, name);
    lua_settop(L, top);
}
