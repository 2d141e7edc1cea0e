/* Mounting a zip that is in memory. In PhysicsFS 3.0, PHYSFS_mountMemory leaks at each mount. */
#pragma once

#include "core/text.h"

/* As PHYSFS_mount, and fails as it does. `bytes` is borrowed until `name` is unmounted. */
bool tb_mount_bytes(const tb_text *bytes, const char *name, const char *mount_point);
