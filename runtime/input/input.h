/* Keys and mouse buttons, as a game sees them: steady for the length of a step.
 *
 * It is built from events, not by polling, so a tap that comes and goes between two steps still
 * counts as one press. */
#pragma once

#include "core/maths.h"

#include <stdint.h>

enum { TB_MAX_BUTTONS = 192 };

typedef struct tb_button {
    bool held, went_down, went_up; /* Since the last step began. */
    bool down, pressed, released;  /* For this step. */
} tb_button;

/* All zeros is nothing held. */
typedef struct tb_input {
    tb_button buttons[TB_MAX_BUTTONS];
    tb_vec pointer; /* In the view's coordinates. */
} tb_input;

void tb_input_set(tb_input *input, int button, bool held); /* Ignores a button of -1. */
void tb_input_begin_step(tb_input *input);

/* Buttons count from 0. NULL past the last. `buffer` may be used for the name. */
const char *tb_button_name(int button, char buffer[8]);
/* From SDL's key codes and mouse buttons; -1 for those without a name. */
int tb_button_of_key(int32_t key);
int tb_button_of_mouse(int mouse_button);
