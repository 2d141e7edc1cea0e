/* Reading one body. */
#include "level/loader.h"
#include "physics/stock.h"

#include <string.h>

typedef struct shape {
    tb_dimensions size;
    tb_id id;
    int kind;
} shape;

static const tb_field shape_fields[] = {
    {"size", TB_FIELD_INLINE, offsetof(shape, size), .fields = tb_dimension_fields},
    {"id", TB_FIELD_ID, .offset = offsetof(shape, id)},
    {"type", TB_FIELD_CHOICE, offsetof(shape, kind), .choices = tb_shape_names},
    {"options", .kind = TB_FIELD_CUSTOM},
    {"vertexSets", .kind = TB_FIELD_CUSTOM},
    {"points", .kind = TB_FIELD_CUSTOM},
    {"parts", .kind = TB_FIELD_CUSTOM},
    {0},
};

static const char *list_key(tb_shape_kind kind) {
    return kind == TB_FROM_VERTICES                  ? "vertexSets"
           : kind == TB_COMPOUND                     ? "parts"
           : kind == TB_TERRAIN || kind == TB_MARKER ? "points"
                                                     : NULL;
}

static void check_keys(tb_loader *l, const tb_json *json, tb_shape_kind kind) {
    static const char *const common[] = {"id", "type", "x", "y", "options", NULL};
    const char *const *keys = tb_stock_keys(kind), *list = list_key(kind),
                      *name = tb_shape_names[kind];
    for (int i = 0; keys[i]; i++)
        if (!tb_read_member(json, keys[i]))
            tb_read_error(&l->reading, json, "a %s needs \"%s\"", name, keys[i]);
    if (list && kind != TB_MARKER && !tb_read_member(json, list))
        tb_read_error(&l->reading, json, "a %s body needs \"%s\"", name, list);
    for (int i = 2; i < 4 && kind != TB_COMPOUND; i++)
        if (!tb_read_member(json, common[i]))
            tb_read_warning(&l->reading, json, "has no \"%s\", so that is 0", common[i]);
    TB_EACH_ITEM (member, json) {
        tb_json_view view = tb_json_look(member);
        size_t offset;
        if (tb_find_choice(common, view.key) >= 0 || tb_find_choice(keys, view.key) >= 0 ||
            (list && strcmp(view.key, list) == 0))
            continue;
        if (view.type != TB_JSON_NULL && tb_field_find(shape_fields, view.key, &offset))
            tb_read_warning(&l->reading, member, "a %s has no use for \"%s\"", name, view.key);
    }
}

static void read_outline(tb_loader *l, const tb_json *list, tb_outline_kind kind) {
    if (!tb_read_expect(&l->reading, list, TB_JSON_LIST, "a list of points")) return;
    tb_sketch_begin(&l->sketch, kind, 0);
    TB_EACH_ITEM (item, list) {
        tb_vec point = {0, 0};
        tb_read_value(&l->reading, item, &tb_point_field, &point);
        tb_sketch_point(&l->sketch, point);
    }
}

/* One outline is a list of points; several are a list of such lists. */
static void read_vertex_sets(tb_loader *l, const tb_json *sets) {
    const tb_json *first =
        tb_json_look(sets).type == TB_JSON_LIST ? tb_json_look(sets).first : NULL;
    const tb_json *inner =
        first && tb_json_look(first).type == TB_JSON_LIST ? tb_json_look(first).first : NULL;
    if (!inner || tb_json_look(inner).type < TB_JSON_LIST) {
        read_outline(l, sets, TB_OUTLINE_POLYGON);
        return;
    }
    TB_EACH_ITEM (set, sets) read_outline(l, set, TB_OUTLINE_POLYGON);
}

static void sketch_shape(tb_loader *l, const shape *s, const tb_json *list) {
    if (s->kind == TB_FROM_VERTICES) {
        read_vertex_sets(l, list);
    } else if (list) {
        read_outline(l, list, s->kind == TB_TERRAIN ? TB_OUTLINE_LINE : TB_OUTLINE_PATH);
    } else if (s->kind == TB_MARKER) {
        tb_sketch_begin(&l->sketch, TB_OUTLINE_PATH, 0);
        tb_sketch_point(&l->sketch, (tb_vec){0, 0});
    } else {
        tb_stock_sketch(&l->sketch, (tb_shape_kind)s->kind, &s->size);
    }
}

static void load_parts(tb_loader *l, const tb_json *list, tb_objects *parts) {
    if (!tb_read_expect(&l->reading, list, TB_JSON_LIST, "a list of bodies")) return;
    TB_EACH_ITEM (item, list) {
        tb_body *part = tb_load_body(l, item);
        if (!part || TB_PUSH(*parts, &part->object)) continue;
        tb_release(part);
        tb_read_error(&l->reading, item, "out of memory");
    }
}

/* The file gives a texture from its own folder; the body keeps it from the game's. */
static void resolve_texture(tb_loader *l, const tb_json *options, tb_text **texture) {
    char path[TB_PATH_SIZE];
    bool ok = (*texture)->chars[0] != '/' && tb_path_join(l->folder, (*texture)->chars, path) &&
              !(l->reader->confined && !tb_path_escapes(l->folder) && tb_path_escapes(path));
    if (ok) tb_text_replace(texture, tb_text_create(path, strlen(path)));
    if (ok && *texture) return;
    const tb_json *json =
        tb_read_member(tb_read_member(tb_read_member(options, "render"), "sprite"), "texture");
    tb_read_error(&l->reading, json, "%s",
                  ok ? "out of memory"
                     : "must be a path from this file that stays inside the game's folder");
}

static tb_body *build(tb_loader *l, const tb_json *json, const shape *s, tb_body_def *def,
                      int errors_before) {
    tb_shape_kind kind = (tb_shape_kind)s->kind;
    const tb_json *list = list_key(kind) ? tb_read_member(json, list_key(kind)) : NULL;
    tb_objects parts = {0};
    tb_sketch_clear(&l->sketch);
    if (kind == TB_COMPOUND && list)
        load_parts(l, list, &parts);
    else if (list || l->reading.report->errors == errors_before)
        sketch_shape(l, s, list);
    if (kind == TB_COMPOUND && tb_read_member(json, "x") && tb_read_member(json, "y"))
        def->motion.pose.position = s->size.at;

    tb_body *body = NULL;
    if (l->reading.report->errors == errors_before) {
        tb_error err;
        body = kind == TB_COMPOUND
                   ? tb_body_create_compound(NULL, (tb_body **)parts.items, parts.count, def, &err)
                   : tb_body_create(NULL, kind, &l->sketch, s->size.at, def, &err);
        if (!body) tb_read_error(&l->reading, list ? list : json, "%s", err.message);
    }
    for (int i = 0; i < parts.count; i++) tb_release(parts.items[i]);
    TB_RELEASE(parts);
    return body;
}

tb_body *tb_load_body(tb_loader *l, const tb_json *json) {
    if (!tb_read_expect(&l->reading, json, TB_JSON_OBJECT, "a body: an object in { }")) return NULL;
    if (++l->body_count == TB_MAX_LEVEL_BODIES + 1)
        tb_read_error(&l->reading, json, "a level may have at most %d bodies", TB_MAX_LEVEL_BODIES);
    if (l->body_count > TB_MAX_LEVEL_BODIES) return NULL;
    int errors_before = l->reading.report->errors;
    shape s = {.id.number = NAN, .kind = -1};
    tb_body_def def = tb_body_defaults;
    const tb_json *options = tb_read_member(json, "options");
    tb_read_fields(&l->reading, json, shape_fields, &s, tb_body_def_fields);
    if (options) tb_read_fields(&l->reading, options, tb_body_def_fields, &def, NULL);
    if (def.render.sprite.texture) resolve_texture(l, options, &def.render.sprite.texture);
    if (tb_id_given(s.id)) {
        tb_text_release(def.names.id.text);
        def.names.id = s.id;
    }

    tb_body *body = NULL;
    if (s.kind >= 0) {
        check_keys(l, json, (tb_shape_kind)s.kind);
        body = build(l, json, &s, &def, errors_before);
    } else if (!tb_read_member(json, "type")) {
        char kinds[256];
        tb_read_error(&l->reading, json, "a body needs a \"type\": %s",
                      tb_format_choices(tb_shape_names, kinds, sizeof kinds));
    }
    tb_loader_claim(l, json, def.names.id, TB_BODY, body);
    tb_fields_release(tb_body_def_fields, &def);
    return body;
}
