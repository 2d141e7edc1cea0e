/* The Lua half of the API, which scripts/embed.sh builds into the program. */
#pragma once

typedef struct tb_script {
    const char *module; /* NULL ends a table. */
    const char *chunk_name, *begin, *end;
} tb_script;

extern const tb_script tb_module_scripts[], tb_host_scripts[];
