#include "core/memory.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64, ALIGN_FROM = 2048 };

static atomic_long allocations, failing_allocation;

static bool granted(void) {
    long number = atomic_fetch_add_explicit(&allocations, 1, memory_order_relaxed) + 1;
    return number != atomic_load_explicit(&failing_allocation, memory_order_relaxed);
}

long tb_alloc_count(void) { return atomic_load(&allocations); }

void tb_alloc_fail_at(long nth) {
    atomic_store(&failing_allocation, nth ? tb_alloc_count() + nth : 0);
}

void *tb_alloc(size_t size) { return granted() ? calloc(1, size ? size : 1) : NULL; }

void tb_free(void *block) { free(block); }

/* Large arrays start on a cache line, so that records of 32 and 64 bytes never straddle two. */
static void *allocate_items(size_t size) {
    if (size < ALIGN_FROM) return malloc(size);
    return aligned_alloc(CACHE_LINE, (size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE);
}

bool tb_array_grow(void *items, int *capacity, int needed, size_t item_size) {
    if (needed > INT_MAX / 2 || !granted()) return false;
    int grown = *capacity + *capacity / 2 + 4;
    if (grown < needed) grown = needed;
    void *old, *fresh = allocate_items((size_t)grown * item_size);
    if (!fresh) return false;
    memcpy(&old, items, sizeof old);
    if (old) memcpy(fresh, old, (size_t)*capacity * item_size);
    free(old);
    memcpy(items, &fresh, sizeof fresh);
    *capacity = grown;
    return true;
}
