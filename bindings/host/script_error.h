#pragma once

/* Prints a Lua error and its traceback as `file:line: error: message`, without the frames that are
 * the host's own. */
void tb_print_script_error(const char *message);
