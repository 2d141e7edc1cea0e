#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>

void tb_error_set(tb_error *err, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
}
