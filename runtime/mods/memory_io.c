#include "mods/memory_io.h"

#include "core/memory.h"

#include <physfs.h>
#include <string.h>

typedef struct stream {
    PHYSFS_Io io;
    const tb_text *bytes;
    PHYSFS_uint64 at;
} stream;

static PHYSFS_sint64 length_of(PHYSFS_Io *io) { return ((stream *)io)->bytes->length; }

static PHYSFS_sint64 tell(PHYSFS_Io *io) { return (PHYSFS_sint64)((stream *)io)->at; }

static int seek(PHYSFS_Io *io, PHYSFS_uint64 offset) {
    if (offset > (PHYSFS_uint64)length_of(io)) {
        PHYSFS_setErrorCode(PHYSFS_ERR_PAST_EOF);
        return false;
    }
    ((stream *)io)->at = offset;
    return true;
}

static PHYSFS_sint64 read_bytes(PHYSFS_Io *io, void *out, PHYSFS_uint64 count) {
    stream *s = (stream *)io;
    PHYSFS_uint64 left = (PHYSFS_uint64)length_of(io) - s->at;
    if (count > left) count = left;
    if (count) memcpy(out, s->bytes->chars + s->at, count);
    s->at += count;
    return (PHYSFS_sint64)count;
}

static void destroy(PHYSFS_Io *io) { tb_free(io); }

/* The copy starts at the beginning. */
static PHYSFS_Io *duplicate(PHYSFS_Io *io) {
    stream *copy = tb_alloc(sizeof *copy);
    if (copy)
        *copy = (stream){*io, ((stream *)io)->bytes};
    else
        PHYSFS_setErrorCode(PHYSFS_ERR_OUT_OF_MEMORY);
    return (PHYSFS_Io *)copy;
}

bool tb_mount_bytes(const tb_text *bytes, const char *name, const char *mount_point) {
    stream model = {{.read = read_bytes,
                     .seek = seek,
                     .tell = tell,
                     .length = length_of,
                     .duplicate = duplicate,
                     .destroy = destroy},
                    bytes};
    PHYSFS_Io *io = duplicate(&model.io);
    if (io && PHYSFS_mountIo(io, name, mount_point, true)) return true;
    destroy(io);
    return false;
}
