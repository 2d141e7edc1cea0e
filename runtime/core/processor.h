/* What this processor can run. */
#pragma once

#include <stdbool.h>
#include <stdlib.h>

#if defined(__x86_64__)
/* TUMBLE_NO_AVX2 in the environment asks for four lanes on any processor. */
static inline bool tb_may_use_avx2(void) {
    return __builtin_cpu_supports("avx2") && !getenv("TUMBLE_NO_AVX2");
}
#endif
