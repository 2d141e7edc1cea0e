/* Checking what scripts pass, and pushing what they get back. */
#pragma once

#include "physics/shape/sketch.h"
#include "support/proxy.h"

/* What to call a value in a message: an argument, a key inside one, or an item of a list. */
typedef struct tb_label {
    const struct tb_label *within;
    const char *name; /* NULL for an item. */
    int number;       /* Of the item, or of the argument; 0 for a field being assigned. */
} tb_label;

#define TB_ARGUMENT(index, name) (&(tb_label){NULL, name, index})

/* `message` continues the label: "must be ...". */
_Noreturn void tb_lua_reject(lua_State *L, const tb_label *label, const char *message);
_Noreturn void tb_lua_mismatch(lua_State *L, int index, const tb_label *label,
                               const char *expectation);
const char *tb_lua_type_name(lua_State *L, int index);

/* These take an argument's index and name. Numbers must be finite and within `limit` of 0. */
double tb_lua_check_number(lua_State *L, int index, const char *name, double limit);
double tb_lua_check_range(lua_State *L, int index, const char *name, double min, double max);
bool tb_lua_opt_bool(lua_State *L, int index, const char *name, bool otherwise);
const char *tb_lua_check_string(lua_State *L, int index, const char *name);
void tb_lua_check_type(lua_State *L, int index, const char *name, int type);
void *tb_lua_check_object(lua_State *L, int index, const char *name, tb_type type);
tb_object *tb_lua_check_any(lua_State *L, int index);
/* Two factors that are not zero. The second defaults to the first. */
tb_vec tb_lua_check_scale(lua_State *L, int index);
/* Takes a vector or two numbers, and moves `index` past them. */
tb_vec tb_lua_take_vector(lua_State *L, int *index, const char *name, double limit);

tb_vec tb_lua_read_vector(lua_State *L, int index, const tb_label *label, double min, double max);
void *tb_lua_read_object(lua_State *L, int index, const tb_label *label, tb_type type);
/* Appends the bodies of a list. The list keeps them alive. */
/* Takes a reference to each, for tb_objects_let_go. */
void tb_lua_read_bodies(lua_State *L, int index, const tb_label *label, tb_objects *out);
/* Adds a list of points as one outline. */
void tb_lua_read_outline(lua_State *L, int index, const tb_label *label, tb_outline_kind kind,
                         tb_sketch *sketch);

/* These return 1, so that a binding can return them. */
static inline int tb_lua_push_number(lua_State *L, double value) {
    lua_pushnumber(L, value);
    return 1;
}
/* Nil for NULL. */
static inline int tb_lua_push_text(lua_State *L, const tb_text *text) {
    if (text)
        lua_pushlstring(L, text->chars, (size_t)text->length);
    else
        lua_pushnil(L);
    return 1;
}
/* A plain {x =, y =}. */
int tb_lua_push_vector(lua_State *L, tb_vec v);
/* A vector that refuses writes, since they could not reach `field` of the object it came from. */
int tb_lua_push_frozen(lua_State *L, tb_vec v, const char *field);
int tb_lua_push_bounds(lua_State *L, tb_bounds bounds);

/* Nil and the reason, for a binding to return. */
int tb_lua_push_failure(lua_State *L, const char *reason);

/* Each sets a key of the table on top. */
void tb_lua_put_string(lua_State *L, const char *key, const char *value); /* NULL is nil. */
void tb_lua_put_number(lua_State *L, const char *key, double value);
void tb_lua_put_bool(lua_State *L, const char *key, bool value);
void tb_lua_put_vector(lua_State *L, const char *key, tb_vec value);
void tb_lua_put_object(lua_State *L, const char *key, void *object);
