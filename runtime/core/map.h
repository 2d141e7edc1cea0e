/* A hash table from 64-bit keys to positive ints. All zeros is an empty one. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct tb_map {
    struct tb_map_entry *entries;
    int count, capacity;
} tb_map;

int tb_map_get(const tb_map *map, uint64_t key); /* 0 when absent. */
/* Can fail only when the key is new. */
bool tb_map_set(tb_map *map, uint64_t key, int value);
void tb_map_remove(tb_map *map, uint64_t key);
void tb_map_release(tb_map *map);
