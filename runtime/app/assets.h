#pragma once

#include "core/reader.h"

/* Whether an image, a sound or a font can be decoded. Any other file passes. */
bool tb_check_asset(const tb_reader *reader, const char *path, tb_error *err);
