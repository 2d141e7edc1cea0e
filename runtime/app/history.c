#include "app/history.h"

#include "core/memory.h"

#include <string.h>

typedef struct entry {
    long moment;
    tb_text *path;
    tb_text *contents; /* NULL for a picture, a font or a sound, of which only the name is kept. */
} entry;

static struct {
    tb_reader inner;
    TB_ARRAY(entry) entries; /* Oldest first. */
    long moment;
    bool is_past;
} history;

static bool is_media(const char *path) {
    static const char *const endings[] = {".png",  ".jpg", ".jpeg", ".bmp", ".gif", ".tga",
                                          ".webp", ".ttf", ".otf",  ".wav", ".ogg"};
    for (int i = 0; i < TB_COUNT_OF(endings); i++)
        if (tb_path_has_extension(path, endings[i])) return true;
    return false;
}

static const entry *latest(const char *path) {
    for (int i = history.entries.count - 1; i >= 0; i--) {
        const entry *e = &history.entries.items[i];
        if (e->moment <= history.moment && strcmp(e->path->chars, path) == 0) return e;
    }
    return NULL;
}

static bool is_same(const tb_text *a, const tb_text *b) {
    return a->length == b->length && memcmp(a->chars, b->chars, (size_t)a->length) == 0;
}

/* Short of memory it notes nothing, and a rewind reads the file as it then is. */
static void note(const char *path, tb_text *contents) {
    tb_text *name = tb_text_create(path, strlen(path));
    if (!name || !TB_RESERVE(history.entries, history.entries.count + 1))
        return tb_text_release(name);
    history.entries.items[history.entries.count++] =
        (entry){history.moment, name, is_media(path) ? NULL : tb_text_retain(contents)};
}

static tb_text *read_through(const tb_reader *self, const tb_overlay *mod, const char *path,
                             tb_error *err) {
    char whole[TB_PATH_SIZE];
    if (!tb_path_join(mod ? mod->location : self->root, path, whole))
        return (void)TB_FAIL(err, "the path is too long"), NULL;
    const entry *known = latest(whole);
    if (history.is_past && known && known->contents) return tb_text_retain(known->contents);
    tb_text *text = mod ? history.inner.read_overlay(self, mod, path, err)
                        : history.inner.read(self, path, err);
    if (text && !history.is_past &&
        (!known || (known->contents && !is_same(known->contents, text))))
        note(whole, text);
    return text;
}

static tb_text *read_file(const tb_reader *self, const char *path, tb_error *err) {
    return read_through(self, NULL, path, err);
}

static bool write_file(const tb_reader *self, const char *path, const tb_text *bytes,
                       tb_error *err) {
    return history.is_past || history.inner.write(self, path, bytes, err);
}

void tb_history_wrap(tb_reader *reader) {
    history.inner = *reader;
    reader->read = read_file;
    if (reader->read_overlay) reader->read_overlay = read_through;
    if (reader->write) reader->write = write_file;
}

static void forget_after(long moment) {
    while (history.entries.count &&
           history.entries.items[history.entries.count - 1].moment > moment) {
        entry *last = &history.entries.items[--history.entries.count];
        tb_text_release(last->path);
        tb_text_release(last->contents);
    }
}

void tb_history_set_moment(long moment, bool is_past) {
    if (!is_past) forget_after(moment);
    history.moment = moment;
    history.is_past = is_past;
}

const char *tb_history_path(int number) {
    return number >= 0 && number < history.entries.count ? history.entries.items[number].path->chars
                                                         : NULL;
}

void tb_history_clear(void) {
    forget_after(-1);
    TB_RELEASE(history.entries);
    tb_history_set_moment(0, false);
}
