#pragma once

/* Puts a file into the program, from `name` up to `name_end`. */
#define TB_EMBED(name, path)                                                 \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n" #name \
            "_end:\n.popsection");                                           \
    extern const char name[] __attribute__((visibility("hidden"))),          \
        name##_end[] __attribute__((visibility("hidden")))
