#include "platform/events.h"

#include <SDL.h>

static tb_vec in_view(int x, int y, double scale, tb_vec offset) {
    return tb_mul(tb_sub((tb_vec){x, y}, offset), 1 / scale);
}

bool tb_events_poll(tb_input *input, double scale, tb_vec offset) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        switch (event.type) {
        case SDL_QUIT: return false;
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            tb_input_set(input, tb_button_of_key(event.key.keysym.sym), event.type == SDL_KEYDOWN);
            break;
        case SDL_MOUSEMOTION:
            input->pointer = in_view(event.motion.x, event.motion.y, scale, offset);
            break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            input->pointer = in_view(event.button.x, event.button.y, scale, offset);
            tb_input_set(input, tb_button_of_mouse(event.button.button),
                         event.type == SDL_MOUSEBUTTONDOWN);
            break;
        default: break;
        }
    }
    return true;
}
