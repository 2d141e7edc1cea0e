/* Loads in two passes. The first builds every composite and body and registers their ids. The
 * second builds the constraints, which may then name any body in the file. */
#include "level/loader.h"

#include <string.h>

typedef struct composite_def {
    tb_names names;
    tb_world_settings world;
} composite_def;

static const tb_field composite_fields[] = {
    {"names", TB_FIELD_INLINE, offsetof(composite_def, names), .fields = tb_names_fields},
    {"bodies", .kind = TB_FIELD_CUSTOM},
    {"constraints", .kind = TB_FIELD_CUSTOM},
    {"composites", .kind = TB_FIELD_CUSTOM},
    {0},
};

static const tb_field root_fields[] = {
    {"composite", TB_FIELD_INLINE, .fields = composite_fields},
    {"world", TB_FIELD_GROUP, offsetof(composite_def, world), .fields = tb_world_fields},
    {"version", .kind = TB_FIELD_CUSTOM},
    {"$schema", .kind = TB_FIELD_UNUSED},
    {0},
};

static const tb_field id_field = {"id", .kind = TB_FIELD_ID};

/* ---- Ids ---- */

/* Returns the claim, or NULL with the key that a new one should have. */
static const struct tb_claim *find_claim(const tb_loader *l, tb_id id, tb_type type,
                                         uint64_t *key) {
    char wanted[TB_NUMBER_SIZE], held[TB_NUMBER_SIZE];
    const char *spelling = tb_id_spell(id, wanted);
    *key = tb_hash_bytes(TB_HASH_START + type, spelling, strlen(spelling));
    for (int at; (at = tb_map_get(&l->claimed, *key)); ++*key) {
        const struct tb_claim *claim = &l->claims.items[at - 1];
        if (claim->type == type && strcmp(tb_id_spell(claim->id, held), spelling) == 0)
            return claim;
    }
    return NULL;
}

void tb_loader_claim(tb_loader *l, const tb_json *json, tb_id id, tb_type type, void *object) {
    if (!tb_id_given(id)) return;
    uint64_t key;
    char spelling[TB_NUMBER_SIZE];
    if (find_claim(l, id, type, &key)) {
        const tb_json *where = tb_read_member(json, "id");
        tb_read_error(&l->reading, where ? where : json, "another %s already has the id \"%.60s\"",
                      tb_type_names[type], tb_id_spell(id, spelling));
    } else if (TB_RESERVE(l->claims, l->claims.count + 1) &&
               tb_map_set(&l->claimed, key, l->claims.count + 1)) {
        tb_text_retain(id.text);
        TB_APPEND(l->claims, ((struct tb_claim){id, type, tb_retain(object)}));
    } else {
        tb_read_error(&l->reading, json, "out of memory");
    }
}

typedef struct numbering {
    const tb_loader *loader;
    tb_ids *ids;
} numbering;

/* Objects without an id get the next number that the file does not use. */
static void give_id(tb_object *object, void *context) {
    const numbering *n = context;
    uint64_t key;
    if (!tb_id_given(object->names.id)) {
        do object->names.id.number = ++n->ids->last;
        while (find_claim(n->loader, object->names.id, TB_BODY, &key) ||
               find_claim(n->loader, object->names.id, TB_CONSTRAINT, &key) ||
               find_claim(n->loader, object->names.id, TB_COMPOSITE, &key));
    }
    for (int i = 0; object->type == TB_BODY && i < ((tb_body *)object)->parts.count; i++)
        give_id(&((tb_body *)object)->parts.items[i]->object, context);
}

/* ---- The first pass ---- */

typedef TB_ARRAY(struct pending {
    tb_composite *composite;
    const tb_json *list;
}) pending_lists;

static const tb_json *first_in(tb_loader *l, const tb_json *json, const char *key) {
    const tb_json *list = tb_read_member(json, key);
    return list && tb_read_expect(&l->reading, list, TB_JSON_LIST, "a list in [ ]")
               ? tb_json_look(list).first
               : NULL;
}

/* Takes over the caller's reference. Returns whether the object was added. */
static bool adopt(tb_loader *l, const tb_json *json, tb_composite *parent, void *object) {
    tb_error err;
    bool added = object && tb_composite_add(parent, object, &err);
    if (object && !added) tb_read_error(&l->reading, json, "%s", err.message);
    tb_release(object);
    return added;
}

static tb_composite *begin_composite(tb_loader *l, const tb_json *json, const tb_field *fields) {
    if (!tb_read_expect(&l->reading, json, TB_JSON_OBJECT, "an object in { }")) return NULL;
    composite_def def = {TB_NO_NAMES, tb_world_unset};
    tb_read_fields(&l->reading, json, fields, &def, NULL);
    tb_error err;
    tb_composite *composite = tb_composite_create(NULL, &def.names, &err);
    if (composite) {
        composite->world = def.world;
        tb_fields_retain(tb_world_fields, &composite->world);
        /* Nothing refers to the root by its id, so a composite inside may have the same. */
        if (fields != root_fields) tb_loader_claim(l, json, def.names.id, TB_COMPOSITE, composite);
    } else {
        tb_read_error(&l->reading, json, "%s", err.message);
    }
    tb_fields_release(root_fields, &def);
    return composite;
}

static void fill_composite(tb_loader *l, const tb_json *json, tb_composite *composite,
                           pending_lists *pending) {
    for (const tb_json *item = first_in(l, json, "bodies"); item; item = tb_json_look(item).next)
        adopt(l, item, composite, tb_load_body(l, item));
    const tb_json *constraints = first_in(l, json, "constraints");
    if (constraints && !TB_PUSH(*pending, ((struct pending){composite, constraints})))
        tb_read_error(&l->reading, json, "out of memory");
    for (const tb_json *item = first_in(l, json, "composites"); item;
         item = tb_json_look(item).next) {
        tb_composite *child = begin_composite(l, item, composite_fields);
        if (adopt(l, item, composite, child)) fill_composite(l, item, child, pending);
    }
}

/* ---- The second pass ---- */

static void report_dangling(tb_loader *l, const tb_json *json, tb_id id) {
    char spelling[TB_NUMBER_SIZE];
    tb_guess guess = {.word = tb_id_spell(id, spelling)};
    /* Guessing compares with every id, so only the first few errors get the favour. */
    for (int i = 0; i < l->claims.count && l->reading.report->errors < 10; i++)
        if (l->claims.items[i].type == TB_BODY && l->claims.items[i].id.text)
            tb_guess_offer(&guess, l->claims.items[i].id.text->chars);
    tb_read_error(&l->reading, json, "no body has the id \"%.60s\"%s", guess.word,
                  tb_guess_hint(&guess));
}

/* False if the end names a body that there is none of, or none sound. */
static bool resolve_end(tb_loader *l, const tb_json *json, tb_body **body) {
    *body = NULL;
    if (!json) return true;
    tb_id id = {.number = NAN};
    uint64_t key;
    tb_read_value(&l->reading, json, &id_field, &id);
    const struct tb_claim *claim = tb_id_given(id) ? find_claim(l, id, TB_BODY, &key) : NULL;
    if (claim)
        *body = (tb_body *)claim->object;
    else if (tb_id_given(id))
        report_dangling(l, json, id);
    tb_text_release(id.text);
    return *body;
}

static tb_constraint *load_constraint(tb_loader *l, const tb_json *json) {
    if (!tb_read_expect(&l->reading, json, TB_JSON_OBJECT, "a constraint: an object in { }"))
        return NULL;
    int errors_before = l->reading.report->errors;
    tb_constraint_def def = tb_constraint_defaults;
    tb_read_fields(&l->reading, json, tb_constraint_def_fields, &def, NULL);
    tb_body *a, *b;
    bool found_a = resolve_end(l, tb_read_member(json, "bodyA"), &a),
         found_b = resolve_end(l, tb_read_member(json, "bodyB"), &b);
    tb_constraint *constraint = NULL;
    tb_error err;
    if (tb_constraint_has_idle_option(&def.settings, &err))
        tb_read_warning(&l->reading, json, "%s", err.message);
    if (found_a && found_b && l->reading.report->errors == errors_before &&
        !(constraint = tb_constraint_create(NULL, a, b, &def, &err)))
        tb_read_error(&l->reading, json, "%s", err.message);
    tb_loader_claim(l, json, def.names.id, TB_CONSTRAINT, constraint);
    tb_fields_release(tb_constraint_def_fields, &def);
    return constraint;
}

/* ---- The whole ---- */

/* A newer format could mean anything by its other keys, so they are not read. */
static bool check_version(tb_loader *l, const tb_json *root) {
    static const tb_field field = {"version", TB_FIELD_INTEGER, .min = 1, .max = INT32_MAX};
    const tb_json *json =
        tb_json_look(root).type == TB_JSON_OBJECT ? tb_read_member(root, "version") : NULL;
    int version = TB_LEVEL_VERSION;
    if (json) tb_read_value(&l->reading, json, &field, &version);
    if (version > TB_LEVEL_VERSION)
        tb_read_error(&l->reading, json,
                      "this level has format version %d, and this tumble reads up to %d", version,
                      TB_LEVEL_VERSION);
    return version <= TB_LEVEL_VERSION;
}

static tb_composite *load_tree(tb_loader *l, const tb_json *root, tb_ids *ids) {
    tb_composite *level = check_version(l, root) ? begin_composite(l, root, root_fields) : NULL;
    if (!level) return NULL;
    pending_lists pending = {0};
    fill_composite(l, root, level, &pending);
    for (int i = 0; i < pending.count && l->body_count <= TB_MAX_LEVEL_BODIES; i++)
        for (const tb_json *item = pending.items[i].list; item; item = tb_json_look(item).next)
            adopt(l, item, pending.items[i].composite, load_constraint(l, item));
    TB_RELEASE(pending);
    if (!l->reading.report->errors) {
        tb_visit(&level->object, give_id, &(numbering){l, ids});
        return level;
    }
    tb_release(level);
    return NULL;
}

static tb_composite *parse(const tb_reader *reader, const char *folder, const char *text,
                           size_t length, tb_ids *ids, tb_report *report) {
    tb_loader l = {.reading = {tb_json_parse(text, length, report), report},
                   .reader = reader,
                   .folder = folder};
    const tb_json *root = l.reading.document.root;
    tb_composite *level = root ? load_tree(&l, root, ids) : NULL;
    if (root) tb_json_locate(text, root, l.reading.marks, report);
    for (int i = 0; i < l.claims.count; i++) {
        tb_text_release(l.claims.items[i].id.text);
        tb_release(l.claims.items[i].object);
    }
    TB_RELEASE(l.claims);
    tb_map_release(&l.claimed);
    tb_sketch_release(&l.sketch);
    tb_document_release(&l.reading.document);
    return level;
}

static tb_composite *refuse(tb_report *report, const tb_error *err) {
    tb_problem *problem = tb_report_add(report, true);
    if (problem) memcpy(problem->message, err->message, sizeof problem->message);
    return NULL;
}

tb_composite *tb_level_parse(const tb_reader *reader, const char *text, size_t length, tb_ids *ids,
                             tb_report *report) {
    if (length <= TB_MAX_FILE_BYTES) return parse(reader, "", text, length, ids, report);
    tb_error err;
    tb_error_set(&err, "a level may be at most %d MB", TB_MAX_FILE_BYTES >> 20);
    return refuse(report, &err);
}

tb_composite *tb_level_load(const tb_reader *reader, const char *path, tb_ids *ids,
                            tb_report *report) {
    char folder[TB_PATH_SIZE];
    tb_path_join(reader->root, path, report->file);
    tb_path_folder(path, folder);
    tb_error err;
    tb_text *text = reader->read(reader, path, &err);
    if (!text) return refuse(report, &err);
    tb_composite *level = parse(reader, folder, text->chars, (size_t)text->length, ids, report);
    tb_text_release(text);
    return level;
}
