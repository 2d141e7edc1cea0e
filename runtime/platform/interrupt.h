/* Stopping on Ctrl-C, whatever the program is doing. */
#pragma once

/* On SIGINT or SIGTERM, calls `notice` from the signal handler so that the program can wind down.
 * If it has not exited half a second later, or a second signal comes, it is ended where it is: a
 * compiled Lua loop can be stopped no other way. */
void tb_interrupt_install(void (*notice)(void));

/* The exit status that the signal calls for, or 0 while there has been none. */
int tb_interrupt_status(void);
