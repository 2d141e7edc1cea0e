#include "app/assets.h"

#include "audio/sound.h"
#include "render/fonts.h"

static bool check_image(const tb_reader *reader, const char *path, tb_error *err) {
    tb_image *image = tb_image_load(reader, path, err);
    tb_image_release(image);
    return image;
}

static bool check_sound(const tb_reader *reader, const char *path, tb_error *err) {
    tb_text *bytes = reader->read(reader, path, err);
    tb_sound *sound = bytes ? tb_sound_decode(bytes, err) : NULL;
    tb_sound_release(sound);
    tb_text_release(bytes);
    return sound;
}

static bool check_font(const tb_reader *reader, const char *path, tb_error *err) {
    tb_fonts *fonts = tb_fonts_create(reader);
    bool ok = fonts ? tb_fonts_load(fonts, path, err) : TB_NO_MEMORY(err);
    tb_fonts_destroy(fonts);
    return ok;
}

bool tb_check_asset(const tb_reader *reader, const char *path, tb_error *err) {
    static const struct {
        const char *extension;
        bool (*check)(const tb_reader *, const char *, tb_error *);
    } kinds[] = {{".png", check_image}, {".jpg", check_image}, {".jpeg", check_image},
                 {".bmp", check_image}, {".gif", check_image}, {".webp", check_image},
                 {".wav", check_sound}, {".ogg", check_sound}, {".ttf", check_font},
                 {".otf", check_font}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (tb_path_has_extension(path, kinds[i].extension))
            return kinds[i].check(reader, path, err);
    return true;
}
