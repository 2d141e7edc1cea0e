/* How scripts see one type of object: its module, its methods and its fields. */
#pragma once

#include "support/options.h"

/* The object is argument 1 of both; a new value is argument 2. No setter: read-only. */
typedef struct tb_lua_property {
    const char *name;
    lua_CFunction get, set;
} tb_lua_property;

typedef struct tb_lua_class {
    tb_type type;
    const char *module;
    const luaL_Reg *functions; /* In the module alone. */
    /* Each is up to three tables. Methods are in the module and on each object. */
    const luaL_Reg *methods[3];
    const tb_lua_property *properties[3];

    /* Each of these is a field too, unless a property has its name. It is assigned by copying the
     * object's settings out, changing the copy and handing it back. */
    const tb_field *settings;
    void (*copy_settings)(const tb_object *object, void *out);
    bool (*configure)(tb_object *object, const void *settings, tb_error *err);
} tb_lua_class;

extern const tb_lua_class tb_lua_body, tb_lua_constraint, tb_lua_composite, tb_lua_engine;

void tb_lua_open_class(lua_State *L, const tb_lua_class *class);

/* Assigns the value at `index` to the setting `name` of the object that is argument 1. */
void tb_lua_assign_setting(lua_State *L, const char *name, int index);
