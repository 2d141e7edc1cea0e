/* The state of one load, shared by the files that read each kind of object. */
#pragma once

#include "core/map.h"
#include "level/level.h"
#include "level/read.h"

typedef struct tb_loader {
    tb_reading reading;
    const tb_reader *reader;
    const char *folder; /* Of the file, from the reader's root. */
    tb_sketch sketch;

    /* Every id in the file. The object is NULL if its definition was faulty. */
    TB_ARRAY(struct tb_claim {
        tb_id id;
        tb_type type;
        tb_object *object;
    })
    claims;
    tb_map claimed;
    int body_count;
} tb_loader;

/* Registers the id, if there is one, for the object that `json` defines. */
void tb_loader_claim(tb_loader *loader, const tb_json *json, tb_id id, tb_type type, void *object);

/* NULL if it is faulty, and has been reported. */
tb_body *tb_load_body(tb_loader *loader, const tb_json *json);
